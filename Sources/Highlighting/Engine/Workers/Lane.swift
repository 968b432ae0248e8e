import Platform
import Syntax

/// One worker, started on demand, with the documents whose trees it holds and the order in which they get their jobs.
final class Lane {
  struct Job {
    /// The document is nil once nobody needs the result, and in a job that only closes documents.
    fileprivate(set) var document: Document?
    let start: Instant
    let deadline: Instant
    /// The injected language that is being parsed, if any.
    fileprivate(set) var injectedGrammar: String?
  }

  private(set) var job: Job?
  private(set) var documents: [DocumentID: Document] = [:]
  private var worker: (any SyntaxWorker)?
  /// The documents that the worker still holds, and is to forget with its next job.
  private var closed: [DocumentID] = []
  /// The languages whose grammar and queries the worker has loaded.
  private var loadedLanguages: Set<String> = []
  /// The documents that were edited, or that a request waits for.
  private var urgent = DocumentQueue()
  /// The other documents that have work for the worker.
  private var later = DocumentQueue()

  var hasWorker: Bool { worker != nil }
  var watch: Watch? { worker?.watch }
  var hasDocumentsWaiting: Bool { !urgent.isEmpty || !later.isEmpty }
  var hasDocumentsToClose: Bool { !closed.isEmpty }

  var status: WorkerStatus? {
    worker.map { WorkerStatus(processID: $0.processID, documentCount: documents.count, busyWith: job?.document?.name) }
  }

  func hasLoaded(_ language: String) -> Bool { loadedLanguages.contains(language) }

  // MARK: Documents

  func adopt(_ document: Document) {
    documents[document.id] = document
    schedule(document, isUrgent: false)
  }

  func forget(_ document: Document) {
    documents[document.id] = nil
    urgent.remove(document)
    later.remove(document)
    if worker != nil { closed.append(document.id) }
    discardRunningJob(of: document)
  }

  /// Queues a document that has work. The document of the running job is queued when that job ends.
  func schedule(_ document: Document, isUrgent: Bool) {
    guard document.syntax?.hasWork == true, job?.document !== document else { return }
    if isUrgent { urgent.add(document) } else { later.add(document) }
  }

  func takeNext() -> Document? {
    while let next = urgent.take() ?? later.take() {
      later.remove(next)
      if next.syntax?.hasWork == true { return next }
    }
    return nil
  }

  // MARK: Jobs

  /// Starts a job, and a worker if there is none. If that fails, `job` still names the document that is affected.
  func start(
    jobFor document: Document?, at time: Instant, limits: Limits, launch: WorkerLauncher,
    makeJob: (Document) -> SyntaxJob?
  ) throws(WorkerFailure) {
    job = Job(document: document, start: time, deadline: time + limits.parseTime(forBytes: document?.text.count ?? 0))
    if worker == nil { worker = try launch(limits) }
    var message = document.flatMap(makeJob) ?? SyntaxJob(document: DocumentID.none.number)
    message.closed = closed.map(\.number)
    closed = []
    worker?.start(message)
  }

  /// Reads the worker's messages up to its next report, and returns that with the job that it ends. It never waits.
  func nextReport() throws(WorkerFailure) -> (report: SyntaxReport, job: Job?)? {
    while let message = try worker?.poll() {
      switch message {
      case .parsing(let language): job?.injectedGrammar = language
      case .needsLexer, .painted: break
      case .report(let report):
        if report.hasTree, let language = job?.document?.language { loadedLanguages.insert(language.name) }
        return (report, job.take())
      }
    }
    return nil
  }

  /// Lets the running job finish with no effect, if it is this document's.
  func discardRunningJob(of document: Document) {
    if job?.document === document { job?.document = nil }
  }

  /// Lets go of the worker. The documents keep their tokens, and are sent to a new worker when they have work for it.
  func dropWorker() {
    let interrupted = job?.document
    worker = nil
    job = nil
    closed = []
    loadedLanguages = []
    for document in documents.values { document.noteWorkerLost() }
    if let interrupted { schedule(interrupted, isUrgent: true) }
  }

  /// Takes over another lane's worker, with its running job and that job's document. The other lane's remaining
  /// documents get a new worker. This lane must be empty.
  func takeOverJob(from other: Lane) {
    job = other.job.take()
    worker = other.worker
    if let document = job?.document {
      other.documents[document.id] = nil
      documents[document.id] = document
    }
    closed = other.closed + other.documents.keys
    other.dropWorker()
  }
}
