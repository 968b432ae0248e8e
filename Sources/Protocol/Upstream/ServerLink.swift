import JSON
import JSONRPC
import Platform
import Resources

/// The channel to a server while it runs, and the ids of limn's own requests to it.
final class ServerLink {
  /// No editor or server would choose ids like these, so theirs pass through unchanged.
  private let idPrefix = uniqueName() + "-"
  private var lastID = 0
  private var channel: (any ServerChannel)?

  var isUp: Bool { channel != nil }
  var watch: Watch? { channel?.watch }

  func connect(to channel: any ServerChannel) { self.channel = channel }

  /// Lets go of the channel, which kills the server's process.
  func disconnect() { channel = nil }

  func poll() throws(Problem) -> Framer.Frame? { try channel?.poll() }

  func send(body: [UInt8]) { channel?.send(body) }

  func send(_ message: JSON) { channel?.send(message.bytes) }

  func request(_ method: String, _ params: JSON?) -> RequestID {
    lastID += 1
    let id = RequestID.string(idPrefix + String(lastID))
    send(.request(id, method, params))
    return id
  }

  /// Whether an id is one that `request` has made.
  func isOwn(_ id: RequestID) -> Bool { if case .string(let text) = id { text.hasPrefix(idPrefix) } else { false } }
}
