import JSON
import JSONRPC
import LSP
import Platform
import Text
import Tokens

/// A document in another server: its text, and when and how to ask for its tokens. One request is out at a time.
final class MirroredDocument {
  /// What came of a request for tokens.
  enum Outcome {
    /// The tokens are for all of a text of this length, which has had these edits since.
    case tokens([Token], length: Int, editsSince: EditMap)
    case willRetry
    /// The document has no tokens until the next edit or refresh, for this reason.
    case gaveUp(String)
  }

  private struct Request {
    let id: RequestID
    let deadline: Instant
    /// The text that the request is about.
    let text: Rope
    var editsSince = EditMap()
  }

  private struct TokenArray {
    let resultID: String
    let data: [UInt32]
  }

  private struct TokensResult: Decodable {
    struct Edit: Decodable {
      let start: UInt32
      let deleteCount: UInt32
      let data: [UInt32]?
    }

    let resultId: String?
    let data: [UInt32]?
    let edits: [Edit]?
  }

  /// After this many refusals in a row, the server is not asked again until the next edit or refresh.
  private static let refusalLimit = 3
  /// After this many refreshes with no edit, nobody waits for the tokens. A server that asks for a refresh after each
  /// answer must not be waited for for ever.
  private static let awaitedRefreshLimit = 4
  /// The pause before a request doubles with each refresh, at most this many times.
  private static let doublingLimit = 8

  private(set) var lastAnswerTime: Duration?
  private let link: ServerLink
  private var mirror: MirroredText
  /// When to ask for tokens. It is nil if the last request was for the current text.
  private var due: Instant?
  /// When to send the edits that the server has not had. They do not wait for the request that is out.
  private var editsDue: Instant?
  private var request: Request?
  /// The server's last array, to which its deltas apply.
  private var lastArray: TokenArray?
  private var refusals = 0
  private var refreshesSinceEdit = 0

  init(_ mirror: MirroredText, link: ServerLink, due: Instant) {
    self.mirror = mirror
    self.link = link
    self.due = due
  }

  var uri: String { mirror.uri }
  var wantsTokens: Bool { due != nil }
  var nextDeadline: Instant? { [request?.deadline ?? due, editsDue].compactMap { $0 }.min() }
  var item: JSON { mirror.item }

  /// Whether tokens for the current text can still be expected soon from a server that runs.
  var isPending: Bool { (due != nil || request != nil) && refreshesSinceEdit < Self.awaitedRefreshLimit }

  func isWaiting(for id: RequestID) -> Bool { request?.id == id }

  // MARK: The text

  /// `text` is the text after the edit. Its tokens are asked for at `due`, unless another edit comes first.
  func apply(_ edit: TextEdit, text: Rope, version: Int, due: Instant) {
    mirror.apply(edit, text: text, version: version)
    request?.editsSince.append(edit)
    self.due = due
    editsDue = due
    refusals = 0
    refreshesSinceEdit = 0
  }

  /// Sends the server the edits that it has not had, or opens the document there.
  func catchUp(_ server: ServerCapabilities) {
    editsDue = nil
    if let notification = mirror.catchUp(server) { link.send(notification) }
  }

  func sendEditsIfDue(_ server: ServerCapabilities, now: Instant) {
    if let editsDue, editsDue <= now { catchUp(server) }
  }

  func close() {
    guard mirror.isOpenInServer, !mirror.isCell else { return }
    link.send(.notification("textDocument/didClose", ["textDocument": ["uri": .string(uri)]]))
  }

  // MARK: When to ask

  func serverDidStart(_ server: ServerCapabilities, now: Instant) {
    catchUp(server)
    due = now
  }

  /// `due` is when tokens are wanted from a new server, or nil if only an edit should start one.
  func serverWasLost(due: Instant?) {
    mirror.serverWasLost()
    editsDue = nil
    request = nil
    lastArray = nil
    self.due = due
  }

  /// Brings the next request forward, unless the server is being given time after a refusal or many refreshes.
  func hurry(now: Instant) {
    guard refusals == 0, refreshesSinceEdit < Self.awaitedRefreshLimit else { return }
    due = due.map { min($0, now) }
  }

  func noteRefresh(now: Instant, pause: Duration) {
    due = due ?? now + pause * (1 << min(refreshesSinceEdit, Self.doublingLimit))
    refreshesSinceEdit += 1
  }

  // MARK: Requests

  /// Cancels the request that is out if its time is up, and says whether it was.
  func cancelRequestIfOverdue(now: Instant) -> Bool {
    guard let overdue = request, now >= overdue.deadline else { return false }
    link.send(.notification("$/cancelRequest", ["id": overdue.id.json]))
    request = nil
    lastArray = nil
    return true
  }

  /// Asks for a delta if that is possible, or else for the whole array, or else for a range that is all of the text.
  func askForTokensIfDue(_ server: ServerCapabilities, now: Instant, patience: Duration) {
    guard request == nil, let time = due, time <= now else { return }
    due = nil
    catchUp(server)
    let text = mirror.text
    let method: String
    var params: JSON = ["textDocument": ["uri": .string(uri)]]
    if let lastArray, server.givesDeltas {
      method = "textDocument/semanticTokens/full/delta"
      params["previousResultId"] = .string(lastArray.resultID)
    } else if server.givesWholeTokens {
      method = "textDocument/semanticTokens/full"
    } else if server.givesRangeTokens {
      method = "textDocument/semanticTokens/range"
      params["range"] = PositionRange(text.all, in: text, server.encoding).json
    } else {
      return
    }
    request = Request(id: link.request(method, params), deadline: now + patience, text: text)
  }

  /// Takes in the response to the request that is out. Nil if none is.
  func receive(_ response: Message, from server: ServerCapabilities, now: Instant, timing: UpstreamServer.Timing)
    -> Outcome?
  {
    guard let answered = request.take() else { return nil }
    // Only a good answer leaves an array for the next delta.
    let base = lastArray.take()?.data ?? []
    lastAnswerTime = max(.zero, now + timing.patience - answered.deadline)

    let result: TokensResult?
    do { result = try response.result() } catch {
      // A server may refuse while it loads a project, or because the text has moved on.
      refusals += 1
      guard refusals < Self.refusalLimit else { return .gaveUp(error.message) }
      due = due ?? now + timing.pause * refusals
      return .willRetry
    }
    guard let data = Self.array(from: result, base: base) else { return .gaveUp("it sent a delta that does not fit") }
    guard data.count % ServerLegend.numbersPerToken == 0 else {
      return .gaveUp("it sent an array that is not whole tokens")
    }
    lastArray = result?.resultId.map { TokenArray(resultID: $0, data: data) }
    refusals = 0
    let tokens = server.legend.tokens(from: data, in: answered.text, server.encoding)
    return .tokens(tokens, length: answered.text.count, editsSince: answered.editsSince)
  }

  /// The whole array that a result stands for. Nil if it is a delta that does not fit `base`.
  private static func array(from result: TokensResult?, base: [UInt32]) -> [UInt32]? {
    guard result?.data == nil, let edits = result?.edits else { return result?.data ?? [] }
    var data = base
    // Edits with one start count in the order given.
    for edit in edits.sorted(by: { $0.start < $1.start }).reversed() {
      let range = Int(edit.start)..<Int(edit.start) + Int(edit.deleteCount)
      guard range.upperBound <= data.count else { return nil }
      data.replaceSubrange(range, with: edit.data ?? [])
    }
    return data
  }
}
