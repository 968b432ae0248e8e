import Engine
import JSON
import JSONRPC
import Platform

/// The loop around a `LanguageServer`. It blocks in one place only: until a pipe is ready or a deadline passes.
package final class Daemon {
  private let input: Descriptor
  private let output: Descriptor
  private var outbox = Outbox()

  package init(input: Descriptor, output: Descriptor) { (self.input, self.output) = (input, output) }

  package func send(_ message: JSON) { outbox.append(Framer.frame(message.bytes)) }

  /// Serves until the client says `exit` or goes away, and returns the exit status.
  package func run(_ server: LanguageServer) -> Int32 {
    output.setBlocking(false)
    server.backlog = { [unowned self] in outbox.count }
    defer {
      output.setBlocking(true)
      server.upstreams = Upstreams()
      for open in server.documents.values { open.upstream = nil }
    }
    var framer = Framer(sizeLimit: 0)
    var (inputIsOpen, inputIsReady) = (true, false)
    // When the input has ended, how long the server behind limn still has to answer.
    var lastCall: Instant?
    var restAt: Instant?
    do {
      while server.exitStatus == nil {
        if inputIsReady, try input.read(into: &framer.buffer) == 0 { inputIsOpen = false }
        var isDrained = false
        while !isDrained, server.acceptsMessages {
          framer.sizeLimit = server.highlighter.limits.messageBytes
          if let frame = framer.next() { server.receive(frame) } else { isDrained = true }
        }
        let (isBusy, wasCongested) = (server.work(), server.isCongested)
        try outbox.flush(to: output)
        // A script may pipe in its requests and close the pipe at once. It still gets the answers.
        if !inputIsOpen, isDrained, !server.isHoldingRequests {
          lastCall = lastCall ?? currentInstant() + .milliseconds(server.highlighter.limits.patienceMilliseconds)
          if server.upstreams.unanswered.editor.isEmpty || lastCall ?? .zero <= currentInstant() { break }
        }
        if server.exitStatus != nil { break }
        // That server is not being read meanwhile.
        if server.isCongested { lastCall = nil }

        // A client may write all that it has before it reads, so its messages are taken in even while they must wait.
        let hasRoom = server.acceptsMessages ? isDrained : framer.backlog < server.highlighter.limits.backlogBytes
        let watches = inputIsOpen && hasRoom ? [Watch(input, reading: true)] : []
        let goesOn = isBusy || (wasCongested && !server.isCongested) || (server.acceptsMessages && !isDrained)
        let ready = Watch.wait(
          for: watches + [Watch(output, writing: !outbox.isEmpty)] + server.watches,
          until: goesOn ? .zero : [server.nextDeadline, lastCall, restAt].compactMap { $0 }.min())
        if goesOn || ready.contains(true) {
          restAt = currentInstant() + ThisProcess.restTime
        } else if let time = restAt, time <= currentInstant() {
          ThisProcess.releaseFreedMemory()
          restAt = nil
        }
        inputIsReady = !watches.isEmpty && ready[0]
        // With nothing to write, only a hang-up makes the output ready.
        if outbox.isEmpty, ready[watches.count] { return 1 }
      }
      server.failPassedOnRequests("the input ended")
      // After `exit` the client may have stopped reading. A script that has only closed its end takes its time.
      let deadline = server.exitStatus == nil ? nil : currentInstant() + .seconds(5)
      while !outbox.isEmpty, Watch.wait(for: [Watch(output, writing: true)], until: deadline) == [true] {
        try outbox.flush(to: output)
      }
    } catch {
      if !error.isBrokenPipe { server.log.write(.error, "the connection failed: \(error)") }
      return 1
    }
    if server.exitStatus == nil, framer.isInsideMessage { server.log.write(.error, "the input ended inside a message") }
    return server.exitStatus ?? server.statusAtEndOfInput
  }
}
