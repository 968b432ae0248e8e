import Text
import Tokens

/// Compares a tree's colours with the lexer's on what the lexer is sure of: strings, comments and keywords.
final class DisputeFinder {
  private enum Family {
    case string, comment, keyword, name
    /// The tree has left these bytes to the lexer.
    case unknown
    /// Punctuation, plain text and all else.
    case other

    init(_ kind: TokenKind) {
      switch kind.lineage.last {
      case _ where kind == .unknown: self = .unknown
      case "string", "character": self = .string
      case "comment": self = .comment
      case "keyword": self = .keyword
      default: self = kind.isName ? .name : .other
      }
    }

    var isText: Bool { self == .string || self == .comment }
  }

  private var families = TokenKindTable(Family.init)
  /// A lexer that has no rule for strings, or for comments or keywords, cannot say that something is not one.
  private let familiesThatLexerKnows: Set<Family>

  init(lexerKinds: Set<TokenKind>) { familiesThatLexerKnows = Set(lexerKinds.map(Family.init)) }

  /// Whether a kind is a string or a comment, inside which nothing is code.
  func isText(_ kind: TokenKind) -> Bool { families[kind].isText }

  /// The bytes on which the two contradict each other.
  func disputes(parsed: [Token], lexed: [Token]) -> [Range<Int>] {
    parsed.ranges(against: lexed) { contradict(families[$0], families[$1]) }
  }

  /// The bytes that the lexer colours near an error, whatever is injected there. Besides the disputed bytes, these are
  /// the strings and comments that the tree has left to the lexer.
  func overruled(parsed: [Token], lexed: [Token]) -> [Range<Int>] {
    parsed.ranges(against: lexed) { parsedKind, lexedKind in
      let parsed = families[parsedKind]
      let lexed = families[lexedKind]
      return parsed == .unknown ? lexed.isText : contradict(parsed, lexed)
    }
  }

  private func contradict(_ parsed: Family, _ lexed: Family) -> Bool {
    guard parsed != lexed, parsed != .unknown else { return false }
    return switch lexed {
    case .string, .comment, .keyword: true
    case .name: (parsed.isText || parsed == .keyword) && familiesThatLexerKnows.contains(parsed)
    // An operator can be a keyword to the tree, as the `?` of a conditional is.
    case .other, .unknown: parsed.isText && familiesThatLexerKnows.contains(parsed)
    }
  }
}
