import TestSupport
import Testing
import Text

@Suite struct DecodingTests {
  /// Decodes bytes that are written in hexadecimal, with spaces between them.
  private func decode(_ hex: String, isStartOfFile: Bool = true) throws -> [UInt8] {
    let bytes = try hex.split(separator: " ").map { try #require(UInt8($0, radix: 16)) }
    return DecodedText(bytes, isStartOfFile: isStartOfFile).utf8
  }

  @Test(arguments: [
    ("63 61 66 E9", "café"),
    ("80 81 8D 9F A0", "€\u{81}\u{8D}Ÿ\u{A0}"),
    ("C3 A9 E9 C3 A9", "ééé"),
    // Each byte of a sequence that is cut short, too long, a surrogate or past U+10FFFF is read alone.
    ("E2 82 61", "â‚a"),
    ("F0 9F 98", "ðŸ˜"),
    ("C0 AF", "À¯"),
    ("E0 80 AF", "à€¯"),
    ("ED A0 80", "í\u{A0}€"),
    ("F4 90 80 80", "ô\u{90}€€"),
    ("ED 9F BF F4 8F BF BF", "\u{D7FF}\u{10FFFF}"),
  ]) func byteThatIsNotUTF8IsWindows1252(hex: String, expected: String) throws {
    #expect(try decode(hex) == Array(expected.utf8))
  }

  @Test(arguments: [
    ("FF FE 61 00 3D D8 00 DE", "a😀"),
    ("FE FF 00 61 D8 3D DE 00", "a😀"),
    ("FF FE 00 00 61 00 00 00 00 F6 01 00", "a😀"),
    ("00 00 FE FF 00 00 00 61 00 01 F6 00", "a😀"),
    ("FF FE", ""),
    ("FF FE 61 00 FF FE", "a\u{FEFF}"),
    // A lone surrogate, a value past U+10FFFF and a unit that is cut short each become one U+FFFD.
    ("FF FE 3D D8 61 00", "\u{FFFD}a"),
    ("FF FE 00 DE 61 00", "\u{FFFD}a"),
    ("FE FF D8 3D D8 3D DE 00", "\u{FFFD}😀"),
    ("FF FE 61 00 3D D8", "a\u{FFFD}"),
    ("FF FE 61 00 62", "a\u{FFFD}"),
    ("FF FE 3D D8 00", "\u{FFFD}\u{FFFD}"),
    ("FF FE 00 00 3D D8 00 00 61 00 00 00", "\u{FFFD}a"),
    ("00 00 FE FF 00 11 00 00 00 00 00 61", "\u{FFFD}a"),
    ("FF FE 00 00 61 00 00 00 62 00 00", "a\u{FFFD}"),
  ]) func byteOrderMarkChoosesTheEncoding(hex: String, expected: String) throws {
    #expect(try decode(hex) == Array(expected.utf8))
  }

  @Test func byteOrderMarkCountsOnlyAtTheStartOfAFile() throws {
    #expect(try decode("FF FE 61", isStartOfFile: false) == Array("ÿþa".utf8))
  }

  @Test(arguments: 1...3) func malformedUnitsReadAsInTheStandardLibrary(seed: Int) throws {
    var random = Random(seed: seed)
    let values: [UInt32] = [0x61, 0x540D, 0xD83D, 0xDE00, 0xFFFE, 0xFFFF, 0x1F600, 0x110000, 0x8000_0061]
    // The longest text takes more than one call to iconv.
    for count in Array(0..<40) + [40_000] {
      let wide = (0..<count).map { _ in random.pick(values) }
      let wideFile = ([0xFEFF] + wide).withUnsafeBytes { Array($0) }
      try #require(DecodedText(wideFile).utf8 == Array(String(decoding: wide, as: UTF32.self).utf8))

      let narrow = wide.compactMap { UInt16(exactly: $0) }
      let narrowFile = ([0xFEFF] + narrow).withUnsafeBytes { Array($0) }
      try #require(DecodedText(narrowFile).utf8 == Array(String(decoding: narrow, as: UTF16.self).utf8))
    }
  }

  @Test func strayByteIsFoundAnywhereInTextThatIsNotASCII() {
    let scalarCounts = Array(0..<90) + [5460, 5461, 5462, 6000]
    for count in scalarCounts {
      let before = Array(String(repeating: "名", count: count).utf8)
      let after = Array(String(repeating: "前", count: 60).utf8)
      #expect(DecodedText(before + [0x80] + after).utf8 == before + Array("€".utf8) + after)
    }
  }

  @Test func strayBytesKeepTheirWidth() {
    let bytes: [UInt8] = [0x61, 0xE2, 0x82, 0xC3, 0xA9]
    #expect(bytes.replacingInvalidUTF8(keepingWidthIn: .utf8) == Array("a??é".utf8))
    #expect(bytes.replacingInvalidUTF8(keepingWidthIn: .utf16) == Array("a\u{FFFD}\u{FFFD}é".utf8))
  }
}
