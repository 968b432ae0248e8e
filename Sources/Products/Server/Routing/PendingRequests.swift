import Engine
import JSON
import JSONRPC
import LSP
import Platform
import Syntax

/// Sends each request's answer, and holds the requests whose answer has to wait. Each is answered exactly once.
final class PendingRequests: DocumentObserver {
  private enum Condition: Equatable {
    /// The syntax layer has painted a range.
    case painted(Range<Int>)
    /// Every layer is done, apart from a language server that is known to be late.
    case final
    /// Every layer is done with the text as it is by then.
    case settled
    /// The tree has answered the request's questions.
    case treeHasAnswered

    /// Whether an edit ends the wait, so that the answer is for the text that was asked about.
    var endsAtEdit: Bool { self != .settled && self != .treeHasAnswered }
  }

  private final class Request {
    let id: RequestID
    let open: OpenDocument
    let condition: Condition
    let deadline: Instant?
    let result: () throws(ResponseError) -> JSON

    init(
      _ id: RequestID, about open: OpenDocument, until condition: Condition, deadline: Instant? = nil,
      result: @escaping () throws(ResponseError) -> JSON
    ) {
      self.id = id
      self.open = open
      self.condition = condition
      self.deadline = deadline
      self.result = result
    }
  }

  /// The most requests that wait. Past this, the oldest is answered with what there is, or else refused.
  private static let heldLimit = 1024

  private let highlighter: Highlighter
  private let readiness: Readiness
  private let upstream: UpstreamProxy
  private let configuration: ConfigurationService
  private let connection: Connection
  private let now: () -> Instant
  /// The waiting requests, oldest first.
  private var held: [Request] = []

  init(
    highlighter: Highlighter, readiness: Readiness, upstream: UpstreamProxy, configuration: ConfigurationService,
    connection: Connection, now: @escaping () -> Instant
  ) {
    self.highlighter = highlighter
    self.readiness = readiness
    self.upstream = upstream
    self.configuration = configuration
    self.connection = connection
    self.now = now
  }

  var count: Int { held.count }

  /// When a request's time is up. A congested client gets no answers, so there is no deadline for it.
  var nextDeadline: Instant? { connection.isCongested ? nil : held.compactMap(\.deadline).min() }

  /// Sends an answer now, or holds it until it is due. False if the request is left to the server behind limn.
  func deliver<Response>(_ answer: Answer<Response>, to id: RequestID) -> Bool {
    switch answer {
    case .now(let response): connection.reply(id, response.json)
    case .whenColoured(let range, let open, let respond):
      answerWhenColoured(id, range, of: open) { respond().json }
    case .whenSettled(let open, let respond):
      highlighter.activate(open.document)
      hold(Request(id, about: open, until: .settled) { respond().json })
    case .fromTree(let questions, let open, let respond):
      answerFromTree(id, questions, of: open) { answers throws(ResponseError) in try respond(answers).json }
    case .delegated(let takeOver): takeOver(id)
    case .passOn: return false
    }
    return true
  }

  /// Answers the requests whose layers are ready, or whose time is up.
  func answerThoseThatAreDue() {
    for request in held where request.condition == .settled || request.condition == .final {
      upstream.hurry(request.open)
    }
    let now = now()
    release { request in
      if let deadline = request.deadline, deadline <= now {
        if request.condition == .final { upstream.noteWaitInVain(for: request.open) }
        return true
      }
      return switch request.condition {
      case .painted(let range): request.open.document.isSyntaxCurrent(in: range)
      case .final: readiness.isFinal(request.open)
      case .settled: readiness.isSettled(request.open)
      case .treeHasAnswered: false
      }
    }
  }

  func cancel(_ id: RequestID) {
    guard let index = held.firstIndex(where: { $0.id == id }) else { return }
    held.remove(at: index)
    connection.reject(id, .cancelled)
  }

  func documentWillChange(_ open: OpenDocument) { endWaits(about: open, isClosing: false) }

  func documentWillClose(_ open: OpenDocument) { endWaits(about: open, isClosing: true) }

  private func answerWhenColoured(
    _ id: RequestID, _ range: Range<Int>, of open: OpenDocument, result: @escaping () -> JSON
  ) {
    let needsFinalAnswer = configuration.client.needsFinalAnswers
    let isPatient = needsFinalAnswer && !readiness.isFinal(open)
    let endOfPatience = isPatient ? now() + .milliseconds(highlighter.limits.patienceMilliseconds) : nil
    // The highlighter is asked in any case, because that also tells it which range to paint first.
    let endOfBudget = highlighter.deadline(for: range, of: open.document)
    guard let deadline = endOfPatience ?? endOfBudget else {
      // The worker should not wait for this answer to be put together.
      highlighter.startJobs { connection.isCongested }
      return connection.reply(id, result())
    }
    hold(Request(id, about: open, until: needsFinalAnswer ? .final : .painted(range), deadline: deadline) { result() })
  }

  private func answerFromTree(
    _ id: RequestID, _ questions: [SyntaxQuestion], of open: OpenDocument,
    result: @escaping ([SyntaxAnswer?]) throws(ResponseError) -> JSON
  ) {
    var answers: [SyntaxAnswer?] = []
    let request = Request(id, about: open, until: .treeHasAnswered) { () throws(ResponseError) in try result(answers) }
    hold(request)
    guard !questions.isEmpty else { return finish(request) }
    for question in questions {
      highlighter.ask(question, of: open.document) { [weak self, weak request] answer in
        answers.append(answer)
        if answers.count == questions.count, let request { self?.finish(request) }
      }
    }
  }

  /// Answers a request, unless it has been cancelled or refused meanwhile.
  private func finish(_ request: Request) {
    guard let index = held.firstIndex(where: { $0 === request }) else { return }
    held.remove(at: index)
    respond(to: request)
  }

  /// Ends the waits that must not outlast the document's present text.
  private func endWaits(about open: OpenDocument, isClosing: Bool) {
    release { $0.open === open && $0.condition.endsAtEdit }
    // A request that an edit ends is still here only if the client is too congested to take its answer.
    func mustEnd(_ request: Request) -> Bool { request.open === open && (isClosing || request.condition.endsAtEdit) }
    for request in held where mustEnd(request) {
      let error =
        request.condition.endsAtEdit
        ? ResponseError(.contentModified, "the text changed while answers were past the limit backlogBytes")
        : ResponseError(.requestFailed, "\(open.uri) was closed before the answer was ready")
      connection.reject(request.id, error)
    }
    held.removeAll(where: mustEnd)
  }

  private func hold(_ request: Request) {
    if held.count >= Self.heldLimit {
      let oldest = held.removeFirst()
      if oldest.deadline != nil {
        respond(to: oldest)
      } else {
        connection.reject(oldest.id, ResponseError(.requestFailed, "more than \(Self.heldLimit) requests are waiting"))
      }
    }
    held.append(request)
  }

  /// Answers the requests that are due, for as long as the client is not congested.
  private func release(where isDue: (Request) -> Bool) {
    // All are judged before any is answered, because making an answer publishes colours.
    let due = held.map(isDue)
    guard due.contains(true) else { return }
    let waiting = held
    held = []
    for (request, isDue) in zip(waiting, due) {
      if isDue, !connection.isCongested { respond(to: request) } else { held.append(request) }
    }
  }

  private func respond(to request: Request) {
    do { connection.reply(request.id, try request.result()) } catch { connection.reject(request.id, error) }
  }
}

struct CancelNotification: NotificationHandler {
  struct Params: Parameters {
    let id: RequestID
    /// The notification as it came, for the server behind limn.
    let message: Message

    init(_ message: Message) throws(ResponseError) {
      id = try message.params(CancelParams.self).id
      self.message = message
    }
  }

  static let method = "$/cancelRequest"
  let pending: PendingRequests
  let renders: RenderService
  let upstream: UpstreamProxy

  func handle(_ params: Params) throws(ResponseError) {
    renders.cancel(params.id)
    guard !upstream.embeddedRequests.cancel(params.id) else { return }
    if upstream.isAnswering(params.id) { try upstream.passOn(params.message) } else { pending.cancel(params.id) }
  }
}
