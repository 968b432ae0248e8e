import Platform

/// A file's bytes as valid UTF-8, with nothing lost.
///
/// A UTF-8 file stays as it is, with its byte order mark. UTF-16 and UTF-32 are known by theirs. Any other byte that
/// is not UTF-8 is read as Windows-1252, which covers Latin-1 files and stray bytes alike.
package struct DecodedText: Sendable {
  /// An encoding that is known by its byte order mark. The mark is one code unit long.
  private struct MarkedEncoding {
    let name: String
    let mark: [UInt8]
  }

  /// UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
  private static let markedEncodings = [
    MarkedEncoding(name: "UTF-32LE", mark: [0xFF, 0xFE, 0, 0]),
    MarkedEncoding(name: "UTF-32BE", mark: [0, 0, 0xFE, 0xFF]),
    MarkedEncoding(name: "UTF-16LE", mark: [0xFF, 0xFE]),
    MarkedEncoding(name: "UTF-16BE", mark: [0xFE, 0xFF]),
  ]

  /// How far to look for a NUL. Binary formats nearly always have one in their header.
  private static let binaryProbeBytes = 8192

  package let utf8: [UInt8]
  /// Whether some bytes were read as Windows-1252.
  package let hasStrayBytes: Bool

  package init(_ raw: [UInt8], isStartOfFile: Bool = true) {
    let transcoded = isStartOfFile ? Self.transcodeIfMarked(raw) : nil
    let unmended = transcoded ?? raw
    utf8 = unmended.replacingInvalidUTF8 { Self.windows1252($0).utf8 }
    // Each stray byte becomes two or three.
    hasStrayBytes = utf8.count != unmended.count
  }

  /// Whether a file starts with the byte order mark of UTF-16 or UTF-32.
  package static func isMarkedAsWide(_ start: [UInt8]) -> Bool {
    markedEncodings.contains { start.starts(with: $0.mark) }
  }

  /// Whether there is a NUL near the start, which no text has.
  package var isBinary: Bool { utf8.prefix(Self.binaryProbeBytes).contains(0) }

  /// Converts UTF-16 or UTF-32 without its mark. Each malformed code unit becomes U+FFFD.
  private static func transcodeIfMarked(_ raw: [UInt8]) -> [UInt8]? {
    guard let encoding = markedEncodings.first(where: { raw.starts(with: $0.mark) }) else { return nil }
    return Transcoder(from: encoding.name)?.utf8(from: Array(raw.dropFirst(encoding.mark.count)))
  }

  /// The bytes in which Windows-1252 differs from Latin-1.
  private static let windowsSpecialBytes: Range<UInt8> = 0x80..<0xA0
  /// The characters of `windowsSpecialBytes`. The five bytes that have none, which iconv refuses, stay control characters.
  private static let windowsSpecials = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  private static func windows1252(_ byte: UInt8) -> String {
    guard windowsSpecialBytes.contains(byte) else { return String(Unicode.Scalar(byte)) }
    return String(windowsSpecials[Int(byte - windowsSpecialBytes.lowerBound)])
  }
}
