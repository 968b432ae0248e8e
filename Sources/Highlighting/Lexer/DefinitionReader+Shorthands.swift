import Languages
import Patterns
import Resources
import Tokens

extension DefinitionReader {
  private static let defaultNumber =
    #"0[xX][0-9a-fA-F_]++\w*+|(?:[0-9][0-9_]*+(?:\.[0-9][0-9_]*+)?|(?<![.\w])\.[0-9]++)(?:[eE][-+]?[0-9]++)?\w*+"#
  private static let defaultIdentifier = #"[^\W\d]\w*+"#

  /// `number`, `identifier` and `brackets`: one rule each.
  mutating func addSimple(_ directive: Directive) throws(Problem) {
    let given = directive.pattern == nil ? nil : try pattern(of: directive)
    var rule = Rule(pattern: "", origin: directive)
    switch directive.name {
    case "number":
      if let word = directive.words.first { throw directive.problem("unexpected '\(word)'") }
      rule.pattern = given ?? Self.defaultNumber
      rule.whole.kind = TokenKind("number")
    case "identifier":
      if let word = directive.words.dropFirst().first { throw directive.problem("unexpected '\(word)'") }
      rule.pattern = given ?? Self.defaultIdentifier
      rule.whole = .init(kind: TokenKind(directive.words.first ?? "variable"), looksUp: true)
      if current == 0 { definition.identifier = rule.pattern }
    default:
      guard !directive.words.isEmpty, directive.words.allSatisfy({ $0.unicodeScalars.count == 2 }) else {
        throw directive.problem("'brackets' takes pairs of two characters, such as ()")
      }
      rule.pattern = "[\(Pattern.escape(directive.words.joined()))]"
      rule.whole.kind = TokenKind("punctuation.bracket")
    }
    drafts[current].entries.append(.rule(rule))
  }

  /// `comment` and `string`: a rule that enters a new state, whose rules end it.
  mutating func addDelimited(_ directive: Directive) throws(Problem) {
    let isComment = directive.name == "comment"
    var (words, name) = (directive.words, directive.name)
    if words.dropLast().last == "as" {
      name = words.removeLast()
      words.removeLast()
    }
    var flags: Set<String> = []
    while let flag = words.last, (isComment ? ["nested"] : ["multiline", "raw"]).contains(flag) {
      flags.insert(words.removeLast())
    }
    guard let open = words.first, words.count <= 2 else {
      throw directive.problem("'\(directive.name)' takes an opening delimiter, perhaps a closing one, and its options")
    }
    let close = words.count == 2 ? words[1] : (isComment ? nil : open)
    if isComment, name == "comment" { definition.comments.append(.init(open: open, close: close)) }

    let kind = TokenKind(name)
    func rule(_ pattern: String, _ kind: TokenKind?, _ moves: LexerDefinition.Move...) -> Entry {
      .rule(Rule(pattern: pattern, whole: .init(kind: kind), moves: moves, origin: directive))
    }
    let enter = rule(Pattern.escape(open), kind, .push(state: drafts.count))
    var inside: [Entry] = []
    if !isComment, !flags.contains("raw") {
      // The last rule keeps an unknown escape from ending the string, and lets a backslash continue the line.
      inside += [rule(escape, TokenKind("string.escape")), rule(#"\\(?s:.)"#, nil)]
    }
    if let close { inside.append(rule(Pattern.escape(close), nil, .pop)) }
    if flags.contains("nested") { inside.append(enter) }
    if isComment ? close == nil : !flags.contains("multiline") { inside.append(rule("$", nil, .pop)) }
    drafts[current].entries.append(enter)
    drafts.append(Draft(kind: kind, entries: inside))
  }
}
