import Patterns
import Text
import TextMate
import Tokens

extension Catalog: GrammarSource {}

/// Finds the comment marks and quotes of a TextMate grammar by colouring small texts with it.
///
/// The grammar's rules only suggest marks, since a rule may apply nowhere but inside some other construct. A mark
/// counts when a text that is written with it comes out as it should.
struct GrammarProbe {
  private typealias Comment = LanguageTraits.Comment

  /// Marks that many languages have. They are preferred in this order to a grammar's other marks, and are also tried
  /// on a grammar that includes its comments from another.
  private static let usualComments =
    ["//", "#", "--", ";", "%"].map { Comment(open: $0, close: nil) }
    + [("/*", "*/"), ("<!--", "-->"), ("(*", "*)"), ("{-", "-}")].map { Comment(open: $0, close: $1) }
  /// At most this many of a grammar's own suggestions are tried, so that a huge grammar costs no more than a small one.
  private static let suggestionLimit = 32
  private static let usualQuotes = ["\"", "'", "`"]
  /// Some grammars know strings only as the value of a style's property or of a tag's attribute.
  private static let stringContexts = ["x = ", "a { b: ", "<a b="]
  /// The text that stands inside the marks, and after them.
  private static let words = "some words"

  private let packed: PackedGrammar
  private let scanner: TextMateScanner

  init(_ packed: PackedGrammar, in catalog: Catalog) {
    self.packed = packed
    scanner = TextMateGrammar(packed, source: catalog, budget: SearchBudget()).makeScanner()
  }

  /// The line comment and the block comment, as far as the grammar has them.
  func comments() -> [LanguageTraits.Comment] {
    let own = packed.commentMarks().map { Comment(open: $0.open, close: $0.close) }
    let shortestFirst = own.sorted { ($0.open.utf8.count, $0.open) < ($1.open.utf8.count, $1.open) }
    let candidates =
      Self.usualComments.filter(own.contains) + shortestFirst.prefix(Self.suggestionLimit) + Self.usualComments
    let lines = candidates.filter { $0.close == nil }
    let line =
      lines.first { marks("comment", from: "  \($0.open) ", to: "\n") }
      ?? lines.first { marks("comment", from: "\($0.open) ", to: "\n") }.map {
        Comment(open: $0.open, close: nil, isUnindented: true)
      }
    let block = candidates.first { comment in
      comment.close.map { marks("comment", from: "\(comment.open) ", to: " \($0) ") } ?? false
    }
    return [line, block].compactMap { $0 }
  }

  func quotes() -> [LanguageTraits.Pair] {
    let quotes = Self.usualQuotes.filter { quote in
      Self.stringContexts.contains { marks("string", from: $0 + quote, to: quote + " ") }
    }
    return quotes.map { .init(open: $0, close: $0) }
  }

  /// Whether words are of a family of tokens between two marks, and the same words are not so after them.
  private func marks(_ family: String, from opening: String, to closing: String) -> Bool {
    // The first line is left empty, since some grammars have rules for a `#!` line or a title there.
    let head = "\n" + opening + Self.words
    let text = Rope(head + closing + Self.words + "\n")
    var offset = 0
    var state: Int32 = 0
    var tokens: [Token] = []
    scanner.scan(text, offset: &offset, state: &state, to: text.count, into: &tokens)
    let inside = tokens.kind(at: head.utf8.count - 1)
    let after = tokens.kind(at: text.count - 2)
    // A bare word is an atom in Erlang, and atoms are a special kind of string.
    let endsAtMark = after.lineage.last != family || (after != inside && after.name == "string.special.symbol")
    return inside.lineage.last == family && endsAtMark
  }
}
