import Languages
import Platform
import Syntax

/// Somewhere that runs syntax jobs, one at a time. Letting go of it ends it.
package protocol SyntaxWorker: AnyObject {
  func start(_ job: SyntaxJob)
  /// The next message, if there is one. It never waits.
  func poll() throws(WorkerFailure) -> WorkerMessage?
  /// What to sleep on until `poll` has something to do.
  var watch: Watch? { get }
  /// Nil for one inside this process.
  var processID: Int32? { get }
  /// It is needed no more, and can start to end now.
  func dismiss()
}

extension SyntaxWorker {
  package var processID: Int32? { nil }
  package func dismiss() {}
}

package typealias WorkerLauncher = (Limits) throws(WorkerFailure) -> any SyntaxWorker

package enum WorkerFailure: Error, Equatable, CustomStringConvertible {
  case cannotStart(String)
  case crashed(String)
  case timedOut(Duration)

  package var description: String {
    switch self {
    case .cannotStart(let reason): "could not be started (\(reason))"
    case .crashed(let ending): "crashed or ran past the limit workerMegabytes (\(ending))"
    case .timedOut(let time): "ran past the limit parseMilliseconds (\(Int(time / .milliseconds(1))) ms for this size)"
    }
  }
}

/// A worker in a process of its own, where a grammar can do no harm.
package final class WorkerProcess: SyntaxWorker {
  private let child: ChildProcess
  private var outbox = Outbox()
  private var inbox: [UInt8] = []

  /// `executable` is a limn.
  package static func launcher(executable: String = ThisProcess.ownImage, sources: Catalog.Sources) -> WorkerLauncher {
    { (limits) throws(WorkerFailure) in
      var arguments = ["worker", "--megabytes=\(limits.workerMegabytes)", "--precedence=\(sources.precedence)"]
      if let folder = sources.replacements { arguments.append("--queries=\(folder)") }
      if let folder = sources.user { arguments.append("--user-queries=\(folder)") }
      return try WorkerProcess([executable] + arguments + ["--"] + sources.grammars)
    }
  }

  /// A batch run's first worker, made while this process has one thread and has opened nothing.
  package init?(copying catalog: Catalog, limits: Limits) {
    let child = ChildProcess {
      try? runSyntaxWorker(catalog, memoryLimit: limits.workerMegabytes << 20)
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
    // A failure shows again in `poll`.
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
    } catch {}
    throw .crashed(child.kill().description)
  }
}
