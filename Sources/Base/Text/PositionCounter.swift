/// Positions of many offsets in one text. Going forwards in small steps, each costs only the step.
package struct PositionCounter {
  /// A step forwards of fewer bytes than this is counted byte by byte. For a longer one, searching the rope is quicker.
  private static let countedStepLimit = 256

  private var reader: RopeReader
  private let encoding: PositionEncoding
  private var offset = 0
  private var position = Position(line: 0, character: 0)

  package init(_ text: Rope, _ encoding: PositionEncoding) {
    reader = RopeReader(text)
    self.encoding = encoding
  }

  package mutating func position(at target: Int) -> Position {
    if (offset..<offset + Self.countedStepLimit).contains(target) {
      // One byte past the target is read, to see whether a CR is followed by an LF.
      let bytes = reader.bytes(in: offset..<min(target + 1, reader.rope.count))
      for index in bytes.indices.prefix(target - offset) {
        let byte = bytes[index]
        if !byte.isLineEnd {
          position.character += encoding.width(of: byte)
        } else if byte == .lineFeed || index + 1 == bytes.endIndex || bytes[index + 1] != .lineFeed {
          position = Position(line: position.line + 1, character: 0)
        }
      }
    } else {
      position = reader.rope.position(at: target, encoding)
    }
    offset = target
    return position
  }

  /// A range without the line ends at its two ends. Grammars differ on whether a comment takes in its CR or LF.
  package mutating func trimmingLineEnds(_ range: Range<Int>) -> Range<Int> {
    var start = range.lowerBound
    var end = range.upperBound
    while start < end, reader.bytes(in: start..<start + 1).first?.isLineEnd == true { start += 1 }
    while start < end, reader.bytes(in: end - 1..<end).first?.isLineEnd == true { end -= 1 }
    return start..<end
  }
}
