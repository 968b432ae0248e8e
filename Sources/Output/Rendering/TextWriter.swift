import Text

/// Writes users' text into some markup: escaped, with control characters made visible, and perhaps with tabs expanded.
struct TextWriter {
  private static let firstNonASCIIByte: UInt8 = 0x80
  private static let delete: UInt8 = 0x7F
  /// Every character beyond ASCII that has a visible form starts with one of these bytes.
  private static let leadBytesOfInvisibles: [UInt8] = [0xC2, 0xE2, 0xEF]

  /// How many terminal cells the text of the current line takes. It is right only if `tabWidth` is set.
  private(set) var column = 0
  private var output: ByteBuffer
  private let tabWidth: Int?
  private let usesCarets: Bool
  /// For each ASCII character, what is written in its place, if anything.
  private let escapes: [[UInt8]?]
  /// For each byte, whether the character that it starts needs more than to be copied.
  private let isSpecial: [Bool]

  /// Makes a writer with room for `capacity` bytes. Only ASCII characters can have `escapes`.
  /// With `usesCarets`, an ASCII control is shown in ASCII, as in `^L`.
  init(escapes: [Unicode.Scalar: String] = [:], tabWidth: Int? = nil, usesCarets: Bool = false, capacity: Int = 0) {
    self.usesCarets = usesCarets
    self.tabWidth = tabWidth
    output = ByteBuffer(capacity: capacity)
    var escapesByByte = [[UInt8]?](repeating: nil, count: Int(Self.firstNonASCIIByte))
    let countsColumns = tabWidth != nil
    var isSpecial = (UInt8.min...UInt8.max).map { byte in
      if byte >= Self.firstNonASCIIByte || byte == UInt8(ascii: "\t") { return countsColumns }
      return byte < .space || byte == Self.delete
    }
    for byte in Self.leadBytesOfInvisibles { isSpecial[Int(byte)] = true }
    for (scalar, escape) in escapes {
      escapesByByte[Int(scalar.value)] = Array(escape.utf8)
      isSpecial[Int(scalar.value)] = true
    }
    self.escapes = escapesByByte
    self.isSpecial = isSpecial
  }

  /// Returns a writer for HTML or SVG, whose text can also stand in an attribute between double quotes.
  static func forXML(tabWidth: Int?, capacity: Int = 0) -> Self {
    TextWriter(
      escapes: ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"], tabWidth: tabWidth, capacity: capacity)
  }

  /// Returns all that has been written.
  consuming func finish() -> [UInt8] { output.finish() }

  /// Returns all that has been written, and starts again with nothing.
  mutating func takeOutput() -> [UInt8] {
    var written = ByteBuffer(capacity: output.count)
    swap(&written, &output)
    return written.finish()
  }

  /// Counts columns from here on, as a line's text starts after its number.
  mutating func startLine() { column = 0 }

  // Markup is written as it is, and takes no columns.

  mutating func markup(_ text: String) { output += text.utf8 }

  @inline(__always)
  mutating func markup(_ bytes: [UInt8]) { output += bytes }

  @inline(__always)
  mutating func markup(_ bytes: [UInt8], _ range: Range<Int>) { output.append(bytes, range) }

  mutating func markup(_ pen: Pen, afterReset: Bool) { pen.writeCode(afterReset: afterReset, to: &output) }

  mutating func text(_ string: String) {
    let bytes = Array(string.utf8)
    text(bytes, bytes.indices)
  }

  @inline(__always)
  mutating func text(_ bytes: [UInt8], _ range: Range<Int>) {
    for index in range where isSpecial[Int(bytes[index])] { return specialText(bytes, range) }
    output.append(bytes, range)
    column += range.count
  }

  private mutating func specialText(_ bytes: [UInt8], _ range: Range<Int>) {
    var index = range.lowerBound
    while index < range.upperBound {
      let start = index
      while index < range.upperBound, !isSpecial[Int(bytes[index])] { index += 1 }
      output.append(bytes, start..<index)
      column += index - start
      guard index < range.upperBound else { return }
      if bytes[index] < Self.firstNonASCIIByte, let escape = escapes[Int(bytes[index])] {
        output += escape
        column += 1
        index += 1
      } else {
        let end = min(range.upperBound, index + (bytes.scalarLength(at: index) ?? 1))
        for scalar in String(decoding: bytes[index..<end], as: UTF8.self).unicodeScalars { write(scalar) }
        index = end
      }
    }
  }

  private mutating func write(_ scalar: Unicode.Scalar) {
    if scalar == "\t", let tabWidth {
      for _ in 0..<tabWidth - column % tabWidth { write(" ") }
    } else if let visible = scalar.visibleForm {
      // In caret notation, a control is named by the character that differs from it in this bit.
      let caretBit: UInt8 = 0x40
      let shown = usesCarets && scalar.isASCII ? "^\(Unicode.Scalar(UInt8(scalar.value) ^ caretBit))" : visible
      for scalar in shown.unicodeScalars { write(scalar) }
    } else {
      let escape = scalar.isASCII ? escapes[Int(scalar.value)] : nil
      output += escape ?? Array(scalar.utf8)
      column += scalar.cellWidth
    }
  }
}

extension Unicode.Scalar {
  /// The blocks of Chinese, Japanese and Korean characters, and of full-width forms.
  private static let wideBlocks: [ClosedRange<UInt32>] = [
    0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF00...0xFF60,
    0xFFE0...0xFFE6, 0x20000...0x3FFFD,
  ]

  /// How many cells of a monospaced font the scalar takes.
  fileprivate var cellWidth: Int {
    guard !isASCII else { return 1 }
    if [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory) { return 0 }
    let isWide = properties.isEmojiPresentation || Self.wideBlocks.contains { $0.contains(value) }
    return isWide ? 2 : 1
  }
}
