import Configuration
import Engine
import JSON
import JSONRPC
import LSP
import Platform
import Text

/// The protocol: LSP's life cycle, and the routing of each message. Its owner reads and writes the pipe.
/// It waits only at shutdown, for other language servers to end.
package final class LanguageServer {
  enum Phase: Equatable {
    case waiting
    /// The answer to `initialize` waits for the server behind limn.
    case initializing(RequestID)
    case running
    /// The answer to `shutdown` waits for those to earlier requests.
    case finishing(RequestID)
    case shutDown

    var isWaitingForOthers: Bool {
      switch self {
      case .initializing, .finishing: true
      default: false
      }
    }
  }

  /// Set when the client has said `exit`.
  package private(set) var exitStatus: Int32?
  package let highlighter: Highlighter
  let send: (JSON) -> Void
  let log: Log
  let now: () -> Instant
  /// The settings in force: the editor's over the file's.
  var settings: Settings
  var fileSettings: Settings
  var editorSettings = Settings()
  var upstreams: Upstreams
  var client = ClientProfile()
  var encoder = TokenEncoder(legend: Legend(), encoding: .utf16, limits: Limits().forLines)
  var documents: [String: OpenDocument] = [:]
  /// The documents to which something has happened since `work` last ran.
  var watched: [String: OpenDocument] = [:]
  /// Those whose file is being read.
  var loading: [OpenDocument] = []
  var held: [HeldRequest] = []
  var refresh = (isWanted: false, unanswered: RequestID?.none)
  var resultsSent = 0
  var hasReportedCut = (bytes: false, tokens: false)
  var trace = Trace()
  package var recording: Recording?
  /// Messages that came while `initialize` had no answer yet.
  var deferred: [[UInt8]] = []
  /// How many bytes the client has yet to read.
  package var backlog: () -> Int = { 0 }
  var phase = Phase.waiting

  package init(
    highlighter: Highlighter, settings: Settings, upstreams: Upstreams = Upstreams(), log: Log,
    now: @escaping () -> Instant, send: @escaping (JSON) -> Void
  ) {
    (self.highlighter, self.settings, self.log, self.now, self.send) = (highlighter, settings, log, now, send)
    (fileSettings, self.upstreams) = (settings, upstreams)
  }

  /// Counts of the work done for a document, for tests.
  package func work(for uri: String) -> (document: Document.Work, bytesEncoded: Int)? {
    documents[uri].map { ($0.document.work, encoder.bytesEncoded) }
  }

  package func receive(_ frame: Framer.Frame) {
    switch frame {
    case .broken(let reason): reject(nil, ResponseError(.parseError, reason))
    case .skipped(let outline, let reason):
      let message = Message(outline, refusedWith: ResponseError(.requestFailed, reason))
      if case .invalid(let id?, let error) = message.kind { reject(id, error) } else { reportLoss(of: message, reason) }
    case .message(let body):
      let message = Message(JSON.repair(body, for: client.encoding), depthLimit: highlighter.limits.jsonDepth)
      switch message.kind {
      case .request where phase.isWaitingForOthers, .notification where phase.isWaitingForOthers: deferred.append(body)
      default: handle(message)
      }
    }
  }

  /// While the client is this far behind, it gets no more answers, and its messages wait.
  package var isCongested: Bool { backlog() >= highlighter.limits.backlogBytes }

  private func handle(_ message: Message) {
    traceArrival(of: message)
    record { try $0.received(message, settings: fileSettings.written) }
    switch message.kind {
    case .invalid(let id, let error):
      reject(id, error)
      reportLoss(of: message, error.message)
    case .response(let id):
      if id != nil, id == refresh.unanswered { refresh.unanswered = nil } else { _ = try? passOn(message) }
    case .request(let id, let method):
      do { try handleRequest(id, method, message) } catch { reject(id, error) }
    case .notification(let method):
      do { try handleNotification(method, message) } catch {
        tell(.error, "\(method) was not applied: \(error.message)")
      }
      record { try $0.finishNotification() }
    }
  }

  private func reportLoss(of message: Message, _ reason: String) {
    guard let method = message.lostNotification else { return }
    let cure = (try? message.params(DocumentParams.self)).map { ". Close \($0.textDocument.uri) and open it again" }
    tell(.error, "\(method) was not applied: \(reason)\(cure ?? "")")
  }

  private func record(_ write: (Recording) throws -> Void) {
    do { try recording.map(write) } catch {
      recording = nil
      tell(.error, "the recording has stopped: \(error)")
    }
  }

  /// While this is false, messages should wait.
  package var acceptsMessages: Bool {
    switch phase {
    case _ where isCongested: false
    // The server behind limn may ask the editor something before it is ready, so responses have to get through.
    case .initializing: deferred.count < 256
    case .finishing: false
    default: exitStatus == nil
    }
  }

  func shutDownIfAllIsAnswered() {
    guard case .finishing(let id) = phase, held.isEmpty else { return }
    for open in documents.values { close(open) }
    for server in upstreams.all { server.shutDown() }
    failPassedOnRequests("limn shut down")
    (phase, upstreams.fronted, upstreams.started) = (.shutDown, nil, [:])
    reply(id, .null)
    receiveDeferred()
  }

  func receiveDeferred() {
    let waiting = deferred
    deferred = []
    for body in waiting { receive(.message(body)) }
  }

  var statusAtEndOfInput: Int32 { phase == .shutDown ? 0 : 1 }

  func reply(_ id: RequestID, _ result: JSON) { respond(to: id, with: .success(result)) }

  private func respond(to id: RequestID?, with outcome: Result<JSON, ResponseError>) {
    send(.response(id, outcome))
    guard let id else { return }
    if case .failure(let error) = outcome {
      traceAnswer(to: id, "error \(error.code)")
    } else {
      traceAnswer(to: id, "a result")
    }
    record { try $0.answered(id, with: outcome) { documents[$0].map { $0.isSettled && $0.upstream == nil } } }
  }

  /// Under an id that a server behind limn will not choose.
  @discardableResult
  func askClient(_ method: String, _ params: JSON? = nil) -> RequestID {
    let id = RequestID.string(uniqueName())
    send(.request(id, method, params))
    return id
  }

  func reject(_ id: RequestID?, _ error: ResponseError) {
    log.write(id == nil ? .error : .debug, error.message)
    respond(to: id, with: .failure(error))
  }

  /// Errors and warnings are shown to the user; the rest goes to the client's log.
  func tell(_ level: Log.Level, _ text: String) {
    log.write(level, text)
    let params: JSON = ["type": .integer(level.messageType), "message": "limn: \(text)"]
    send(.notification(level <= .warning ? "window/showMessage" : "window/logMessage", params))
  }

  /// The open document that a message names.
  func document(of message: Message) throws(ResponseError) -> OpenDocument {
    let uri = try message.params(DocumentParams.self).textDocument.uri
    guard let open = documents[uri] else { throw ResponseError(.invalidParams, "\(uri) is not open") }
    return open
  }

  private func handleRequest(_ id: RequestID, _ method: String, _ message: Message) throws(ResponseError) {
    switch (phase, method) {
    case (.waiting, "initialize"): try initialize(id, message)
    case (.waiting, _): throw ResponseError(.serverNotInitialized, "\(method) came before initialize")
    case (.shutDown, _): throw ResponseError(.invalidRequest, "\(method) came after shutdown")
    case (_, "initialize"): throw ResponseError(.invalidRequest, "initialize came a second time")
    case (_, "shutdown"):
      phase = .finishing(id)
      shutDownIfAllIsAnswered()
    case (_, "textDocument/semanticTokens/full"), (_, "textDocument/semanticTokens/full/delta"):
      try wholeTokens(id, message, asDelta: method.hasSuffix("delta"))
    case (_, "textDocument/semanticTokens/range"): try rangeTokens(id, message)
    case (_, "limn/tokens"): try namedTokens(id, message)
    case (_, "limn/settle"): try settle(id, message)
    case (_, "limn/explain"): try explain(id, message)
    case (_, "limn/minimap"): try minimap(id, message)
    case (_, "limn/open"):
      try openLazily(message)
      reply(id, .null)
    case (_, "limn/supplyTokens"):
      try supplyTokens(message)
      reply(id, .null)
    case (_, "limn/theme"): reply(id, try describeTheme(message))
    case (_, "limn/status"): reply(id, status)
    case (_, "limn/text"):
      let open = try document(of: message)
      load(open, through: nil)
      reply(id, ["version": .integer(open.version), "text": .string(open.text.string(in: open.text.all))])
    default:
      if try serve(id, method, message) { return }
      guard try passOn(message) else { throw ResponseError(.methodNotFound, "limn has no method \(method)") }
    }
  }

  private func handleNotification(_ method: String, _ message: Message) throws(ResponseError) {
    if method == "exit" { exitStatus = statusAtEndOfInput }
    guard phase == .running else { return }
    switch method {
    case "textDocument/didOpen":
      let item = try message.params(DidOpenParams.self).textDocument
      try open(item.uri, languageID: item.languageId, version: item.version, text: Rope(item.text))
    case "textDocument/didChange": try change(message.params())
    case "textDocument/didClose": close(try document(of: message))
    case "limn/append": try append(message)
    case "limn/viewport": try setViewport(message)
    case "limn/holdInvalidations": try holdInvalidations(message, by: 1)
    case "limn/releaseInvalidations": try holdInvalidations(message, by: -1)
    case "initialized": break
    case "$/setTrace":
      _ = try passOn(message)
      try setTrace(message)
    case "workspace/didChangeConfiguration":
      _ = try passOn(message)
      try changeConfiguration(message)
    case "$/cancelRequest":
      let id = try message.params(CancelParams.self).id
      if upstreams.unanswered.editor.contains(id) { _ = try passOn(message) } else { cancel(id) }
    default: _ = try passOn(message)
    }
  }
}
