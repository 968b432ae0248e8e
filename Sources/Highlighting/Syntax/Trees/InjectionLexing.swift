import Lexer
import Text
import Tokens
import TreeSitter

/// The lexer's view of one injection, which shows where the injection has no tree or its tree has errors.
struct InjectionLexing {
  /// Whether a painting has used the lexer. It runs from the injection's start, so any edit can change all of that.
  private(set) var isShown = false
  /// The tokens of the present text, kept so that each piece of a long injection need not lex it again.
  private var allTokens: [Token]?

  /// The tokens in `range` of the injection whose parts are `ranges`.
  mutating func tokens(in range: Range<Int>, of ranges: [Range<Int>], language: LoadedLanguage, _ text: TreeText)
    -> [Token]
  {
    guard let lexer = language.lexer else { return [] }
    isShown = true
    let tokens = allTokens ?? lexer.tokens(of: Self.isolate(ranges, in: text))
    allTokens = tokens
    return tokens.clipped(to: range)
  }

  mutating func forgetTokens() { allTokens = nil }

  /// Notes that all of the injection is dirty, so that none of the lexer's old tokens will stay.
  mutating func markHidden() { isShown = false }

  /// The text of an injection, in which all between its ranges is blank but for the line ends.
  private static func isolate(_ ranges: [Range<Int>], in text: TreeText) -> Rope {
    var bytes: [UInt8] = []
    for part in ranges {
      let gap = min(bytes.count, part.lowerBound)..<part.lowerBound
      bytes += text.rope.bytes(in: gap.shifted(by: text.origin)).map { $0.isLineEnd ? $0 : .space }
      bytes += text.rope.bytes(in: part.shifted(by: text.origin))
    }
    return Rope(validUTF8: bytes)
  }
}
