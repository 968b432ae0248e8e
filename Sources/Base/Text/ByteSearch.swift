/// Eight bytes as one number, the first lowest. A byte is marked by its top bit.
@usableFromInline enum ByteWord {
  @inlinable static var ones: UInt64 { 0x0101_0101_0101_0101 }

  @inlinable static func marking(_ byte: UInt8, in word: UInt64) -> UInt64 {
    // Adding 0x7F to a byte's low bits carries into its top bit, unless they are all zero.
    let (difference, lowBits) = (word ^ (ones &* UInt64(byte)), ones &* 0x7F)
    return ~(((difference & lowBits) &+ lowBits) | difference | lowBits)
  }

  @inlinable static func count(_ marked: UInt64) -> Int {
    Int(truncatingIfNeeded: (((marked >> 7) & ones) &* ones) >> 56)
  }
}

extension ArraySlice<UInt8> {
  /// The last is filled up with zeros.
  @inline(__always)
  func forEachWord(_ body: (UInt64) -> Void) {
    withUnsafeBytes { bytes in
      for word in 0..<bytes.count / 8 { body(bytes.loadUnaligned(fromByteOffset: 8 * word, as: UInt64.self)) }
      body(bytes[(bytes.count & ~7)...].reduce(0) { $0 << 8 | UInt64($1) })
    }
  }
}

extension [UInt8] {
  /// The first index in `range` that holds either byte, or else the range's end. It looks at eight bytes at a time.
  @inlinable package func index(of one: UInt8, or other: UInt8, in range: Range<Int>) -> Int {
    withUnsafeBytes { all in
      let bytes = UnsafeRawBufferPointer(rebasing: all[checked(range)])
      var index = 0
      while index + 8 <= bytes.count {
        let word = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self))
        let hits = ByteWord.marking(one, in: word) | ByteWord.marking(other, in: word)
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
