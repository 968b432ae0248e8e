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
    /// Enters a state when the line has ended.
    case queue(state: Int)
    /// Lowers the top state's count, and leaves that state if nothing is left of it.
    case spend(amount: Int)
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
    /// The group that names the language which the entered state embeds.
    var languageGroup: Int?
    /// The groups whose numbers add up to the entered state's count.
    var countedGroups: [Int] = []
    /// Whether queued states go on waiting if the match takes the line's end.
    var joinsLines = false
    /// The line that the rule comes from, for messages.
    let origin: Directive

    /// The groups from which the entered state takes something.
    var capturedGroups: [Int] { [keptGroup, languageGroup].compactMap { $0 } + countedGroups }

    /// Returns the pattern with each `{{kept}}` replaced by a pattern for just that text.
    func pattern(withKeptText kept: String) -> String {
      Placeholders.replace(in: pattern) { _ in "(?:\(Pattern.escape(kept)))" }
    }
  }

  /// The language to which a state hands the text that its rules do not match.
  enum Guest: Sendable {
    case named(String)
    /// The language that the rule which entered the state found in the text.
    case captured
  }

  struct State: Sendable {
    /// The token of text that no rule colours.
    let kind: TokenKind
    let rules: [Rule]
    var guest: Guest?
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
