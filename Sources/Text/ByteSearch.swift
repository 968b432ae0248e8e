extension [UInt8] {
  /// The first index in `range` that holds either byte, or else the range's end. It looks at eight bytes at a time.
  @inlinable package func index(of one: UInt8, or other: UInt8, in range: Range<Int>) -> Int {
    withUnsafeBytes { all in
      let bytes = UnsafeRawBufferPointer(rebasing: all[checked(range)])
      var index = 0
      let ones: UInt64 = 0x0101_0101_0101_0101
      while index + 8 <= bytes.count {
        let word = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self))
        // A byte that is zero borrows, and so sets its top bit. That can only mislead about later bytes.
        let (first, second) = (word ^ (ones &* UInt64(one)), word ^ (ones &* UInt64(other)))
        let hits = ((first &- ones) & ~first | (second &- ones) & ~second) & ones << 7
        if hits != 0 { return range.lowerBound + index + hits.trailingZeroBitCount / 8 }
        index += 8
      }
      while index < bytes.count, bytes[index] != one, bytes[index] != other { index += 1 }
      return range.lowerBound + index
    }
  }

  /// The count, if there is none.
  package func firstNonASCII(from start: Int) -> Int {
    var index = start
    while index + 64 <= count, self[index..<index + 64].reduce(0, |) < 0x80 { index += 64 }
    while index < count, self[index] < 0x80 { index += 1 }
    return index
  }

  @inlinable package func index(of byte: UInt8, in range: Range<Int>) -> Int { index(of: byte, or: byte, in: range) }

  @inlinable package func lineEnd(in range: Range<Int>) -> Int { index(of: .lineFeed, or: .carriageReturn, in: range) }
}
