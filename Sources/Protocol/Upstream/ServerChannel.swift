import JSON
import JSONRPC
import Platform
import Resources

/// The process of another language server, and the messages to and from it. It never waits.
package protocol ServerChannel: AnyObject {
  func send(_ body: [UInt8])
  /// The next message. It throws once the server is of no more use.
  func poll() throws(Problem) -> [UInt8]?
  var watch: Watch? { get }
}

package typealias ServerLauncher = (_ command: [String]) throws(Problem) -> any ServerChannel

package final class ServerProcess: ServerChannel {
  private static let byteLimit = 256 << 20

  private let child: ChildProcess
  private var framer = Framer(sizeLimit: byteLimit)
  private var outbox = Outbox()

  /// `limn tether` ties the server's life to this process's, and gives it a process group to be killed with.
  package init(_ command: [String]) throws(Problem) {
    let program = command.first ?? ""
    let places =
      program.contains("/")
      ? [program] : (ThisProcess.variable("PATH") ?? "").split(separator: ":").map { "\($0)/\(program)" }
    // An entry of PATH that is relative would run whatever the working folder holds.
    guard let path = places.first(where: { ($0 == program || $0.hasPrefix("/")) && Files.kind(of: $0) == .file }) else {
      throw Problem("it was not found")
    }
    do {
      child = try ChildProcess(
        [ThisProcess.ownImage, "tether", "--", path] + command.dropFirst(), capturesOutput: true)
    } catch {
      throw Problem("it could not be started: \(error)")
    }
  }

  package var watch: Watch? { Watch(child.channel, reading: true, writing: !outbox.isEmpty) }

  package func send(_ body: [UInt8]) {
    outbox.append(Framer.frame(body))
    // A failure shows again in `poll`.
    try? outbox.flush(to: child.channel)
  }

  package func poll() throws(Problem) -> [UInt8]? {
    try? outbox.flush(to: child.channel)
    guard outbox.count < Self.byteLimit else { throw Problem("it stopped reading") }
    while true {
      switch framer.next() {
      case .message(let body): return body
      case .broken(let reason), .skipped(_, let reason): throw Problem("it sent nonsense: \(reason)")
      case nil:
        let count: Int?
        do { count = try child.channel.read(into: &framer.buffer) } catch { count = 0 }
        guard let count else { return nil }
        guard count > 0 else { throw Problem("it ended with \(child.kill())") }
      }
    }
  }
}
