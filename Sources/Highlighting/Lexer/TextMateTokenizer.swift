import Languages
import Patterns
import Resources
import Scopes
import Text
import TextMate
import Tokens

/// The tokenizer of a TextMate grammar. Each of its steps is one line.
final class TextMateTokenizer: Tokenizer {
  private let grammar: TextMateGrammar

  init(scope: String, in catalog: Catalog, budget: SearchBudget) throws(Problem) {
    guard let packed = try catalog.textMateGrammar(scope) else {
      throw Problem("the TextMate grammar '\(scope)' is not installed")
    }
    grammar = TextMateGrammar(packed, source: catalog, budget: budget)
  }

  var tokenKinds: Set<TokenKind> { TextMateGrammar.tokenKinds }

  /// This is about the ratio on real files, between a usual grammar and a built-in definition.
  var costPerByte: Int { 8 }

  /// A bad rule costs only itself, so nothing makes the whole grammar unusable.
  func validate() {}

  func ruleMistakes() -> [Problem] { grammar.mistakes() }

  func makeStateTable() -> any StateTable { TextMateStates(grammar.makeScanner()) }

  func stepStarts(affectedBy edited: Range<Int>, in text: Rope) -> ClosedRange<Int> {
    // The edit counts as one byte longer on each side, because it can join or part a CRLF.
    let widened = edited.widened(by: 1).clamped(to: text.all)
    return possibleStepStart(atOrBefore: widened.lowerBound, in: text)...widened.upperBound
  }

  func possibleStepStart(atOrBefore offset: Int, in text: Rope) -> Int {
    text.start(ofLine: text.line(at: text.boundary(atOrBefore: offset)))
  }
}

private final class TextMateStates: StateTable {
  private let scanner: TextMateScanner

  init(_ scanner: TextMateScanner) { self.scanner = scanner }

  var count: Int { scanner.stateCount }

  func makeScanner(for text: Rope, from start: Checkpoint) -> any SegmentScanner {
    TextMatePass(scanner: scanner, text: text, offset: start.offset, state: start.state.number)
  }

  func scopedTokens(of text: Rope, from start: Checkpoint, to target: Int) -> ScopedScan? {
    var offset = start.offset
    var state = start.state.number
    var tokens: [ScopedToken] = []
    scanner.scan(text, offset: &offset, state: &state, to: target, into: &tokens)
    return ScopedScan(tokens: tokens, end: Checkpoint(offset: offset, state: ScanState(number: state)))
  }
}

private struct TextMatePass: SegmentScanner {
  let scanner: TextMateScanner
  let text: Rope
  var offset: Int
  var state: Int32
  var tokens: [Token] = []

  mutating func scan(to target: Int) -> Checkpoint {
    scanner.scan(text, offset: &offset, state: &state, to: target, into: &tokens)
    return Checkpoint(offset: offset, state: ScanState(number: state))
  }
}
