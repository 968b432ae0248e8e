import Scopes
import Text
import Tokens

/// A coloured text, ready to be written in some format.
package struct Listing: Sendable {
  struct Line {
    let number: Int
    /// The place of the line without its line end.
    let text: Range<Int>
    /// The place of the line end. It is empty for a last line that has none.
    let end: Range<Int>
  }

  package let path: String
  package let language: String?
  /// The text, which must be valid UTF-8.
  package let bytes: [UInt8]
  package let tokens: [Token]
  /// The scopes of all text, if a TextMate grammar coloured it and the format uses them.
  package let scopes: [ScopedToken]?
  /// The number of the first line. It is above 1 in an excerpt, and in the later pieces of a stream.
  package let firstLine: Int

  package init(
    path: String, language: String?, bytes: [UInt8], tokens: [Token], scopes: [ScopedToken]? = nil, firstLine: Int = 1
  ) {
    self.path = path
    self.language = language
    self.bytes = bytes
    self.tokens = tokens
    self.scopes = scopes
    self.firstLine = firstLine
  }

  /// Returns the lines that are selected.
  func lines(_ selection: LineSelection) -> [Line] {
    var wanted = (selection.numbers ?? selection.numbers(lastLine: self.lines(.all).last?.number ?? 0))[...]
    var lines: [Line] = []
    var start = 0
    var number = firstLine
    while start < bytes.count {
      while let range = wanted.first, range.upperBound < number { wanted.removeFirst() }
      guard let range = wanted.first else { break }
      let end = bytes.lineEnd(in: start..<bytes.count)
      let isCRLF = end + 1 < bytes.count && bytes[end] == .carriageReturn && bytes[end + 1] == .lineFeed
      let next = min(end + (isCRLF ? 2 : 1), bytes.count)
      if number >= range.lowerBound { lines.append(Line(number: number, text: start..<end, end: end..<next)) }
      start = next
      number += 1
    }
    return lines
  }
}

/// Writes line numbers so that they all have one width.
struct LineLabels {
  /// Numbers have at least this width, so that most files, and the pieces of a stream, line up with one another.
  private static let leastWidth = 3

  let width: Int

  init(for lines: [Listing.Line], highestNumber: Int? = nil) {
    width = max(Self.leastWidth, String(highestNumber ?? lines.last?.number ?? 0).count)
  }

  /// Returns a line's number, with spaces before it.
  func label(for line: Listing.Line) -> String {
    let digits = String(line.number)
    return String(repeating: " ", count: max(0, width - digits.count)) + digits
  }
}
