/// A program that this process started. It is killed when this object goes away.
package final class ChildProcess {
  package enum Ending: Equatable, CustomStringConvertible {
    case exited(Int32)
    case signalled(Int32)

    package var description: String {
      switch self {
      case .exited(let status): "exit status \(status)"
      case .signalled(let signal): "signal \(signal), \(String(cString: strsignal(signal)))"
      }
    }
  }

  package private(set) var identifier: pid_t = 0
  /// This side of a socket that is the child's standard input and, if asked for, its output. It does not block.
  package let channel: Descriptor
  private var ending: Ending?

  /// Starts `command`, which is looked up in PATH. Unless `capturesOutput`, what it prints goes to standard error.
  package init(_ command: [String], capturesOutput: Bool) throws(SystemError) {
    var ends: [Int32] = [0, 0]
    guard ThisProcess.socketPair(&ends) else { throw SystemError() }
    defer { close(ends[1]) }
    channel = Descriptor(number: ends[0])
    channel.setBlocking(false)

    var actions = ThisProcess.noSpawnActions
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, ends[1], 0)
    posix_spawn_file_actions_adddup2(&actions, capturesOutput ? ends[1] : 2, 1)
    let arguments = command.map { strdup(($0 == ThisProcess.ownImage ? ThisProcess.executablePath : $0).systemString) }
    defer { for argument in arguments { free(argument) } }
    let error = posix_spawnp(&identifier, command.first ?? "", &actions, nil, arguments + [nil], environ)
    guard error == 0 else {
      ending = .exited(127)
      throw SystemError(code: error)
    }
  }

  /// A copy of this process that runs `body`, which saves starting a program. This one must have no other thread.
  package init?(copyRunning body: () -> Never) {
    var ends: [Int32] = [0, 0]
    guard ThisProcess.socketPair(&ends) else { return nil }
    defer { close(ends[1]) }
    identifier = ThisProcess.fork()
    if identifier == 0 {
      dup2(ends[1], 0)
      dup2(2, 1)
      for end in ends where end > 2 { close(end) }
      body()
    }
    channel = Descriptor(number: ends[0])
    channel.setBlocking(false)
    guard identifier > 0 else {
      ending = .exited(127)
      return nil
    }
  }

  deinit {
    kill()
    channel.close()
  }

  /// Has the child end, without waiting for that.
  package func dismiss() { if ending == nil { sendKill(to: identifier) } }

  /// Tells the child that its input has ended.
  package func closeInput() { shutdown(channel.number, Int32(SHUT_WR)) }

  /// Waits for the child to end.
  @discardableResult
  package func wait() -> Ending {
    if let ending { return ending }
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    let ending = status & 0x7F == 0 ? Ending.exited(status >> 8 & 0xFF) : .signalled(status & 0x7F)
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

/// To its group too, if it has made one.
private func sendKill(to process: pid_t) {
  kill(-process, SIGKILL)
  kill(process, SIGKILL)
}
