extension [UInt8] {
  /// The first index in `range` that holds either byte, or else the range's end. It looks at sixteen bytes at a time.
  @inlinable package func index(of one: UInt8, or other: UInt8, in range: Range<Int>) -> Int {
    withUnsafeBytes { all in
      let bytes = UnsafeRawBufferPointer(rebasing: all[checked(range)])
      var index = 0
      while index + 16 <= bytes.count {
        let block = bytes.loadUnaligned(fromByteOffset: index, as: SIMD16<UInt8>.self)
        let halves = unsafeBitCast((block .== one) .| (block .== other), to: SIMD2<UInt64>.self)
        if halves[0] | halves[1] != 0 {
          let bit = halves[0] != 0 ? halves[0].trailingZeroBitCount : 64 + halves[1].trailingZeroBitCount
          return range.lowerBound + index + bit / 8
        }
        index += 16
      }
      while index < bytes.count, bytes[index] != one, bytes[index] != other { index += 1 }
      return range.lowerBound + index
    }
  }

  @inlinable package func index(of byte: UInt8, in range: Range<Int>) -> Int { index(of: byte, or: byte, in: range) }

  @inlinable package func lineEnd(in range: Range<Int>) -> Int { index(of: .lineFeed, or: .carriageReturn, in: range) }
}
