// The Lexer module is the first layer: it colours any text at once, with no tree.
//
// A `Tokenizer` knows how to scan one language, and `makeTokenizer` gives the right kind for a language. For each text
// it makes a `StateTable`, which numbers the states that scanning reaches, and the table makes `SegmentScanner`s, which
// scan on from such a state. Two drivers work with any tokenizer: `IncrementalLexer` keeps a document's tokens right
// under edits, and `StreamLexer` colours lines as they arrive. They make one dynamic call per segment, never per token.
//
// A tokenizer can hand a `Piece` of its text to another language's, which it gets from its `GuestTables`.
//
// The folder `Regex` holds the tokenizer for `language.limn` files, starting from `RegexTokenizer`.
// `TextMateTokenizer` puts the TextMate module behind the same protocols.

import Languages
import Patterns
import Resources
import Scopes
import Text
import Tokens

/// Returns the tokenizer of a language. Its patterns search within `budget`.
package func makeTokenizer(
  for language: Language, in catalog: Catalog, budget: SearchBudget = SearchBudget()
) throws(Problem) -> any Tokenizer {
  try GuestLibrary(catalog, budget: budget).makeHost(for: language)
}

/// One language's way to turn text into tokens. All texts in that language share it, on one thread.
///
/// A tokenizer scans in steps of its own choosing, such as one match or one line. What a step does must depend only on
/// the state before it and on the text around its start, never on where scanning began. Scanning can then resume at the
/// start of any earlier step.
package protocol Tokenizer: AnyObject {
  /// Every kind of token that scanning can give.
  var tokenKinds: Set<TokenKind> { get }

  /// How many times as long a byte takes as in a built-in definition. Work that must be brief is cut smaller by this.
  var costPerByte: Int { get }

  /// Returns the mistakes that cost only the rules that have them.
  func ruleMistakes() -> [Problem]

  /// Finds the mistakes in the language's rules that would otherwise show only when a text reaches them.
  func validate() throws(Problem)

  /// Returns a table that holds only the initial state. A driver frees old states by taking a new table.
  func makeStateTable() -> any StateTable

  /// Returns a table for code that another language embeds. Only a tokenizer that embeds in turn needs `nesting`.
  func makeStateTable(at nesting: Nesting) -> any StateTable

  /// Returns offsets that include the start of every step that an edit can change, add or remove.
  ///
  /// `text` is the text after the edit, and `edited` is the place of the new bytes in it, which may be empty. The
  /// result includes both ends of `edited`, and lies within `0...text.count`.
  func stepStarts(affectedBy edited: Range<Int>, in text: Rope) -> ClosedRange<Int>

  /// Returns an offset at or shortly before `offset` from which a scanner can start, when no step near it is known.
  func possibleStepStart(atOrBefore offset: Int, in text: Rope) -> Int

  /// Returns the tokens of a whole text.
  func tokens(of text: Rope) -> [Token]
}

extension Tokenizer {
  package func makeStateTable(at nesting: Nesting) -> any StateTable { makeStateTable() }

  package var costPerByte: Int { 1 }

  package func ruleMistakes() -> [Problem] { [] }

  /// Returns the scopes of all bytes of a text, or nil if the language has no TextMate grammar.
  package func scopedTokens(of text: Rope) -> [ScopedToken]? {
    var stream = StreamLexer(self)
    return stream.scopedTokens(ofNext: text)
  }

  package func tokens(of text: Rope) -> [Token] {
    var stream = StreamLexer(self)
    return stream.tokens(ofNext: text)
  }
}

/// All that a tokenizer remembers between two steps, as a number in a `StateTable`.
package struct ScanState: Hashable, Sendable {
  /// The state at the start of a text, in every table.
  package static var initial: ScanState { ScanState(number: 0) }

  package let number: Int32

  package init(number: Int32) { self.number = number }
}

/// A place between two steps, from which scanning can go on.
package struct Checkpoint {
  package let offset: Int
  package let state: ScanState

  package init(offset: Int, state: ScanState) {
    self.offset = offset
    self.state = state
  }
}

/// The states that scanning one text has reached. Equal states have the same number, so they compare at no cost.
package protocol StateTable: AnyObject {
  /// How many states the table holds. It only grows.
  var count: Int { get }

  /// Returns a scanner that starts at a checkpoint whose state is from this table.
  func makeScanner(for text: Rope, from start: Checkpoint) -> any SegmentScanner

  /// Scans a piece of embedded code from a state of this table.
  func scan(_ piece: Piece, from state: ScanState) -> Piece.Result

  /// Scans as a `SegmentScanner` does, and gives each byte's scopes. Returns nil if the language has no TextMate grammar.
  func scopedTokens(of text: Rope, from start: Checkpoint, to target: Int) -> ScopedScan?
}

package struct ScopedScan {
  let tokens: [ScopedToken]
  let end: Checkpoint
}

extension StateTable {
  package func scopedTokens(of text: Rope, from start: Checkpoint, to target: Int) -> ScopedScan? { nil }

  /// Scans a piece as if its line ended with it.
  package func scan(_ piece: Piece, from state: ScanState) -> Piece.Result {
    var scanner = makeScanner(for: piece.text, from: Checkpoint(offset: piece.start, state: state))
    let end = scanner.scan(to: piece.target)
    return Piece.Result(tokens: scanner.tokens, end: end)
  }
}

/// One pass over consecutive segments of a text. It can keep what it has loaded from one segment to the next.
package protocol SegmentScanner {
  /// The tokens of all segments that have been scanned.
  var tokens: [Token] { get }

  /// Takes whole steps until it is at or past `target`, or at the end of the text, and returns where it stopped.
  mutating func scan(to target: Int) -> Checkpoint
}
