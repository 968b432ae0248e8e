import Languages
import Patterns
import Resources
import Tokens

extension LexerDefinition {
  package init(_ language: Language, in catalog: Catalog) throws(Problem) {
    var reader = DefinitionReader(catalog: catalog)
    try reader.read(language, version: 0)
    self = try reader.finish()
  }
}

/// Turns directives into a `LexerDefinition`. The shorthands are in `DefinitionReader+Shorthands.swift`.
struct DefinitionReader {
  typealias Rule = LexerDefinition.Rule

  enum Entry {
    case rule(Rule)
    case include(state: Int, Directive)
  }

  struct Draft {
    var kind = TokenKind.plain
    var entries: [Entry] = []
    /// Where the state was first named, until its `state` line is seen.
    var undeclaredUse: (name: String, directive: Directive)?
  }

  private static let directives = [
    "comment", "string", "number", "identifier", "brackets", "words", "ignore-case", "escape", "define", "state",
    "include", "match", "extends",
  ]
  private static let sizeLimit = (patternBytes: 1 << 16, rulesPerState: 2048, includeDepth: 64, totalBytes: 1 << 21)
  /// What a line, a word or a rule counts for in `totalBytes`, besides its pattern.
  private static let itemBytes = 32

  let catalog: Catalog
  var definition = LexerDefinition()
  var drafts = [Draft()]
  var current = 0
  var escape = #"\\."#
  private var stateNumbers = ["main": 0]
  private var defines: [String: String] = [:]
  private var words: [(word: String, kind: TokenKind)] = []
  private var ignoresCase = false
  private var extending: [(name: String, version: Int)] = []
  private var bytesWrittenOut = 0

  init(catalog: Catalog) { self.catalog = catalog }

  mutating func read(_ language: Language, version: Int) throws(Problem) {
    guard version < language.lexers.count else { return }
    extending.append((language.name, version))
    for directive in language.lexers[version] { try add(directive) }
    extending.removeLast()
    current = 0
  }

  mutating func finish() throws(Problem) -> LexerDefinition {
    var resolved: [Int: [Rule]] = [:]
    func rules(of state: Int, via path: [Int]) throws(Problem) -> [Rule] {
      if let known = resolved[state] { return known }
      var result: [Rule] = []
      for entry in drafts[state].entries {
        switch entry {
        case .rule(let rule): result.append(rule)
        case .include(let other, let directive):
          guard !path.contains(other), path.count < Self.sizeLimit.includeDepth else {
            throw directive.problem("states include each other in a cycle, or too deeply")
          }
          result += try rules(of: other, via: path + [other])
          guard result.count <= Self.sizeLimit.rulesPerState else { throw directive.problem("too many rules") }
        }
      }
      resolved[state] = result
      return result
    }
    var definition = definition
    for (number, draft) in drafts.enumerated() {
      if let (name, directive) = draft.undeclaredUse {
        let declared = stateNumbers.filter { drafts[$0.value].undeclaredUse == nil }.keys
        throw directive.problem("there is no state '\(name)'.\(suggestion(for: name, among: declared))")
      }
      let state = LexerDefinition.State(kind: draft.kind, rules: try rules(of: number, via: [number]))
      for rule in state.rules { try count(Self.itemBytes + rule.pattern.utf8.count, for: rule.origin) }
      definition.states.append(state)
    }
    definition.words = WordTable(words, ignoresCase: ignoresCase)
    return definition
  }

  /// `define`, `include` and `extends` each multiply what they name, so a short file can stand for gigabytes.
  private mutating func count(_ bytes: Int, for directive: Directive) throws(Problem) {
    bytesWrittenOut += bytes
    guard bytesWrittenOut <= Self.sizeLimit.totalBytes else {
      throw directive.problem("the lexer is too large with its defines, includes and extends written out")
    }
  }

  private mutating func add(_ directive: Directive) throws(Problem) {
    try count(Self.itemBytes * (1 + directive.words.count), for: directive)
    func firstWord(_ what: String, atMost count: Int) throws(Problem) -> String {
      guard let word = directive.words.first else { throw directive.problem("'\(directive.name)' needs \(what)") }
      guard directive.words.count <= count else { throw directive.problem("unexpected '\(directive.words[count])'") }
      return word
    }
    switch directive.name {
    case "match": try addRule(directive)
    case "comment", "string": try addDelimited(directive)
    case "number", "identifier", "brackets": try addSimple(directive)
    case "ignore-case": ignoresCase = true
    case "escape": escape = try pattern(of: directive)
    case "define": defines[try firstWord("a name", atMost: 1)] = try pattern(of: directive)
    case "words":
      let kind = TokenKind(try firstWord("a token name", atMost: .max))
      words += directive.words.dropFirst().map { ($0, kind) }
    case "state":
      current = state(named: try firstWord("a name", atMost: 2), usedIn: directive)
      drafts[current].undeclaredUse = nil
      if let name = directive.words.dropFirst().first { drafts[current].kind = TokenKind(name) }
    case "include":
      let other = state(named: try firstWord("a state", atMost: 1), usedIn: directive)
      drafts[current].entries.append(.include(state: other, directive))
    case "extends": try extend(try firstWord("a language", atMost: 1), directive)
    case let name where Language.headerDirectives.contains(name):
      throw directive.problem("'\(name)' belongs at the top, before the lexer")
    case let name:
      let known = Self.directives + Language.headerDirectives
      throw directive.problem("unknown directive '\(name)'.\(suggestion(for: name, among: known))")
    }
  }

  private mutating func extend(_ name: String, _ directive: Directive) throws(Problem) {
    guard let base = try catalog.definition(name) else { throw directive.problem("there is no language '\(name)'") }
    let version = extending.last.flatMap { $0.name == name ? $0.version + 1 : nil } ?? 0
    guard !extending.contains(where: { $0 == (name, version) }) else {
      let cycle = (extending.map(\.name) + [name]).joined(separator: " → ")
      throw directive.problem("languages extend each other in a cycle: \(cycle)")
    }
    current = 0
    try read(base, version: version)
  }

  private mutating func addRule(_ directive: Directive) throws(Problem) {
    var rule = Rule(pattern: try pattern(of: directive), origin: directive)
    var actions = directive.words[...]
    func argument(of action: String) throws(Problem) -> String {
      guard let word = actions.popFirst() else { throw directive.problem("'\(action)' needs a word after it") }
      return word
    }
    func group(_ word: some StringProtocol) throws(Problem) -> Int {
      guard let number = Int(word), (0...99).contains(number) else {
        throw directive.problem("'\(word)' is no group number")
      }
      return number
    }
    var paints: [Int: LexerDefinition.Paint] = [:]
    while let action = actions.popFirst() {
      switch action {
      case "pop": rule.moves.insert(.pop, at: 0)
      case "push": rule.moves.append(.push(state: state(named: try argument(of: action), usedIn: directive)))
      case "switch": rule.moves.append(.replace(state: state(named: try argument(of: action), usedIn: directive)))
      case "keep": rule.keptGroup = try group(argument(of: action))
      default:
        let parts = action.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let (number, name) = parts.count == 2 ? (try group(parts[0]), String(parts[1])) : (0, action)
        var paint = paints[number] ?? .init(group: number)
        if name == "lookup" {
          paint.looksUp = true
        } else if paint.kind == nil, !name.isEmpty {
          paint.kind = TokenKind(name)
        } else {
          throw directive.problem("unexpected '\(action)': one token name goes with a match or a group")
        }
        paints[number] = paint
      }
    }
    rule.whole = paints.removeValue(forKey: 0) ?? rule.whole
    rule.groups = paints.values.sorted { $0.group < $1.group }
    drafts[current].entries.append(.rule(rule))
  }

  private mutating func state(named name: String, usedIn directive: Directive) -> Int {
    if let number = stateNumbers[name] { return number }
    stateNumbers[name] = drafts.count
    drafts.append(Draft(undeclaredUse: (name, directive)))
    return drafts.count - 1
  }

  /// The directive's pattern, with each `{{NAME}}` written out.
  mutating func pattern(of directive: Directive) throws(Problem) -> String {
    let expanded = try directive.requiredPattern().replacingPlaceholders { (name) throws(Problem) in
      if name == "kept" { return LexerDefinition.keptPlaceholder }
      guard let pattern = defines[name] else {
        throw directive.problem("'\(name)' is not defined above.\(suggestion(for: name, among: defines.keys))")
      }
      try count(pattern.utf8.count, for: directive)
      return "(?:\(pattern))"
    }
    guard expanded.utf8.count <= Self.sizeLimit.patternBytes else { throw directive.problem("the pattern is too long") }
    return expanded
  }
}

extension String {
  func replacingPlaceholders<Failure>(_ replacement: (String) throws(Failure) -> String) throws(Failure) -> String {
    let bytes = Array(utf8)
    var (result, copied, index): ([UInt8], Int, Int) = ([], 0, 0)
    while case let brace = bytes.index(of: UInt8(ascii: "{"), in: index..<bytes.count), brace + 1 < bytes.count {
      index = brace + 1
      guard bytes[index] == UInt8(ascii: "{") else { continue }
      let name = bytes[(brace + 2)...].prefix {
        ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 10 || $0 == 0x2D || $0 == 0x5F
      }
      guard !name.isEmpty, bytes[name.endIndex...].starts(with: "}}".utf8) else { continue }
      result += bytes[copied..<brace]
      result += try replacement(String(decoding: name, as: UTF8.self)).utf8
      (copied, index) = (name.endIndex + 2, name.endIndex + 2)
    }
    guard copied > 0 else { return self }
    result += bytes[copied...]
    return String(decoding: result, as: UTF8.self)
  }
}
