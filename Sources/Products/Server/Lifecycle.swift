import Configuration
import JSON
import JSONRPC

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

  /// The status to exit with, once the client has said `exit`.
  private(set) var exitStatus: Int32?
  private var phase = Phase.waiting
  /// The messages that came while `initialize` or `shutdown` had no answer yet.
  private var deferred: [[UInt8]] = []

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

  func deferMessage(_ body: [UInt8]) { deferred.append(body) }

  func takeDeferredMessages() -> [[UInt8]] {
    defer { deferred = [] }
    return deferred
  }

  func beginInitializing(_ id: RequestID) { phase = .initializing(id) }

  /// Returns the id of the `initialize` that is to be answered. In any other phase it does nothing and returns nil.
  func finishInitializing() -> RequestID? {
    guard case .initializing(let id) = phase else { return nil }
    phase = .running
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
