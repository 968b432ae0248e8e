import Text
import Tokens

/// A coloured text, ready to be written in some format.
package struct Listing: Sendable {
  package let path: String
  package let language: String?
  /// Valid UTF-8.
  package let bytes: [UInt8]
  package let tokens: [Token]
  /// The number of its first line.
  package var firstLine = 1

  package init(path: String, language: String?, bytes: [UInt8], tokens: [Token]) {
    (self.path, self.language, self.bytes, self.tokens) = (path, language, bytes, tokens)
  }

  struct Line {
    let number: Int
    let text: Range<Int>
    /// Empty for a last line that has none.
    let end: Range<Int>
  }

  func lines(_ wanted: ClosedRange<Int>) -> [Line] {
    var lines: [Line] = []
    var (start, number) = (0, firstLine)
    while start < bytes.count, number <= wanted.upperBound {
      let end = bytes.lineEnd(in: start..<bytes.count)
      let isPair = end + 1 < bytes.count && bytes[end] == .carriageReturn && bytes[end + 1] == .lineFeed
      let next = min(end + (isPair ? 2 : 1), bytes.count)
      if number >= wanted.lowerBound { lines.append(Line(number: number, text: start..<end, end: end..<next)) }
      (start, number) = (next, number + 1)
    }
    return lines
  }

  /// Calls `body` with each stretch of one kind in a line, plain ones too. `cursor` is an index into `tokens` that
  /// only moves forwards.
  @inline(__always)
  func forEachSpan(in line: Line, cursor: inout Int, _ body: (Range<Int>, TokenKind) -> Void) {
    var offset = line.text.lowerBound
    while offset < line.text.upperBound {
      while cursor < tokens.count, tokens[cursor].range.upperBound <= offset { cursor += 1 }
      let token = cursor < tokens.count ? tokens[cursor] : Token(bytes.count..<bytes.count, .plain)
      let isInside = token.range.lowerBound <= offset
      let end = min(line.text.upperBound, isInside ? token.range.upperBound : token.range.lowerBound)
      body(offset..<end, isInside ? token.kind : .plain)
      offset = end
    }
  }
}

/// Which lines are written, and with what around them.
package struct Layout: Sendable {
  package var lines = 1...Int.max
  package var marked: [ClosedRange<Int>] = []
  package var showsLineNumbers = false
  /// Nil leaves tabs as they are, in formats that can show them.
  package var tabWidth: Int?

  package init() {}

  func isMarked(_ line: Listing.Line) -> Bool { marked.contains { $0.contains(line.number) } }
}
