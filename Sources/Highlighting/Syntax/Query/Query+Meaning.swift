import Languages
import Resources
import Tokens

extension Query {
  /// Directives of other editors that have no bearing on colours.
  private static let harmlessDirectives: Set = ["trim!", "downcase!", "strip!", "select-adjacent!", "set-adjacent!"]

  /// Records what a pattern's captures, predicates and directives mean, and returns its slots by capture name.
  /// Nil if the pattern is switched off.
  func addMeaning(of source: QueryPattern, kind: String, precedence: Precedence) throws(Problem) -> [String: Int]? {
    let pattern = Pattern(origin: (source.file.path, source.root.line))
    let first = tables.slots.count
    var numbers: [String: Int] = [:]
    for name in source.root.allCaptures where numbers[name] == nil {
      guard tables.slots.count < Canvas.rankLimit else {
        throw source.problem("the language's queries have too many captures")
      }
      numbers[name] = tables.slots.count
      let (role, rank) = (
        Self.role(of: name, in: kind), precedence == .last ? tables.slots.count : Canvas.rankLimit - tables.slots.count
      )
      tables.slots.append(Slot(pattern: patterns.count, role: role, rank: rank))
      tables.slots[tables.slots.count - 1].readsText = [.definition, .reference, .injectionLanguage].contains(role)
    }

    for call in source.calls {
      if let predicate = try Predicate(call, of: source, slots: numbers, grammar: grammar) {
        pattern.predicates.append(predicate)
        for slot in predicate.slotsRead { tables.slots[slot].readsText = true }
      } else if try !apply(call, of: source, to: pattern, slots: numbers) {
        warnings.append(source.problem("#\(call.name) is unknown, so this pattern is switched off", line: call.line))
        tables.slots.removeSubrange(first...)
        return nil
      }
    }
    if !pattern.predicates.isEmpty { pattern.condition = .other }
    if pattern.condition == .other, pattern.predicates.allSatisfy({ !$0.slotsRead.isEmpty }), cachedPatternCount < 64 {
      pattern.condition = .onText(bit: 1 << cachedPatternCount)
      cachedPatternCount += 1
    }
    patterns.append(pattern)
    return numbers
  }

  private static func role(of capture: String, in kind: String) -> Role {
    guard kind != "highlights" else {
      let hasNoColour = capture.hasPrefix("_") || ["spell", "nospell", "conceal"].contains(capture)
      return hasNoColour ? .unused : .highlight(TokenKind(capture))
    }
    let parts = capture.split(separator: ".").drop { $0 == "local" || $0 == "injection" }
    return switch (kind, parts.first ?? "") {
    case ("locals", "scope"): .scope
    case ("locals", "definition"): .definition
    case ("locals", "definition-value"): .definitionValue
    case ("locals", "reference"): .reference
    case ("locals", "ignore"), ("locals", "_"): .ignoredReference
    case ("injections", "content"): .injectionContent
    case ("injections", "language"), ("injections", "filename"): .injectionLanguage
    default: .unused
    }
  }

  /// Whether the call is a known directive.
  private func apply(
    _ call: QueryPattern.Call, of source: QueryPattern, to pattern: Pattern, slots numbers: [String: Int]
  ) throws(Problem) -> Bool {
    func problem(_ message: String) -> Problem { source.problem("#\(call.name) \(message)", line: call.line) }
    var targets = Array(numbers.values)
    if case .capture(let name) = call.arguments.first {
      guard let slot = numbers[name] else { throw problem("names @\(name), which this pattern does not capture") }
      targets = [slot]
    }
    let words = call.arguments.compactMap { if case .text(let text) = $0 { text } else { nil } }

    switch call.name {
    case "is?", "is-not?":
      guard words == ["local"] else { return false }
      for slot in targets {
        (tables.slots[slot].requiresLocal, tables.slots[slot].readsText) = (call.name == "is?", true)
      }
    case "offset!":
      let moves = words.compactMap { Int16($0).map(Int.init) }
      guard moves.count == 4, words.count == 4 else { throw problem("takes a capture and four small whole numbers") }
      for slot in targets {
        tables.slots[slot].offset = Offset(start: (moves[0], moves[1]), end: (moves[2], moves[3]))
        if tables.slots[slot].role != .injectionContent { tables.slots[slot].readsText = true }
      }
    case "set-lang-from-info-string!":
      for slot in targets { (tables.slots[slot].role, tables.slots[slot].readsText) = (.injectionLanguage, true) }
    case "set!":
      let (key, value) = (words.first ?? "", words.dropFirst().first)
      switch key {
      case "priority":
        guard let priority = value.flatMap({ Int($0) }) else { throw problem("priority takes a whole number") }
        for slot in targets { tables.slots[slot].priority = min(max(1, priority), Canvas.priorityLimit) }
      case "injection.language": pattern.injection.language = value.map { .named($0) } ?? .captured
      case "injection.self": pattern.injection.language = .own
      case "injection.parent": pattern.injection.language = .parent
      case "injection.combined": pattern.injection.isCombined = true
      case "injection.include-children": pattern.injection.children = .included
      case "injection.only-children":
        pattern.injection.children = .only(value.flatMap { grammar.symbol($0, isNamed: true) })
      case "local.scope-inherits": for slot in targets { tables.slots[slot].isClosed = value == "false" }
      case "local.hoist": for slot in targets { tables.slots[slot].isHoisted = true }
      case _ where key.hasSuffix(".scope"):
        for slot in targets { tables.slots[slot].belongsToParentScope = value == "parent" }
      default: break
      }
    default: return Self.harmlessDirectives.contains(call.name)
    }
    return true
  }
}
