import Languages
import Text
import TreeSitter

/// An updated tree at its place in a document. A service that answers questions reads one of these, and reaches the
/// injected trees through it.
///
/// The offsets of its methods count from the document's start. Those of nodes and matches count from the tree's origin.
struct PlacedTree {
  let tree: LanguageTree
  let text: TreeText
  let pass: Pass

  init(_ tree: LanguageTree, _ text: TreeText, _ pass: Pass) {
    self.tree = tree
    self.text = text
    self.pass = pass
  }

  /// The text from the tree's first byte to its last.
  var extent: Range<Int> { inDocument(tree.extent(in: text)) }

  func inTree(_ range: Range<Int>) -> Range<Int> { range.shifted(by: -text.origin) }

  func inDocument(_ range: Range<Int>) -> Range<Int> { range.shifted(by: text.origin) }

  /// One of the language's queries, or nil if it has none that can be used.
  func query(_ kind: QueryKind) -> StructureQuery? { pass.environment.library.query(kind, of: tree.language) }

  /// The matches of one of the language's queries that have a capture touching `range`. Returns nil if there is no tree
  /// or no usable query.
  func matches(_ kind: QueryKind, in range: Range<Int>) -> [StructureMatch]? {
    guard let syntaxTree = tree.tree, let query = query(kind) else { return nil }
    return query.matches(in: syntaxTree, range: inTree(range), text, pass)
  }

  /// The trees that hold a byte, from this one inwards.
  func trees(at offset: Int) -> [PlacedTree] {
    var inner: [PlacedTree] = []
    forEachInjected(in: offset..<offset + 1) { inner = $0.trees(at: offset) }
    return [self] + inner
  }

  /// Joins what this tree and all inside it give, the outer before the inner. With a `range`, only the injected trees
  /// that overlap it or reach across it have a turn. Small injected trees live only during their turn, so a document
  /// with many never holds them all.
  func fromEachTree<Item>(in range: Range<Int>? = nil, _ items: (PlacedTree) -> [Item]) -> [Item] {
    var result = items(self)
    forEachInjected(in: range ?? extent, countingGaps: true) { result += $0.fromEachTree(in: range, items) }
    return result
  }

  /// Calls `body` with each tree that is injected straight into this one, and overlaps `range`. With `countingGaps`,
  /// the text between a tree's parts counts as the tree's, since its nodes reach across that text.
  func forEachInjected(in range: Range<Int>, countingGaps: Bool = false, _ body: (PlacedTree) -> Void) {
    let range = inTree(range.clamped(to: extent))
    let findings = tree.findings(in: range, text, pass)
    tree.forEachInjected(findings, in: range, countingGaps: countingGaps, text, pass) { inner, _ in
      body(PlacedTree(inner, text.shifted(by: inner.origin), pass))
    }
  }
}
