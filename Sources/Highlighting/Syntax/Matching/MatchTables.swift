import Text
import TreeSitter

/// All that matching looks up, in flat arrays. Tables by symbol have the wildcards under symbol 0.
struct MatchTables {
  struct Slot {
    let pattern: Int
    let use: SlotUse
  }

  /// What a pattern's predicates depend on.
  enum Condition: Equatable {
    /// The pattern has no predicates.
    case none
    /// They depend only on the captured text, so `VerdictCache` can keep their verdict under this bit.
    case onText(bit: UInt64)
    case other
  }

  /// A shape in which each node has one child, and only the innermost is captured.
  struct Chain {
    /// The chain's part of `chainTests`, from the captured node outwards.
    let tests: Range<Int>
    let slot: Int
    let condition: Condition
    let rivalry: SlotUse.Rivalry
  }

  /// A shape that is no chain.
  struct Search {
    /// The shape's part of `steps`.
    let steps: Range<Int>
    let pattern: Int
  }

  /// One node of a search, in a list that has each before its children. Numbers of steps count from the shape's root.
  struct Step {
    let test: NodeTest
    let parent: Int
    /// The step of the sibling before this one.
    let previous: Int?
    /// The first later step that is not below this one.
    fileprivate(set) var end = 0
    let depth: Int
    /// The step's part of `stepSlots`.
    let slots: Range<Int>
    /// The step's part of the tables' `absentFields`.
    let absentFields: Range<Int>
    let isAnchored: Bool
    let isLast: Bool
    /// A later place for a step that captures nothing could only repeat the matches of the first.
    let needsOnlyOnePlace: Bool
  }

  let errorSymbol: Grammar.Symbol
  private(set) var slots: [Slot] = []
  private(set) var traits: [SymbolTraits]
  /// The chains by the symbol of their innermost node.
  private var chains: [[Chain]]
  private(set) var chainTests: [NodeTest] = []
  /// The searches by the symbol of their root.
  private(set) var searches: [[Search]]
  private(set) var steps: [Step] = []
  private(set) var stepSlots: [Int] = []
  private(set) var absentFields: [Grammar.Field] = []

  init(grammar: Grammar) {
    errorSymbol = grammar.errorSymbol
    traits = (0..<grammar.symbolCount).map { grammar.isNamed(Grammar.Symbol($0)) ? .named : [] }
    chains = Array(repeating: [], count: grammar.symbolCount)
    searches = Array(repeating: [], count: grammar.symbolCount)
  }

  /// The chains that could match at a node of this type under a parent of that type, the strongest first.
  func chains(for symbol: Grammar.Symbol, parent: Grammar.Symbol) -> [Chain] {
    let fitting = (chains[0] + chains[Int(symbol)]).filter { chain in
      chainTests[chain.tests.lowerBound].accepts(symbol, traits: traits)
        && (chain.tests.count == 1 || chainTests[chain.tests.lowerBound + 1].accepts(parent, traits: traits))
    }
    return fitting.sorted { slots[$0.slot].use.strength > slots[$1.slot].use.strength }
  }

  mutating func addSlots(_ uses: [SlotUse], pattern: Int) {
    for use in uses { slots.append(Slot(pattern: pattern, use: use)) }
  }

  /// Adds a shape as a chain if it is one, and otherwise as a search. Its pattern's slots must have been added.
  mutating func add(_ shape: Shape, pattern: Int, predicates: [Predicate], condition: Condition) {
    var links = [shape]
    while let last = links.last, last.children.count == 1, last.slots.isEmpty { links.append(last.children[0]) }
    guard let innermost = links.last, innermost.children.isEmpty, innermost.slots.count == 1,
      links.allSatisfy({ !$0.isAnchored && !$0.isLast && $0.absentFields.isEmpty }),
      predicates.allSatisfy({ $0.slot == innermost.slots[0] })
    else {
      return addSearch(for: shape, pattern: pattern)
    }
    let slot = innermost.slots[0]
    let tests = links.indices.shifted(by: chainTests.count)
    let chain = Chain(tests: tests, slot: slot, condition: condition, rivalry: slots[slot].use.rivalry)
    chains[Int(innermost.test.symbol)].append(chain)
    chainTests += links.reversed().map(\.test)
    for link in links where link.test.field != 0 { mark(link.test, with: .needsField) }
  }

  private mutating func addSearch(for root: Shape, pattern: Int) {
    let first = steps.count
    func addSteps(of shape: Shape, parent: Int, previous: Int?, depth: Int, nextIsAnchored: Bool) {
      let number = steps.count - first
      steps.append(
        Step(
          test: shape.test, parent: parent, previous: previous, depth: depth,
          slots: shape.slots.indices.shifted(by: stepSlots.count),
          absentFields: shape.absentFields.indices.shifted(by: absentFields.count), isAnchored: shape.isAnchored,
          isLast: shape.isLast, needsOnlyOnePlace: !shape.capturesAnything && !nextIsAnchored))
      stepSlots += shape.slots
      absentFields += shape.absentFields
      if shape.test.field != 0 { mark(shape.test, with: depth == 0 ? .needsField : .isSoughtByField) }
      var previousChild: Int?
      for (index, child) in shape.children.enumerated() {
        let childNumber = steps.count - first
        let nextIsAnchored = shape.children.dropFirst(index + 1).first?.isAnchored == true
        addSteps(of: child, parent: number, previous: previousChild, depth: depth + 1, nextIsAnchored: nextIsAnchored)
        previousChild = childNumber
      }
      steps[first + number].end = steps.count - first
    }
    addSteps(of: root, parent: 0, previous: nil, depth: 0, nextIsAnchored: false)
    searches[Int(root.test.symbol)].append(Search(steps: first..<steps.count, pattern: pattern))
    mark(root.test, with: .rootsSearch)
  }

  /// Gives a trait to the test's symbol, or to all symbols for a wildcard.
  private mutating func mark(_ test: NodeTest, with trait: SymbolTraits) {
    let symbols = test.symbol == 0 ? traits.indices : Int(test.symbol)..<Int(test.symbol) + 1
    for symbol in symbols { traits[symbol].formUnion(trait) }
  }
}
