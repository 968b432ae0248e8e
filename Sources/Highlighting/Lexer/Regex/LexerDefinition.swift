import Languages
import Patterns
import Resources
import Tokens

/// A lexer as its file describes it, with shorthands and includes written out as rules.
struct LexerDefinition: Sendable {
  /// How to colour a match or one of its groups.
  struct Paint: Sendable {
    /// The number of the group. The whole match is group 0.
    var group = 0
    /// The token. If it is nil, a group takes the token of its match, and a match that of its state.
    var kind: TokenKind?
    /// Whether the token that the word table has for the text, if any, comes before `kind`.
    var looksUp = false
  }

  /// A change to the stack of states. A state is named by its index in `states`.
  enum Move: Sendable {
    case pop
    case push(state: Int)
    case replace(state: Int)
  }

  struct Rule: Sendable {
    /// The pattern, in which the only placeholder left is `{{kept}}`.
    let pattern: String
    var whole = Paint()
    /// The paints of the groups, in the order of their numbers.
    var groups: [Paint] = []
    var moves: [Move] = []
    /// The group whose text the entered state keeps.
    var keptGroup: Int?
    /// The line that the rule comes from, for messages.
    let origin: Directive

    /// Returns the pattern with each `{{kept}}` replaced by a pattern for just that text.
    func pattern(withKeptText kept: String) -> String {
      Placeholders.replace(in: pattern) { _ in "(?:\(Pattern.escape(kept)))" }
    }
  }

  struct State: Sendable {
    /// The token of text that no rule colours.
    let kind: TokenKind
    let rules: [Rule]
  }

  /// The index in `states` of the state in which lexing starts.
  static let mainState = 0

  let states: [State]
  let words: WordTable

  var tokenKinds: Set<TokenKind> {
    let paints = states.flatMap(\.rules).flatMap { [$0.whole] + $0.groups }
    return Set(paints.compactMap(\.kind) + states.map(\.kind) + words.kinds)
  }

  init(_ language: Language, in catalog: Catalog) throws(Problem) {
    var reader = DefinitionReader(language, in: catalog)
    states = try reader.readStates()
    words = reader.wordTable
  }
}
