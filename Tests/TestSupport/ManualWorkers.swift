import Engine
import Languages
import Platform
import Syntax

/// Workers that run in the test's own thread, when the test says so, and a clock that moves when the test says so.
/// Messages still go through their wire form.
package final class ManualWorkers {
  package final class Worker: SyntaxWorker {
    package let service: SyntaxService
    package var job: SyntaxJob?
    package var outbox: [UInt8] = []
    package var failure: WorkerFailure?

    package init(_ catalog: Catalog) { service = SyntaxService(catalog) }

    package var watch: Watch? { nil }

    package func start(_ job: SyntaxJob) {
      var frame = job.frame
      self.job = frame.takeFrame().flatMap { try? SyntaxJob(content: $0) }
    }

    package func poll() throws(WorkerFailure) -> WorkerMessage? {
      if let content = outbox.takeFrame() { return try? WorkerMessage(content: content) }
      if let failure { throw failure }
      return nil
    }
  }

  package var now = Instant.seconds(1)
  package private(set) var launched: [Worker] = []
  private let catalog: Catalog

  package init(_ catalog: Catalog) { self.catalog = catalog }

  package func highlighter(limits: Limits = Limits(), isSteady: Bool = true) -> Highlighter {
    let launch: WorkerLauncher = { [self] _ in
      launched.append(Worker(catalog))
      return launched[launched.count - 1]
    }
    return Highlighter(catalog: catalog, limits: limits, isSteady: isSteady, launch: launch) { [self] in now }
  }

  /// Runs the jobs that are waiting, and says whether there were any.
  @discardableResult
  package func finishJobs() -> Bool {
    let busy = launched.filter { $0.job != nil && $0.failure == nil }
    for worker in busy {
      if let job = worker.job { worker.outbox += WorkerMessage.report(worker.service.run(job)).frame }
      worker.job = nil
    }
    return !busy.isEmpty
  }

  package func settle(_ highlighter: Highlighter) {
    repeat {
      highlighter.exchangeWithWorkers()
      while highlighter.takeBackgroundStep() != nil {}
    } while finishJobs()
  }
}
