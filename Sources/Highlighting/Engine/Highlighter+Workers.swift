import Platform
import Syntax
import Text

extension Highlighter {
  /// How long one job may keep other small documents waiting.
  private static let stallTime = Duration.milliseconds(250)

  /// Takes in what the workers have reported, replaces those that failed, and gives idle ones their next job.
  package func exchangeWithWorkers(isPaused: () -> Bool = { false }) {
    for document in retrying.values { retryIfDue(document) }
    for lane in lanes {
      do throws(WorkerFailure) {
        while let message = try lane.worker?.poll() { receive(message, in: lane) }
        if let job = lane.job, now() >= job.deadline { throw .timedOut(job.deadline - job.start) }
      } catch {
        recover(lane, from: error)
      }
    }
    if let time = stallDeadline, time <= now() { setStalledJobAside() }
    startJobs(isPaused: isPaused)
  }

  /// When the running job of the small documents' worker has to make way, if it is in anyone's.
  var stallDeadline: Instant? {
    guard let job = smallLane.job, smallLane.hasDocumentsWaiting, freeSideLane != nil else { return nil }
    return job.start + Self.stallTime
  }

  /// An empty one, or else one whose worker is idle.
  private var freeSideLane: Lane? { sideLanes.first { $0.worker == nil } ?? sideLanes.first { $0.job == nil } }

  private func setStalledJobAside() {
    guard let sideLane = freeSideLane else { return }
    sideLane.loseWorker()
    for document in sideLane.documents.values {
      sideLane.forget(document)
      largeLane.adopt(document)
    }
    smallLane.handOverJob(to: sideLane)
  }

  /// Gives idle workers their next job.
  package func startJobs(isPaused: () -> Bool = { false }) {
    for lane in lanes {
      if lane !== smallLane, lane.documents.isEmpty, lane.worker != nil { lane.loseWorker() }
      while lane.job == nil, !isPaused() {
        let next = lane.takeNext()
        guard next != nil || !lane.closed.isEmpty else { break }
        do { try start(next, in: lane) } catch { recover(lane, from: error) }
      }
    }
  }

  func retryIfDue(_ document: Document) {
    guard let setback = document.setback, setback.textHasChanged, let time = setback.retryAt, time <= now() else {
      return
    }
    document.setback?.retryAt = nil
    retrying[document.number] = nil
    if document.syntax != nil { reopen(document, withoutGrammar: []) } else { chooseLayers(for: document) }
    activate(document)
  }

  private func start(_ document: Document?, in lane: Lane) throws(WorkerFailure) {
    let start = now()
    lane.job = .init(
      document: document, start: start, deadline: start + limits.parseTime(forBytes: document?.text.count ?? 0))
    if lane.worker == nil { lane.worker = try launch(limits) }
    var job = SyntaxJob(document: 0)
    if let document, let language = document.language, let withoutGrammar = document.syntax?.withoutGrammar {
      let opening = SyntaxJob.Opening(
        language: language.name, withoutGrammar: withoutGrammar.sorted(), limits: limits.forSyntax)
      let wanted = document.wanted.union(document.viewport)
      job =
        document.syntax?.startJob(for: document.number, opening: opening, text: document.text, wanted: wanted) ?? job
      document.wanted = RangeSet()
    }
    (job.closed, lane.closed) = (lane.closed, [])
    lane.worker?.start(job)
  }

  private func receive(_ message: WorkerMessage, in lane: Lane) {
    guard case .report(let report) = message else {
      if case .parsing(let language) = message { lane.job?.injected = language }
      return
    }
    let job = lane.job
    lane.job = nil
    for notice in report.notices { sources.say(notice) }
    guard let job, let document = job.document else { return }
    defer { activate(document, isUrgent: document.isAwaited) }
    guard report.hasTree else {
      if let language = document.language { sources.unusable.insert(language.name) }
      return dropSyntax(of: document)
    }
    if let language = document.language { lane.languages.insert(language.name) }
    guard let (changed, replies) = document.syntax?.finishJob(with: report, took: now() - job.start) else { return }
    document.markUnpublished(changed)
    document.setback?.isOnSecondTry = false
    if document.syntax?.withoutGrammar.isEmpty == true, document.syntax?.hasWork == false {
      (document.setback, retrying[document.number]) = (nil, nil)
    }
    for reply in replies { reply() }
  }

  /// The document whose job was running is at fault. The others keep their tokens.
  private func recover(_ lane: Lane, from failure: WorkerFailure) {
    let job = lane.job
    lane.loseWorker()
    guard let document = job?.document, let language = document.language?.name else { return }

    var setback = document.setback ?? Setback()
    defer {
      (document.setback, retrying[document.number]) = (setback, setback.isDueForRetry ? document : nil)
      activate(document)
    }
    if case .crashed = failure, !setback.isOnSecondTry {
      setback.isOnSecondTry = true
      return
    }
    let backOff = setback.failures == 0 ? .zero : Duration.milliseconds(250 << min(setback.failures, 8))
    (setback.failures, setback.retryAt) = (setback.failures + 1, now() + backOff)
    (setback.textHasChanged, setback.isOnSecondTry) = (false, false)

    let culprit = job?.injected ?? language
    if !setback.hasWarned { sources.warn(failure.notice(grammar: culprit, on: document.name)) }
    setback.hasWarned = true
    if culprit != language, let known = document.syntax?.withoutGrammar, !known.contains(culprit) {
      reopen(document, withoutGrammar: known.union([culprit]))
    } else {
      dropSyntax(of: document)
    }
  }

  private func reopen(_ document: Document, withoutGrammar: Set<String>) {
    document.syntax?.restart(withoutGrammar: withoutGrammar, now: now())
    if document.lane?.job?.document === document { document.lane?.job?.document = nil }
  }
}

extension WorkerFailure {
  func notice(grammar: String, on text: String) -> String {
    "\(text): the parser for \(grammar) \(self). The lexer colours that text instead."
  }
}
