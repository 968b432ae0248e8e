import Languages
import Platform
import TreeSitter

/// Paintings up to this size go out with the next message, since each write wakes the front process.
private let heldPaintingBytes = 8 << 10

/// The life of a worker process: jobs come in over the socket that is its standard input, and reports go back.
package func runSyntaxWorker(_ catalog: Catalog, memoryLimit: Int) throws -> Never {
  let channel = Descriptor.standardInput
  ThisProcess.setName("limn")
  ThisProcess.classifyCharactersAsUnicode()
  ThisProcess.limitMemory(to: memoryLimit + threadStackBytes)
  ThisProcess.shareOneHeap()
  TreeAllocator.install()
  try startThread {
    let service = SyntaxService(catalog)
    var inbox: [UInt8] = []
    do {
      while try channel.read(into: &inbox) != 0 {
        while let content = inbox.takeFrame() {
          var outbox: [UInt8] = []
          let report = service.run(try SyntaxJob(content: content)) { message in
            outbox += message.frame
            if case .painted = message, outbox.count < heldPaintingBytes { return }
            try? channel.write(all: outbox)
            outbox = []
          }
          try channel.write(all: outbox + WorkerMessage.report(report).frame)
          service.tidy()
        }
        let restsAt = currentInstant() + ThisProcess.restTime
        let isIdle = Watch.wait(for: [Watch(channel, reading: true)], until: restsAt) == [false]
        if isIdle { ThisProcess.releaseFreedMemory() }
      }
      ThisProcess.exit(0)
    } catch {
      ThisProcess.exit(1)
    }
  }
  // However the front process ends, the socket hangs up. This thread sees that even while a grammar loops.
  while Watch.wait(for: [Watch(channel)], until: nil) != [true] {}
  ThisProcess.exit(0)
}
