/// Bytes that are written in many small pieces. An array's own `append` costs three times as much for each.
@usableFromInline package struct ByteBuffer {
  /// The least room that is allocated, which spares a short text several small allocations.
  private static let smallestCapacity = 64

  /// The room for the bytes. Only the first `count` have been written.
  @usableFromInline var storage: [UInt8] = []
  @usableFromInline package internal(set) var count = 0

  package init(capacity: Int = 0) { reserve(capacity) }

  package consuming func finish() -> [UInt8] {
    storage.removeLast(storage.count - count)
    return storage
  }

  @inlinable package mutating func append(_ byte: UInt8) {
    if count == storage.count { reserve(1) }
    storage[count] = byte
    count += 1
  }

  @inlinable @inline(__always) package mutating func append(_ bytes: [UInt8], _ range: Range<Int>) {
    let start = count
    let length = bytes.checked(range).count
    if length > storage.count - start { reserve(length) }
    storage.withUnsafeMutableBufferPointer { target in
      bytes.withUnsafeBufferPointer { source in
        guard let target = target.baseAddress, let source = source.baseAddress else { return }
        (target + start).update(from: source + range.lowerBound, count: length)
      }
    }
    count += length
  }

  @inlinable package static func += (buffer: inout Self, bytes: [UInt8]) { buffer.append(bytes, bytes.indices) }

  @inlinable package static func += (buffer: inout Self, bytes: String.UTF8View) {
    for byte in bytes { buffer.append(byte) }
  }

  /// Moves the bytes to storage that is at least twice as large, and has room for `more`.
  @usableFromInline package mutating func reserve(_ more: Int) {
    let capacity = max(count + more, 2 * storage.count, Self.smallestCapacity)
    let written = storage.prefix(count)
    storage = Array(unsafeUninitializedCapacity: capacity) { buffer, size in
      _ = buffer.initialize(fromContentsOf: written)
      size = capacity
    }
  }
}
