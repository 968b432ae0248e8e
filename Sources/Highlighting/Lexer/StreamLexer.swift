import Scopes
import Text
import Tokens

/// Lexes a text that arrives in whole lines, and keeps nothing of it but the state.
package struct StreamLexer {
  private let states: any StateTable
  private var state = ScanState.initial
  private lazy var restingState = {
    var scanner = states.makeScanner(for: Rope(validUTF8: [.lineFeed]), from: Checkpoint(offset: 0, state: .initial))
    return scanner.scan(to: 1).state
  }()

  package init(_ tokenizer: any Tokenizer) { states = tokenizer.makeStateTable() }

  /// Whether the lexer is outside all strings, comments and blocks, as it is after a first line that is blank.
  package var isAtRest: Bool { mutating get { state == restingState } }

  /// Goes on as at the start of a text, or else as if it were at rest.
  package mutating func restart(atStart: Bool) { state = atStart ? .initial : restingState }

  /// Returns the tokens of the next lines, with offsets that count from the start of `lines`.
  package mutating func tokens(ofNext lines: Rope) -> [Token] {
    var scanner = states.makeScanner(for: lines, from: Checkpoint(offset: 0, state: state))
    state = scanner.scan(to: lines.count).state
    return scanner.tokens
  }

  /// Takes the next lines in the same way, and returns their scopes. In a language that has no TextMate grammar, it
  /// takes nothing and returns nil.
  package mutating func scopedTokens(ofNext lines: Rope) -> [ScopedToken]? {
    let scan = states.scopedTokens(of: lines, from: Checkpoint(offset: 0, state: state), to: lines.count)
    state = scan?.end.state ?? state
    return scan?.tokens
  }
}
