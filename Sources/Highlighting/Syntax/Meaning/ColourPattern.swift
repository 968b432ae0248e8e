import Languages
import Resources
import Tokens
import TreeSitter

/// Works out what one pattern of the highlights, injections or locals means, from its capture names and directives.
struct ColourPattern: PatternMeaning {
  /// Directives of other editors that have no bearing on colours.
  private static let harmlessDirectives: Set = ["trim!", "downcase!", "strip!", "select-adjacent!", "set-adjacent!"]

  /// The meanings of the pattern's own slots, in their order.
  private(set) var slots: [SlotMeaning] = []
  private(set) var injection = InjectionSettings()
  private let source: QueryPattern
  private let numbering: PatternSlots
  private let grammar: Grammar

  init(
    _ source: QueryPattern, number: Int, slots numbering: PatternSlots, kind: QueryKind, precedence: Precedence,
    grammar: Grammar, reservedWords: ReservedWords?
  ) {
    self.source = source
    self.numbering = numbering
    self.grammar = grammar
    for (slot, name) in zip(numbering.first..., numbering.names) {
      let role = Self.role(of: name, in: kind, dialect: source.dialect)
      let rank = precedence == .last ? slot : Canvas.rankLimit - slot
      let readsText = role == .definition || role == .reference || role == .injectionLanguage
      var meaning = SlotMeaning(pattern: number, role: role, rank: rank, readsText: readsText)
      if case .highlight(let kind) = role { meaning.yieldsReservedWords = reservedWords?.mayBeTaken(for: kind) == true }
      if role == .definition { meaning.referenceKind = source.dialect.referenceKind(for: name) }
      meaning.isBuiltIn = source.file.isBuiltIn
      slots.append(meaning)
    }
    if source.dialect == .helix { injection.children = .leftOut }
  }

  var slotUses: [SlotUse] { slots.map(\.use) }

  mutating func apply(_ directive: QueryPattern.Call) throws(Problem) -> Bool {
    let targets = try targets(of: directive)
    let words = directive.texts
    switch directive.name {
    case "is?", "is-not?":
      guard words == ["local"] else { return false }
      for index in targets {
        slots[index].requiresLocal = directive.name == "is?"
        slots[index].readsText = true
      }
    case "offset!":
      let moves = words.compactMap { Int16($0).map(Int.init) }
      guard moves.count == 4, words.count == 4 else {
        throw problem("takes a capture and four small whole numbers", with: directive)
      }
      let offset = SlotMeaning.Offset(
        start: .init(rows: moves[0], columns: moves[1]), end: .init(rows: moves[2], columns: moves[3]))
      for index in targets {
        slots[index].offset = offset
        if slots[index].role != .injectionContent { slots[index].readsText = true }
      }
    case "set-lang-from-info-string!":
      for index in targets {
        slots[index].role = .injectionLanguage
        slots[index].readsText = true
      }
    case "set!": try set(words.first ?? "", to: words.dropFirst().first, on: targets, by: directive)
    default: return Self.harmlessDirectives.contains(directive.name)
    }
    return true
  }

  /// The indices in `slots` that a directive is about: that of the capture that it names first, or else all.
  private func targets(of directive: QueryPattern.Call) throws(Problem) -> Range<Int> {
    guard case .capture(let name) = directive.arguments.first else { return slots.indices }
    let index = try numbering.slot(of: name, namedBy: directive, in: source) - numbering.first
    return index..<index + 1
  }

  /// Carries out `#set!`. Keys that mean nothing for colours are ignored.
  private mutating func set(
    _ key: String, to value: String?, on targets: Range<Int>, by directive: QueryPattern.Call
  ) throws(Problem) {
    switch key {
    case "priority":
      guard let priority = value.flatMap({ Int($0) }) else {
        throw problem("priority takes a whole number", with: directive)
      }
      for index in targets { slots[index].priority = min(max(1, priority), Canvas.priorityLimit) }
    case "injection.language": injection.language = value.map { .named($0) } ?? .captured
    case "injection.self": injection.language = .own
    case "injection.parent": injection.language = .parent
    case "injection.combined": injection.isCombined = true
    case "injection.include-children": injection.children = .included
    case "injection.include-unnamed-children": injection.children = .namedLeftOut
    case "injection.only-children": injection.children = .only(value.flatMap { grammar.symbol($0, isNamed: true) })
    case "local.scope-inherits": for index in targets { slots[index].isClosed = value == "false" }
    case "local.hoist": for index in targets { slots[index].isHoisted = true }
    case _ where key.hasSuffix(".scope"): for index in targets { slots[index].belongsToParentScope = value == "parent" }
    default: break
    }
  }

  private func problem(_ message: String, with directive: QueryPattern.Call) -> Problem {
    source.problem("#\(directive.name) \(message)", line: directive.line)
  }

  private static func role(of capture: String, in kind: QueryKind, dialect: Dialect) -> SlotMeaning.Role {
    guard kind != .highlights else {
      let hasNoColour = capture.hasPrefix("_") || ["spell", "nospell", "conceal"].contains(capture)
      return hasNoColour ? .unused : dialect.token(for: capture).map { .highlight($0) } ?? .unused
    }
    // In Helix's locals, any other capture says that a node is no reference.
    if dialect == .helix, kind == .locals, !capture.hasPrefix("local."), !capture.hasPrefix("_") {
      return .ignoredReference
    }
    let parts = capture.split(separator: ".").drop { $0 == "local" || $0 == "injection" }
    return switch (kind, parts.first ?? "") {
    case (.locals, "scope"): .scope
    case (.locals, "definition"): .definition
    case (.locals, "definition-value"): .definitionValue
    case (.locals, "reference"): .reference
    case (.locals, "ignore"), (.locals, "_"): .ignoredReference
    case (.injections, "content"): .injectionContent
    case (.injections, "language"), (.injections, "filename"): .injectionLanguage
    default: .unused
    }
  }
}
