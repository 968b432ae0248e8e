import Text
import TreeSitter

/// Answers questions about one updated tree and the trees injected in it. The offsets of questions and answers count
/// from the document's start.
struct Answerer {
  /// A tree can be very deep, so each gives at most this many of the innermost nodes around a range.
  private static let enclosingNodeLimit = 128
  /// An explanation is for people to read, so it names at most this many of the innermost nodes of each tree.
  private static let explainedNodeLimit = 64

  private let placed: PlacedTree
  private var tree: LanguageTree { placed.tree }
  private var text: TreeText { placed.text }
  private var pass: Pass { placed.pass }

  init(_ placed: PlacedTree) { self.placed = placed }

  func explanations(at offset: Int) -> [TreeExplanation] { trees(at: offset).map { $0.explanation(at: offset) } }

  func enclosingNodes(of range: Range<Int>, withRoot: Bool) -> [Range<Int>] {
    trees(at: range.lowerBound).flatMap { $0.nodes(holding: range, withRoot: withRoot || $0.tree.depth > 0) }
  }

  func nestedDocuments() -> [NestedDocument] { fromEachTree { $0.nestedDocument() + $0.fencesInUnknownLanguages() } }

  /// Whether this tree or an injected one has a syntax error.
  func hasErrorInAnyTree() -> Bool { fromEachTree { [$0.tree.hasError] }.contains(true) }

  // MARK: Finding injected trees

  private func trees(at offset: Int) -> [Answerer] { placed.trees(at: offset).map(Answerer.init) }

  private func fromEachTree<Item>(_ items: (Answerer) -> [Item]) -> [Item] {
    placed.fromEachTree { items(Answerer($0)) }
  }

  private func inTree(_ range: Range<Int>) -> Range<Int> { placed.inTree(range) }

  private func inDocument(_ range: Range<Int>) -> Range<Int> { placed.inDocument(range) }

  // MARK: What this tree alone says

  private func explanation(at offset: Int) -> TreeExplanation {
    let place = inTree(offset..<offset + 1)
    let findings = tree.findings(in: place, text, pass)
    var canvas = Canvas(place, findings.highlights)
    let strokeWithoutLocals = canvas.stroke(at: place.lowerBound)
    Painter(tree, text, pass).paintLocals(findings, on: &canvas)
    let stroke = canvas.stroke(at: place.lowerBound)

    let highlights = findings.highlights + findings.conditionalHighlights.map(\.highlight)
    let winner = highlights.first { $0.stroke == stroke && $0.range.overlaps(place) }
    var source = TreeExplanation.Source.nothing
    if winner == nil {
      if stroke != strokeWithoutLocals { source = .locals }
    } else if let pattern = tree.language.syntax?.query.pattern(of: stroke) {
      source = .pattern("\(pattern.path):\(pattern.line)")
    }
    let nodes = (tree.root?.descendants(holding: place) ?? []).suffix(Self.explainedNodeLimit)
    return TreeExplanation(
      range: inDocument(winner?.range ?? nodes.last?.range ?? place), language: tree.language.name, source: source,
      nodes: nodes.map { $0.isNamed ? $0.type : $0.type.debugDescription })
  }

  private func nodes(holding range: Range<Int>, withRoot: Bool) -> [Range<Int>] {
    let nodes = tree.root?.descendants(holding: inTree(range)) ?? []
    return nodes.dropFirst(withRoot ? 0 : 1).suffix(Self.enclosingNodeLimit).map { inDocument($0.range) }
  }

  /// This tree as a nested document, or nothing if it is the document's own.
  private func nestedDocument() -> [NestedDocument] {
    guard let ranges = tree.ranges else { return [] }
    return [NestedDocument(language: tree.language.name, ranges: ranges.map(inDocument))]
  }

  /// Only in prose does the text say for certain that something is code. A heredoc's `EOF` names no language.
  private func fencesInUnknownLanguages() -> [NestedDocument] {
    guard tree.language.isProse else { return [] }
    return tree.unknownInjections(in: tree.extent(in: text), text, pass).map {
      NestedDocument(language: $0.name, ranges: $0.ranges.map(inDocument), isKnown: false)
    }
  }

  /// The outermost errors, each with the token that is missing, if that is the error.
  func syntaxErrors() -> [SyntaxError] {
    var errors: [SyntaxError] = []
    /// Records a node that is an error, and returns whether there are errors to look for below it.
    func check(_ node: Node) -> Bool {
      guard node.isMissing || node.isError else { return node.hasError }
      errors.append(SyntaxError(range: inDocument(node.range), missing: node.isMissing ? node.type : nil))
      return false
    }
    if let root = tree.root, check(root) { root.visitDescendants(check) }
    return errors
  }
}
