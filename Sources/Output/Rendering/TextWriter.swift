import Text

/// Writes users' text into some markup: escaped, with control characters made visible, and perhaps with tabs expanded.
struct TextWriter {
  var output: ByteBuffer
  /// In terminal cells. It is counted only if `tabWidth` is set.
  var column = 0
  private let tabWidth: Int?
  private let escapes: [[UInt8]?]
  /// The bytes that are not simply copied.
  private let isSpecial: [Bool]

  /// `escapes` is for ASCII characters.
  init(escapes: [Unicode.Scalar: String] = [:], tabWidth: Int? = nil, capacity: Int = 0) {
    (self.tabWidth, output) = (tabWidth, ByteBuffer(capacity: capacity))
    self.escapes = (0..<0x80).map { escapes[Unicode.Scalar($0)].map { Array($0.utf8) } }
    // Above ASCII, these start all characters that have a visible form. To count columns, every one is looked at.
    isSpecial = (0...255).map { (byte: UInt8) in
      guard byte < 0x80 else { return tabWidth != nil || byte == 0xC2 || byte == 0xE2 || byte == 0xEF }
      return byte == 0x09 ? tabWidth != nil : byte < .space || byte == 0x7F || escapes[Unicode.Scalar(byte)] != nil
    }
  }

  mutating func markup(_ text: String) { output += text.utf8 }

  mutating func text(_ string: String) {
    let bytes = Array(string.utf8)
    text(bytes, bytes.indices)
  }

  mutating func text(_ bytes: [UInt8], _ range: Range<Int>) {
    var index = range.lowerBound
    while index < range.upperBound {
      let start = index
      while index < range.upperBound, !isSpecial[Int(bytes[index])] { index += 1 }
      output.append(bytes, start..<index)
      column += index - start
      if index < range.upperBound {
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
      for scalar in visible.unicodeScalars { write(scalar) }
    } else {
      output += (scalar.isASCII ? escapes[Int(scalar.value)] : nil) ?? Array(scalar.utf8)
      column += scalar.cellWidth
    }
  }
}

extension Unicode.Scalar {
  /// How many cells of a monospaced font it takes.
  var cellWidth: Int {
    guard !isASCII else { return 1 }
    if [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory) { return 0 }
    let wide: [ClosedRange<UInt32>] = [
      0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF00...0xFF60,
      0xFFE0...0xFFE6, 0x20000...0x3FFFD,
    ]
    return properties.isEmojiPresentation || wide.contains { $0.contains(value) } ? 2 : 1
  }
}
