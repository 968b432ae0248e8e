import Languages
import Resources
import Text
import Tokens
import TreeSitter

extension Query {
  /// Beyond this many shapes, a pattern is left to tree-sitter.
  private static let shapeLimit = 4096
  /// So is one that would take the steps in all of a language's shapes beyond this.
  private static let stepLimit = 1 << 17

  /// With `allNative`, tree-sitter matches every pattern: that checks each one, and gives tests a second opinion.
  convenience init(language: String, grammar: Grammar, catalog: Catalog, allNative: Bool = false) throws(Problem) {
    self.init(grammar: grammar)
    var names = GrammarNames(grammar: grammar)
    var natives: [(pattern: QueryPattern, number: Int, slots: [String: Int])] = []
    var stepsLeft = Self.stepLimit
    for kind in Catalog.queryKinds {
      let files = try QueryFiles(kind, of: language, in: catalog)
      if kind == "highlights", files.patterns.isEmpty {
        throw Problem("it has a grammar, but no pattern in highlights.scm")
      }
      for pattern in files.patterns {
        if let problem = names.firstUnknown(in: pattern) {
          if pattern.isOptional { continue }
          throw problem
        }
        guard let slots = try addMeaning(of: pattern, kind: kind, precedence: files.precedence) else { continue }
        if !allNative, let size = Self.size(of: pattern.root), size.steps <= stepsLeft {
          stepsLeft -= size.steps
          if let shapes = Self.shapes(of: pattern.root, slots: slots, names: &names) {
            for shape in shapes { add(shape, pattern: patterns.count - 1) }
            continue
          }
        }
        natives.append((pattern, patterns.count - 1, slots))
      }
    }
    while !natives.isEmpty, let refused = try compileNatively(natives) { natives.remove(at: refused) }
    hasLocals = tables.slots.contains { $0.role == .definition }
    hasInjections = tables.slots.contains { $0.role == .injectionContent }
    hasCombinedInjections = patterns.contains { $0.injection.isCombined }
  }

  /// How much a step comes to with its choices written out, or nil if that is past the limits.
  private static func size(of step: QueryPattern.Step) -> (shapes: Int, steps: Int)? {
    let isGroup = step.kind == .choice || step.kind == .sequence
    var (shapes, steps) = isGroup ? (0, 0) : (1, 1)
    for child in step.children {
      guard let size = size(of: child) else { return nil }
      steps = isGroup ? steps + size.steps : steps * size.shapes + size.steps * shapes
      shapes = isGroup ? shapes + size.shapes : shapes * size.shapes
      guard isGroup || shapes <= shapeLimit, steps <= stepLimit else { return nil }
    }
    // Each shape has its own copy of these.
    return (shapes, steps + shapes * (step.captures.count + step.absentFields.count))
  }

  /// The plain shapes that a step stands for, or nil if only tree-sitter can match it.
  private static func shapes(of step: QueryPattern.Step, slots: [String: Int], names: inout GrammarNames) -> [Shape]? {
    guard !step.isRepeated else { return nil }
    var choices: [[Shape]] = []
    for child in step.children {
      guard let shapes = shapes(of: child, slots: slots, names: &names) else { return nil }
      choices.append(shapes)
    }
    var result: [Shape]
    switch step.kind {
    case .special: return nil
    case .sequence where choices.count > 1 || step.children.contains { $0.isAnchored || $0.isLast }: return nil
    case .choice, .sequence: result = choices.flatMap { $0 }
    default:
      let symbol = names.symbol(of: step.kind) ?? 0
      guard symbol == 0 || !names.grammar.isSupertype(symbol) else { return nil }
      let test = NodeTest(symbol: symbol, needsName: step.kind == .anyNamed)
      result = [Shape(test: test, absentFields: step.absentFields.compactMap(names.grammar.field))]
      for options in choices {
        if options.count > 1 { result = result.flatMap { repeatElement($0, count: options.count) } }
        for index in result.indices { result[index].children.append(options[index % options.count]) }
      }
    }
    let (field, captured) = (step.field.flatMap(names.grammar.field), step.captures.compactMap { slots[$0] })
    for index in result.indices {
      result[index].slots += captured
      result[index].test.field = field ?? result[index].test.field
      (result[index].isAnchored, result[index].isLast) = (step.isAnchored, step.isLast)
    }
    return result
  }

  private func add(_ shape: Shape, pattern: Int) {
    var links = [shape]
    while let last = links.last, last.children.count == 1, last.slots.isEmpty { links.append(last.children[0]) }
    guard let innermost = links.last, innermost.children.isEmpty, innermost.slots.count == 1,
      links.allSatisfy({ !$0.isAnchored && !$0.isLast && $0.absentFields.isEmpty }),
      patterns[pattern].predicates.allSatisfy({ $0.slot == innermost.slots[0] })
    else {
      return tables.addSearch(for: shape, pattern: pattern)
    }
    let slot = tables.slots[innermost.slots[0]]
    let isHighlight = if case .highlight = slot.role { true } else { false }
    let chain = Chain(
      tests: links.indices.shifted(by: tables.chainTests.count), slot: innermost.slots[0],
      condition: patterns[pattern].condition, isHighlight: isHighlight,
      coloursWholeNode: isHighlight && slot.offset == nil && slot.requiresLocal == nil)
    tables.chains[Int(innermost.test.symbol)].append(chain)
    tables.chainTests += links.reversed().map(\.test)
    for link in links where link.test.field != 0 { tables.mark(link.test, with: .needsField) }
  }

  /// Nil when it is done, or else the index of an optional pattern that tree-sitter refuses.
  private func compileNatively(
    _ natives: [(pattern: QueryPattern, number: Int, slots: [String: Int])]
  ) throws(Problem) -> Int? {
    var (source, starts): ([UInt8], [Int]) = ([], [])
    for (pattern, _, _) in natives {
      starts.append(source.count)
      source += pattern.file.bytes[pattern.span] + [.lineFeed]
    }
    func index(at offset: Int) -> Int { starts.lastIndex { $0 <= offset } ?? 0 }
    do {
      let query = try NativeQuery(source, grammar: grammar)
      let owners = query.patternOffsets.map { natives[index(at: $0)] }
      native = (query, owners.map { owner in (owner.number, query.captureNames.map { owner.slots[$0] }) })
      return nil
    } catch {
      let failed = index(at: error.offset)
      let pattern = natives[failed].pattern
      if pattern.isOptional { return failed }
      let lines = source[starts[failed]..<min(error.offset, source.count)].count { $0 == .lineFeed }
      throw pattern.problem(error.reason, line: pattern.root.line + lines)
    }
  }
}

/// Looks up a query's node types in a grammar. tree-sitter's own look-up is a linear search, so answers are kept.
private struct GrammarNames {
  let grammar: Grammar
  private var named: [String: Grammar.Symbol?] = [:]
  private var anonymous: [String: Grammar.Symbol?] = [:]

  init(grammar: Grammar) { self.grammar = grammar }

  /// 0 for a step that names no type; nil for a type that the grammar lacks.
  mutating func symbol(of kind: QueryPattern.Step.Kind) -> Grammar.Symbol? {
    func find(_ name: String, in known: inout [String: Grammar.Symbol?], isNamed: Bool) -> Grammar.Symbol? {
      if let symbol = known[name] { return symbol }
      let symbol = grammar.symbol(name, isNamed: isNamed)
      known[name] = .some(symbol)
      return symbol
    }
    return switch kind {
    case .named(let name): find(name, in: &named, isNamed: true)
    case .anonymous(let text): find(text, in: &anonymous, isNamed: false)
    default: 0
    }
  }

  mutating func firstUnknown(in pattern: QueryPattern) -> Problem? {
    let cure = " Mend the pattern, or put the comment '; optional' before it."
    return pattern.root.firstResult { step in
      let fields = step.field.map { [$0] + step.absentFields } ?? step.absentFields
      for field in fields where grammar.field(field) == nil {
        return pattern.problem("the grammar has no field '\(field)'.\(cure)", line: step.line)
      }
      guard symbol(of: step.kind) == nil else { return nil }
      if case .named(let name) = step.kind {
        let hint = pattern.isOptional ? "" : suggestion(for: name, among: grammar.nodeNames)
        return pattern.problem("the grammar has no node '\(name)'.\(hint)\(cure)", line: step.line)
      } else if case .anonymous(let text) = step.kind {
        return pattern.problem("the grammar has no token \(text.debugDescription).\(cure)", line: step.line)
      }
      return nil
    }
  }
}
