import Text
import Tokens
import TreeSitter

/// Visits the nodes that touch a range, and matches a query at each.
struct Walk: ~Copyable {
  struct Frame {
    let symbol: Grammar.Symbol
    let field: Grammar.Field
  }

  let query: Query
  let text: TreeText
  let range: Range<Int>
  /// Off for a tree that was edited but not parsed again, whose text is gone: then every predicate counts as true.
  let checksPredicates: Bool
  var findings = Findings()
  /// From the root to the current node.
  private(set) var path: [Frame] = []
  /// The query's tables are borrowed for the walk, so that the hot loop counts no references.
  var tables = MatchTables(symbolCount: 0)
  /// A flat copy of the text around the range.
  private let nearby: [UInt8]
  private let nearbyRange: Range<Int>
  private var search: ShapeSearch
  private var lastName = Findings.Name(range: 0..<0, fingerprint: [UInt8]().fingerprint)

  static func findings(
    of query: Query, in tree: Tree, native: [Match], text: TreeText, range: Range<Int>, checksPredicates: Bool = true
  ) -> Findings {
    var walk = Walk(query: query, tree: tree, text: text, range: range, checksPredicates: checksPredicates)
    swap(&walk.tables, &query.tables)
    walk.run(from: tree.root)
    for match in native { walk.accept(match) }
    swap(&walk.tables, &query.tables)
    return walk.findings
  }

  private init(query: Query, tree: Tree, text: TreeText, range: Range<Int>, checksPredicates: Bool) {
    self.query = query
    self.text = text
    self.range = range
    self.checksPredicates = checksPredicates
    search = ShapeSearch(in: tree)
    let around = range.widened(by: 64).shifted(by: text.origin).clamped(to: text.rope.all)
    nearby = text.rope.bytes(in: around)
    nearbyRange = around.shifted(by: -text.origin)
    findings.highlights.reserveCapacity(range.count / 6)
  }

  func bytes(in range: Range<Int>) -> ArraySlice<UInt8> {
    guard nearbyRange.encloses(range) else { return text.rope.bytes(in: range.shifted(by: text.origin))[...] }
    return nearby[range.shifted(by: -nearbyRange.lowerBound)]
  }

  /// Several patterns ask for the same node's in a row.
  mutating func name(at range: Range<Int>) -> Findings.Name {
    guard range != lastName.range else { return lastName }
    let fingerprint =
      nearbyRange.encloses(range)
      ? nearby.fingerprint(of: range.shifted(by: -nearbyRange.lowerBound)) : bytes(in: range).fingerprint
    lastName = Findings.Name(range: range, fingerprint: fingerprint)
    return lastName
  }

  private mutating func run(from root: Node) {
    var cursor = Cursor(root)
    while true {
      let node = cursor.node
      let extent = node.range
      if extent.touches(range) {
        let symbol = node.symbol(errorSymbol: tables.errorSymbol)
        let traits = tables.traits[Int(symbol)]
        path.append(Frame(symbol: symbol, field: traits.contains(.needsField) ? cursor.field : 0))
        visit(node, extent, symbol, traits)
        if extent.lowerBound < range.lowerBound ? cursor.goToChild(near: range.lowerBound) : cursor.goToFirstChild() {
          continue
        }
        path.removeLast()
      } else if extent.lowerBound > range.upperBound {
        return
      }
      while !cursor.goToNextSibling() {
        guard cursor.goToParent() else { return }
        path.removeLast()
      }
    }
  }

  private mutating func visit(_ node: Node, _ extent: Range<Int>, _ symbol: Grammar.Symbol, _ traits: Query.Traits) {
    findings.nodesVisited += 1
    let depth = path.count - 1
    findings.greatestDepth = max(findings.greatestDepth, depth)
    if symbol == tables.errorSymbol {
      findings.highlights.append(.init(range: extent, stroke: .init(.unknown, priority: 0, depth: 0, rank: 0)))
    }
    if traits.contains(.rootsSearch) {
      for match in search.matches(of: tables, at: node, field: path[depth].field, depth: depth) { accept(match) }
    }

    var isColoured = false
    for index in tables.candidateRange(for: symbol, parent: depth > 0 ? path[depth - 1].symbol : 0) {
      let chain = tables.candidates[index]
      guard !(chain.isHighlight && isColoured), pathFits(chain) else { continue }
      let capture = Capture(slot: chain.slot, node: node, range: extent, depth: depth)
      guard chain.condition == .none || holds(chain, for: capture) else { continue }
      record(capture, in: nil)
      // Chains come best first, so no later highlight could show.
      if chain.coloursWholeNode { isColoured = true }
    }
  }

  /// The types of the node and its parent are known to fit.
  private func pathFits(_ chain: Query.Chain) -> Bool {
    guard chain.tests.count <= path.count else { return false }
    for distance in 0..<chain.tests.count {
      let (test, frame) = (tables.chainTests[chain.tests.lowerBound + distance], path[path.count - 1 - distance])
      guard test.field == 0 || test.field == frame.field,
        distance < 2 || test.accepts(frame.symbol, traits: tables.traits)
      else { return false }
    }
    return true
  }

  private mutating func accept(_ match: Match) {
    guard match.captures.contains(where: { $0.range.touches(range) }), predicatesHold(for: match) else { return }
    for capture in match.captures where capture.range.touches(range) { record(capture, in: match) }
  }
}
