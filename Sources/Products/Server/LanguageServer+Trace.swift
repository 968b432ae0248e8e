import JSON
import JSONRPC
import LSP
import Platform

/// What the client has asked to hear of each message, and the requests whose answer is to be told of.
struct Trace {
  enum Level: String, Decodable {
    case off, messages, verbose
  }

  var level = Level.off
  var unanswered: [RequestID: (method: String, since: Instant)] = [:]
}

/// A line for each message, in the log at its debug level and in LSP's trace. Neither holds a document's text.
extension LanguageServer {
  func setTrace(_ message: Message) throws(ResponseError) {
    struct Params: Decodable {
      let value: Trace.Level
    }
    trace.level = try message.params(Params.self).value
  }

  func traceArrival(of message: Message) {
    guard trace.level != .off || log.level == .debug else { return }
    let document = (try? message.params(DocumentParams.self))?.textDocument
    let details =
      "\(message.body.count) bytes" + (document.map { ", \($0.uri)" } ?? "")
      + (document?.version.map { ", version \($0)" } ?? "")
    switch message.kind {
    case .request(let id, let method):
      trace.unanswered[id] = (method, now())
      emit("received request \(id.json), \(method)", details)
    case .notification(let method): emit("received notification \(method)", details)
    case .response, .invalid: break
    }
  }

  func traceAnswer(to id: RequestID, _ outcome: String) {
    guard let (method, since) = trace.unanswered.removeValue(forKey: id) else { return }
    emit("answered request \(id.json), \(method), in \(JSON(milliseconds: now() - since)) ms", outcome)
  }

  private func emit(_ text: String, _ details: String) {
    log.write(.debug, "\(text): \(details)")
    guard trace.level != .off, phase == .running else { return }
    send(
      .notification(
        "$/logTrace", ["message": .string(text), "verbose": trace.level == .verbose ? .string(details) : nil]))
  }
}

extension JSON {
  /// To the microsecond.
  init(milliseconds time: Duration) { self = .real((time / .microseconds(1)).rounded() / 1000) }
}
