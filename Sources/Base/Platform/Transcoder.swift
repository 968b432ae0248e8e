/// Converts text in a named encoding to UTF-8, with the C library's iconv.
package struct Transcoder: Sendable {
  private let encoding: String

  /// Nil if the encoding is unknown.
  package init?(from encoding: String) {
    guard let converter = Self.open(encoding) else { return nil }
    iconv_close(converter)
    self.encoding = encoding
  }

  /// A byte that the encoding does not allow becomes U+FFFD.
  package func utf8(from bytes: [UInt8]) -> [UInt8] {
    guard let converter = Self.open(encoding) else { return bytes }
    defer { iconv_close(converter) }
    var (input, result) = (bytes.map(CChar.init(truncatingIfNeeded:)), [UInt8]())
    input.withUnsafeMutableBufferPointer { input in
      withUnsafeTemporaryAllocation(of: CChar.self, capacity: 1 << 16) { scratch in
        var (source, remaining, isDone) = (input.baseAddress, input.count, false)
        while !isDone {
          var (target, room) = (scratch.baseAddress, scratch.count)
          // A last call with no input brings out a character that was held back for a combining mark.
          isDone = remaining == 0
          let status =
            isDone ? iconv(converter, nil, nil, &target, &room) : iconv(converter, &source, &remaining, &target, &room)
          let isStuck = !isDone && status < 0 && errno != E2BIG
          result += scratch.prefix(scratch.count - room).map(UInt8.init(truncatingIfNeeded:))
          if isStuck {
            result += "\u{FFFD}".utf8
            (source, remaining) = (source?.successor(), remaining - 1)
          }
        }
      }
    }
    return result
  }

  private static func open(_ encoding: String) -> iconv_t? {
    iconv_open("UTF-8", encoding).flatMap { Int(bitPattern: $0) == -1 || encoding.isEmpty ? nil : $0 }
  }
}
