import Lexer
import Text
import Tokens

/// A worker's own lexer for a whole document, which it needs only to find and paint error zones. So it is made at the
/// first error, and runs no further than it is asked to.
struct DocumentLexing {
  private var lexer: IncrementalLexer?

  /// `text` is the text after the edit.
  mutating func apply(_ edit: TextEdit, in text: Rope) { lexer?.apply(edit, in: text) }

  /// Makes the tokens right as far as an offset, and returns where they changed.
  @discardableResult
  mutating func lex(upTo offset: Int, language: LoadedLanguage, _ text: Rope) -> RangeSet<Int> {
    if lexer == nil { lexer = language.lexer.map { IncrementalLexer($0, length: text.count) } }
    var changed = RangeSet<Int>()
    while let frontier = lexer?.frontier, frontier < offset {
      let changes = lexer?.advance(in: text, upTo: offset) ?? []
      if let first = changes.first, let last = changes.last { changed.insert(contentsOf: first.hull(last)) }
    }
    return changed
  }

  mutating func tokens(in range: Range<Int>, language: LoadedLanguage, _ text: Rope) -> [Token] {
    lex(upTo: range.upperBound, language: language, text)
    return lexer?.store.tokens(in: range) ?? []
  }
}
