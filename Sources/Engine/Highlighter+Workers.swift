import Platform
import Syntax
import Text

/// A worker, started on demand, and the documents whose trees it holds.
final class Lane {
  struct Job {
    /// Nil once the document is closed.
    var document: Document?
    let start: Instant
    let deadline: Instant
    /// The injected language that is being parsed, if any.
    var injected: String?
  }

  var worker: (any SyntaxWorker)?
  var job: Job?
  var documents: [Int: Document] = [:]
  var closed: [Int] = []

  func forget(_ document: Document) {
    guard documents.removeValue(forKey: document.number) != nil else { return }
    if worker != nil { closed.append(document.number) }
    if job?.document === document { job?.document = nil }
  }
}

extension Highlighter {
  /// Takes in what the workers have reported, replaces those that failed, and gives idle ones their next job.
  package func exchangeWithWorkers() {
    for document in active { retryIfDue(document) }
    for lane in lanes {
      do throws(WorkerFailure) {
        while let message = try lane.worker?.poll() { receive(message, in: lane) }
        if let job = lane.job, now() >= job.deadline { throw .timedOut(job.deadline - job.start) }
      } catch {
        recover(lane, from: error)
      }
    }
    startJobs()
  }

  /// Gives idle workers their next job. Documents that were edited or are being waited for go first.
  package func startJobs() {
    for lane in lanes {
      while lane.job == nil {
        let waiting = active.filter { lane.documents[$0.number] != nil && $0.syntax?.hasWork == true }
        let next = waiting.first { $0.syntax?.isBehind == true || !$0.wanted.isEmpty } ?? waiting.first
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
    if document.syntax != nil { reopen(document, withoutGrammar: []) } else { chooseLayers(for: document) }
  }

  private func start(_ document: Document?, in lane: Lane) throws(WorkerFailure) {
    let start = now()
    lane.job = .init(
      document: document, start: start, deadline: start + limits.parseTime(forBytes: document?.text.count ?? 0))
    if lane.worker == nil { lane.worker = try launch(limits) }
    var job = SyntaxJob(document: 0)
    if let document, let language = document.language, let withoutGrammar = document.syntax?.withoutGrammar {
      let opening = SyntaxJob.Opening(
        language: language.name, withoutGrammar: withoutGrammar.sorted(), injectionDepthLimit: limits.injectionDepth)
      let wanted = document.wanted.union(document.viewport)
      job =
        document.syntax?.startJob(for: document.number, opening: opening, text: document.text, wanted: wanted) ?? job
      document.wanted = RangeSet()
      active.removeAll { $0 === document }
      active.append(document)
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
    guard report.hasTree else {
      if let language = document.language { sources.unusable.insert(language.name) }
      return dropSyntax(of: document)
    }
    guard let (changed, replies) = document.syntax?.finishJob(with: report, took: now() - job.start) else { return }
    document.markUnpublished(changed)
    document.setback?.isOnSecondTry = false
    if document.syntax?.withoutGrammar.isEmpty == true, document.syntax?.hasWork == false { document.setback = nil }
    for reply in replies { reply() }
  }

  /// The document whose job was running is at fault. The others keep their tokens.
  private func recover(_ lane: Lane, from failure: WorkerFailure) {
    let job = lane.job
    (lane.worker, lane.job, lane.closed) = (nil, nil, [])
    for document in lane.documents.values { document.syntax?.workerWasLost() }
    guard let document = job?.document, let language = document.language?.name else { return }

    var setback = document.setback ?? Setback()
    defer { document.setback = setback }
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
    for lane in lanes where lane.job?.document === document { lane.job?.document = nil }
  }
}

extension WorkerFailure {
  func notice(grammar: String, on text: String) -> String {
    "\(text): the parser for \(grammar) \(self). The lexer colours that text instead."
  }
}
