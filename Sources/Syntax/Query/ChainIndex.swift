import TreeSitter

/// For a node's type and its parent's, the chains that could match there, the highest rank first.
/// A grammar has many such pairs and a file few, so each is worked out when it is first met.
struct ChainIndex {
  private(set) var chains: [Query.Chain] = []
  private let symbolCount: Int
  /// Per symbol, where its row of `cells` starts.
  private var rows: [Int32]
  /// Per parent, a range of `chains`.
  private var cells: [(start: Int32, end: Int32)] = []

  init(symbolCount: Int) {
    self.symbolCount = symbolCount
    rows = Array(repeating: -1, count: symbolCount)
  }

  /// `parent` is 0 at the root.
  mutating func range(for symbol: Grammar.Symbol, parent: Grammar.Symbol, in query: Query) -> Range<Int> {
    if rows[Int(symbol)] < 0 {
      rows[Int(symbol)] = Int32(cells.count)
      cells.append(contentsOf: repeatElement((start: -1, end: -1), count: symbolCount))
    }
    let cell = Int(rows[Int(symbol)]) + Int(parent)
    if cells[cell].start < 0 { cells[cell] = add(symbol, parent: parent, in: query) }
    return Int(cells[cell].start)..<Int(cells[cell].end)
  }

  private mutating func add(_ symbol: Grammar.Symbol, parent: Grammar.Symbol, in query: Query) -> (Int32, Int32) {
    let start = chains.count
    chains += (query.chainsBySymbol[0] + query.chainsBySymbol[Int(symbol)]).map { query.chains[Int($0)] }
      .filter { chain in
        query.symbol(symbol, passes: query.chainTests[chain.tests.lowerBound])
          && (chain.tests.count == 1 || query.symbol(parent, passes: query.chainTests[chain.tests.lowerBound + 1]))
      }
      .sorted {
        let (left, right) = (query.slots[$0.slot], query.slots[$1.slot])
        return (left.priority, left.rank) > (right.priority, right.rank)
      }
    return (Int32(start), Int32(chains.count))
  }
}
