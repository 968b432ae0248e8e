import Languages
import Platform
import Syntax

/// A worker in a process of its own, where a grammar can do no harm.
package final class WorkerProcess: SyntaxWorker {
  private let child: ChildProcess
  private var outbox = Outbox()
  private var inbox: [UInt8] = []

  /// Starts each worker as `limn worker`. `executable` is the path of a limn of this version.
  package static func launcher(executable: String = ThisProcess.ownImage, sources: Catalog.Sources) -> WorkerLauncher {
    { (limits) throws(WorkerFailure) in
      var arguments = ["worker", "--megabytes=\(limits.workerMegabytes)", "--precedence=\(sources.precedence)"]
      if let folder = sources.replacements { arguments.append("--queries=\(folder)") }
      if let folder = sources.user { arguments.append("--user-queries=\(folder)") }
      if let folder = sources.textMate { arguments.append("--textmate=\(folder)") }
      return try WorkerProcess([executable] + arguments + ["--"] + sources.grammars)
    }
  }

  /// Forks a batch run's first worker, which saves a start. This process must have one thread, and have opened nothing.
  package init?(copying catalog: Catalog, limits: Limits) {
    let child = ChildProcess {
      try? runSyntaxWorker(catalog, memoryLimit: limits.workerBytes)
      ThisProcess.exit(1)
    }
    guard let child else { return nil }
    self.child = child
  }

  private init(_ command: [String]) throws(WorkerFailure) {
    do { child = try ChildProcess(command, capturesOutput: false) } catch { throw .cannotStart(error.description) }
  }

  package var watch: Watch? { Watch(child.channel, reading: true, writing: !outbox.isEmpty) }

  package var processID: Int32? { child.identifier }

  package func dismiss() { child.dismiss() }

  package func start(_ job: SyntaxJob) {
    outbox.append(job.frame)
    // If the write fails, it fails again in `poll`, which reports it.
    try? outbox.flush(to: child.channel)
  }

  package func poll() throws(WorkerFailure) -> WorkerMessage? {
    do {
      try outbox.flush(to: child.channel)
      while true {
        if let content = inbox.takeFrame() { return try WorkerMessage(content: content) }
        guard let count = try child.channel.read(into: &inbox) else { return nil }
        if count == 0 { break }
      }
    } catch is GarbledMessage {
      throw .crashed("it sent nonsense")
    } catch {
      // A broken socket means the same as its end: the worker is gone.
    }
    throw .crashed(child.kill().description)
  }
}
