import JSON
import JSONRPC
import LSP
import Platform
import Upstream

/// Carries messages between the editor and the server behind limn, and knows which requests have no answer yet.
/// A response gets through only if its request did.
final class PassThrough {
  /// How long a server has to answer a cancelled request by itself, perhaps with a result, before limn answers for it.
  private static let cancelTime = Duration.milliseconds(500)

  private let connection: Connection
  private let now: () -> Instant
  private var editorRequests: Set<RequestID> = []
  /// When limn answers each of the editor's requests that has been cancelled.
  private var cancelDeadlines: [RequestID: Instant] = [:]
  /// The server's id for each of its requests, by the id that the editor got.
  private var serverRequests: [RequestID: RequestID] = [:]
  /// The requests of a stopped server that the editor has yet to answer. A new server will use the same ids.
  private var orphanedRequests: Set<RequestID> = []

  init(connection: Connection, now: @escaping () -> Instant) {
    self.connection = connection
    self.now = now
  }

  var editorRequestCount: Int { editorRequests.count }
  var nextDeadline: Instant? { cancelDeadlines.values.min() }

  func isAnswering(_ id: RequestID) -> Bool { editorRequests.contains(id) }

  /// Sends a message of the editor's to the server. False for a response that the server is not waiting for.
  func send(_ message: Message, to server: UpstreamServer) throws(ResponseError) -> Bool {
    var message = message
    switch message.kind {
    case .request(let id, let method):
      server.start()
      guard server.isUp else {
        throw ResponseError(.requestFailed, "\(method) needs \(server.command[0]), which is not running")
      }
      editorRequests.insert(id)
      connection.notePassedOn(id)
    case .response(let id?):
      orphanedRequests.remove(id)
      guard let serversID = serverRequests.removeValue(forKey: id) else { return false }
      if serversID != id { message = Self.message(message, withID: serversID) ?? message }
    case .notification(CancelNotification.method):
      if let id = try? message.params(CancelParams.self).id, isAnswering(id) {
        cancelDeadlines[id] = cancelDeadlines[id] ?? now() + Self.cancelTime
      }
    default: break
    }
    server.forward(message)
    return true
  }

  /// Sends a message of the server's to the editor, unless it is a response that the editor is not waiting for.
  func relay(_ message: Message, from server: UpstreamServer) {
    var message = message
    switch message.kind {
    case .request(let id, _):
      var editorsID = id
      let alias = RequestID.string(uniqueName())
      if orphanedRequests.contains(id), let renamed = Self.message(message, withID: alias) {
        editorsID = alias
        message = renamed
      }
      serverRequests[editorsID] = id
    case .response(let id):
      guard let id, editorRequests.remove(id) != nil else { return }
      cancelDeadlines[id] = nil
    case .notification, .invalid: break
    }
    connection.relay(message, from: server.command[0])
  }

  /// Answers the cancelled requests that the server has had time enough for.
  func answerCancelledRequests() {
    for (id, deadline) in cancelDeadlines where deadline <= now() {
      cancelDeadlines[id] = nil
      editorRequests.remove(id)
      connection.reject(id, .cancelled)
    }
  }

  /// Refuses the editor's requests that have no answer, and forgets the server's.
  func failRequests(_ reason: String) {
    for id in editorRequests {
      connection.reject(id, ResponseError(.requestFailed, "\(reason) before there was an answer"))
    }
    orphanedRequests.formUnion(serverRequests.keys)
    editorRequests = []
    cancelDeadlines = [:]
    serverRequests = [:]
  }

  private static func message(_ message: Message, withID id: RequestID) -> Message? {
    guard var json = try? JSON.decode(JSON.self, from: message.body) else { return nil }
    json["id"] = id.json
    return Message(json: json)
  }
}

extension ResponseError {
  static let cancelled = ResponseError(.requestCancelled, "the request was cancelled")
}
