import Text
import Tokens
import TreeSitter

private let call = TokenKind("function.call")
private let parameter = TokenKind("variable.parameter")

extension Layer {
  /// Gives each reference on the canvas the colour of its definition.
  func paintLocals(_ findings: Findings, on canvas: inout Canvas, _ text: TreeText, _ pass: Pass) {
    var resolver = Resolver(layer: self, findings: findings, canvas: canvas, text: text, pass: pass)
    for (highlight, name, requiresLocal) in findings.conditionalHighlights.sorted(by: {
      $0.name.range.lowerBound < $1.name.range.lowerBound
    })
    where (resolver.resolve(name) != nil) == requiresLocal {
      canvas.paint(highlight.range, highlight.stroke)
    }
    resolver.rewind()
    for reference in findings.realReferences {
      guard let kind = resolver.resolve(reference)?.definition.kind, kind != .plain, kind != .unknown else { continue }
      // That a name is called says more than that it is a local function or variable.
      let visible = reference.range.clamped(to: canvas.range)
      guard kind == parameter || canvas.stroke(at: visible.lowerBound).kind != call else { continue }
      canvas.paint(reference.range, .init(kind, priority: Canvas.defaultPriority, depth: Canvas.depthLimit, rank: 0))
    }
  }

  /// Resolves names, in the order of the text, against the scopes that one walk met.
  struct Resolver {
    private var scopes: Scopes
    /// A scope that reaches outside the walk's range has more definitions than the walk saw.
    private var isComplete: [Bool]
    private let closedScopes: Set<Range<Int>>
    private var sweep = Scopes.Sweep()
    private let layer: Layer
    private let text: TreeText
    private let pass: Pass

    init(layer: Layer, findings: Findings, canvas: Canvas, text: TreeText, pass: Pass) {
      (self.layer, self.text, self.pass) = (layer, text, pass)
      (scopes, closedScopes) = (Scopes(findings, canvas: canvas), findings.closedScopes)
      isComplete = scopes.all.map { canvas.range.encloses($0.range) }
      layer.keepLarge(scopes, inside: canvas.range)
    }

    mutating func rewind() { sweep = Scopes.Sweep() }

    /// The definition's range counts from the start of the scope.
    mutating func resolve(_ name: Findings.Name) -> (definition: Findings.Definition, scope: Range<Int>)? {
      sweep.move(to: name.range, in: scopes.all)
      // From the outermost in, because one walk of that leaves the large scopes inside it known.
      for index in sweep.open where !isComplete[index] {
        (scopes.all[index], isComplete[index]) = (layer.wholeScope(scopes.all[index].range, text, pass), true)
      }
      for index in sweep.open.reversed() {
        if let found = scopes.all[index].definition(of: name.fingerprint, at: name.range.lowerBound) {
          return (found, scopes.all[index].range)
        }
        if !closedScopes.isEmpty, closedScopes.contains(scopes.all[index].range) { break }
      }
      return nil
    }
  }

  private func wholeScope(_ range: Range<Int>, _ text: TreeText, _ pass: Pass) -> Scopes.Scope {
    if let known = largeScopes.first(where: { $0.range == range }) { return known }
    let findings = findings(in: range, text, pass)
    let scopes = Scopes(findings, canvas: findings.canvas(range))
    keepLarge(scopes, inside: range)
    return scopes.all.first { $0.range == range } ?? Scopes.Scope(range: range)
  }

  private func keepLarge(_ scopes: Scopes, inside range: Range<Int>) {
    largeScopes.removeAll { range.encloses($0.range) }
    largeScopes += scopes.all.filter { $0.range.count >= Self.largeSize && range.encloses($0.range) }
  }
}

extension Findings {
  /// The references in order, without those that are ignored or that are themselves definitions. A hoisted definition
  /// stays: in Python, an assignment to a parameter is still that parameter.
  var realReferences: [Name] {
    let excluded = (ignoredReferences + definitions.filter { $0.visibleFrom != nil }.map(\.range.lowerBound)).sorted()
    var next = 0
    return references.sorted { $0.range.lowerBound < $1.range.lowerBound }.filter { reference in
      while next < excluded.count, excluded[next] < reference.range.lowerBound { next += 1 }
      return next == excluded.count || excluded[next] != reference.range.lowerBound
    }
  }
}
