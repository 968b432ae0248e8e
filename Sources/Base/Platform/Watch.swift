/// An interest in a descriptor. A hang-up always counts.
package struct Watch {
  /// The longest sleep, about eleven days, which fits the 32 bits that `poll` takes.
  private static let longestSleepMilliseconds = 1e9

  private let request: pollfd

  package init(_ descriptor: Descriptor, reading: Bool = false, writing: Bool = false) {
    let events = (reading ? POLLIN : 0) | (writing ? POLLOUT : 0)
    request = pollfd(fd: descriptor.number, events: Int16(events), revents: 0)
  }

  /// Sleeps until a watch is ready or the deadline passes, and says of each watch whether it is ready.
  package static func wait(for watches: [Watch], until deadline: Instant?) -> [Bool] {
    var requests = watches.map(\.request)
    poll(&requests, nfds_t(requests.count), timeout(until: deadline))
    return requests.map { $0.revents != 0 }
  }

  /// The milliseconds until a deadline, rounded up. To `poll`, -1 means that there is no deadline.
  private static func timeout(until deadline: Instant?) -> Int32 {
    guard let deadline else { return -1 }
    let milliseconds = ((deadline - currentInstant()) / .milliseconds(1)).rounded(.up)
    return Int32(min(max(0, milliseconds), longestSleepMilliseconds))
  }
}

/// Lets any thread wake one that sleeps in `Watch.wait`.
package final class Alarm: Sendable {
  private let listeningEnd: Descriptor
  private let ringingEnd: Descriptor

  package init() throws(SystemError) {
    (listeningEnd, ringingEnd) = try Descriptor.socketPair()
    listeningEnd.setBlocking(false)
    ringingEnd.setBlocking(false)
  }

  deinit {
    listeningEnd.close()
    ringingEnd.close()
  }

  /// A watch that is ready from a `ring` until the next `reset`.
  package var watch: Watch { Watch(listeningEnd, reading: true) }

  package func ring() { _ = try? ringingEnd.write(some: [0]) }

  package func reset() {
    var discarded: [UInt8] = []
    _ = try? listeningEnd.read(into: &discarded)
  }
}
