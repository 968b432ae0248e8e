/// An open file, pipe or socket. Whoever opened it closes it.
package struct Descriptor: Equatable, Sendable {
  /// The most that one read takes, which is all that a pipe holds by default.
  private static let readBytes = 64 << 10

  package let number: Int32

  package static let standardInput = Self(number: STDIN_FILENO)
  package static let standardOutput = Self(number: STDOUT_FILENO)
  package static let standardError = Self(number: STDERR_FILENO)

  /// Opens two sockets that are connected to each other.
  static func socketPair() throws(SystemError) -> (Descriptor, Descriptor) {
    var numbers: [Int32] = [0, 0]
    guard HostSystem.socketPair(&numbers) else { throw SystemError() }
    return (Self(number: numbers[0]), Self(number: numbers[1]))
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// A value to compare with a later one, to learn whether a file was written to. It holds the size and time of change.
  package var stamp: [Int] {
    var status = stat()
    guard fstat(number, &status) == 0 else { return [] }
    let time = HostSystem.modificationTime(status)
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
      var errorCode: Int32 = 0
      let count = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Self.readBytes) { scratch in
        let count = systemRead(number, scratch.baseAddress, scratch.count)
        // Freeing the scratch space could change `errno`, so it is saved here.
        if count < 0 { errorCode = errno }
        if count > 0 { buffer += UnsafeBufferPointer(rebasing: scratch[..<count]) }
        return count
      }
      if count >= 0 { return count }
      if errorCode == EAGAIN { return nil }
      if errorCode != EINTR { throw SystemError(code: errorCode) }
    }
  }

  package func readToEnd(expectedBytes: Int = 0) throws(SystemError) -> [UInt8] {
    // A sparse file can claim more room than there is memory.
    let reservedLimit = 1 << 30
    var bytes: [UInt8] = []
    bytes.reserveCapacity(min(expectedBytes, reservedLimit))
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
  package func print(_ line: String) { try? write(all: Array(line.utf8) + [UInt8(ascii: "\n")]) }
}

// The methods of `Descriptor` hide the C functions of the same names, so it calls those through these wrappers.
private func systemClose(_ number: Int32) -> Int32 { close(number) }
private func systemRead(_ number: Int32, _ bytes: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(number, bytes, count)
}
private func systemWrite(_ number: Int32, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int {
  write(number, bytes, count)
}
