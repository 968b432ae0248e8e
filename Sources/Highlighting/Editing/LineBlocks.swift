import Text

/// A line with the more deeply indented lines after it.
struct LineBlock {
  /// The first line, without its indentation.
  let header: Range<Int>
  /// The indented lines.
  let body: Range<Int>
  /// The header and the body, with the line that closes them if there is one.
  let range: Range<Int>
}

/// Finds blocks by indentation alone.
struct LineBlocks {
  private struct Line {
    let content: Range<Int>
    let indentation: Int
    /// Whether the line is only an opening brace, or closes a bracket to open another, as `) {` does. Such a line
    /// belongs to the header before it.
    let goesOn: Bool
    /// Whether the line starts with a closing bracket, or is a word such as `end`.
    let closes: Bool
  }

  /// The blocks around a range are looked for this far on each side, so that a request costs the same in any text.
  private static let reach = 1 << 16
  private static let closingWords: Set<[UInt8]> = Set(["fi", "done", "esac"].map { Array($0.utf8) })

  let text: Rope

  /// The blocks that touch a range.
  func all(touching range: Range<Int>) -> [LineBlock] {
    var blocks: [LineBlock] = []
    var open: [(header: Line, bodyStart: Int?)] = []
    var lastEnd = 0
    func closeInnermost(through end: Int?) {
      let (header, bodyStart) = open.removeLast()
      guard let bodyStart else { return }
      let whole = header.content.lowerBound..<(end ?? lastEnd)
      if whole.touches(range) {
        blocks.append(LineBlock(header: header.content, body: bodyStart..<lastEnd, range: whole))
      }
    }
    for line in lines(in: range.widened(by: Self.reach).clamped(to: text.all)) {
      while let last = open.last?.header, last.indentation > line.indentation { closeInnermost(through: nil) }
      let isBesideHeader = open.last?.header.indentation == line.indentation
      if isBesideHeader, line.goesOn {
        open[open.count - 1].bodyStart = nil
      } else {
        if isBesideHeader { closeInnermost(through: line.closes ? line.content.upperBound : nil) }
        if let last = open.last, last.bodyStart == nil { open[open.count - 1].bodyStart = line.content.lowerBound }
        if open.isEmpty, line.content.lowerBound > range.upperBound { break }
        open.append((line, nil))
      }
      lastEnd = line.content.upperBound
    }
    while !open.isEmpty { closeInnermost(through: nil) }
    return blocks
  }

  /// The lines in a range that are not blank. A line that the range's start cuts is left out.
  private func lines(in range: Range<Int>) -> [Line] {
    let range = text.scalars(covering: range)
    let bytes = text.bytes(in: range)
    let start = range.lowerBound == 0 ? 0 : bytes.firstIndex(where: \.isLineEnd) ?? bytes.count
    return bytes[start...].split(whereSeparator: \.isLineEnd).compactMap { line in
      guard let first = line.firstIndex(where: { $0 > .space }), let last = line.lastIndex(where: { $0 > .space })
      else { return nil }
      let content = line[first...last]
      let isWord = content.allSatisfy { $0 >= UInt8(ascii: "a") || $0 == UInt8(ascii: ";") }
      let isClosingWord = isWord && (content.starts(with: "end".utf8) || Self.closingWords.contains(Array(content)))
      return Line(
        content: content.indices.shifted(by: range.lowerBound), indentation: first - line.startIndex,
        goesOn: (first == last || line[first] == UInt8(ascii: ")")) && "{:".utf8.contains(line[last]),
        closes: ")]}".utf8.contains(line[first]) || content.starts(with: "</".utf8) || isClosingWord)
    }
  }
}
