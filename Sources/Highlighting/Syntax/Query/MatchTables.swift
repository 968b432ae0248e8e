import Text
import TreeSitter

/// All that matching looks up, by symbol. Wildcards are under symbol 0.
struct MatchTables {
  let errorSymbol: Grammar.Symbol
  var slots: [Query.Slot] = []
  var traits: [Query.Traits] = []
  var chainTests: [Query.NodeTest] = []
  var chains: [[Query.Chain]]
  private(set) var searches: [[(steps: Range<Int>, pattern: Int)]]
  private(set) var steps: [Query.Step] = []
  private(set) var stepSlots: [Int] = []
  private(set) var absentFields: [Grammar.Field] = []
  var verdicts = VerdictCache()

  /// For a node's type and its parent's, the chains that could match there, the best first. A grammar has many such
  /// pairs and a file few, so each is worked out when it is first met.
  private(set) var candidates: [Query.Chain] = []
  /// Per symbol, where its row of `cells` starts.
  private var rows: [Int32]
  /// Per parent, a range of `candidates`.
  private var cells: [(start: Int32, end: Int32)] = []

  init(symbolCount: Int) {
    errorSymbol = Grammar.Symbol(clamping: symbolCount - 1)
    chains = Array(repeating: [], count: symbolCount)
    searches = Array(repeating: [], count: symbolCount)
    rows = Array(repeating: -1, count: symbolCount)
  }

  mutating func mark(_ test: Query.NodeTest, with trait: Query.Traits) {
    for symbol in test.symbol == 0 ? traits.indices : Int(test.symbol)..<Int(test.symbol) + 1 {
      traits[symbol].formUnion(trait)
    }
  }

  mutating func addSearch(for root: Query.Shape, pattern: Int) {
    let first = steps.count
    func add(_ shape: Query.Shape, parent: Int, previous: Int?, depth: Int, nextIsAnchored: Bool) {
      let number = steps.count - first
      steps.append(
        Query.Step(
          test: shape.test, parent: parent, previous: previous, depth: depth,
          slots: shape.slots.indices.shifted(by: stepSlots.count),
          absentFields: shape.absentFields.indices.shifted(by: absentFields.count), isAnchored: shape.isAnchored,
          isLast: shape.isLast, needsOnlyOnePlace: !shape.capturesAnything && !nextIsAnchored))
      stepSlots += shape.slots
      absentFields += shape.absentFields
      if shape.test.field != 0 { mark(shape.test, with: depth == 0 ? .needsField : .isSoughtByField) }
      var previous: Int?
      for (index, child) in shape.children.enumerated() {
        let own = steps.count - first
        let nextIsAnchored = shape.children.dropFirst(index + 1).first?.isAnchored == true
        add(child, parent: number, previous: previous, depth: depth + 1, nextIsAnchored: nextIsAnchored)
        previous = own
      }
      steps[first + number].end = steps.count - first
    }
    add(root, parent: 0, previous: nil, depth: 0, nextIsAnchored: false)
    searches[Int(root.test.symbol)].append((first..<steps.count, pattern))
    mark(root.test, with: .rootsSearch)
  }

  /// `parent` is 0 at the root.
  mutating func candidateRange(for symbol: Grammar.Symbol, parent: Grammar.Symbol) -> Range<Int> {
    if rows[Int(symbol)] < 0 {
      rows[Int(symbol)] = Int32(cells.count)
      cells.append(contentsOf: repeatElement((start: -1, end: -1), count: rows.count))
    }
    let cell = Int(rows[Int(symbol)]) + Int(parent)
    if cells[cell].start < 0 { cells[cell] = addCandidates(for: symbol, parent: parent) }
    return Int(cells[cell].start)..<Int(cells[cell].end)
  }

  /// Whether a chain may read the text of such a node.
  mutating func readsText(of symbol: Grammar.Symbol, field: Grammar.Field, parent: Grammar.Symbol) -> Bool {
    candidateRange(for: symbol, parent: parent).contains { index in
      slots[candidates[index].slot].readsText
        && [0, field].contains(chainTests[candidates[index].tests.lowerBound].field)
    }
  }

  @inline(never)
  private mutating func addCandidates(for symbol: Grammar.Symbol, parent: Grammar.Symbol) -> (Int32, Int32) {
    let fitting = (chains[0] + chains[Int(symbol)]).filter { chain in
      chainTests[chain.tests.lowerBound].accepts(symbol, traits: traits)
        && (chain.tests.count == 1 || chainTests[chain.tests.lowerBound + 1].accepts(parent, traits: traits))
    }
    candidates += fitting.sorted {
      (slots[$0.slot].priority, slots[$0.slot].rank) > (slots[$1.slot].priority, slots[$1.slot].rank)
    }
    return (Int32(candidates.count - fitting.count), Int32(candidates.count))
  }
}
