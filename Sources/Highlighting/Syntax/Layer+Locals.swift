import Text
import Tokens
import TreeSitter

private let call = TokenKind("function.call")
private let parameter = TokenKind("variable.parameter")

extension Layer {
  /// Gives each reference on the canvas the colour of its definition.
  func paintLocals(_ findings: Findings, on canvas: inout Canvas, _ text: TreeText, _ pass: Pass) {
    guard !findings.scopes.isEmpty || !findings.conditionalHighlights.isEmpty else { return }
    var resolver = Resolver(layer: self, findings: findings, canvas: canvas, text: text, pass: pass)
    var strokes: [Findings.Highlight] = []
    for (highlight, name, requiresLocal) in findings.conditionalHighlights.sortedByStart(\.name.range.lowerBound)
    where (resolver.resolve(name) != nil) == requiresLocal {
      strokes.append(highlight)
    }
    canvas.paint(strokes)
    resolver.rewind()
    strokes = []
    for reference in findings.realReferences {
      guard let kind = resolver.resolve(reference)?.definition.kind, kind != .plain, kind != .unknown else { continue }
      // That a name is called says more than that it is a local function or variable.
      let visible = reference.range.clamped(to: canvas.range)
      guard kind == parameter || canvas.stroke(at: visible.lowerBound).kind != call else { continue }
      let stroke = Canvas.Stroke(kind, priority: Canvas.defaultPriority, depth: Canvas.depthLimit, rank: 0)
      strokes.append(.init(range: reference.range, stroke: stroke))
    }
    canvas.paint(strokes)
  }

  /// Resolves names, in the order of the text, against the scopes that one walk met.
  ///
  /// Each name leads straight to the open scopes that define it, so the depth of nesting costs nothing.
  struct Resolver {
    /// A scope's claim to a name, and the claim further out that it hides.
    private struct Binding {
      let fingerprint: UInt64
      let level: Int
      let hidden: Int?
    }

    /// An open scope whose names are bound. No scope below the level `floor` can be seen from it.
    private struct Level {
      let scope: Int
      let firstBinding: Int
      let floor: Int
    }

    private var scopes: Scopes
    /// A scope that reaches outside the walk's range has more definitions than the walk saw.
    private var isComplete: [Bool]
    private let closedScopes: Set<Range<Int>>
    private var sweep = Scopes.Sweep()
    private var levels: [Level] = []
    private var bindings: [Binding] = []
    private var innermost = FingerprintTable<Int?>()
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
      while let last = levels.last, levels.count > sweep.open.count || sweep.open[levels.count - 1] != last.scope {
        leaveScope()
      }
      // From the outermost in, because one walk of that leaves the large scopes inside it known.
      while levels.count < sweep.open.count { enter(sweep.open[levels.count]) }

      var next = innermost[name.fingerprint] ?? nil
      while let binding = next.map({ bindings[$0] }), binding.level >= levels[levels.count - 1].floor {
        let scope = levels[binding.level].scope
        if let found = scopes.all[scope].definition(of: name.fingerprint, at: name.range.lowerBound) {
          return (found, scopes.all[scope].range)
        }
        next = binding.hidden
      }
      return nil
    }

    private mutating func enter(_ index: Int) {
      let range = scopes.all[index].range
      if !isComplete[index] { (scopes.all[index], isComplete[index]) = (layer.wholeScope(range, text, pass), true) }
      let (level, first) = (levels.count, bindings.count)
      let isClosed = !closedScopes.isEmpty && closedScopes.contains(range)
      levels.append(Level(scope: index, firstBinding: first, floor: isClosed ? level : levels.last?.floor ?? 0))
      for definition in scopes.all[index].definitions
      where bindings.count == first || bindings[bindings.count - 1].fingerprint != definition.fingerprint {
        let name = definition.fingerprint
        bindings.append(Binding(fingerprint: name, level: level, hidden: innermost[name] ?? nil))
        innermost.set(name, to: bindings.count - 1)
      }
    }

    private mutating func leaveScope() {
      let first = levels.removeLast().firstBinding
      while bindings.count > first {
        let binding = bindings.removeLast()
        innermost.set(binding.fingerprint, to: binding.hidden)
      }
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
    return references.sortedByStart(\.range.lowerBound).filter { reference in
      while next < excluded.count, excluded[next] < reference.range.lowerBound { next += 1 }
      return next == excluded.count || excluded[next] != reference.range.lowerBound
    }
  }
}
