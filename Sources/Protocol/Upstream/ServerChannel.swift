import JSON
import JSONRPC
import Platform
import Resources

/// The process of another language server, and the messages to and from it. It never waits.
package protocol ServerChannel: AnyObject {
  func send(_ body: [UInt8])
  /// Returns the next frame, or nil if none has come. It throws once the server is of no more use.
  func poll() throws(Problem) -> Framer.Frame?
  var watch: Watch? { get }
}

package typealias ServerLauncher = (_ command: [String]) throws(Problem) -> any ServerChannel

/// A language server in a child process, which is killed when this object goes away.
package final class ServerProcess: ServerChannel {
  /// The most bytes in one message of the server's, and the most that it may leave unread.
  private static let byteLimit = 256 << 20
  /// A program that writes this much with no message in it is no language server.
  private static let strayByteLimit = 4 << 20

  private let child: ChildProcess
  private var framer = Framer(sizeLimit: byteLimit)
  private var outbox = Outbox()

  /// `limn tether` ties the server's life to this process's, and gives it a process group to be killed with.
  package init(_ command: [String]) throws(Problem) {
    guard let path = Self.path(ofProgram: command.first ?? "") else { throw Problem("it was not found") }
    do {
      child = try ChildProcess(
        [ThisProcess.ownImage, "tether", "--", path] + command.dropFirst(), capturesOutput: true)
    } catch {
      throw Problem("it could not be started: \(error)")
    }
  }

  private static func path(ofProgram program: String) -> String? {
    guard !program.contains("/") else { return Files.kind(of: program) == .file ? program : nil }
    // An entry of PATH that is relative would run whatever the working folder holds.
    let folders = (ThisProcess.variable("PATH") ?? "").split(separator: ":").filter { $0.hasPrefix("/") }
    return folders.map { "\($0)/\(program)" }.first { Files.kind(of: $0) == .file }
  }

  package var watch: Watch? { Watch(child.channel, reading: true, writing: !outbox.isEmpty) }

  package func send(_ body: [UInt8]) {
    outbox.append(Framer.frame(body))
    // A failure to write shows again in `poll`.
    try? outbox.flush(to: child.channel)
  }

  package func poll() throws(Problem) -> Framer.Frame? {
    try? outbox.flush(to: child.channel)
    guard outbox.count < Self.byteLimit else { throw Problem("it stopped reading") }
    if let frame = nextFrame() { return frame }
    guard framer.strayByteCount < Self.strayByteLimit else { throw Problem("it writes text that is not LSP") }
    // One read is enough. If more is ready, the watch brings the loop back, and the editor has had its turn meanwhile.
    let count: Int?
    do { count = try framer.read(from: child.channel) } catch { count = 0 }
    guard count != 0 else { throw Problem("it ended with \(child.kill())") }
    return nextFrame()
  }

  private func nextFrame() -> Framer.Frame? {
    let strayBefore = framer.strayByteCount
    let frame = framer.next()
    guard case .broken = frame, framer.strayByteCount > strayBefore else { return frame }
    return .broken(reason: "this is not LSP: \(framer.badLine)")
  }
}
