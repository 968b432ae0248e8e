import Languages
import Tokens

/// A lexer as its file describes it, with shorthands and includes written out as rules.
package struct LexerDefinition: Sendable {
  /// How to colour a match or one of its groups.
  struct Paint: Sendable {
    var group = 0
    var kind: TokenKind?
    var looksUp = false
  }

  enum Move: Sendable {
    case pop
    case push(state: Int)
    case replace(state: Int)
  }

  struct Rule: Sendable {
    var pattern: String
    var whole = Paint()
    var groups: [Paint] = []
    var moves: [Move] = []
    var keptGroup: Int?
    let origin: Directive
  }

  struct State: Sendable {
    var kind = TokenKind.plain
    var rules: [Rule] = []
  }

  /// Stands in a pattern for the text that its state kept.
  static let keptPlaceholder = "{{kept}}"

  /// `main` is first.
  var states: [State] = []
  var words = WordTable()
  package internal(set) var comments: [LanguageTraits.Comment] = []
  package internal(set) var identifier: String?

  package var tokenKinds: Set<TokenKind> {
    let painted = states.flatMap(\.rules).flatMap { [$0.whole] + $0.groups }.compactMap(\.kind)
    return Set(painted + states.map(\.kind) + words.kinds)
  }
}
