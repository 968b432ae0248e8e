/// A moment on a clock that never jumps, as the time since that clock's start.
package typealias Instant = Duration

package func currentInstant() -> Instant {
  var time = timespec()
  clock_gettime(CLOCK_MONOTONIC, &time)
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
}

/// The date and time in UTC, to the millisecond, as ISO 8601 writes them.
package func timeOfDay() -> String {
  var time = timespec()
  clock_gettime(CLOCK_REALTIME, &time)
  var parts = tm()
  gmtime_r(&time.tv_sec, &parts)
  let room = 32
  var text = [CChar](repeating: 0, count: room)
  let length = strftime(&text, room, "%Y-%m-%dT%H:%M:%S", &parts)
  let toTheSecond = String(decoding: text.prefix(length).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
  // Adding 1000 and dropping its first digit pads the milliseconds to three digits.
  let milliseconds = String(1000 + time.tv_nsec / 1_000_000).dropFirst()
  return "\(toTheSecond).\(milliseconds)Z"
}
