import Engine
import JSONRPC
import LSP
import Text

/// A document as the client knows it, with the answers that the client holds.
final class OpenDocument {
  let uri: String
  let document: Document
  var version: Int
  var history = TokenHistory()
  /// What was sent for the current text. If any of it stops being right, the client needs a refresh.
  var answered = (whole: false, ranges: [(range: Range<Int>, tokens: [WireToken])]())
  /// Colours have changed since some of those answers.
  var mayBeOutdated = false
  /// A refresh was asked for, and no whole answer has been given since.
  var isRefreshing = false
  var gotRangeWhileRefreshing = false

  init(uri: String, version: Int, document: Document) {
    (self.uri, self.version, self.document) = (uri, version, document)
  }

  var text: Rope { document.text }
  var identifier: JSON { ["uri": .string(uri), "version": .integer(version)] }

  func updateHistory(with encoder: TokenEncoder) {
    history.update(from: text, tokens: document.tokens, encoder: encoder)
  }

  /// Whether an answer that the client holds is wrong, in a part that will not change again.
  func needsRefresh(_ encoder: TokenEncoder) -> Bool {
    guard mayBeOutdated else { return false }
    let final = answered.ranges.filter { document.isFinal(in: $0.range) }
    if final.contains(where: { encoder.encode($0.range, in: text, tokens: document.tokens) != $0.tokens }) {
      return true
    }
    guard document.isSettled else { return false }
    mayBeOutdated = false
    guard answered.whole else { return false }
    updateHistory(with: encoder)
    return history.lastResultIsOutdated
  }

  func forgetAnswers() { (answered, mayBeOutdated) = ((false, []), false) }
}
