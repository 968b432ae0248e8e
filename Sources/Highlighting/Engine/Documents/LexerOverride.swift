import Text
import Tokens

/// Finds where the lexer's colours must show through syntax tokens that are older than the text.
///
/// That is wherever the lexer's own tokens differ from what they were when the syntax tokens were painted. So an opened
/// comment shows at once, and the syntax tokens come back when it is closed again.
struct LexerOverride {
  /// Each edit shifts every range, so past this count the nearest ranges are joined.
  private static let rangeLimit = 64

  /// Where the lexer's tokens have changed at some time since the syntax tokens were painted.
  private var changed = RangeSet<Int>()
  /// The lexer's tokens from before those changes. They mean nothing outside `changed`, and are dropped with it.
  private var earlier: TokenStore?

  mutating func apply(_ edit: TextEdit) {
    changed.apply(edit)
    earlier?.apply(edit)
  }

  /// Records that the lexer has changed tokens in some ranges. `before` is its store from before that.
  mutating func noteChange(in ranges: RangeSet<Int>, before: TokenStore) {
    let all = changed.union(ranges).coarsened(to: Self.rangeLimit)
    if earlier == nil {
      earlier = before
    } else {
      for range in all.subtracting(changed).ranges { earlier?.paint(range, with: before.tokens(in: range)) }
    }
    changed = all
  }

  /// Ends the override where the syntax tokens are up to date again, and returns where the lexer may have shown.
  mutating func end(in ranges: RangeSet<Int>) -> RangeSet<Int> {
    let ended = changed.intersection(ranges)
    changed.subtract(ranges)
    if changed.isEmpty { earlier = nil }
    return ended
  }

  /// Returns the syntax tokens of a range, with the kind `unknown` where the lexer is to show.
  func applied(to tokens: [Token], in range: Range<Int>, lexed: TokenStore?) -> [Token] {
    guard let earlier, let lexed else { return tokens }
    let differences = changed.intersection(RangeSet(range)).ranges.flatMap {
      lexed.tokens(in: $0).differences(from: earlier.tokens(in: $0))
    }
    return tokens.withUnknown(in: differences)
  }
}
