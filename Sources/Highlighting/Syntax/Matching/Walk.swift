import Text
import TreeSitter

/// How much of a tree a walk went through.
struct WalkCounts {
  var nodesVisited = 0
  var greatestDepth = 0
}

/// Visits the nodes that touch a range, matches a query at each, and hands the captures to a consumer.
///
/// This is the hottest loop of the program. It holds the query's tables itself, and borrows the query's caches for the
/// whole walk, so that it counts no references and allocates nothing for a node.
struct Walk<Consumer: MatchConsumer>: ~Copyable {
  private(set) var consumer: Consumer
  private(set) var counts = WalkCounts()
  private let tables: MatchTables
  private let patterns: [Query.Pattern]
  private let range: Range<Int>
  private let checksPredicates: Bool
  private var text: NearbyText
  private var path: NodePath
  private var search: ShapeSearch

  init(_ query: Query, tree: Tree, text: TreeText, range: Range<Int>, checksPredicates: Bool, consumer: Consumer) {
    self.consumer = consumer
    self.range = range
    self.checksPredicates = checksPredicates
    self.text = NearbyText(text, around: range)
    tables = query.tables
    patterns = query.patterns
    path = NodePath(errorSymbol: query.tables.errorSymbol)
    search = ShapeSearch(in: tree)
  }

  mutating func run(from root: Node, candidates: inout CandidateCache, verdicts: inout VerdictCache) {
    var cursor = Cursor(root)
    while true {
      let node = cursor.node
      let extent = node.range
      if extent.touches(range) {
        let symbol = node.symbol(errorSymbol: tables.errorSymbol)
        let traits = tables.traits[Int(symbol)]
        path.enter(symbol, field: traits.contains(.needsField) ? cursor.field : 0)
        counts.nodesVisited += 1
        counts.greatestDepth = max(counts.greatestDepth, path.depth)

        if traits.contains(.rootsSearch) { matchSearches(at: node) }
        matchChains(at: node, extent: extent, symbol: symbol, candidates: &candidates, verdicts: &verdicts)

        if consumer.entersNode(extent, depth: path.depth) {
          let startsBeforeRange = extent.lowerBound < range.lowerBound
          let hasChild = startsBeforeRange ? cursor.goToChild(near: range.lowerBound) : cursor.goToFirstChild()
          if hasChild { continue }
        }
        path.leave()
      } else if extent.lowerBound > range.upperBound {
        return
      }
      while !cursor.goToNextSibling() {
        guard cursor.goToParent() else { return }
        path.leave()
      }
    }
  }

  /// Hands over those captures of a match that touch the range, if the pattern's predicates hold.
  mutating func accept(_ match: Match) {
    guard match.captures.contains(where: { $0.range.touches(range) }), predicatesHold(for: match) else { return }
    for capture in match.captures where capture.range.touches(range) { consumer.take(capture, in: match, text: &text) }
  }

  private mutating func matchSearches(at node: Node) {
    for match in search.matches(of: tables, at: node, field: path.field, depth: path.depth) { accept(match) }
  }

  @inline(__always)
  private mutating func matchChains(
    at node: Node, extent: Range<Int>, symbol: Grammar.Symbol, candidates: inout CandidateCache,
    verdicts: inout VerdictCache
  ) {
    // The candidates come strongest first, so a claim holds against all that follow.
    var isClaimed = false
    for index in candidates.indices(for: symbol, parent: path.parentSymbol, in: tables) {
      let chain = candidates[index]
      guard !isClaimed || chain.rivalry == .none, path.fits(chain, in: tables) else { continue }
      let capture = Capture(slot: chain.slot, node: node, range: extent, depth: path.depth)
      guard chain.condition == .none || holds(chain.condition, for: capture, verdicts: &verdicts) else { continue }
      consumer.take(capture, in: nil, text: &text)
      if chain.rivalry == .claims { isClaimed = true }
    }
  }

  /// Whether a chain's predicates hold for its one capture. The cache answers if it can.
  private mutating func holds(_ condition: MatchTables.Condition, for capture: Capture, verdicts: inout VerdictCache)
    -> Bool
  {
    guard checksPredicates else { return true }
    guard case .onText(let bit) = condition, capture.range.count <= VerdictCache.textByteLimit else {
      return predicatesHold(for: capture)
    }
    let fingerprint = text.fingerprint(of: capture.range)
    if let known = verdicts.verdict(bit, on: fingerprint) { return known }
    let verdict = predicatesHold(for: capture)
    verdicts.remember(verdict, bit, on: fingerprint)
    return verdict
  }

  private func predicatesHold(for capture: Capture) -> Bool {
    let pattern = tables.slots[capture.slot].pattern
    return patterns[pattern].predicates.allSatisfy { $0.holds(for: capture, text: text, path: path) }
  }

  private func predicatesHold(for match: Match) -> Bool {
    guard checksPredicates else { return true }
    return patterns[match.pattern].predicates.allSatisfy { $0.holds(for: match, text: text, path: path) }
  }
}
