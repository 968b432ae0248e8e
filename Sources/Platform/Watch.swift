/// A moment on a clock that never jumps, as the time since that clock's start.
package typealias Instant = Duration

package func currentInstant() -> Instant {
  var time = timespec()
  clock_gettime(CLOCK_MONOTONIC, &time)
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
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
