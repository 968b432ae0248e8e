/// Converts text in a named encoding to UTF-8, with the C library's iconv.
package struct Transcoder: Sendable {
  /// The room for the output of one call to iconv. A longer text takes several calls.
  private static let scratchBytes = 64 << 10

  private let encoding: String
  private let unitBytes: Int

  /// Fails if the encoding is unknown. After bad input, conversion goes on `unitBytes` further.
  package init?(from encoding: String, unitBytes: Int = 1) {
    guard let converter = Self.open(encoding) else { return nil }
    iconv_close(converter)
    self.encoding = encoding
    self.unitBytes = unitBytes
  }

  /// Converts a whole text. A unit that the encoding does not allow, or that is cut short, becomes U+FFFD.
  package func utf8(from bytes: [UInt8]) -> [UInt8] {
    guard let converter = Self.open(encoding) else { return bytes }
    defer { iconv_close(converter) }
    var input = bytes.map(CChar.init(truncatingIfNeeded:))
    var result: [UInt8] = []
    input.withUnsafeMutableBufferPointer { input in
      withUnsafeTemporaryAllocation(of: CChar.self, capacity: Self.scratchBytes) { scratch in
        var source = input.baseAddress
        var remaining = input.count
        var isDone = false
        while !isDone {
          var target = scratch.baseAddress
          var room = scratch.count
          var isStuck = false
          if remaining > 0 {
            isStuck = iconv(converter, &source, &remaining, &target, &room) < 0 && errno != E2BIG
          } else {
            // A last call with no input brings out a character that was held back for a combining mark.
            iconv(converter, nil, nil, &target, &room)
            isDone = true
          }
          result += scratch.prefix(scratch.count - room).map(UInt8.init(truncatingIfNeeded:))
          if isStuck {
            let skipped = min(unitBytes, remaining)
            result += "\u{FFFD}".utf8
            source = source?.advanced(by: skipped)
            remaining -= skipped
          }
        }
      }
    }
    return result
  }

  private static func open(_ encoding: String) -> iconv_t? {
    // To iconv, an empty name means the locale's encoding.
    guard !encoding.isEmpty, let converter = iconv_open("UTF-8", encoding) else { return nil }
    return Int(bitPattern: converter) == -1 ? nil : converter
  }
}
