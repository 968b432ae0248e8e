import JSON
import JSONRPC
import Platform
import Resources

/// A client's end of a daemon in another process. Each call waits, but not for ever.
package final class ServerConnection {
  package let process: ChildProcess
  /// The requests and notifications that have come from the server. Its requests are answered with null.
  package private(set) var inbox: [JSON] = []
  private let patience: Duration
  private var framer = Framer(sizeLimit: .max)
  private var outbox = Outbox()
  private var responses: [JSON] = []
  private var lastID = 0

  package init(_ command: [String], patience: Duration = .seconds(30)) throws(Problem) {
    do { process = try ChildProcess(command, capturesOutput: true) } catch {
      throw Problem("cannot start \(command[0]): \(error)")
    }
    self.patience = patience
  }

  package func send(bytes: [UInt8]) {
    outbox.append(bytes)
    try? outbox.flush(to: process.channel)
  }

  package func send(_ message: JSON) { send(bytes: Framer.frame(message.bytes)) }

  package func notify(_ method: String, _ params: JSON? = nil) { send(.notification(method, params)) }

  /// Forgets the requests and notifications that have come so far.
  package func clearInbox() { inbox = [] }

  /// Sends a request, and returns the whole response to it.
  package func request(_ method: String, _ params: JSON? = nil) throws(Problem) -> JSON {
    lastID += 1
    send(.request(.number(lastID), method, params))
    return try response(to: .integer(lastID))
  }

  package func response(to id: JSON) throws(Problem) -> JSON {
    while true {
      if let index = responses.firstIndex(where: { $0["id"] == id }) { return responses.remove(at: index) }
      try receive(waitingFor: "an answer")
    }
  }

  /// Takes the earliest message of this method out of the inbox, waiting for one if need be.
  package func message(_ method: String) throws(Problem) -> JSON {
    while true {
      if let index = inbox.firstIndex(where: { $0["method"] == .string(method) }) { return inbox.remove(at: index) }
      try receive(waitingFor: method)
    }
  }

  /// Waits for one more message from the server. `subject` names what is awaited, for the error if nothing comes.
  private func receive(waitingFor subject: String) throws(Problem) {
    let deadline = currentInstant() + patience
    while true {
      switch framer.next() {
      case .broken(let reason), .skipped(_, let reason): throw Problem("the server sent a bad frame: \(reason)")
      case .message(let body): return try accept(body)
      case nil:
        guard currentInstant() < deadline else { throw Problem("waited \(patience) in vain for \(subject)") }
        let isOpen = exchangeBytes(until: deadline)
        guard isOpen else { throw Problem("the server ended with \(process.wait()) while \(subject) was due") }
      }
    }
  }

  /// Puts a message with the responses or in the inbox, and answers it if it is a request.
  private func accept(_ body: [UInt8]) throws(Problem) {
    guard let message = try? JSON.decode(JSON.self, from: body) else { throw Problem("the server sent bad JSON") }
    guard message["method"] != nil else { return responses.append(message) }
    inbox.append(message)
    if let id = message["id"] { send(["jsonrpc": "2.0", "id": id, "result": .null]) }
  }

  /// Waits for the channel, then writes and reads what it can. Returns false once the server's output has ended.
  private func exchangeBytes(until deadline: Instant) -> Bool {
    _ = Watch.wait(for: [Watch(process.channel, reading: true, writing: !outbox.isEmpty)], until: deadline)
    try? outbox.flush(to: process.channel)
    do { return try framer.read(from: process.channel) != 0 } catch { return false }
  }
}
