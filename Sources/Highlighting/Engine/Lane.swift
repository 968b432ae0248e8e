import Platform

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
  /// The documents that the worker is yet to forget.
  var closed: [Int] = []
  /// Those whose grammar and queries the worker has loaded.
  var languages: Set<String> = []
  private(set) var documents: [Int: Document] = [:]
  /// Those that were edited or are being waited for, and the others that have work.
  private var urgent = DocumentQueue()
  private var later = DocumentQueue()

  var hasDocumentsWaiting: Bool { !urgent.isEmpty || !later.isEmpty }

  func adopt(_ document: Document) {
    (documents[document.number], document.lane) = (document, self)
    schedule(document, isUrgent: false)
  }

  func forget(_ document: Document) {
    (documents[document.number], document.lane) = (nil, nil)
    urgent.remove(document)
    later.remove(document)
    if worker != nil { closed.append(document.number) }
    if job?.document === document { job?.document = nil }
  }

  /// The document of the running job is scheduled when that ends.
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

  /// The documents keep their tokens, and are sent again when there is something to do for them.
  func loseWorker() {
    let interrupted = job?.document
    (worker, job, closed, languages) = (nil, nil, [], [])
    for document in documents.values { document.syntax?.workerWasLost() }
    if let interrupted { schedule(interrupted, isUrgent: true) }
  }

  /// Gives the worker away with its running job. The other documents get a new one.
  func handOverJob(to other: Lane) {
    let (worker, job) = (worker, job)
    if let document = job?.document {
      (documents[document.number], other.documents[document.number], document.lane) = (nil, document, other)
    }
    (other.worker, other.job, other.closed) = (worker, job, closed + documents.keys)
    self.job = nil
    loseWorker()
  }
}
