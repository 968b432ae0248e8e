import JSONRPC
import Upstream

/// Carries messages between the editor and the server behind limn, and knows which requests have no answer yet.
/// A response gets through only if its request did.
final class PassThrough {
  private let connection: Connection
  private var editorRequests: Set<RequestID> = []
  private var serverRequests: Set<RequestID> = []

  init(connection: Connection) { self.connection = connection }

  var editorRequestCount: Int { editorRequests.count }

  func isAnswering(_ id: RequestID) -> Bool { editorRequests.contains(id) }

  /// Sends a message of the editor's to the server. False for a response that the server is not waiting for.
  func send(_ message: Message, to server: UpstreamServer) throws(ResponseError) -> Bool {
    switch message.kind {
    case .request(let id, let method):
      server.start()
      guard server.isUp else {
        throw ResponseError(.requestFailed, "\(method) needs \(server.command[0]), which is not running")
      }
      editorRequests.insert(id)
      connection.notePassedOn(id)
    case .response(let id?): guard serverRequests.remove(id) != nil else { return false }
    default: break
    }
    server.forward(message)
    return true
  }

  /// Sends a message of the server's to the editor, unless it is a response that the editor is not waiting for.
  func relay(_ message: Message, from server: UpstreamServer) {
    switch message.kind {
    case .request(let id, _): serverRequests.insert(id)
    case .response(let id): guard let id, editorRequests.remove(id) != nil else { return }
    case .notification, .invalid: break
    }
    connection.relay(message, from: server.command[0])
  }

  /// Refuses the editor's requests that have no answer, and forgets the server's.
  func failRequests(_ reason: String) {
    for id in editorRequests {
      connection.reject(id, ResponseError(.requestFailed, "\(reason) before there was an answer"))
    }
    editorRequests = []
    serverRequests = []
  }
}
