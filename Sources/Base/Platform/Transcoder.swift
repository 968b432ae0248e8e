/// Converts text in a named encoding to UTF-8, with the C library's iconv.
package struct Transcoder: Sendable {
  /// The room for the output of one call to iconv. A longer text takes several calls.
  private static let scratchBytes = 64 << 10

  private let encoding: String
  private let unitBytes: Int

  /// Fails if the encoding is unknown.
  package init?(from encoding: String) {
    guard let converter = Self.open(from: encoding, to: "UTF-8") else { return nil }
    iconv_close(converter)
    self.encoding = encoding
    // A code unit is as long as one more letter makes a text. The first letter may bring a byte order mark.
    func length(of text: String) -> Int {
      Self.convert(Array(text.utf8), from: "UTF-8", to: encoding, unitBytes: 1).count
    }
    unitBytes = max(1, length(of: "aa") - length(of: "a"))
  }

  /// Converts a whole text. A unit that the encoding does not allow, or that is cut short, becomes U+FFFD.
  package func utf8(from bytes: [UInt8]) -> [UInt8] {
    Self.convert(bytes, from: encoding, to: "UTF-8", unitBytes: unitBytes)
  }

  /// After bad input, conversion goes on `unitBytes` further.
  private static func convert(_ bytes: [UInt8], from source: String, to target: String, unitBytes: Int) -> [UInt8] {
    guard let converter = open(from: source, to: target) else { return bytes }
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

  private static func open(from source: String, to target: String) -> iconv_t? {
    // To iconv, an empty name means the locale's encoding.
    guard !source.isEmpty, let converter = iconv_open(target, source) else { return nil }
    return Int(bitPattern: converter) == -1 ? nil : converter
  }
}
