import Languages
import Patterns
import Resources
import Tokens

/// The rules for which the directives `number`, `identifier`, `brackets`, `comment` and `string` stand.
enum Shorthands {
  typealias Rule = LexerDefinition.Rule
  private typealias Paint = LexerDefinition.Paint

  static let usualNumber =
    #"0[xX][0-9a-fA-F_]++\w*+|(?:[0-9][0-9_]*+(?:\.[0-9][0-9_]*+)?|(?<![.\w])\.[0-9]++)(?:[eE][-+]?[0-9]++)?\w*+"#
  static let usualEscape = #"\\."#

  static func number(_ directive: Directive, pattern: String) throws(Problem) -> Rule {
    try directive.requireWords(atMost: 0)
    return Rule(pattern: pattern, whole: Paint(kind: TokenKind("number")), origin: directive)
  }

  static func identifier(_ directive: Directive, pattern: String) throws(Problem) -> Rule {
    try directive.requireWords(atMost: 1)
    let kind = TokenKind(directive.words.first ?? "variable")
    return Rule(pattern: pattern, whole: Paint(kind: kind, looksUp: true), origin: directive)
  }

  static func brackets(_ directive: Directive) throws(Problem) -> Rule {
    guard !directive.words.isEmpty, directive.words.allSatisfy({ $0.unicodeScalars.count == 2 }) else {
      throw directive.problem("'brackets' takes pairs of two characters, such as ()")
    }
    let pattern = "[\(Pattern.escape(directive.words.joined()))]"
    return Rule(pattern: pattern, whole: Paint(kind: TokenKind("punctuation.bracket")), origin: directive)
  }

  /// Returns the rule that opens a comment or a string, and the state for its inside, whose rules end it.
  /// The caller must give that state the number `innerState`.
  static func delimited(
    _ directive: Directive, escape: String, innerState: Int
  ) throws(Problem) -> (opening: Rule, inside: LexerDefinition.State) {
    func rule(_ pattern: String, kind: TokenKind? = nil, moves: [LexerDefinition.Move] = []) -> Rule {
      Rule(pattern: pattern, whole: Paint(kind: kind), moves: moves, origin: directive)
    }
    let marks = try Delimiters(directive)
    let kind = TokenKind(marks.tokenName)
    let opening = rule(Pattern.escape(marks.open), kind: kind, moves: [.push(state: innerState)])

    var inside: [Rule] = []
    if !marks.isComment, !marks.options.contains(.raw) {
      inside.append(rule(escape, kind: TokenKind("string.escape")))
      // This rule keeps an unknown escape from ending the string, and lets a backslash continue the line.
      inside.append(rule(#"\\(?s:.)"#))
    }
    if let close = marks.close { inside.append(rule(Pattern.escape(close), moves: [.pop])) }
    if marks.options.contains(.nested) { inside.append(opening) }
    let endsWithLine = marks.isComment ? marks.close == nil : !marks.options.contains(.multiline)
    if endsWithLine { inside.append(rule("$", moves: [.pop])) }
    return (opening, LexerDefinition.State(kind: kind, rules: inside))
  }
}
