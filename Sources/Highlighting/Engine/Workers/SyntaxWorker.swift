import Platform
import Syntax

/// A process or thread that runs syntax jobs, one at a time. It ends when the last reference to it goes.
package protocol SyntaxWorker: AnyObject {
  /// A worker in a process also takes further jobs before it has reported, and runs them in order.
  func start(_ job: SyntaxJob)
  /// Returns the next message, if there is one. It never waits.
  func poll() throws(WorkerFailure) -> WorkerMessage?
  /// What to sleep on until `poll` has something to do.
  var watch: Watch? { get }
  /// The process, or nil for a worker inside this process.
  var processID: Int32? { get }
  /// Tells the worker that no more jobs will come, so that it can start to end.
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

  /// What the user is told when this failure costs a text its grammar.
  func notice(grammar: String, on text: String) -> String {
    "\(text): the parser for \(grammar) \(self). The lexer colours that text instead."
  }
}
