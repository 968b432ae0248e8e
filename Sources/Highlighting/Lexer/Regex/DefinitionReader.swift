import Languages
import Resources
import Tokens

/// Turns the directives of a language's lexer into the states and the word table of a `LexerDefinition`.
struct DefinitionReader {
  private typealias Rule = LexerDefinition.Rule

  /// The directives of a lexer, from which a mistyped one gets its suggestion.
  private static let directives = [
    "comment", "string", "number", "identifier", "brackets", "words", "ignore-case", "escape", "define", "state",
    "include", "match", "extends", "embed",
  ]
  /// The highest group that an action can name. No readable pattern has more.
  private static let highestGroup = 99

  private var expander: DefinitionExpander
  private var drafts = StateDrafts()
  /// The pattern of an escape in the `string` directives that follow.
  private var escape = Shorthands.usualEscape
  private var words: [WordTable.Word] = []
  private var ignoresCase = false

  init(_ language: Language, in catalog: Catalog) { expander = DefinitionExpander(language, in: catalog) }

  /// The words of the directives that have been read.
  var wordTable: WordTable { WordTable(words, ignoresCase: ignoresCase) }

  /// Reads all directives, and returns the states with their includes written out.
  mutating func readStates() throws(Problem) -> [LexerDefinition.State] {
    while let item = try expander.next() {
      switch item {
      case .directive(let directive): try add(directive)
      case .returnToMain: drafts.returnToMain()
      }
    }
    var states: [LexerDefinition.State] = []
    for number in 0..<drafts.count {
      let state = try drafts.finishedState(number)
      for rule in state.rules { try expander.countRule(pattern: rule.pattern, from: rule.origin) }
      states.append(state)
    }
    return states
  }

  private mutating func add(_ directive: Directive) throws(Problem) {
    switch directive.name {
    case "match":
      drafts.add(try matchRule(directive))
    case "comment", "string":
      let shorthand = try Shorthands.delimited(directive, escape: escape, innerState: drafts.count)
      drafts.add(shorthand.opening)
      drafts.addUnnamed(shorthand.inside)
    case "number":
      let pattern = directive.pattern == nil ? Shorthands.usualNumber : try expander.pattern(of: directive)
      drafts.add(try Shorthands.number(directive, pattern: pattern))
    case "identifier":
      drafts.add(try Shorthands.identifier(directive, pattern: expander.identifierPattern(of: directive)))
    case "brackets":
      drafts.add(try Shorthands.brackets(directive))
    case "ignore-case":
      ignoresCase = true
    case "escape":
      escape = try expander.pattern(of: directive)
    case "words":
      let kind = TokenKind(try directive.firstWord("a token name"))
      words += directive.words.dropFirst().map { WordTable.Word(text: $0, kind: kind) }
    case "state":
      let name = try directive.firstWord("a name", ofAtMost: 2)
      drafts.declare(name, kind: directive.words.dropFirst().first.map { TokenKind($0) }, in: directive)
    case "include":
      drafts.include(try directive.firstWord("a state", ofAtMost: 1), in: directive)
    case "embed":
      try directive.requireWords(atMost: 1)
      drafts.embed(directive.words.first.map { .named($0) } ?? .captured)
    case let name where TraitDirective.names.contains(name):
      _ = try TraitDirective(directive)
    case let name where Language.headerDirectives.contains(name):
      throw directive.problem("'\(name)' belongs at the top, before the lexer")
    case let name:
      let known = Self.directives + TraitDirective.names + Language.headerDirectives
      throw directive.problem("unknown directive '\(name)'.\(suggestion(for: name, among: known))")
    }
  }

  /// Reads `match /PATTERN/ ACTION…`.
  private mutating func matchRule(_ directive: Directive) throws(Problem) -> Rule {
    var rule = Rule(pattern: try expander.pattern(of: directive), origin: directive)
    var paints: [Int: LexerDefinition.Paint] = [:]
    var actions = directive.words[...]
    func argument(of action: String) throws(Problem) -> String {
      guard let word = actions.popFirst() else { throw directive.problem("'\(action)' needs a word after it") }
      return word
    }

    while let action = actions.popFirst() {
      switch action {
      case "queue" where actions.isEmpty, "language" where actions.isEmpty, "count" where actions.isEmpty,
        "spend" where actions.isEmpty:
        // With no word after it, such a name is a token of the user's own.
        try Self.addPaint(action, to: &paints, in: directive)
      case "pop":
        // A pop happens before any push, wherever it is written.
        rule.moves.insert(.pop, at: 0)
      case "push":
        rule.moves.append(.push(state: drafts.number(of: try argument(of: action), usedIn: directive)))
      case "switch":
        rule.moves.append(.replace(state: drafts.number(of: try argument(of: action), usedIn: directive)))
      case "keep":
        rule.keptGroup = try Self.groupNumber(argument(of: action), in: directive)
      case "queue":
        rule.moves.append(.queue(state: drafts.number(of: try argument(of: action), usedIn: directive)))
      case "join":
        rule.joinsLines = true
      case "language":
        rule.languageGroup = try Self.groupNumber(argument(of: action), in: directive)
      case "count":
        rule.countedGroups.append(try Self.groupNumber(argument(of: action), in: directive))
      case "spend":
        let word = try argument(of: action)
        guard let amount = Int(word), amount > 0 else { throw directive.problem("'\(word)' is no number above 0") }
        rule.moves.insert(.spend(amount: amount), at: 0)
      default:
        try Self.addPaint(action, to: &paints, in: directive)
      }
    }
    if let whole = paints.removeValue(forKey: 0) { rule.whole = whole }
    rule.groups = paints.values.sorted { $0.group < $1.group }
    return rule
  }

  /// Reads an action that colours: `TOKEN` or `lookup`, perhaps after `GROUP=`. `paints` is keyed by the group.
  private static func addPaint(
    _ action: String, to paints: inout [Int: LexerDefinition.Paint], in directive: Directive
  ) throws(Problem) {
    var group = 0
    var name = action
    if let equals = action.firstIndex(of: "=") {
      group = try groupNumber(String(action[..<equals]), in: directive)
      name = String(action[equals...].dropFirst())
    }
    var paint = paints[group] ?? LexerDefinition.Paint(group: group)
    if name == "lookup" {
      paint.looksUp = true
    } else if paint.kind == nil, !name.isEmpty {
      paint.kind = TokenKind(name)
    } else {
      throw directive.problem("unexpected '\(action)': one token name goes with a match or a group")
    }
    paints[group] = paint
  }

  private static func groupNumber(_ word: String, in directive: Directive) throws(Problem) -> Int {
    guard let number = Int(word), (0...highestGroup).contains(number) else {
      throw directive.problem("'\(word)' is no group number")
    }
    return number
  }
}
