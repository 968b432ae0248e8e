import Text
import Tokens
import TreeSitter

/// Visits the nodes that touch a range, and matches a query at each.
struct Walk {
  private struct Frame {
    let symbol: Grammar.Symbol
    let field: Grammar.Field
  }

  let query: Query
  let text: TreeText
  let range: Range<Int>
  var findings = Findings()
  var reader: RopeReader
  /// Off for a tree that was edited but not parsed again, whose text is gone: then every predicate counts as true.
  private let checksPredicates: Bool
  /// From the root to the current node.
  private var path: [Frame] = []
  private var candidates = ChainIndex(symbolCount: 0)

  static func findings(
    of query: Query, in tree: Tree, native: [Match], text: TreeText, range: Range<Int>, checksPredicates: Bool = true
  ) -> Findings {
    var walk = Walk(
      query: query, text: text, range: range, reader: RopeReader(text.rope), checksPredicates: checksPredicates)
    // Borrowed for the walk, so that the hot loop does not go through a class.
    swap(&walk.candidates, &query.candidates)
    walk.run(from: tree.root)
    swap(&walk.candidates, &query.candidates)
    for match in native { walk.accept(match) }
    return walk.findings
  }

  private mutating func run(from root: Node) {
    var cursor = Cursor(root)
    while true {
      let node = cursor.node
      let extent = node.range
      if extent.touches(range) {
        let symbol = node.symbol(errorSymbol: query.grammar.errorSymbol)
        let traits = query.traits[Int(symbol)]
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
    if symbol == query.grammar.errorSymbol {
      findings.highlights.append(.init(range: extent, stroke: .init(.unknown, priority: 0, depth: 0, rank: 0)))
    }
    if traits.contains(.rootsSearch) {
      for match in query.search(at: node, field: path[depth].field, depth: depth) { accept(match) }
    }

    var isColoured = false
    for index in candidates.range(for: symbol, parent: depth > 0 ? path[depth - 1].symbol : 0, in: query) {
      let chain = candidates.chains[index]
      let slot = query.slots[chain.slot]
      var isHighlight = false
      if case .highlight = slot.role { isHighlight = true }
      guard !(isHighlight && isColoured), pathFits(chain) else { continue }
      let capture = Capture(slot: chain.slot, node: node, range: extent, depth: depth)
      guard !chain.hasPredicates || predicatesHold(of: slot.pattern, for: capture) else { continue }
      record(capture, as: slot, in: nil)
      // Chains come best first, so no later highlight could show.
      if isHighlight, slot.offset == nil, slot.requiresLocal == nil { isColoured = true }
    }
  }

  private func pathFits(_ chain: Query.Chain) -> Bool {
    guard chain.tests.count <= path.count else { return false }
    var level = path.count
    for index in chain.tests {
      level -= 1
      let (test, frame) = (query.chainTests[index], path[level])
      guard test.field == 0 || test.field == frame.field, query.symbol(frame.symbol, passes: test) else { return false }
    }
    return true
  }

  private mutating func accept(_ match: Match) {
    guard match.captures.contains(where: { $0.range.touches(range) }), predicatesHold(for: match) else { return }
    for capture in match.captures where capture.range.touches(range) {
      record(capture, as: query.slots[capture.slot], in: match)
    }
  }

  // MARK: Predicates

  /// For the current node, as the only capture of a chain.
  private mutating func predicatesHold(of pattern: Int, for capture: Capture) -> Bool {
    guard checksPredicates else { return true }
    for predicate in query.patterns[pattern].predicates
    where passes(capture, predicate.test, in: nil) == predicate.isNegated {
      return false
    }
    return true
  }

  private mutating func predicatesHold(for match: Match) -> Bool {
    guard checksPredicates else { return true }
    for predicate in query.patterns[match.pattern].predicates {
      var (seen, passed) = (0, 0)
      for capture in match.captures where capture.slot == predicate.slot {
        seen += 1
        if passes(capture, predicate.test, in: match) != predicate.isNegated { passed += 1 }
      }
      if passed < (predicate.needsOnlyOne ? min(1, seen) : seen) { return false }
    }
    return true
  }

  private mutating func passes(_ capture: Capture, _ test: Predicate.Test, in match: Match?) -> Bool {
    func ancestors() -> [Grammar.Symbol] {
      guard match != nil else { return path.dropLast().reversed().map(\.symbol) }
      return capture.node.ancestors.map { $0.symbol(errorSymbol: query.grammar.errorSymbol) }
    }
    switch test {
    case .oneOf(let words):
      let text = bytes(in: capture.range)
      return words[text.fingerprint]?.contains { $0.elementsEqual(text) } ?? false
    case .sameText(let slot):
      let other = match?.captures.first { $0.slot == slot } ?? capture
      return bytes(in: capture.range) == bytes(in: other.range)
    case .contains(let parts):
      let text = bytes(in: capture.range)
      return parts.contains { part in text.indices.contains { text[$0...].starts(with: part) } }
    case .matches(let pattern): return pattern.matches(bytes(in: capture.range))
    case .hasType(let symbols): return symbols.contains(capture.node.symbol(errorSymbol: query.grammar.errorSymbol))
    case .hasParent(let symbols): return ancestors().prefix(1).contains(where: symbols.contains)
    case .hasAncestor(let symbols): return ancestors().contains(where: symbols.contains)
    }
  }

  mutating func bytes(in range: Range<Int>) -> ArraySlice<UInt8> { reader.bytes(in: range.shifted(by: text.origin)) }
}
