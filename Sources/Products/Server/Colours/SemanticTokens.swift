import Engine
import JSON
import JSONRPC
import LSP
import Text

/// Makes LSP's token arrays and deltas. It remembers which answers the client holds, and asks the client to refresh
/// when one of them stops being right.
final class SemanticTokens: DocumentObserver {
  /// A whole array or a delta, as a `TokenHistory` has written it.
  struct WholeResult: JSONConvertible {
    let json: JSON
  }

  struct RangeResult: JSONConvertible {
    let tokens: [WireToken]

    var json: JSON { ["data": JSON(tokens)] }
  }

  private let highlighter: Highlighter
  private let invalidations: InvalidationService
  private let configuration: ConfigurationService
  private let connection: Connection
  private var encoder: TokenEncoder
  /// A document has an entry from the first time that its tokens are sent.
  private var sent: [DocumentID: SentTokens] = [:]
  private var resultsSent = 0
  private var refreshesSent = 0
  private var wantsRefresh = false
  private var unansweredRefresh: RequestID?
  private var hasReportedLongLine = false
  private var hasReportedCrowdedLine = false

  init(
    highlighter: Highlighter, invalidations: InvalidationService, configuration: ConfigurationService,
    connection: Connection
  ) {
    self.highlighter = highlighter
    self.invalidations = invalidations
    self.configuration = configuration
    self.connection = connection
    encoder = TokenEncoder(for: configuration.client, limits: highlighter.limits)
  }

  var bytesEncoded: Int { encoder.bytesEncoded }

  /// Starts to use the legend and the encoding that `initialize` has agreed on.
  func adoptClientProfile() { encoder = TokenEncoder(for: configuration.client, limits: highlighter.limits) }

  /// Has the documents encoded again if the limits on a line have changed.
  func adoptLimits(for documents: [OpenDocument]) {
    guard encoder.limits != highlighter.limits.forLines else { return }
    encoder.setLimits(highlighter.limits.forLines)
    for open in documents { sent[open.id]?.noteNewColours(in: open.text.all) }
  }

  // MARK: Answers

  /// The tokens of the whole text. They are a delta from the result `previous`, if that is known and worth it.
  func wholeResult(for open: OpenDocument, since previous: String?) -> WholeResult {
    open.document.publishForWholeAnswer()
    invalidations.announceChanges(of: open)
    let tokens = sentTokens(of: open)
    let arrayIsLost = tokens.arrayIsLost(
      refreshCount: refreshesSent, byRefreshAlone: configuration.client.losesArrayOnRefresh)
    resultsSent += 1
    let result = tokens.sendWhole(
      id: String(resultsSent), since: arrayIsLost ? nil : previous, encoder: encoder, refreshCount: refreshesSent)
    reportCutLines()
    return WholeResult(json: result)
  }

  func rangeResult(for range: Range<Int>, of open: OpenDocument) -> RangeResult {
    open.document.publish(open.text.lines(around: range))
    invalidations.announceChanges(of: open)
    let tokens = sentTokens(of: open).sendRange(range, encoder: encoder, refreshCount: refreshesSent)
    reportCutLines()
    return RangeResult(tokens: tokens)
  }

  // MARK: Refreshes

  /// Notes that a refresh is wanted if the client holds an answer about a document that is wrong.
  func checkAnswers(about open: OpenDocument) {
    guard configuration.client.takesRefresh, let tokens = sent[open.id], tokens.needsRefresh(encoder) else { return }
    tokens.forgetAnswers()
    wantsRefresh = true
  }

  /// One refresh is out at a time, and it stands for all documents.
  func sendRefreshIfWanted() {
    guard wantsRefresh, unansweredRefresh == nil else { return }
    wantsRefresh = false
    refreshesSent += 1
    unansweredRefresh = connection.askClient("workspace/semanticTokens/refresh")
  }

  /// Takes in a response of the client's if it answers the refresh, and says whether it does.
  func takeAnswerToRefresh(_ id: RequestID?) -> Bool {
    guard id != nil, id == unansweredRefresh else { return false }
    unansweredRefresh = nil
    return true
  }

  // MARK: Observing

  func documentWillChange(_ open: OpenDocument) { sent[open.id]?.forgetAnswers() }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    sent[open.id]?.noteNewText(in: edit.new)
  }

  func document(_ open: OpenDocument, didPublish changes: RangeSet<Int>) {
    guard let first = changes.ranges.first, let last = changes.ranges.last else { return }
    sent[open.id]?.noteNewColours(in: first.hull(last))
  }

  func documentDidClose(_ open: OpenDocument) { sent[open.id] = nil }

  private func sentTokens(of open: OpenDocument) -> SentTokens {
    sent.object(for: open.id, orInsert: SentTokens(of: open.document))
  }

  /// Tells the client the first time that each limit on a line leaves out a token.
  private func reportCutLines() {
    let effect = "; the rest of it stays plain"
    if encoder.cuts.byBytes, !hasReportedLongLine {
      hasReportedLongLine = true
      connection.notifyClient(.info, "a line is longer than the limit lineBytes (\(encoder.limits.bytes))" + effect)
    }
    if encoder.cuts.byTokens, !hasReportedCrowdedLine {
      hasReportedCrowdedLine = true
      connection.notifyClient(
        .info, "a line has more tokens than the limit tokensPerLine (\(encoder.limits.tokens))" + effect)
    }
  }
}

extension Limits {
  fileprivate var forLines: TokenEncoder.LineLimits { .init(bytes: lineBytes, tokens: tokensPerLine) }
}

extension TokenEncoder {
  fileprivate convenience init(for client: ClientProfile, limits: Limits) {
    self.init(legend: client.legend, encoding: client.encoding, limits: limits.forLines)
  }
}
