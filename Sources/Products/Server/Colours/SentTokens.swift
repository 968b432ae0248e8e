import Engine
import JSON
import LSP
import Text

/// The semantic tokens of one document that the client has been sent.
///
/// A refresh stands for all documents. So that sending one need not visit them, refreshes are counted, and each answer
/// notes the count at its time: `refreshCount` is always the number of refreshes sent so far.
final class SentTokens {
  private struct RangeAnswer {
    let range: Range<Int>
    let tokens: [WireToken]
  }

  /// The most range answers that are kept, since each is encoded again when colours change.
  private static let rangeAnswerLimit = 8

  private let document: Document
  private var history = TokenHistory()
  /// What was sent for the current text. If any of it stops being right, the client needs a refresh.
  private var hasAnsweredWhole = false
  private var rangeAnswers: [RangeAnswer] = []
  /// Whether colours have changed since some of those answers.
  private var mayBeOutdated = false
  private var refreshCountAtWholeAnswer = 0
  private var refreshCountAtRangeAnswer = 0

  init(of document: Document) { self.document = document }

  /// Whether the client may have lost the array that a delta would apply to. That happens after a refresh that has had
  /// no whole answer yet: to some clients `byRefreshAlone`, and to any that has had a range answer since.
  func arrayIsLost(refreshCount: Int, byRefreshAlone: Bool) -> Bool {
    let isRefreshing = refreshCountAtWholeAnswer < refreshCount
    return isRefreshing && (byRefreshAlone || refreshCountAtRangeAnswer == refreshCount)
  }

  /// Encodes the changed lines again, and returns the result to send: a delta from `previous`, or the whole array.
  func sendWhole(id: String, since previous: String?, encoder: TokenEncoder, refreshCount: Int) -> JSON {
    updateHistory(with: encoder)
    hasAnsweredWhole = true
    refreshCountAtWholeAnswer = refreshCount
    return history.result(id: id, since: previous)
  }

  /// Returns the tokens to send for a range.
  func sendRange(_ range: Range<Int>, encoder: TokenEncoder, refreshCount: Int) -> [WireToken] {
    let tokens = encode(range, with: encoder)
    rangeAnswers = rangeAnswers.suffix(Self.rangeAnswerLimit - 1) + [RangeAnswer(range: range, tokens: tokens)]
    refreshCountAtRangeAnswer = refreshCount
    return tokens
  }

  func noteNewText(in range: Range<Int>) { history.noteChange(in: range, of: document.text) }

  func noteNewColours(in range: Range<Int>) {
    history.noteChange(in: range, of: document.text)
    mayBeOutdated = hasAnsweredWhole || !rangeAnswers.isEmpty
  }

  /// Whether an answer that the client holds is wrong, in a part that will not change again.
  func needsRefresh(_ encoder: TokenEncoder) -> Bool {
    guard mayBeOutdated else { return false }
    let finalAnswers = rangeAnswers.filter { document.isFinal(in: $0.range) }
    if finalAnswers.contains(where: { encode($0.range, with: encoder) != $0.tokens }) { return true }
    guard document.isSettled else { return false }
    mayBeOutdated = false
    guard hasAnsweredWhole else { return false }
    updateHistory(with: encoder)
    return history.lastResultIsOutdated
  }

  /// Stops checking the answers so far, because the client will ask again after its edit or the refresh.
  func forgetAnswers() {
    hasAnsweredWhole = false
    rangeAnswers = []
    mayBeOutdated = false
  }

  private func encode(_ range: Range<Int>, with encoder: TokenEncoder) -> [WireToken] {
    encoder.encode(range, in: document.text, tokens: document.tokens)
  }

  private func updateHistory(with encoder: TokenEncoder) {
    history.update(from: document.text, tokens: document.tokens, encoder: encoder)
  }
}
