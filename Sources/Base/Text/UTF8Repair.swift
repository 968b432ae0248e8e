extension [UInt8] {
  /// The length of the well-formed UTF-8 sequence at `index`, if there is one.
  package func scalarLength(at index: Int) -> Int? {
    var parser = UTF8.ForwardParser()
    var rest = self[index...].makeIterator()
    guard case .valid(let sequence) = parser.parseScalar(from: &rest) else { return nil }
    return sequence.count
  }

  /// These bytes, with each stray one replaced by a character that is one unit wide, as editors count it.
  package func replacingInvalidUTF8(keepingWidthIn encoding: PositionEncoding) -> [UInt8] {
    replacingInvalidUTF8 { _ in (encoding == .utf8 ? "?" : "\u{FFFD}").utf8 }
  }

  /// These bytes, with a substitute for each one that is no part of a well-formed sequence. Valid text is not copied.
  package func replacingInvalidUTF8(with substitute: (UInt8) -> String.UTF8View) -> [UInt8] {
    var result: [UInt8] = []
    var copied = 0
    var index = 0
    // Bytes before this offset were in a stretch that could not be passed whole, and are read scalar by scalar.
    var triedUpTo = 0
    while index < count {
      if self[index].isASCII {
        index = firstNonASCII(from: index)
      } else if index >= triedUpTo, let stretch = denseStretch(from: index) {
        triedUpTo = stretch.upperBound
        if String(validating: self[stretch], as: UTF8.self) != nil { index = stretch.upperBound }
      } else if let length = scalarLength(at: index) {
        index += length
      } else {
        result += self[copied..<index]
        result += substitute(self[index])
        index += 1
        copied = index
      }
    }
    return copied == 0 ? self : result + self[copied...]
  }

  /// The stretch from `start` on in which bytes above ASCII keep coming, or nil if there are only a few.
  ///
  /// `String` validates such text twice as fast as the parser of single scalars does. But it makes a copy, and is much
  /// slower than `firstNonASCII` on the long runs of ASCII that make up most source code.
  private func denseStretch(from start: Int) -> Range<Int>? {
    let blockBytes = 64
    // The limit keeps the copy small enough for the processor's cache.
    let limit = Swift.min(count, start + (16 << 10))
    var end = start + blockBytes
    while end + blockBytes <= limit, !self[end..<end + blockBytes].reduce(0, |).isASCII { end += blockBytes }
    guard end > start + blockBytes else { return nil }
    while end < count, self[end].isContinuation { end += 1 }
    return start..<end
  }
}
