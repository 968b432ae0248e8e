/// A line and a column, both from 0. The column's unit is a `PositionEncoding`.
package struct Position: Hashable, Comparable, Codable, Sendable {
  package var line: Int
  package var character: Int

  package init(line: Int, character: Int) {
    self.line = line
    self.character = character
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.line, left.character) < (right.line, right.character)
  }
}

extension Rope {
  /// The metrics of the text before `offset`. Between CR and LF, the line has not ended yet.
  package func metrics(before offset: Int) -> TextMetrics {
    let leaf = tree.leaf(at: offset)
    let index = min(max(0, offset - leaf.start), leaf.elements.count)
    var metrics = leaf.before + UInt8.summarize(leaf.elements[..<index])
    let isInsideLeaf = index > 0 && index < leaf.elements.count
    let splitsCRLF = isInsideLeaf && leaf.elements[index - 1] == .carriageReturn && leaf.elements[index] == .lineFeed
    if splitsCRLF { metrics.lineEnds -= 1 }
    return metrics
  }

  package func line(at offset: Int) -> Int { metrics(before: offset).lineEnds }

  /// Where a line starts. A line past the last one starts at the end of the text.
  package func start(ofLine line: Int) -> Int {
    guard line > 0 else { return 0 }
    guard line < lineCount else { return count }
    let leaf = tree.firstLeaf { $1.lineEnds >= line }
    let bytes = leaf.elements
    var remaining = line - leaf.before.lineEnds
    for index in bytes.indices where bytes[index].isLineEnd {
      if index + 1 < bytes.count, bytes[index] == .carriageReturn, bytes[index + 1] == .lineFeed { continue }
      remaining -= 1
      if remaining == 0 { return leaf.start + index + 1 }
    }
    return count
  }

  /// Where a line's text ends, before its line end.
  package func end(ofLine line: Int) -> Int {
    line >= lineCount - 1 ? count : boundary(atOrBefore: start(ofLine: line + 1) - 1)
  }

  /// The whole lines that `range` touches, with their line ends.
  package func lines(around range: Range<Int>) -> Range<Int> {
    start(ofLine: line(at: range.lowerBound))..<start(ofLine: line(at: range.upperBound) + 1)
  }

  /// The offset after `units` units. An offset inside a scalar moves back to the scalar's start.
  package func offset(afterUnits units: Int, _ encoding: PositionEncoding) -> Int {
    let leaf = tree.firstLeaf { $1.units(encoding) > units }
    var seen = leaf.before.units(encoding)
    var scalarStart = 0
    for (index, byte) in leaf.elements.enumerated() {
      if !byte.isContinuation { scalarStart = index }
      seen += encoding.width(of: byte)
      if seen > units { return leaf.start + scalarStart }
    }
    return count
  }

  /// The bytes of a range of units from the start of the text. Its ends clamp.
  package func range(ofUnits units: Range<Int>, _ encoding: PositionEncoding) -> Range<Int> {
    offset(afterUnits: units.lowerBound, encoding)..<offset(afterUnits: units.upperBound, encoding)
  }

  /// A range of bytes, counted in units from the start of the text.
  package func units(in range: Range<Int>, _ encoding: PositionEncoding) -> Range<Int> {
    metrics(before: range.lowerBound).units(encoding)..<metrics(before: range.upperBound).units(encoding)
  }

  package func position(at offset: Int, _ encoding: PositionEncoding) -> Position {
    let before = metrics(before: boundary(atOrBefore: offset))
    let lineStart = metrics(before: start(ofLine: before.lineEnds))
    return Position(line: before.lineEnds, character: before.units(encoding) - lineStart.units(encoding))
  }

  /// The offset of a position. A position past its line or the text clamps. One inside a scalar moves back, and
  /// `splitsScalar` says so.
  package func locate(_ position: Position, _ encoding: PositionEncoding) -> (offset: Int, splitsScalar: Bool) {
    guard position.line < lineCount else { return (count, false) }
    let start = start(ofLine: position.line)
    let end = end(ofLine: position.line)
    guard position.character < end - start else { return (end, false) }
    let units = metrics(before: start).units(encoding) + max(0, position.character)
    let offset = offset(afterUnits: units, encoding)
    guard offset < end else { return (end, false) }
    return (offset, metrics(before: offset).units(encoding) != units)
  }
}
