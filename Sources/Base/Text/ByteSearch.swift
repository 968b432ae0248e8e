/// Tests on eight bytes at once. A word holds them as one number, the first lowest. A test marks a byte by its top bit.
@usableFromInline enum ByteWord {
  /// How many bytes a word holds.
  @inlinable static var size: Int { 8 }
  /// The word in which every byte is 1.
  @inlinable static var ones: UInt64 { 0x0101_0101_0101_0101 }

  /// Marks the bytes of a word that equal `byte`.
  @inlinable static func marking(_ byte: UInt8, in word: UInt64) -> UInt64 {
    let difference = word ^ (ones &* UInt64(byte))
    let lowBits = ones &* 0x7F
    // Adding 0x7F to a byte's low bits carries into its top bit, unless they are all zero.
    let carries = (difference & lowBits) &+ lowBits
    return ~(carries | difference | lowBits)
  }

  /// Marks the bytes that are not ASCII, and clears all other bits.
  @inlinable static func markingNonASCII(in word: UInt64) -> UInt64 { word & (ones &* 0x80) }

  /// Marks the bytes that continue a scalar in UTF-8. Their top bits are 10.
  @inlinable static func markingContinuations(in word: UInt64) -> UInt64 { word & ~(word << 1) }

  /// Marks the bytes that start a scalar of four bytes in UTF-8. Their top bits are 1111.
  @inlinable static func markingFourByteStarts(in word: UInt64) -> UInt64 {
    word & (word << 1) & (word << 2) & (word << 3)
  }

  /// How many bytes are marked.
  @inlinable static func count(_ marked: UInt64) -> Int {
    let zerosAndOnes = (marked >> 7) & ones
    // The multiplication adds up all the bytes in the highest one.
    return Int(truncatingIfNeeded: (zerosAndOnes &* ones) >> 56)
  }

  /// The place of the first marked byte, in a word that has no bits set but the marks.
  @inlinable static func firstMarked(_ marked: UInt64) -> Int { marked.trailingZeroBitCount / UInt8.bitWidth }
}

extension ArraySlice<UInt8> {
  /// Hands the bytes to `body` a word at a time, to be counted. The last word is filled up with zeros.
  @inline(__always)
  func forEachWord(_ body: (UInt64) -> Void) {
    withUnsafeBytes { bytes in
      let wholeWords = bytes.count / ByteWord.size
      for word in 0..<wholeWords { body(bytes.loadUnaligned(fromByteOffset: ByteWord.size * word, as: UInt64.self)) }
      let rest = bytes[(ByteWord.size * wholeWords)...]
      body(rest.reduce(0) { $0 << 8 | UInt64($1) })
    }
  }
}

extension [UInt8] {
  /// The first index in `range` that holds either byte, or else the range's end. It looks at eight bytes at a time.
  @inlinable package func index(of one: UInt8, or other: UInt8, in range: Range<Int>) -> Int {
    withUnsafeBytes { all in
      let bytes = UnsafeRawBufferPointer(rebasing: all[checked(range)])
      var index = 0
      while index + ByteWord.size <= bytes.count {
        let word = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self))
        let hits = ByteWord.marking(one, in: word) | ByteWord.marking(other, in: word)
        if hits != 0 { return range.lowerBound + index + ByteWord.firstMarked(hits) }
        index += ByteWord.size
      }
      while index < bytes.count, bytes[index] != one, bytes[index] != other { index += 1 }
      return range.lowerBound + index
    }
  }

  /// The first index from `start` on that holds either byte or one below a space, or else the count.
  package func indexOfControl(or one: UInt8, or other: UInt8, from start: Int) -> Int {
    var index = start
    while index + ByteWord.size <= count {
      let word = word(at: index)
      // A control is a byte whose top three bits are zero.
      let controls = ByteWord.marking(0, in: word & (ByteWord.ones &* 0xE0))
      let hits = controls | ByteWord.marking(one, in: word) | ByteWord.marking(other, in: word)
      if hits != 0 { return index + ByteWord.firstMarked(hits) }
      index += ByteWord.size
    }
    while index < count, self[index] >= .space, self[index] != one, self[index] != other { index += 1 }
    return index
  }

  /// The first index from `start` on that holds a byte above ASCII, or else the count.
  package func firstNonASCII(from start: Int) -> Int {
    // The compiler turns the test of a block of this size into vector instructions.
    let blockBytes = 64
    var index = start
    while index + ByteWord.size <= count {
      let hits = ByteWord.markingNonASCII(in: word(at: index))
      if hits != 0 { return index + ByteWord.firstMarked(hits) }
      index += ByteWord.size
      // Blocks pay only in a long run of ASCII, so they are tried each time that the run has grown by a block.
      guard (index - start).isMultiple(of: blockBytes) else { continue }
      while index + blockBytes <= count, self[index..<index + blockBytes].reduce(0, |).isASCII { index += blockBytes }
    }
    while index < count, self[index].isASCII { index += 1 }
    return index
  }

  private func word(at index: Int) -> UInt64 {
    let start = checked(index..<index + ByteWord.size).lowerBound
    return withUnsafeBytes { UInt64(littleEndian: $0.loadUnaligned(fromByteOffset: start, as: UInt64.self)) }
  }

  /// The first index in `range` that holds `byte`, or else the range's end.
  @inlinable package func index(of byte: UInt8, in range: Range<Int>) -> Int { index(of: byte, or: byte, in: range) }

  /// The first index in `range` that holds an LF or a CR, or else the range's end.
  @inlinable package func lineEnd(in range: Range<Int>) -> Int { index(of: .lineFeed, or: .carriageReturn, in: range) }

  /// Returns `range`, and traps unless it lies in the array. Unsafe buffers check no bounds in a release build.
  @inlinable package func checked(_ range: Range<Int>) -> Range<Int> {
    precondition(range.lowerBound >= 0 && range.upperBound <= count)
    return range
  }
}
