import Engine
import Languages
import Platform
import Syntax

/// Workers that run in the test's own thread, when the test says so, and a clock that moves when the test says so.
/// Messages still go through their wire form.
final class ManualWorkers {
  final class Worker: SyntaxWorker {
    let service: SyntaxService
    var job: SyntaxJob?
    var outbox: [UInt8] = []
    var failure: WorkerFailure?

    init(_ catalog: Catalog) { service = SyntaxService(catalog) }

    var watch: Watch? { nil }

    func start(_ job: SyntaxJob) {
      var frame = job.frame
      self.job = frame.takeFrame().flatMap { try? SyntaxJob(content: $0) }
    }

    func poll() throws(WorkerFailure) -> WorkerMessage? {
      if let content = outbox.takeFrame() { return try? WorkerMessage(content: content) }
      if let failure { throw failure }
      return nil
    }
  }

  var now = Instant.seconds(1)
  private(set) var launched: [Worker] = []
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  func highlighter(limits: Limits = Limits()) -> Highlighter {
    let launch: WorkerLauncher = { [self] _ in
      launched.append(Worker(catalog))
      return launched[launched.count - 1]
    }
    return Highlighter(catalog: catalog, limits: limits, launch: launch) { [self] in now }
  }

  /// Runs the jobs that are waiting, and says whether there were any.
  @discardableResult
  func finishJobs() -> Bool {
    let busy = launched.filter { $0.job != nil && $0.failure == nil }
    for worker in busy {
      if let job = worker.job { worker.outbox += WorkerMessage.report(worker.service.run(job)).frame }
      worker.job = nil
    }
    return !busy.isEmpty
  }

  func settle(_ highlighter: Highlighter) {
    repeat {
      highlighter.exchangeWithWorkers()
      while highlighter.takeBackgroundStep() != nil {}
    } while finishJobs()
  }
}
