/// A moment on a clock that never jumps, as the time since that clock's start.
package typealias Instant = Duration

package func currentInstant() -> Instant {
  var time = timespec()
  clock_gettime(CLOCK_MONOTONIC, &time)
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
}

/// The date and time in UTC, to the millisecond, as ISO 8601 writes them.
package func timeOfDay() -> String {
  var (time, parts, text) = (timespec(), tm(), [CChar](repeating: 0, count: 32))
  clock_gettime(CLOCK_REALTIME, &time)
  gmtime_r(&time.tv_sec, &parts)
  let length = strftime(&text, text.count, "%Y-%m-%dT%H:%M:%S", &parts)
  let milliseconds = String(1000 + time.tv_nsec / 1_000_000).dropFirst()
  return String(decoding: text.prefix(length).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self) + ".\(milliseconds)Z"
}

/// An interest in a descriptor. A hang-up always counts.
package struct Watch {
  private var request: pollfd

  package init(_ descriptor: Descriptor, reading: Bool = false, writing: Bool = false) {
    request = pollfd(fd: descriptor.number, events: Int16((reading ? POLLIN : 0) | (writing ? POLLOUT : 0)), revents: 0)
  }

  /// Sleeps until a watch is ready or the deadline passes, and says of each watch whether it is ready.
  package static func wait(for watches: [Watch], until deadline: Instant?) -> [Bool] {
    var requests = watches.map(\.request)
    let milliseconds = deadline.map { max(0, (($0 - currentInstant()) / .milliseconds(1)).rounded(.up)) } ?? -1
    poll(&requests, nfds_t(requests.count), Int32(min(milliseconds, 1e9)))
    return requests.map { $0.revents != 0 }
  }
}

/// Lets any thread wake one that sleeps in `Watch.wait`.
package final class Alarm: Sendable {
  private let ends: [Descriptor]

  package init() throws(SystemError) {
    var numbers: [Int32] = [0, 0]
    guard ThisProcess.socketPair(&numbers) else { throw SystemError() }
    ends = numbers.map(Descriptor.init)
    for end in ends { end.setBlocking(false) }
  }

  deinit { for end in ends { end.close() } }

  package var watch: Watch { Watch(ends[0], reading: true) }

  package func ring() { _ = try? ends[1].write(some: [0]) }

  package func reset() {
    var discarded: [UInt8] = []
    _ = try? ends[0].read(into: &discarded)
  }
}
