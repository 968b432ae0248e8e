import Engine
import JSON
import JSONRPC
import Platform

/// A request that waits for a layer.
struct HeldRequest {
  enum Condition: Equatable {
    /// The syntax layer has painted a range. An edit ends the wait, so that the answer is for the text asked about.
    case painted(Range<Int>)
    /// As above, but every layer is done.
    case final
    /// Every layer is done for the text as it is by then.
    case settled
    /// Someone else replies.
    case external
  }

  let id: RequestID
  let open: OpenDocument
  let condition: Condition
  let deadline: Instant?
  let answer: () -> JSON
}

extension LanguageServer {
  /// Past this, the oldest request is answered with what there is.
  private static let heldLimit = 1024

  var isHoldingRequests: Bool { !held.isEmpty || phase.isWaitingForOthers }
  package var watches: [Watch] { highlighter.watches + attendedUpstreams.compactMap(\.watch) }

  package var nextDeadline: Instant? {
    ((isCongested ? [] : held.map(\.deadline)) + attendedUpstreams.map(\.nextDeadline) + [highlighter.nextDeadline])
      .compactMap { $0 }.min()
  }

  /// Does what has become possible, and one slice of background work. True if there may be more to do at once.
  package func work() -> Bool {
    highlighter.exchangeWithWorkers { isCongested }
    exchangeWithUpstreams()
    let stepped = highlighter.takeBackgroundStep()
    if let open = stepped.flatMap({ documents[$0.name] }) { watched[open.uri] = open }
    for notice in highlighter.takeNotices() { tell(.warning, notice) }
    for open in watched.values {
      tendServices(of: open)
      announceChanges(of: open)
      if client.takesRefresh, open.needsRefresh(encoder) { wantRefresh(for: open) }
    }
    watched = [:]
    sendRefreshIfWanted()
    for request in held where request.condition == .settled || request.condition == .final {
      request.open.upstream?.hurry(request.open.uri)
    }
    let now = now()
    release { request in
      if let deadline = request.deadline, deadline <= now {
        if request.condition == .final { request.open.upstreamIsLate = true }
        return true
      }
      return switch request.condition {
      case .painted(let range): request.open.document.isSyntaxCurrent(in: range)
      case .final: request.open.isFinal
      case .settled: request.open.isSettled
      case .external: false
      }
    }
    shutDownIfAllIsAnswered()
    // What was asked of a worker just now should not wait for the next message.
    highlighter.startJobs { isCongested }
    return loadNextPiece() || stepped != nil
  }

  /// Answers at once, or when the layers are ready or the client's time is up.
  func answer(_ id: RequestID, about range: Range<Int>, of open: OpenDocument, with answer: @escaping () -> JSON) {
    let patience =
      client.needsFinalAnswers && !open.isFinal ? now() + .milliseconds(highlighter.limits.patienceMilliseconds) : nil
    guard let deadline = highlighter.deadline(for: range, of: open.document).map({ patience ?? $0 }) ?? patience else {
      // The worker should not wait for this answer to be put together.
      highlighter.startJobs { isCongested }
      return reply(id, answer())
    }
    let condition = client.needsFinalAnswers ? HeldRequest.Condition.final : .painted(range)
    hold(HeldRequest(id: id, open: open, condition: condition, deadline: deadline, answer: answer))
  }

  func settle(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    highlighter.activate(open.document)
    hold(
      HeldRequest(id: id, open: open, condition: .settled, deadline: nil) {
        ["version": .integer(open.version), "layers": .strings(open.document.layers.map(\.name))]
      })
  }

  /// Holds a request until the returned function is called. If it was cancelled by then, that does nothing.
  func postpone(_ id: RequestID, about open: OpenDocument) -> (() throws(ResponseError) -> JSON) -> Void {
    hold(HeldRequest(id: id, open: open, condition: .external, deadline: nil) { .null })
    return { [weak self] answer in
      guard let self, let index = held.firstIndex(where: { $0.id == id }) else { return }
      held.remove(at: index)
      do throws(ResponseError) { reply(id, try answer()) } catch { reject(id, error) }
    }
  }

  func cancel(_ id: RequestID) {
    guard let index = held.firstIndex(where: { $0.id == id }) else { return }
    reject(held.remove(at: index).id, ResponseError(.requestCancelled, "the request was cancelled"))
  }

  /// Before the text changes or goes away.
  func answerHeldRequests(about open: OpenDocument, isClosing: Bool) {
    func isDue(_ request: HeldRequest) -> Bool {
      request.open === open && request.condition != .settled && request.condition != .external
    }
    release(where: isDue)
    for request in held where request.open === open {
      if isDue(request) {
        reject(
          request.id, ResponseError(.contentModified, "the text changed while answers were past the limit backlogBytes")
        )
      } else if isClosing {
        reject(request.id, ResponseError(.requestFailed, "\(open.uri) was closed before the answer was ready"))
      }
    }
    held.removeAll { isDue($0) || (isClosing && $0.open === open) }
  }

  private func hold(_ request: HeldRequest) {
    if held.count >= Self.heldLimit {
      let oldest = held.removeFirst()
      if oldest.deadline != nil {
        reply(oldest.id, oldest.answer())
      } else {
        reject(oldest.id, ResponseError(.requestFailed, "more than \(Self.heldLimit) requests are waiting"))
      }
    }
    held.append(request)
  }

  private func release(where isDue: (HeldRequest) -> Bool) {
    let due = held.map(isDue)
    guard due.contains(true) else { return }
    let waiting = held
    held = []
    for (request, isDue) in zip(waiting, due) {
      if isDue, !isCongested { reply(request.id, request.answer()) } else { held.append(request) }
    }
  }
}
