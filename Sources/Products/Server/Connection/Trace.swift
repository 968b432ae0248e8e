import JSON
import JSONRPC
import LSP
import Platform

/// Writes a line for each message, to the log at its debug level and to LSP's trace. No line holds a document's text.
final class Trace {
  /// How much the client has asked to hear of each message.
  enum Level: String, Decodable {
    case off, messages, verbose
  }

  private struct Arrival {
    let method: String
    let time: Instant
  }

  private let lifecycle: Lifecycle
  private let log: Log
  private let now: () -> Instant
  private let send: (JSON) -> Void
  private var level = Level.off
  /// The requests whose arrival was traced, so that their answers will be too.
  private var unanswered: [RequestID: Arrival] = [:]

  init(lifecycle: Lifecycle, log: Log, now: @escaping () -> Instant, send: @escaping (JSON) -> Void) {
    self.lifecycle = lifecycle
    self.log = log
    self.now = now
    self.send = send
  }

  func setLevel(_ level: Level) { self.level = level }

  func noteArrival(of message: Message) {
    guard level != .off || log.level == .debug else { return }
    var details = "\(message.body.count) bytes"
    if let document = (try? message.params(DocumentParams.self))?.textDocument {
      details += ", \(document.uri)"
      if let version = document.version { details += ", version \(version)" }
    }
    switch message.kind {
    case .request(let id, let method):
      unanswered[id] = Arrival(method: method, time: now())
      emit("received request \(id.json), \(method)", details)
    case .notification(let method): emit("received notification \(method)", details)
    case .response, .invalid: break
    }
  }

  func noteAnswer(to id: RequestID, _ outcome: String) {
    guard let arrival = unanswered.removeValue(forKey: id) else { return }
    let time = JSON(milliseconds: now() - arrival.time)
    emit("answered request \(id.json), \(arrival.method), in \(time) ms", outcome)
  }

  private func emit(_ text: String, _ details: String) {
    log.write(.debug, "\(text): \(details)")
    guard level != .off, lifecycle.isRunning else { return }
    send(.notification("$/logTrace", ["message": text.json, "verbose": level == .verbose ? details.json : nil]))
  }
}

struct SetTraceNotification: NotificationHandler {
  struct Params: Decodable, Parameters {
    let value: Trace.Level
  }

  static let method = "$/setTrace"
  static let isAlsoPassedOn = true
  let connection: Connection

  func handle(_ params: Params) { connection.setTraceLevel(params.value) }
}
