import Engine
import JSON
import JSONRPC
import Platform

/// The loop around a `LanguageServer`. It blocks in one place only: until a pipe is ready or a deadline passes.
package final class Daemon {
  /// How long the last messages are offered to a client that has said `exit`, and may have stopped reading.
  private static let farewellTime = Duration.seconds(5)

  private let input: Descriptor
  private let output: Descriptor
  private let log: Log
  private var framer = Framer(sizeLimit: 0)
  private var outbox = Outbox()
  private var inputIsOpen = true
  private var inputIsReady = false
  /// Until when the server behind limn may still answer, once the input has ended.
  private var lastCall: Instant?
  /// When to give freed memory back to the system, if nothing happens until then.
  private var restAt: Instant?

  package init(input: Descriptor, output: Descriptor, log: Log) {
    self.input = input
    self.output = output
    self.log = log
  }

  package func send(_ message: JSON) { outbox.append(Framer.frame(message.bytes)) }

  /// Serves until the client says `exit` or goes away, and returns the exit status.
  package func run(_ server: LanguageServer) -> Int32 {
    output.setBlocking(false)
    server.measureBacklog { [unowned self] in outbox.count }
    defer {
      output.setBlocking(true)
      server.killOtherServers()
    }
    do {
      while server.exitStatus == nil {
        let isDrained = try deliverMessages(to: server)
        let isBusy = server.work()
        let wasCongested = server.isCongested
        try outbox.flush(to: output)
        if isFinishedWithInput(server, isDrained: isDrained) || server.exitStatus != nil { break }
        // The server behind limn is not read while the client is congested, so that time does not count against it.
        if server.isCongested { lastCall = nil }

        let hasRecovered = wasCongested && !server.isCongested
        let canDeliverMore = server.acceptsMessages && !isDrained
        let clientIsThere = wait(for: server, isDrained: isDrained, goesOn: isBusy || hasRecovered || canDeliverMore)
        guard clientIsThere else { return 1 }
      }
      server.noteEndOfInput()
      // A script that has only closed its end, and not said `exit`, takes its time.
      try flushOutbox(until: server.exitStatus == nil ? nil : currentInstant() + Self.farewellTime)
    } catch {
      if !error.isBrokenPipe { log.write(.error, "the connection failed: \(error)") }
      return 1
    }
    if server.exitStatus == nil, framer.isInsideMessage { log.write(.error, "the input ended inside a message") }
    return server.exitStatus ?? server.statusAtEndOfInput
  }

  /// Reads the input, and hands over as many messages as the server accepts. True if no whole message is left.
  private func deliverMessages(to server: LanguageServer) throws(SystemError) -> Bool {
    if inputIsReady, try framer.read(from: input) == 0 { inputIsOpen = false }
    defer { if !inputIsOpen { server.noteInputIsClosed() } }
    while server.acceptsMessages {
      framer.setSizeLimit(server.limits.messageBytes)
      guard let frame = framer.next() else { return true }
      server.receive(frame)
    }
    return false
  }

  /// Whether the input has ended and no answer is left to wait for. A script may pipe in its requests and close the
  /// pipe at once, and it still gets the answers.
  private func isFinishedWithInput(_ server: LanguageServer, isDrained: Bool) -> Bool {
    guard !inputIsOpen, isDrained, !server.isHoldingRequests else { return false }
    let deadline = lastCall ?? currentInstant() + .milliseconds(server.limits.patienceMilliseconds)
    lastCall = deadline
    return !server.hasPassedOnRequests || deadline <= currentInstant()
  }

  /// Sleeps until there is something to do, or only polls if the loop `goesOn`. False if the client has hung up.
  private func wait(for server: LanguageServer, isDrained: Bool, goesOn: Bool) -> Bool {
    // A client may write all that it has before it reads, so its messages are taken in even while they must wait.
    let hasRoom = server.acceptsMessages ? isDrained : framer.backlog < server.limits.backlogBytes
    let inputWatches = inputIsOpen && hasRoom ? [Watch(input, reading: true)] : []
    let watches = inputWatches + [Watch(output, writing: !outbox.isEmpty)] + server.watches
    let deadline = goesOn ? .zero : [server.nextDeadline, lastCall, restAt].compactMap { $0 }.min()
    let ready = Watch.wait(for: watches, until: deadline)

    if goesOn || ready.contains(true) {
      restAt = currentInstant() + ThisProcess.restTime
    } else if let time = restAt, time <= currentInstant() {
      ThisProcess.releaseFreedMemory()
      restAt = nil
    }
    inputIsReady = !inputWatches.isEmpty && ready[0]
    // With nothing to write, only a hang-up makes the output ready.
    let hasHungUp = outbox.isEmpty && ready[inputWatches.count]
    return !hasHungUp
  }

  private func flushOutbox(until deadline: Instant?) throws(SystemError) {
    while !outbox.isEmpty, Watch.wait(for: [Watch(output, writing: true)], until: deadline) == [true] {
      try outbox.flush(to: output)
    }
  }
}
