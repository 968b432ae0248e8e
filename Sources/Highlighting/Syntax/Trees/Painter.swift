import Text
import Tokens
import TreeSitter

/// Colours ranges of one updated tree: first its highlights, then its locals, and then what is injected in it.
///
/// Last, it lets the lexer show in the tree's error zones, by giving those bytes the kind `unknown`. In an injection the
/// painter fills such bytes from the lexer. In the document's own tree they stay unknown, and the front process fills them.
struct Painter {
  static let variable = TokenKind("variable")
  private static let call = TokenKind("function.call")
  private static let parameter = TokenKind("variable.parameter")

  private let tree: LanguageTree
  private let text: TreeText
  private let pass: Pass

  init(_ tree: LanguageTree, _ text: TreeText, _ pass: Pass) {
    self.tree = tree
    self.text = text
    self.pass = pass
  }

  /// The tokens in a range, and the depth of the deepest node there. Injections that turn out to have changed add to
  /// the pass's dirty text.
  func paint(_ range: Range<Int>) -> (tokens: [Token], depth: Int) {
    guard tree.root != nil else { return (tree.lexedTokens(in: range, text), 0) }
    let findings = tree.findings(in: range, text, pass)
    var canvas = Canvas(range, findings.highlights)
    let zones = tree.errorZones.intersection(RangeSet(range))
    let ownTokens = zones.isEmpty ? [] : canvas.tokens
    paintLocals(findings, on: &canvas)
    paintInjections(findings, on: &canvas)
    var tokens = canvas.tokens
    if !zones.isEmpty, let survey = ZoneSurvey(tree, text, pass) {
      tokens = survey.yielding(tokens, parsed: ownTokens, in: zones)
    }
    if tree.depth > 0, tree.language.isAdopted { tokens = tokens.yielding(to: tree.lexedTokens(in: range, text)) }
    if tree.depth > 0 { tokens = tokens.overlaid(on: tree.lexedTokens(in: range, text)) }
    return (tokens, findings.greatestDepth)
  }

  /// Where to end a piece that would end at `offset`. To cut an injection, or a scope whose definitions are not known
  /// yet, means to go through all of it once more.
  func endOfPiece(near offset: Int) -> Int {
    guard let query = tree.language.syntax?.query, query.hasLocals || query.hasInjections else { return offset }
    let found = tree.findings(in: offset..<offset, text, pass)
    let knownScopes = tree.largeScopes.ranges
    let costlyToCut = found.scopes.filter { !knownScopes.contains($0) } + found.injections.map(\.extent)
    return costlyToCut.filter { $0.contains(offset) }.map(\.upperBound).max() ?? offset
  }

  /// Lays the highlights that depend on locals, and gives each reference on the canvas the colour of its definition.
  func paintLocals(_ findings: Findings, on canvas: inout Canvas) {
    guard tree.language.syntax?.query.hasLocals == true || !findings.conditionalHighlights.isEmpty else { return }
    var resolver = LocalsResolver(findings, canvas: canvas, in: tree, text, pass)
    var strokes: [Findings.Highlight] = []
    let definitions =
      findings.conditionalHighlights.isEmpty ? [] : findings.definitions.map(\.range).sortedByStart(\.lowerBound)
    for conditional in findings.conditionalHighlights.sortedByStart(\.name.range.lowerBound) {
      let name = conditional.name
      let index = definitions.partitionPoint { $0.lowerBound >= name.range.lowerBound }
      let isDefinition = index < definitions.count && definitions[index] == name.range
      let isLocal = isDefinition || resolver.resolve(name, for: .condition) != nil
      if isLocal == conditional.requiresLocal { strokes.append(conditional.highlight) }
    }
    canvas.paint(strokes)

    resolver.rewind()
    strokes = []
    for reference in findings.realReferences {
      guard let (definition, scope) = resolver.resolve(reference) else { continue }
      let kind = definition.kind
      guard kind != .plain, kind != .unknown else { continue }
      let own = canvas.stroke(at: reference.range.clamped(to: canvas.range).lowerBound).kind
      // That a name is called says more than that it is a local function or variable.
      guard kind == Self.parameter || own != Self.call else { continue }
      // The built-in highlights say more about a use than a distant definition does, unless they see only a variable.
      guard scope != nil || !definition.isBuiltIn || own == Self.variable else { continue }
      let stroke = Canvas.Stroke(kind, priority: Canvas.defaultPriority, depth: Canvas.depthLimit, rank: 0)
      strokes.append(.init(range: reference.range, stroke: stroke))
    }
    canvas.paint(strokes)
  }

  private func paintInjections(_ findings: Findings, on canvas: inout Canvas) {
    var order = 0
    var strokes: [Findings.Highlight] = []
    tree.forEachInjected(findings, in: canvas.range, text, pass) { inner, parts in
      order += 1
      if inner.hasError { pass.noteInjectedErrors(inner.errors.map { $0.shifted(by: text.origin + inner.origin) }) }
      let innerRange = parts[0].hull(parts[parts.count - 1]).shifted(by: -inner.origin)
      let tokens = Painter(inner, text.shifted(by: inner.origin), pass).paint(innerRange).tokens
      for part in parts {
        for token in tokens.clipped(to: part.shifted(by: -inner.origin), shiftedBy: inner.origin) {
          strokes.append(.init(range: token.range, stroke: .init(injected: token.kind, order: order)))
        }
      }
    }
    canvas.paint(strokes)
  }
}
