import CPlatform

/// A program that this process started. It is killed when this object goes away.
package final class ChildProcess {
  package enum Ending: Equatable, CustomStringConvertible {
    case exited(Int32)
    case signalled(Int32)

    /// The ending of a child that never ran. Shells give the same status for a command that is not found.
    package static var notStarted: Self { .exited(127) }

    /// Reads a status from `waitpid`. Swift does not import the macros that do this in C.
    fileprivate init(waitStatus: Int32) {
      let signal = waitStatus & 0x7F
      let exitStatus = (waitStatus >> 8) & 0xFF
      self = signal == 0 ? .exited(exitStatus) : .signalled(signal)
    }

    package var description: String {
      switch self {
      case .exited(let status): "exit status \(status)"
      case .signalled(let signal): "signal \(signal), \(String(cString: strsignal(signal)))"
      }
    }
  }

  /// Where what a child prints goes.
  package enum Output {
    case captured
    /// The child's standard output is captured, and its errors are dropped.
    case capturedWithoutErrors
    case standardError
    /// The child writes where this process does, as a pager must.
    case shared
  }

  package private(set) var identifier: pid_t = 0
  /// This side of a socket that is the child's standard input and, if asked for, its output. It does not block.
  package let channel: Descriptor
  private var ending: Ending?

  /// Starts `command`, which is looked up in PATH. Unless `capturesOutput`, what it prints goes to standard error.
  package convenience init(_ command: [String], capturesOutput: Bool) throws(SystemError) {
    try self.init(command, output: capturesOutput ? .captured : .standardError)
  }

  package init(_ command: [String], output: Output) throws(SystemError) {
    let (ownEnd, childEnd) = try Descriptor.socketPair()
    defer { childEnd.close() }
    channel = ownEnd
    channel.setBlocking(false)

    var actions = HostSystem.noSpawnActions
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, childEnd.number, STDIN_FILENO)
    switch output {
    case .captured, .capturedWithoutErrors: posix_spawn_file_actions_adddup2(&actions, childEnd.number, STDOUT_FILENO)
    case .standardError: posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO)
    case .shared: break
    }
    if output == .capturedWithoutErrors {
      posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
    }
    // Among the arguments, `ownImage` is spelled out, since on Linux it means whichever program reads it.
    let words = command.map { $0 == ThisProcess.ownImage ? ThisProcess.executablePath : $0 }
    let arguments = words.map { strdup($0.systemString) }
    defer { for argument in arguments { free(argument) } }
    let error = posix_spawnp(&identifier, command.first ?? "", &actions, nil, arguments + [nil], environ)
    guard error == 0 else {
      ending = .notStarted
      throw SystemError(code: error)
    }
  }

  /// Runs `body` in a copy of this process, which saves starting a program. This process must have no other thread.
  /// It fails on systems that do not allow such a copy.
  package init?(copyRunning body: () -> Never) {
    guard let (ownEnd, childEnd) = try? Descriptor.socketPair() else { return nil }
    defer { childEnd.close() }
    identifier = limn_fork()
    if identifier == 0 {
      dup2(childEnd.number, STDIN_FILENO)
      dup2(STDERR_FILENO, STDOUT_FILENO)
      for end in [ownEnd, childEnd] where end.number > STDERR_FILENO { end.close() }
      body()
    }
    channel = ownEnd
    channel.setBlocking(false)
    guard identifier > 0 else {
      ending = .notStarted
      return nil
    }
  }

  deinit {
    kill()
    channel.close()
  }

  /// Kills the child, without waiting for it to end.
  package func dismiss() { if ending == nil { sendKill(to: identifier) } }

  /// Tells the child that its input has ended.
  package func closeInput() { shutdown(channel.number, Int32(SHUT_WR)) }

  /// Waits for the child to end.
  @discardableResult
  package func wait() -> Ending {
    if let ending { return ending }
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    let ending = Ending(waitStatus: status)
    self.ending = ending
    return ending
  }

  /// Ends the child if it still runs, and says how it ended.
  @discardableResult
  package func kill() -> Ending {
    dismiss()
    return wait()
  }

  /// Runs a command to its end, with no input.
  package static func run(_ command: [String]) throws(SystemError) -> (ending: Ending, output: [UInt8]) {
    let child = try ChildProcess(command, capturesOutput: true)
    child.closeInput()
    let output = try child.channel.readToEnd()
    return (child.wait(), output)
  }
}

/// Kills a process, and its process group too if it has made one.
private func sendKill(to process: pid_t) {
  kill(-process, SIGKILL)
  kill(process, SIGKILL)
}
