import JSON
import JSONRPC
import Platform
import Resources

/// A client's end of a daemon in another process. Each call waits, but not for ever.
package final class ServerConnection {
  package let process: ChildProcess
  /// The requests and notifications that have come from the server. Its requests are answered with null.
  package var inbox: [JSON] = []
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

  /// The whole response.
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

  private func receive(waitingFor subject: String) throws(Problem) {
    let deadline = currentInstant() + patience
    while true {
      switch framer.next() {
      case .broken(let reason), .skipped(_, let reason): throw Problem("the server sent a bad frame: \(reason)")
      case .message(let body):
        guard let message = try? JSON.decode(JSON.self, from: body) else { throw Problem("the server sent bad JSON") }
        if message["method"] == nil { responses.append(message) } else { inbox.append(message) }
        if message["method"] != nil, let id = message["id"] { send(["jsonrpc": "2.0", "id": id, "result": .null]) }
        return
      case nil:
        guard currentInstant() < deadline else { throw Problem("waited \(patience) in vain for \(subject)") }
        _ = Watch.wait(for: [Watch(process.channel, reading: true, writing: !outbox.isEmpty)], until: deadline)
        try? outbox.flush(to: process.channel)
        let count: Int?
        do { count = try process.channel.read(into: &framer.buffer) } catch { count = 0 }
        if count == 0 { throw Problem("the server ended with \(process.wait()) while \(subject) was due") }
      }
    }
  }
}
