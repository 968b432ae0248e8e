// The Server module is limn's language server. It turns messages into work for a `Highlighter`, and colours into
// messages.
//
// `Daemon` owns the pipes and the loop. It gives each message to `LanguageServer`, which builds the other parts and
// leads them through LSP's life cycle. The `Router` finds a message's handler in the table in
// `LanguageServer+Routes.swift`. A request's handler returns an `Answer`, and `PendingRequests` sends that through the
// `Connection`, at once or when the layers are ready.
//
// `DocumentStore` owns the open documents. Each service keeps its own state about them, and hears of edits,
// publications and closes as a `DocumentObserver`. A handler that only reads gets a `DocumentReader` and no service.
// `UpstreamProxy` connects all this to other language servers.

import Configuration
import Engine
import JSON
import JSONRPC
import Platform
import Text

/// Builds the parts of the server, and leads them through LSP's life cycle. Its owner reads and writes the pipe.
/// It waits only at shutdown, for other language servers to end.
package final class LanguageServer {
  let highlighter: Highlighter
  let connection: Connection
  let configuration: ConfigurationService
  let documents: DocumentStore
  let loading: LoadingService
  let invalidations: InvalidationService
  let semanticTokens: SemanticTokens
  let suppliedTokens: SuppliedTokenService
  let marks: MarkService
  let messages: MessageService
  let commands: CommandService
  let renders: RenderService
  let upstream: UpstreamProxy
  let pending: PendingRequests
  let reader: DocumentReader
  private let brackets: BracketService
  private let diagnostics: DiagnosticService
  private let readiness: Readiness
  private let lifecycle = Lifecycle()
  private let now: () -> Instant
  private lazy var router = Router(routes, documents: documents, pending: pending, upstream: upstream)

  /// `settings` are those of the user's file. `send` takes each message for the client.
  package init(
    highlighter: Highlighter, settings: Settings, upstreams: Upstreams = Upstreams(),
    renderer: (any Renderer)? = nil, log: Log, now: @escaping () -> Instant, send: @escaping (JSON) -> Void
  ) {
    self.highlighter = highlighter
    self.now = now
    connection = Connection(highlighter: highlighter, lifecycle: lifecycle, log: log, now: now, send: send)
    configuration = ConfigurationService(fileSettings: settings, highlighter: highlighter, connection: connection)
    documents = DocumentStore(highlighter: highlighter, connection: connection)
    loading = LoadingService(documents: documents, configuration: configuration, connection: connection)
    invalidations = InvalidationService(documents: documents, configuration: configuration, connection: connection)
    semanticTokens = SemanticTokens(
      highlighter: highlighter, invalidations: invalidations, configuration: configuration, connection: connection)
    suppliedTokens = SuppliedTokenService(highlighter: highlighter, loading: loading, configuration: configuration)
    marks = MarkService(highlighter: highlighter, documents: documents, connection: connection)
    messages = MessageService(connection: connection)
    brackets = BracketService()
    reader = DocumentReader(
      highlighter: highlighter, configuration: configuration, loading: loading, invalidations: invalidations,
      marks: marks, messages: messages, brackets: brackets)
    commands = CommandService(highlighter: highlighter, reader: reader, marks: marks, connection: connection)
    diagnostics = DiagnosticService(
      highlighter: highlighter, documents: documents, messages: messages, configuration: configuration,
      connection: connection)
    renders = RenderService(
      renderer, highlighter: highlighter, documents: documents, configuration: configuration, connection: connection)
    upstream = UpstreamProxy(
      upstreams, highlighter: highlighter, documents: documents, loading: loading, diagnostics: diagnostics,
      configuration: configuration, connection: connection, now: now)
    readiness = Readiness(loading: loading, marks: marks, upstream: upstream)
    pending = PendingRequests(
      highlighter: highlighter, readiness: readiness, upstream: upstream, configuration: configuration,
      connection: connection, now: now)

    // Observers hear in this order. Waiting requests come first, because their answers need all other state as it was
    // before the event. Invalidations come before semantic tokens, which must hear of the old text's last colours
    // before they forget their answers about it.
    documents.addObservers([
      pending, upstream.embeddedRequests, upstream.embedded, upstream, loading, invalidations, semanticTokens,
      suppliedTokens, marks, messages, diagnostics, brackets,
      commands,
    ])
  }

  /// Writes the conversation from here on as a fixture.
  package func startRecording(to recording: Recording) {
    connection.startRecording(to: recording) { [unowned self] uri in
      documents[uri].map { readiness.isSettled($0) && !upstream.hasServer(for: $0) }
    }
  }

  /// Tells the server how to learn the number of bytes that the client has yet to read.
  package func measureBacklog(with backlog: @escaping () -> Int) { connection.measureBacklog(with: backlog) }

  // MARK: What the owner's loop asks

  /// The status to exit with, once the client has said `exit`.
  package var exitStatus: Int32? { lifecycle.exitStatus }
  var statusAtEndOfInput: Int32 { lifecycle.statusIfEndedNow }
  var limits: Limits { highlighter.limits }

  /// Whether the client is so far behind that it gets no more answers, and its messages wait.
  package var isCongested: Bool { connection.isCongested }
  /// Whether `receive` may be called. While this is false, messages should wait.
  package var acceptsMessages: Bool { !isCongested && !renders.isFull && lifecycle.acceptsMessages }
  /// Whether limn itself still owes the client an answer.
  var isHoldingRequests: Bool { pending.count > 0 || renders.owesAnswers || lifecycle.isWaitingForOthers }
  /// Whether the server behind limn still owes the client an answer.
  var hasPassedOnRequests: Bool { upstream.passedOnRequestCount > 0 }

  package var watches: [Watch] { highlighter.watches + upstream.watches + renders.watches }

  package var nextDeadline: Instant? {
    [pending.nextDeadline, upstream.nextDeadline, highlighter.nextDeadline, lifecycle.startDeadline].compactMap { $0 }
      .min()
  }

  /// Counts of the work done for a document, for tests.
  package func work(for uri: String) -> (document: Document.Work, bytesEncoded: Int)? {
    documents[uri].map { ($0.document.work, semanticTokens.bytesEncoded) }
  }

  // MARK: Messages and work

  package func receive(_ frame: Framer.Frame) {
    switch frame {
    case .broken(let reason): connection.reject(nil, ResponseError(.parseError, reason))
    case .skipped(let outline, let reason):
      let message = Message(outline, refusedWith: ResponseError(.requestFailed, reason))
      if case .invalid(let id?, let error) = message.kind {
        connection.reject(id, error)
      } else {
        connection.reportLoss(of: message, reason)
      }
    case .message(let body):
      let message = read(body)
      if lifecycle.mustDefer(message) {
        lifecycle.deferMessage(message, body: body, now: now())
      } else {
        handle(message)
      }
    }
  }

  private static let methodsWithText = [DidOpenNotification.method, RenderRequest.method]

  /// The limit on depth holds only for the messages that limn itself has to read.
  private func read(_ raw: [UInt8]) -> Message {
    let body = JSON.repair(raw, for: configuration.client.encoding)
    let message = Message(body, depthLimit: limits.jsonDepth, liftingTextOf: Self.methodsWithText)
    guard case .invalid = message.kind, upstream.standsInFront, let deep = Message(body, deeperThan: limits.jsonDepth),
      router.passesOnUnread(deep)
    else { return message }
    return deep
  }

  /// Does what has become possible, and one slice of background work. True if there may be more to do at once.
  ///
  /// The order matters. Results come in first, then the client is told what they changed, and only then are waiting
  /// requests answered. So a client that has the answer to `limn/settle` has had every invalidation before it.
  package func work() -> Bool {
    highlighter.exchangeWithWorkers { isCongested }
    upstream.exchangeWithServers(onStart: noteStart)
    if let deadline = lifecycle.startDeadline, deadline <= now() {
      upstream.removeAll()
      finishInitializing(behind: nil)
    }
    let stepped = highlighter.takeBackgroundStep()
    if let stepped { documents.markDirty(stepped.id) }
    for notice in highlighter.takeNotices() { connection.notifyClient(.warning, notice) }

    documents.cleanDirtyDocuments { open in
      invalidations.announceChanges(of: open)
      semanticTokens.checkAnswers(about: open)
    }
    semanticTokens.sendRefreshIfWanted()

    pending.answerThoseThatAreDue()
    renders.collect()
    shutDownIfAllIsAnswered()
    // What was asked of a worker in this turn should not wait for the next message.
    highlighter.startJobs { isCongested }
    return loading.loadNextPiece() || stepped != nil
  }

  private func handle(_ message: Message) {
    connection.noteArrival(of: message, fileSettings: configuration.fileSettings.written)
    switch message.kind {
    case .invalid(let id, let error):
      connection.reject(id, error)
      connection.reportLoss(of: message, error.message)
    case .response(let id):
      if !semanticTokens.takeAnswerToRefresh(id) { _ = try? upstream.passOn(message) }
    case .request(let id, let method):
      do throws(ResponseError) {
        try lifecycle.admitRequest(method)
        try router.routeRequest(message, id: id, method: method)
      } catch {
        connection.reject(id, error)
      }
    case .notification(let method):
      // Of all notifications, only `exit` counts in every phase.
      if method == "exit" { lifecycle.exit() }
      do throws(ResponseError) {
        if lifecycle.isRunning { try router.routeNotification(message, method: method) }
      } catch {
        connection.notifyClient(.error, "\(method) was not applied: \(error.message)")
      }
      connection.noteNotificationIsHandled()
    }
  }

  // MARK: The life cycle

  /// Answers `initialize`. In front of another server, the answer waits for that server's.
  func beginInitializing(_ id: RequestID, params: JSON) {
    lifecycle.beginInitializing(id)
    if upstream.standsInFront {
      upstream.startFrontedServer(params: router.withoutDynamicRegistration(params))
    } else {
      finishInitializing(behind: nil)
    }
  }

  private func noteStart(_ start: UpstreamProxy.Start) {
    switch start {
    case .greeted(let greeting): finishInitializing(behind: greeting)
    case .failed: finishInitializing(behind: nil)
    case .refused(let error):
      guard let id = lifecycle.finishInitializing(isRefused: true) else { return }
      upstream.failPassedOnRequests("initialize failed")
      upstream.removeAll()
      connection.reject(id, written: error)
      receiveDeferredMessages()
    }
  }

  /// Answers `initialize`, if that is still to be done. `other` is nil if no server runs behind limn.
  private func finishInitializing(behind other: UpstreamProxy.Greeting?) {
    guard let id = lifecycle.finishInitializing() else { return }
    configuration.settleEncoding(preferring: other?.encoding)
    semanticTokens.adoptClientProfile()
    let capabilities = router.capabilities(over: other?.capabilities ?? [:], encoding: configuration.client.encoding)
    connection.reply(id, InitializeRequest.Response(capabilities: capabilities).json)
    configuration.reportMistakes()
    receiveDeferredMessages()
  }

  /// Answers `shutdown` once all earlier requests have their answers.
  func beginShuttingDown(_ id: RequestID) {
    lifecycle.beginShuttingDown(id)
    shutDownIfAllIsAnswered()
  }

  private func shutDownIfAllIsAnswered() {
    guard let id = lifecycle.unansweredShutdown, pending.count == 0, !renders.owesAnswers else { return }
    for open in documents.all { documents.close(open) }
    upstream.shutDown()
    lifecycle.finishShuttingDown()
    connection.reply(id, .null)
    receiveDeferredMessages()
  }

  private func receiveDeferredMessages() {
    for body in lifecycle.takeDeferredMessages() { receive(.message(body)) }
  }

  /// With no client left to end the wait, the server behind limn gets a limited time to start.
  func noteInputIsClosed() { lifecycle.limitStart(to: now() + .milliseconds(limits.serverMilliseconds)) }

  /// Gives up on the requests that the server behind limn has not answered.
  func noteEndOfInput() { upstream.failPassedOnRequests("the input ended") }

  /// Ends the other language servers at once.
  func killOtherServers() { upstream.removeAll() }
}
