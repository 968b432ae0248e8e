/// A file's bytes as valid UTF-8, with nothing lost.
///
/// A UTF-8 file stays as it is, with its byte order mark. UTF-16 and UTF-32 are known by theirs. Any other byte that
/// is not UTF-8 is read as Windows-1252, which covers Latin-1 files and stray bytes alike.
package struct DecodedText: Sendable {
  package let utf8: [UInt8]

  package init(_ raw: [UInt8], isStartOfFile: Bool = true) {
    if isStartOfFile, raw.starts(with: [0xFF, 0xFE, 0, 0]) || raw.starts(with: [0, 0, 0xFE, 0xFF]) {
      utf8 = Self.transcode(raw, from: UTF32.self, isLittleEndian: raw[0] == 0xFF)
    } else if isStartOfFile, raw.starts(with: [0xFF, 0xFE]) || raw.starts(with: [0xFE, 0xFF]) {
      utf8 = Self.transcode(raw, from: UTF16.self, isLittleEndian: raw[0] == 0xFF)
    } else {
      utf8 = raw.replacingInvalidUTF8 { Self.windows1252($0).utf8 }
    }
  }

  /// Text has no NUL near its start.
  package var isBinary: Bool { utf8.prefix(8192).contains(0) }

  private static func transcode<Encoding: Unicode.Encoding>(
    _ raw: [UInt8], from encoding: Encoding.Type, isLittleEndian: Bool
  ) -> [UInt8] {
    let width = MemoryLayout<Encoding.CodeUnit>.size
    let units = stride(from: width, to: raw.count - width + 1, by: width).map { start in
      let unit = raw[start..<start + width].reduce(Encoding.CodeUnit(0)) { $0 << 8 | Encoding.CodeUnit($1) }
      return isLittleEndian ? unit.byteSwapped : unit
    }
    return Array(String(decoding: units, as: encoding).utf8)
      + (raw.count % width == 0 ? [] : "\u{FFFD}".utf8.map { $0 })
  }

  private static let windowsSpecials = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  private static func windows1252(_ byte: UInt8) -> String {
    String(byte < 0xA0 ? windowsSpecials[Int(byte) - 0x80] : Unicode.Scalar(byte))
  }
}

extension [UInt8] {
  /// The length of the well-formed UTF-8 sequence at `index`, if there is one.
  package func scalarLength(at index: Int) -> Int? {
    let (length, second): (Int, ClosedRange<UInt8>)
    switch self[index] {
    case 0..<0x80: return 1
    case 0xC2...0xDF: (length, second) = (2, 0x80...0xBF)
    case 0xE0: (length, second) = (3, 0xA0...0xBF)
    case 0xED: (length, second) = (3, 0x80...0x9F)
    case 0xE1...0xEF: (length, second) = (3, 0x80...0xBF)
    case 0xF0: (length, second) = (4, 0x90...0xBF)
    case 0xF1...0xF3: (length, second) = (4, 0x80...0xBF)
    case 0xF4: (length, second) = (4, 0x80...0x8F)
    default: return nil
    }
    guard index + length <= count, second.contains(self[index + 1]) else { return nil }
    return self[index + 2..<index + length].allSatisfy(\.isContinuation) ? length : nil
  }

  /// Each stray byte becomes a character that is one unit wide, as editors count it.
  package func replacingInvalidUTF8(keepingWidthIn encoding: PositionEncoding) -> [UInt8] {
    replacingInvalidUTF8 { _ in (encoding == .utf8 ? "?" : "\u{FFFD}").utf8 }
  }

  /// These bytes, with a substitute for each one that is no part of a well-formed sequence.
  package func replacingInvalidUTF8(with substitute: (UInt8) -> String.UTF8View) -> [UInt8] {
    var result: [UInt8] = []
    var (index, copied) = (firstNonASCII(from: 0), 0)
    while index < count {
      if self[index] < 0x80 {
        index = firstNonASCII(from: index)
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
}
