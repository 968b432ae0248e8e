#if canImport(Darwin)
  @_exported import Darwin
#else
  @_exported import Glibc
#endif

package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32

  package init(code: Int32 = errno) { self.code = code }

  package var description: String { String(cString: strerror(code)) }
  package var isBrokenPipe: Bool { code == EPIPE }
}

/// An open file, pipe or socket. Whoever opened it closes it.
package struct Descriptor: Equatable, Sendable {
  package let number: Int32

  package static let standardInput = Self(number: 0)
  package static let standardOutput = Self(number: 1)
  package static let standardError = Self(number: 2)

  package var isTerminal: Bool { isatty(number) == 1 }

  /// A file's size and time of change, which differ once it is written to.
  package var stamp: [Int] {
    var status = stat()
    guard fstat(number, &status) == 0 else { return [] }
    let time = ThisProcess.modificationTime(status)
    return [Int(status.st_size), time.tv_sec, time.tv_nsec]
  }

  package func close() { _ = systemClose(number) }

  /// Makes reads and writes return at once, or wait again.
  package func setBlocking(_ isBlocking: Bool) {
    let flags = fcntl(number, F_GETFL)
    _ = fcntl(number, F_SETFL, isBlocking ? flags & ~O_NONBLOCK : flags | O_NONBLOCK)
  }

  /// Appends what can be read with one call. Returns its size: 0 at the end, and nil if nothing is ready.
  package func read(into buffer: inout [UInt8]) throws(SystemError) -> Int? {
    while true {
      let count = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { scratch in
        let count = systemRead(number, scratch.baseAddress, scratch.count)
        if count > 0 { buffer += UnsafeBufferPointer(rebasing: scratch[..<count]) }
        return count < 0 ? -Int(errno) : count
      }
      if count >= 0 { return count }
      if -count == EAGAIN { return nil }
      if -count != EINTR { throw SystemError(code: Int32(-count)) }
    }
  }

  package func readToEnd() throws(SystemError) -> [UInt8] {
    var bytes: [UInt8] = []
    while true {
      guard let count = try read(into: &bytes) else {
        _ = Watch.wait(for: [Watch(self, reading: true)], until: nil)
        continue
      }
      if count == 0 { return bytes }
    }
  }

  /// Writes what one call takes, and returns how much that was.
  package func write(some bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
    while true {
      let count = bytes.withUnsafeBytes { systemWrite(number, $0.baseAddress, $0.count) }
      if count >= 0 { return count }
      if errno == EAGAIN { return 0 }
      if errno != EINTR { throw SystemError() }
    }
  }

  package func write(all bytes: [UInt8]) throws(SystemError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try write(some: rest)
      if count == 0 { _ = Watch.wait(for: [Watch(self, writing: true)], until: nil) }
      rest.removeFirst(count)
    }
  }

  /// Makes `bytes` all that a file holds from `offset` on.
  package func replaceEnd(from offset: Int, with bytes: [UInt8]) throws(SystemError) {
    guard lseek(number, off_t(offset), SEEK_SET) >= 0 else { throw SystemError() }
    try write(all: bytes)
    guard ftruncate(number, off_t(offset + bytes.count)) == 0 else { throw SystemError() }
  }

  /// Writes a line for a person. There is nowhere to report that this failed.
  package func print(_ line: String) { try? write(all: Array(line.utf8) + [0x0A]) }
}

/// Bytes on their way to a descriptor that does not block.
package struct Outbox {
  private var bytes: [UInt8] = []
  private var sent = 0

  package init() {}

  package var count: Int { bytes.count - sent }
  package var isEmpty: Bool { count == 0 }

  package mutating func append(_ more: [UInt8]) {
    if sent > count { (bytes, sent) = (Array(bytes[sent...]), 0) }
    if bytes.isEmpty { bytes = more } else { bytes += more }
  }

  /// Sends as much as the descriptor takes now.
  package mutating func flush(to descriptor: Descriptor) throws(SystemError) {
    while !isEmpty {
      let count = try descriptor.write(some: bytes[sent...])
      if count == 0 { return }
      sent += count
    }
    (bytes, sent) = ([], 0)
  }
}

// Inside `Descriptor`, its own methods hide these.
private func systemClose(_ number: Int32) -> Int32 { close(number) }
private func systemRead(_ number: Int32, _ bytes: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(number, bytes, count)
}
private func systemWrite(_ number: Int32, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int {
  write(number, bytes, count)
}
