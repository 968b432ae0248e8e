import Platform
import Syntax

/// How one running worker is doing, for diagnosis.
package struct WorkerStatus {
  /// The process, or nil for a worker on a thread.
  package let processID: Int32?
  package let documentCount: Int
  /// The name of the document that the running job is about.
  package let busyWith: String?
}

/// Shares documents out among lanes, so that a long parse holds up as few others as possible.
///
/// Small documents share one lane, and large ones another. When a small document's parse stalls while others wait, its
/// worker moves to a side lane.
final class WorkerPool {
  enum Event {
    /// A worker has something to tell the user.
    case notice(String)
    case report(SyntaxReport, for: Document, took: Duration)
    /// The worker is gone. The document whose job was running is blamed, and the lane's others keep their tokens.
    case failure(WorkerFailure, of: Document, injectedGrammar: String?)
  }

  /// A document above this size takes so long to parse that it would delay keystrokes in small ones.
  private static let largeDocumentBytes = 1 << 20
  /// How long one job may keep other small documents waiting.
  private static let stallTime = Duration.milliseconds(250)
  /// Each side lane can keep a core busy with a grammar that loops, so there are only a few.
  private static let sideLaneCount = 3

  private let launch: WorkerLauncher
  private let now: () -> Instant
  private let smallLane = Lane()
  private let largeLane = Lane()
  private let sideLanes = (0..<sideLaneCount).map { _ in Lane() }
  private let lanes: [Lane]

  init(launch: @escaping WorkerLauncher, now: @escaping () -> Instant) {
    self.launch = launch
    self.now = now
    lanes = [smallLane, largeLane] + sideLanes
  }

  var watches: [Watch] { lanes.compactMap(\.watch) }
  var statuses: [WorkerStatus] { lanes.compactMap(\.status) }
  var nextDeadline: Instant? { ([stallDeadline] + lanes.map(\.job?.deadline)).compactMap { $0 }.min() }

  func adopt(_ document: Document) {
    (document.text.count > Self.largeDocumentBytes ? largeLane : smallLane).adopt(document)
  }

  func forget(_ document: Document) { lane(of: document)?.forget(document) }

  func schedule(_ document: Document, isUrgent: Bool) { lane(of: document)?.schedule(document, isUrgent: isUrgent) }

  func discardRunningJob(of document: Document) { lane(of: document)?.discardRunningJob(of: document) }

  /// Whether the document's worker is running, and has loaded its language.
  func isWarm(for document: Document) -> Bool {
    guard let language = document.language else { return false }
    return lane(of: document)?.hasLoaded(language.name) == true
  }

  /// Passes on what the workers have reported, and drops those that crashed or ran out of time.
  func collect(_ handle: (Event) -> Void) {
    for lane in lanes {
      do throws(WorkerFailure) {
        while let (report, job) = try lane.nextReport() {
          for notice in report.notices { handle(.notice(notice)) }
          if let job, let document = job.document { handle(.report(report, for: document, took: now() - job.start)) }
        }
        if let job = lane.job, now() >= job.deadline { throw .timedOut(job.deadline - job.start) }
      } catch {
        fail(lane, with: error, handle)
      }
    }
    if let time = stallDeadline, time <= now() { setStalledJobAside() }
  }

  /// Gives each idle worker its next job. Only the small documents' worker is kept while it has no document.
  func startJobs(limits: Limits, isPaused: () -> Bool, handle: (Event) -> Void, makeJob: (Document) -> SyntaxJob?) {
    for lane in lanes {
      if lane !== smallLane, lane.documents.isEmpty, lane.hasWorker { lane.dropWorker() }
      while lane.job == nil, !isPaused() {
        let next = lane.takeNext()
        guard next != nil || lane.hasDocumentsToClose else { break }
        do { try lane.start(jobFor: next, at: now(), limits: limits, launch: launch, makeJob: makeJob) } catch {
          fail(lane, with: error, handle)
        }
      }
    }
  }

  private func lane(of document: Document) -> Lane? { lanes.first { $0.documents[document.id] != nil } }

  private func fail(_ lane: Lane, with failure: WorkerFailure, _ handle: (Event) -> Void) {
    let job = lane.job
    lane.dropWorker()
    if let document = job?.document { handle(.failure(failure, of: document, injectedGrammar: job?.injectedGrammar)) }
  }

  /// When to move the running job to a side lane. It is nil if nothing is waiting, or no side lane is free.
  private var stallDeadline: Instant? {
    guard let job = smallLane.job, smallLane.hasDocumentsWaiting, freeSideLane != nil else { return nil }
    return job.start + Self.stallTime
  }

  /// A side lane with no worker, or else one whose worker is idle.
  private var freeSideLane: Lane? { sideLanes.first { !$0.hasWorker } ?? sideLanes.first { $0.job == nil } }

  private func setStalledJobAside() {
    guard let sideLane = freeSideLane else { return }
    sideLane.dropWorker()
    for document in sideLane.documents.values {
      sideLane.forget(document)
      largeLane.adopt(document)
    }
    sideLane.takeOverJob(from: smallLane)
  }
}
