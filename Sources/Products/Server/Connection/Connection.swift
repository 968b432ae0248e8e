import Engine
import JSON
import JSONRPC
import LSP
import Platform

/// A notification that limn sends to the client. Its JSON is the parameters.
protocol ClientNotification: JSONConvertible {
  static var method: String { get }
}

/// Sends all that goes to the client, and keeps the log, the trace and the recording in step with it.
final class Connection {
  /// Gives the number of bytes that the client has yet to read.
  private var backlog: () -> Int = { 0 }
  private let highlighter: Highlighter
  private let log: Log
  private let trace: Trace
  private let send: (JSON) -> Void
  private var recording: Recording?
  private var isRepeatable: (_ uri: String) -> Bool? = { _ in nil }

  init(
    highlighter: Highlighter, lifecycle: Lifecycle, log: Log, now: @escaping () -> Instant,
    send: @escaping (JSON) -> Void
  ) {
    self.highlighter = highlighter
    self.log = log
    self.send = send
    trace = Trace(lifecycle: lifecycle, log: log, now: now, send: send)
  }

  /// Whether the client is so far behind that it gets no more answers, and its messages wait.
  var isCongested: Bool { backlog() >= highlighter.limits.backlogBytes }

  func measureBacklog(with backlog: @escaping () -> Int) { self.backlog = backlog }

  func setTraceLevel(_ level: Trace.Level) { trace.setLevel(level) }

  /// `isRepeatable` says of a document whether time cannot change an answer about it, and gives nil if it is not open.
  func startRecording(to recording: Recording, isRepeatable: @escaping (_ uri: String) -> Bool?) {
    self.recording = recording
    self.isRepeatable = isRepeatable
  }

  // MARK: What comes in

  /// `fileSettings` is the content of the user's file, which a recording needs to stand alone.
  func noteArrival(of message: Message, fileSettings: @autoclosure () -> JSON) {
    trace.noteArrival(of: message)
    record { try $0.received(message, settings: fileSettings()) }
  }

  func noteNotificationIsHandled() { record { try $0.finishNotification() } }

  /// A request that another server answers is left out of the recording.
  func notePassedOn(_ id: RequestID) { recording?.forget(id) }

  /// Tells the user that a notification could not be read, and how to get its document back in step.
  func reportLoss(of message: Message, _ reason: String) {
    guard let method = message.lostNotification else { return }
    let cure = (try? message.params(DocumentParams.self)).map { ". Close \($0.textDocument.uri) and open it again" }
    notifyClient(.error, "\(method) was not applied: \(reason)\(cure ?? "")")
  }

  // MARK: What goes out

  func reply(_ id: RequestID, _ result: JSON) { respond(to: id, with: .success(result)) }

  func reject(_ id: RequestID?, _ error: ResponseError) {
    log.write(id == nil ? .error : .debug, error.message)
    respond(to: id, with: .failure(error))
  }

  /// Sends an error as another server wrote it.
  func reject(_ id: RequestID, written error: JSON) {
    send(["jsonrpc": "2.0", "id": id.json, "error": error])
    trace.noteAnswer(to: id, "another server's error")
    notePassedOn(id)
  }

  func log(_ level: Log.Level, _ text: String) { log.write(level, text) }

  func notify<Notification: ClientNotification>(_ notification: Notification) {
    send(.notification(Notification.method, notification.json))
  }

  /// Logs a text and sends it to the client, which shows errors and warnings to the user and logs the rest.
  func notifyClient(_ level: Log.Level, _ text: String) {
    log.write(level, text)
    let params: JSON = ["type": level.messageType.json, "message": "limn: \(text)"]
    send(.notification(level <= .warning ? "window/showMessage" : "window/logMessage", params))
  }

  /// Sends a request, under an id that a server behind limn will not choose.
  @discardableResult
  func askClient(_ method: String, _ params: JSON? = nil) -> RequestID {
    let id = RequestID.string(uniqueName())
    send(.request(id, method, params))
    return id
  }

  /// Sends a message of the server behind limn as it came.
  func relay(_ message: Message, from program: String) {
    send(.raw(message.body))
    if case .response(let id?) = message.kind { trace.noteAnswer(to: id, "from \(program)") }
  }

  private func respond(to id: RequestID?, with outcome: Result<JSON, ResponseError>) {
    send(.response(id, outcome))
    guard let id else { return }
    switch outcome {
    case .success: trace.noteAnswer(to: id, "a result")
    case .failure(let error): trace.noteAnswer(to: id, "error \(error.code)")
    }
    record { try $0.answered(id, with: outcome, isSettled: isRepeatable) }
  }

  private func record(_ write: (Recording) throws -> Void) {
    do { try recording.map(write) } catch {
      recording = nil
      notifyClient(.error, "the recording has stopped: \(error)")
    }
  }
}
