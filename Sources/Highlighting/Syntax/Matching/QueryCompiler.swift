import Resources
import TreeSitter

/// The slots of one pattern: one for each of its capture names, numbered on from those of the patterns before it.
struct PatternSlots {
  /// The capture names in the order of their slots.
  private(set) var names: [String] = []
  /// The number of the first name's slot.
  let first: Int
  private var numbers: [String: Int] = [:]

  init(of pattern: QueryPattern, first: Int) {
    self.first = first
    for name in pattern.root.allCaptures where numbers[name] == nil {
      numbers[name] = first + names.count
      names.append(name)
    }
  }

  subscript(name: String) -> Int? { numbers[name] }

  /// The slot of a capture that a predicate or a directive names.
  func slot(of name: String, namedBy call: QueryPattern.Call, in pattern: QueryPattern) throws(Problem) -> Int {
    guard let slot = numbers[name] else {
      throw pattern.problem("#\(call.name) names @\(name), which this pattern does not capture", line: call.line)
    }
    return slot
  }
}

/// What one pattern's captures and directives mean to the query's consumer.
protocol PatternMeaning {
  /// Takes a call that is no predicate. Returns false if it is unknown, which switches the pattern off.
  mutating func apply(_ directive: QueryPattern.Call) throws(Problem) -> Bool

  /// How the consumer uses each of the pattern's slots, in their order.
  var slotUses: [SlotUse] { get }
}

/// Builds a `Query` from patterns that are added one by one.
struct QueryCompiler {
  /// A query has at most this many slots, so that a consumer can keep a slot's number in 16 bits.
  static let slotLimit = Int(UInt16.max)

  private let grammar: Grammar
  private let allNative: Bool
  private var names: GrammarNames
  private var expander = ShapeExpander()
  private var tables: MatchTables
  private var patterns: [Query.Pattern] = []
  private var nativeSources: [NativePatterns.Source] = []
  private var warnings: [Problem] = []
  private var leftOut: [Problem] = []
  /// How many patterns have a bit in the verdict cache.
  private var cachedPatternCount = 0

  /// With `allNative`, tree-sitter matches every pattern: that checks each one, and gives tests a second opinion.
  init(grammar: Grammar, allNative: Bool = false) {
    self.grammar = grammar
    self.allNative = allNative
    names = GrammarNames(grammar: grammar)
    tables = MatchTables(grammar: grammar)
  }

  /// Adds a pattern, and returns its meaning after all its directives. Returns nil if the pattern is left out, as an
  /// optional one that does not fit the grammar is, or one with an unknown call. It then takes no number and no slots.
  mutating func add<Meaning: PatternMeaning>(
    _ pattern: QueryPattern, meaning makeMeaning: (PatternSlots) -> Meaning
  ) throws(Problem) -> Meaning? {
    do { return try addOrRefuse(pattern, meaning: makeMeaning) } catch {
      guard pattern.isLenient else { throw error }
      leftOut.append(error)
      return nil
    }
  }

  private mutating func addOrRefuse<Meaning: PatternMeaning>(
    _ pattern: QueryPattern, meaning makeMeaning: (PatternSlots) -> Meaning
  ) throws(Problem) -> Meaning? {
    if let problem = names.firstUnknown(in: pattern) {
      if pattern.isOptional { return nil }
      throw problem
    }
    let slots = PatternSlots(of: pattern, first: tables.slots.count)
    guard slots.first + slots.names.count <= Self.slotLimit else {
      throw pattern.problem("the language's queries have too many captures")
    }
    var meaning = makeMeaning(slots)
    var predicates: [Predicate] = []
    for call in pattern.calls {
      if let predicate = try Predicate(call, of: pattern, slots: slots, grammar: grammar) {
        predicates.append(predicate)
      } else if try !meaning.apply(call) {
        if pattern.isLenient { throw pattern.problem("#\(call.name) is not supported", line: call.line) }
        warnings.append(pattern.problem("#\(call.name) is unknown, so this pattern is switched off", line: call.line))
        return nil
      }
    }
    var uses = meaning.slotUses
    for predicate in predicates {
      for slot in predicate.slotsRead { uses[slot - slots.first].readsText = true }
    }
    compile(pattern, slots: slots, uses: uses, predicates: predicates)
    return meaning
  }

  func finish() throws(Problem) -> Query {
    let native = try NativePatterns(nativeSources, grammar: grammar)
    let compiled = Set(native?.patternNumbers ?? [])
    let refused = nativeSources.filter { $0.pattern.isLenient && !compiled.contains($0.number) }
    return Query(
      grammar: grammar, patterns: patterns, tables: tables, native: native, warnings: warnings,
      leftOut: leftOut + refused.map { $0.pattern.problem("this version of tree-sitter refuses the pattern") })
  }

  private mutating func compile(_ pattern: QueryPattern, slots: PatternSlots, uses: [SlotUse], predicates: [Predicate])
  {
    let number = patterns.count
    patterns.append(Query.Pattern(path: pattern.file.path, line: pattern.root.line, predicates: predicates))
    tables.addSlots(uses, pattern: number)
    let condition = makeCondition(of: predicates)
    if !allNative, let shapes = expander.shapes(of: pattern, slots: slots, names: &names) {
      for shape in shapes { tables.add(shape, pattern: number, predicates: predicates, condition: condition) }
    } else {
      nativeSources.append(NativePatterns.Source(pattern: pattern, number: number, slots: slots))
    }
  }

  /// Predicates that only read text get a bit in the verdict cache, while there are bits left.
  private mutating func makeCondition(of predicates: [Predicate]) -> MatchTables.Condition {
    guard !predicates.isEmpty else { return .none }
    let onlyReadText = predicates.allSatisfy { !$0.slotsRead.isEmpty }
    guard onlyReadText, cachedPatternCount < VerdictCache.patternLimit else { return .other }
    defer { cachedPatternCount += 1 }
    return .onText(bit: 1 << cachedPatternCount)
  }
}
