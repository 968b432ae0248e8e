import Text

/// Writes lines for a terminal with any pens. It makes control characters visible, and ends each line with the plain
/// pen, so that a pager can show any line alone.
package struct PenWriter {
  private let hasColor: Bool
  private var writer = TextWriter()
  private var current = Pen()

  /// Without `hasColor`, it writes no escape codes.
  package init(hasColor: Bool) { self.hasColor = hasColor }

  /// `bytes` must be valid UTF-8, and `range` must split no scalar.
  package mutating func write(_ bytes: [UInt8], _ range: Range<Int>, with pen: Pen) {
    guard !range.isEmpty else { return }
    take(pen)
    writer.text(bytes, range)
  }

  /// Writes the CR of a line that ends in CRLF. If it has colours, `less` shows it as `^M`.
  package mutating func writeCarriageReturn(with pen: Pen) {
    take(pen)
    writer.markup("\r")
  }

  package mutating func endLine(withLineFeed: Bool) {
    take(Pen())
    if withLineFeed { writer.markup("\n") }
  }

  /// Returns all that has been written since the last call.
  package mutating func takeOutput() -> [UInt8] { writer.takeOutput() }

  private mutating func take(_ pen: Pen) {
    guard hasColor, pen != current else { return }
    if pen.isPlain { writer.markup(Pen.resetCode) } else { writer.markup(pen, afterReset: !current.isPlain) }
    current = pen
  }
}
