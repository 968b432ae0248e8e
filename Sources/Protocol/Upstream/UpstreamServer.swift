// The Upstream module runs other language servers, for their tokens or for an editor that limn stands in front of.
//
// An `UpstreamServer` leads one server through its life, and reports what happens as events. It talks through a
// `ServerLink` over a `ServerChannel`, which is a `ServerProcess` outside tests. Each `MirroredDocument` keeps its text
// in step with the server and decides when to ask for tokens, and a `ServerLegend` reads those as limn's tokens.

import JSON
import JSONRPC
import LSP
import Platform
import Resources
import Text
import Tokens

/// Another language server: started on demand, kept in step, asked for tokens, and started again if it fails.
/// It belongs to one thread, and waits only in `shutDown`.
package final class UpstreamServer {
  package enum Event {
    case initialized(capabilities: JSON)
    /// The server has answered `initialize` with this error. `stopped` follows.
    case refused(error: JSON)
    /// The tokens are for all of a text of this length, which has had these edits since.
    case tokens(uri: String, tokens: [Token], length: Int, editsSince: EditMap)
    /// The server's tokens for this document cannot be kept up to date any more.
    case lostTokens(uri: String)
    case notice(String)
    /// Something that the server wrote was left out. This is for the log.
    case ignored(String)
    /// The server is gone, and what was passed on to it will get no answer.
    case stopped
    /// Diagnostics, the response to a forwarded request, or any message for the editor if limn stands in front.
    case message(Message)
  }

  package struct Timing {
    /// The pause in typing after which the server is asked.
    package var pause: Duration
    /// How long the server may take to answer.
    package var patience: Duration

    package init(pause: Duration, patience: Duration) {
      self.pause = pause
      self.patience = patience
    }
  }

  private enum State {
    case stopped(retryAt: Instant)
    /// The deadline is nil once it has passed for a server that is waited for all the same.
    case starting(RequestID, deadline: Instant?)
    case running(ServerCapabilities, since: Instant)
  }

  /// The most messages that one call of `work` reads, so that a babbling server cannot hold up the editor.
  private static let messagesPerTurn = 64
  /// The wait before a failed server is started again. It doubles with each failure, up to `doublingLimit` times.
  private static let firstRetryDelay = Duration.milliseconds(250)
  private static let doublingLimit = 8
  /// A server that has run for longer than this has its earlier failures forgiven.
  private static let stableTime = Duration.seconds(60)
  /// After this many failures, only an edit starts the server again, so that an idle limn stays idle.
  private static let unpromptedFailureLimit = 4
  /// The most messages of the editor's that wait for a restarted server to answer `initialize`.
  private static let waitingLimit = 4096
  /// How long a server may take to save its state and end.
  private static let shutdownTime = Duration.seconds(3)

  package let command: [String]
  /// How the server counts columns, as it said when it last started.
  package private(set) var encoding = PositionEncoding.utf16
  private let launch: ServerLauncher
  private let now: () -> Instant
  private let initializeParams: JSON
  private let servesEditor: Bool
  private let link = ServerLink()
  private var timing: Timing
  private var state = State.stopped(retryAt: .zero)
  private var documents: [URIKey: MirroredDocument] = [:]
  private var notebooks = MirroredNotebooks()
  /// The documents whose tokens may be due or asked for, which includes all that have unsent edits. There can be
  /// thousands of others, and `work` does not look at them.
  private var busyDocuments: [URIKey: MirroredDocument] = [:]
  private var events: [Event] = []
  /// Whether the last call of `work` may have left messages unread.
  private var hasBacklog = false
  /// The editor's messages that came before the server had answered `initialize`.
  private var waitingForStart: [[UInt8]] = []
  private var failures = 0
  private var hasComplained = false

  /// `params` are those of `initialize`. If the server `servesEditor`, all that is not about tokens passes through.
  package init(
    _ command: [String], params: JSON, servesEditor: Bool, timing: Timing, launch: @escaping ServerLauncher,
    now: @escaping () -> Instant
  ) {
    self.command = command
    self.servesEditor = servesEditor
    self.timing = timing
    self.launch = launch
    self.now = now
    var params = params
    params["processId"] = .integer(Int(ThisProcess.identifier))
    params.set(["capabilities", "textDocument", "semanticTokens"], to: ServerLegend.capabilities)
    params.set(["capabilities", "textDocument", "synchronization", "dynamicRegistration"], to: false)
    params.set(["capabilities", "workspace", "semanticTokens"], to: ["refreshSupport": true])
    // If it is offered `offsetEncoding`, clangd counts in another encoding than the one that it names.
    params.set(["capabilities", "offsetEncoding"], to: nil)
    if !servesEditor, params["capabilities"]?["general"]?["positionEncodings"] == nil {
      params.set(["capabilities", "general", "positionEncodings"], to: ["utf-8", "utf-16", "utf-32"])
    }
    initializeParams = params
  }

  package var watch: Watch? { link.watch }
  package var isUp: Bool { link.isUp }
  package var isStarting: Bool { if case .starting = state { true } else { false } }
  package var hasDocuments: Bool { !documents.isEmpty }

  package var nextDeadline: Instant? {
    if hasBacklog, isUp { return .zero }
    return switch state {
    case .stopped(let retryAt): busyDocuments.values.contains(where: \.wantsTokens) ? retryAt : nil
    case .starting(_, let deadline): deadline
    case .running: busyDocuments.values.compactMap(\.nextDeadline).min()
    }
  }

  private var capabilities: ServerCapabilities? {
    if case .running(let capabilities, _) = state { capabilities } else { nil }
  }

  package func offers(_ capability: String) -> Bool { capabilities?.offers(capability) == true }

  /// The value of one of the server's capabilities, while it runs.
  package func capability(_ name: String) -> JSON? { capabilities?.json[name] }

  package func setTiming(_ timing: Timing) { self.timing = timing }

  // MARK: Documents

  /// The server hears of a notebook's cell through `forward`, and is only asked for its tokens here.
  package func open(_ uri: String, languageID: String, text: Rope, version: Int, isCell: Bool = false) {
    let mirror = MirroredText(uri: uri, languageID: languageID, text: text, version: version, isCell: isCell)
    let key = URIKey(uri)
    documents[key] = MirroredDocument(mirror, link: link, due: now())
    busyDocuments[key] = documents[key]
    start()
  }

  /// `text` is the text after the edit.
  package func apply(_ edit: TextEdit, to uri: String, text: Rope, version: Int) {
    let key = URIKey(uri)
    documents[key]?.apply(edit, text: text, version: version, due: now() + timing.pause)
    busyDocuments[key] = documents[key]
  }

  package func close(_ uri: String) {
    documents.removeValue(forKey: URIKey(uri))?.close()
    busyDocuments[URIKey(uri)] = nil
  }

  /// Whether tokens for the current text can still be expected soon.
  package func isPending(_ uri: String) -> Bool {
    if case .starting(_, deadline: nil) = state { return false }
    return isUp && documents[URIKey(uri)]?.isPending == true
  }

  package func lastAnswerTime(_ uri: String) -> Duration? { documents[URIKey(uri)]?.lastAnswerTime }

  /// Asks for a document's tokens without waiting for a pause in typing, because someone is waiting for them.
  package func hurry(_ uri: String) { documents[URIKey(uri)]?.hurry(now: now()) }

  // MARK: The server's life

  /// Reads what the server has sent, and does what is due.
  package func work() -> [Event] {
    do throws(Problem) {
      try readMessages()
      switch state {
      case .stopped: if let time = nextDeadline, time <= now() { start() }
      case .starting(let id, let deadline):
        if let deadline, now() >= deadline { try noteSlowStart(id) }
      case .running(let capabilities, _): askForTokensThatAreDue(capabilities)
      }
    } catch {
      fail(error)
    }
    defer { events = [] }
    return events
  }

  /// Starts the server, unless it runs or its last failure is too recent.
  package func start() {
    guard case .stopped(let retryAt) = state, retryAt <= now() else { return }
    do { link.connect(to: try launch(command)) } catch { return fail(error) }
    state = .starting(link.request("initialize", initializeParams), deadline: now() + timing.patience)
  }

  /// Passes on a message of the editor's, after the edits that came before it.
  package func forward(_ message: Message) {
    let isRepeatedAtStart = notebooks.follow(message)
    if let capabilities {
      for document in busyDocuments.values { document.catchUp(capabilities) }
      link.send(body: message.body)
    } else if case .response = message.kind {
      // A server that is starting may need this response before it can answer `initialize`.
      link.send(body: message.body)
    } else if isUp, !isRepeatedAtStart {
      waitingForStart.append(message.body)
      if waitingForStart.count > Self.waitingLimit { fail(Problem("too many messages were waiting for it to start")) }
    }
  }

  /// Lets the server save its state. It is killed when this object goes away.
  package func shutDown() {
    guard case .running = state else { return }
    let id = link.request("shutdown", nil)
    let deadline = currentInstant() + Self.shutdownTime
    while currentInstant() < deadline {
      let frame: Framer.Frame?
      do { frame = try link.poll() } catch { return }
      if let frame {
        if case .message(let body) = frame, Message(body).kind == .response(id) { link.send(.notification("exit")) }
      } else {
        guard let watch else { return }
        _ = Watch.wait(for: [watch], until: deadline)
      }
    }
  }

  /// An editor would wait for its server however long that takes, so limn does too when it stands between them.
  private func noteSlowStart(_ id: RequestID) throws(Problem) {
    guard servesEditor else { throw Problem("it did not answer initialize within the limit serverMilliseconds") }
    state = .starting(id, deadline: nil)
    events.append(.notice("The language server '\(command.joined(separator: " "))' is still starting."))
  }

  private func finishStarting(_ response: Message) throws(Problem) {
    let capabilities: ServerCapabilities
    do { capabilities = ServerCapabilities(try response.result(JSON.self)["capabilities"] ?? [:]) } catch {
      if let written = response.writtenError { events.append(.refused(error: written)) }
      throw Problem("initialize failed: \(error.message)")
    }
    encoding = capabilities.encoding
    state = .running(capabilities, since: now())
    events.append(.initialized(capabilities: capabilities.json))
    link.send(.notification("initialized", [:]))
    for opening in notebooks.openings(item: { documents[$0]?.item }) { link.send(opening) }
    for document in documents.values { document.serverDidStart(capabilities, now: now()) }
    busyDocuments = documents
    for body in waitingForStart { link.send(body: body) }
    waitingForStart = []
  }

  private func fail(_ problem: Problem) {
    if case .running(_, let since) = state, now() - since > Self.stableTime { failures = 0 }
    state = .stopped(retryAt: now() + Self.firstRetryDelay * (1 << min(failures, Self.doublingLimit)))
    failures += 1
    link.disconnect()
    waitingForStart = []
    complainOnce(problem.description)
    events.append(.stopped)
    for document in documents.values {
      document.serverWasLost(due: failures < Self.unpromptedFailureLimit ? now() : nil)
      events.append(.lostTokens(uri: document.uri))
    }
    busyDocuments = documents.filter(\.value.wantsTokens)
  }

  /// The user is told of a server's first trouble only.
  private func complainOnce(_ reason: String) {
    guard !hasComplained else { return }
    hasComplained = true
    events.append(.notice("The language server '\(command.joined(separator: " "))' gives no colours: \(reason)."))
  }

  // MARK: Messages

  private func readMessages() throws(Problem) {
    for count in 1...Self.messagesPerTurn {
      let frame = try link.poll()
      hasBacklog = frame != nil && count == Self.messagesPerTurn
      switch frame {
      case nil: return
      case .message(let body): try receive(Message(fromServer: JSON.repair(body, for: encoding)))
      case .broken(let reason): events.append(.ignored(reason))
      case .skipped(let outline, let reason):
        try receive(Message(outline, ofServer: ResponseError(.parseError, reason)))
      }
    }
  }

  private func receive(_ message: Message) throws(Problem) {
    switch message.kind {
    case .response(let id?) where link.isOwn(id):
      if case .starting(id, _) = state { try finishStarting(message) } else { receiveTokens(message, id: id) }
    case .request(let id, "workspace/semanticTokens/refresh"):
      link.send(.response(id, .success(.null)))
      for document in documents.values { document.noteRefresh(now: now(), pause: timing.pause) }
      busyDocuments = documents
    case .invalid(let id, let error): try receiveInvalid(message, id: id, error)
    case .response, .notification("textDocument/publishDiagnostics"): events.append(.message(message))
    case _ where servesEditor: events.append(.message(message))
    case .request(let id, let method): link.send(.response(id, EditorStandIn.answer(message, method: method)))
    case .notification: break
    }
  }

  /// A bad message costs the one request that it makes or answers.
  private func receiveInvalid(_ message: Message, id: RequestID?, _ error: ResponseError) throws(Problem) {
    events.append(.ignored(error.message))
    guard let id else { return }
    guard !message.hasMethod else { return link.send(.response(id, .failure(error))) }
    let failure = ResponseError(.requestFailed, "\(command[0]) sent an answer that cannot be read: \(error.message)")
    try receive(Message(json: .response(id, .failure(failure))))
  }

  private func askForTokensThatAreDue(_ capabilities: ServerCapabilities) {
    let now = now()
    for document in busyDocuments.values {
      if document.cancelRequestIfOverdue(now: now) {
        reportLostTokens(of: document, "it did not answer within the limit serverMilliseconds")
      }
      document.sendEditsIfDue(capabilities, now: now)
      document.askForTokensIfDue(capabilities, now: now, patience: timing.patience)
    }
    busyDocuments = busyDocuments.filter { $0.value.nextDeadline != nil }
  }

  private func receiveTokens(_ response: Message, id: RequestID) {
    guard let capabilities, let document = busyDocuments.values.first(where: { $0.isWaiting(for: id) }) else { return }
    switch document.receive(response, from: capabilities, now: now(), timing: timing) {
    case .tokens(let tokens, let length, let editsSince):
      events.append(.tokens(uri: document.uri, tokens: tokens, length: length, editsSince: editsSince))
    case .gaveUp(let reason): reportLostTokens(of: document, reason)
    case .willRetry, nil: break
    }
  }

  private func reportLostTokens(of document: MirroredDocument, _ reason: String) {
    complainOnce(reason)
    events.append(.lostTokens(uri: document.uri))
  }
}
