import Scopes
import Text
import Tokens

/// Lexes a text that arrives in whole lines, and keeps nothing of it but the state.
package struct StreamLexer {
  private let states: any StateTable
  private var state = ScanState.initial

  package init(_ tokenizer: any Tokenizer) { states = tokenizer.makeStateTable() }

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
