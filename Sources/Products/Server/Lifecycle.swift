import Configuration
import JSON
import JSONRPC
import Platform

/// The phase of LSP's life cycle, and the messages that wait for the next one.
final class Lifecycle {
  private enum Phase: Equatable {
    case waiting
    /// The answer to `initialize` waits for the server behind limn.
    case initializing(RequestID)
    case running
    /// The answer to `shutdown` waits for those to earlier requests.
    case finishing(RequestID)
    case shutDown
  }

  /// The most messages that are put aside during `initialize`, so that a client cannot fill the memory with them.
  private static let deferredLimit = 256
  /// How long `exit` waits for the server behind limn to start, if requests came before it. A script pipes in all its
  /// messages at once, and wants the server's answers.
  private static let exitTime = Duration.seconds(2)

  /// The status to exit with, once the client has said `exit`.
  private(set) var exitStatus: Int32?
  /// When to answer `initialize` without the server behind limn. It is nil until the client is on its way out.
  private(set) var startDeadline: Instant?
  private var phase = Phase.waiting
  /// The messages that came while `initialize` or `shutdown` had no answer yet.
  private var deferred: [[UInt8]] = []
  private var hasDeferredRequest = false

  var isRunning: Bool { phase == .running }
  var statusIfEndedNow: Int32 { phase == .shutDown ? 0 : 1 }
  var unansweredShutdown: RequestID? { if case .finishing(let id) = phase { id } else { nil } }

  /// Whether `initialize` or `shutdown` has come, and has no answer yet.
  var isWaitingForOthers: Bool {
    switch phase {
    case .initializing, .finishing: true
    case .waiting, .running, .shutDown: false
    }
  }

  var acceptsMessages: Bool {
    switch phase {
    // The server behind limn may ask the editor something before it is ready, so responses have to get through.
    case .initializing: deferred.count < Self.deferredLimit
    case .finishing: false
    case .waiting, .running, .shutDown: exitStatus == nil
    }
  }

  /// Throws unless a request may come in this phase.
  func admitRequest(_ method: String) throws(ResponseError) {
    let isInitialize = method == InitializeRequest.method
    switch phase {
    case .waiting:
      guard isInitialize else { throw ResponseError(.serverNotInitialized, "\(method) came before initialize") }
    case .shutDown: throw ResponseError(.invalidRequest, "\(method) came after shutdown")
    case .initializing, .running, .finishing:
      guard !isInitialize else { throw ResponseError(.invalidRequest, "initialize came a second time") }
    }
  }

  /// Whether a message has to wait for the next phase.
  func mustDefer(_ message: Message) -> Bool {
    switch message.kind {
    case .request, .notification: isWaitingForOthers
    case .response, .invalid: false
    }
  }

  /// Keeps a message's bytes as they came, since the encoding that mends them is not agreed yet.
  /// An `exit` also ends the wait for the server behind limn.
  func deferMessage(_ message: Message, body: [UInt8], now: Instant) {
    if case .request = message.kind { hasDeferredRequest = true }
    if message.kind == .notification(method: "exit") { limitStart(to: hasDeferredRequest ? now + Self.exitTime : now) }
    deferred.append(body)
  }

  /// Gives the server behind limn until a deadline to answer `initialize`, if it has yet to.
  func limitStart(to deadline: Instant) {
    if case .initializing = phase { startDeadline = min(deadline, startDeadline ?? deadline) }
  }

  func takeDeferredMessages() -> [[UInt8]] {
    hasDeferredRequest = false
    defer { deferred = [] }
    return deferred
  }

  func beginInitializing(_ id: RequestID) { phase = .initializing(id) }

  /// Returns the id of the `initialize` that is to be answered. In any other phase it does nothing and returns nil.
  /// After a refusal, the client may send `initialize` again.
  func finishInitializing(isRefused: Bool = false) -> RequestID? {
    guard case .initializing(let id) = phase else { return nil }
    phase = isRefused ? .waiting : .running
    startDeadline = nil
    return id
  }

  func beginShuttingDown(_ id: RequestID) { phase = .finishing(id) }

  func finishShuttingDown() { phase = .shutDown }

  func exit() { exitStatus = statusIfEndedNow }
}

struct InitializeRequest: RequestHandler {
  struct Response: JSONConvertible {
    let capabilities: JSON

    var json: JSON { ["capabilities": capabilities, "serverInfo": ["name": "limn", "version": limnVersion.json]] }
  }

  static let method = "initialize"
  unowned let server: LanguageServer

  /// The parameters stay untyped, because they are read leniently and go on to a server behind limn.
  func answer(_ params: JSON) throws(ResponseError) -> Answer<Response> {
    try server.configuration.initialize(params, standsInFront: server.upstream.standsInFront)
    server.connection.setTraceLevel(params["trace"]?.string.flatMap(Trace.Level.init) ?? .off)
    return .delegated { id in server.beginInitializing(id, params: params) }
  }
}

/// This is not passed on, because limn has sent its own to the server behind it.
struct InitializedNotification: NotificationHandler {
  static let method = "initialized"
  let connection: Connection
  let reader: DocumentReader

  func handle(_ params: NoParams) { ExecuteCommandRequest.register(with: reader.client, through: connection) }
}

struct ShutdownRequest: RequestHandler {
  static let method = "shutdown"
  unowned let server: LanguageServer

  func answer(_ params: NoParams) -> Answer<Null> { .delegated(server.beginShuttingDown) }
}
