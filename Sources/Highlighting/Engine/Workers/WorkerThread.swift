import Languages
import Platform
import Syntax

/// A worker inside this process, for apps that have no limn to start. A grammar that crashes takes the process along,
/// and one that loops keeps its thread.
package final class WorkerThread: SyntaxWorker {
  private struct Mailbox {
    var job: SyntaxJob?
    var messages: [WorkerMessage] = []
    var isDismissed = false
  }

  private let mailbox = Monitor(Mailbox())

  /// Starts each worker on a new thread. `wake` is called from the worker's thread when there is a report.
  package static func launcher(catalog: Catalog, wake: @escaping @Sendable () -> Void) -> WorkerLauncher {
    { (_) throws(WorkerFailure) in try WorkerThread(catalog: catalog, wake: wake) }
  }

  private init(catalog: Catalog, wake: @escaping @Sendable () -> Void) throws(WorkerFailure) {
    do {
      try startThread { [mailbox] in
        let service = SyntaxService(catalog)
        while let job = mailbox.update(when: { $0.job != nil || $0.isDismissed }, { $0.job.take() }) {
          let report = service.run(job) { message in mailbox.update { $0.messages.append(message) } }
          mailbox.update { $0.messages.append(.report(report)) }
          wake()
          service.tidy()
        }
      }
    } catch {
      throw .cannotStart(error.description)
    }
  }

  deinit { mailbox.update { $0.isDismissed = true } }

  package var watch: Watch? { nil }

  package func start(_ job: SyntaxJob) { mailbox.update { $0.job = job } }

  package func poll() -> WorkerMessage? { mailbox.update { $0.messages.isEmpty ? nil : $0.messages.removeFirst() } }
}
