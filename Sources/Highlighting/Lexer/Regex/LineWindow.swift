import Text

/// The part of the text that patterns see from one offset: its line, cut to a fixed reach if the line is long.
///
/// What a step sees depends only on where it starts, never on where lexing began. That is what makes it safe to resume
/// at any step, and it tells how far an edit's effect can reach.
struct LineWindow {
  /// What a step's pattern searches.
  struct Subject {
    /// The place of the subject in the window's `bytes`.
    let bounds: Range<Int>
    /// Whether the line goes on after the subject.
    let isCut: Bool
  }

  /// How far a step sees past its start. This bounds the cost of a step, and of an edit, in a very long line.
  static let reachAhead = 4096
  /// How far a step sees before its start. PCRE2's look-behind has a fixed length, and this allows for 256 scalars.
  private static let reachBehind = 1024
  /// A load starts at a scalar's boundary, so it can go back by up to one scalar more than `reachBehind`.
  private static let longestScalarBytes = 4
  /// Each load is twice as long as the last, up to this size, so that a short pass copies little and a long one seldom.
  private static let largestLoadBytes = 1 << 16

  private let text: Rope
  /// Whether the last line goes on after the text, as it may in a piece of embedded code.
  private let endsMidLine: Bool
  /// A copy of the nearby text, in which the current line ends in LF.
  private(set) var bytes: [UInt8] = []
  /// The offset in the text of `bytes[0]`.
  private(set) var origin = 0
  private var nextLoadBytes = 2 * reachAhead
  /// The place of the current line in `bytes`, with its LF. Of a long line, it is just the part that is loaded.
  private var line = 0..<0
  /// Whether the end of the current line is loaded.
  private var lineIsComplete = false
  /// Whether the current line is the last of a text that `endsMidLine`. It then has no LF.
  private var lineIsOpen = false
  /// Where the next line starts in `bytes`. After a CRLF, that is one more than `line.upperBound`.
  private var nextLineStart = 0
  /// The index of the first byte beyond ASCII, from the current line's start on. It is -1 until it has been looked for.
  private var firstWideByte = -1

  init(_ text: Rope, endsMidLine: Bool) {
    self.text = text
    self.endsMidLine = endsMidLine
  }

  /// Returns the offsets from which a step could see any of the edited bytes.
  static func offsets(thatCanSee edited: Range<Int>, in text: Rope) -> ClosedRange<Int> {
    // The edit counts as one byte longer on each side, because it can join or part a CRLF.
    let lines = text.lines(around: edited.widened(by: 1).clamped(to: text.all))
    let first = max(lines.lowerBound, edited.lowerBound - reachAhead - 1)
    let last = min(lines.upperBound, edited.upperBound + reachBehind + longestScalarBytes)
    return first...last
  }

  /// Whether the current line is all ASCII, as far as it is loaded.
  var isASCII: Bool { firstWideByte >= line.upperBound }

  /// Moves the window to `offset`, and returns the subject for a step from there.
  mutating func subject(at offset: Int) -> Subject {
    if lineIsComplete, offset - origin == nextLineStart { findLine(from: nextLineStart) }
    if !isLoaded(forStepAt: offset - origin) { load(around: offset) }
    var end = offset - origin + Self.reachAhead
    if lineIsComplete, line.upperBound <= end { return Subject(bounds: line, isCut: lineIsOpen) }
    while bytes[end].isContinuation { end -= 1 }
    return Subject(bounds: line.lowerBound..<end, isCut: true)
  }

  /// Returns the offset in the text of an index into the subject. The index after the LF is the next line's start.
  func offset(of index: Int) -> Int {
    let isAfterLine = lineIsComplete && index == line.upperBound
    return origin + (isAfterLine ? nextLineStart : index)
  }

  @inline(__always)
  private func isLoaded(forStepAt index: Int) -> Bool {
    line.contains(index) && (lineIsComplete || index + Self.reachAhead < bytes.count)
  }

  private mutating func load(around offset: Int) {
    origin = text.boundary(atOrBefore: offset - Self.reachBehind)
    bytes = text.bytes(in: origin..<text.boundary(atOrBefore: offset + nextLoadBytes))
    firstWideByte = -1
    nextLoadBytes = min(2 * nextLoadBytes, Self.largestLoadBytes)
    if let previousLineEnd = bytes[..<(offset - origin)].lastIndex(where: \.isLineEnd) {
      findLine(from: previousLineEnd + 1)
    } else {
      let startsWithMark = origin == 0 && bytes.starts(with: byteOrderMark)
      findLine(from: startsWithMark ? byteOrderMark.count : 0)
    }
  }

  /// Makes the line that starts at an index the current one, and ends it in LF if its end is loaded.
  private mutating func findLine(from start: Int) {
    if firstWideByte < start { firstWideByte = bytes.firstNonASCII(from: start) }
    let end = bytes.lineEnd(in: start..<bytes.count)
    lineIsOpen = endsMidLine && end == bytes.count && origin + end == text.count
    if lineIsOpen {
      nextLineStart = end
      line = start..<end
      lineIsComplete = true
      return
    }
    if end < bytes.count {
      let isCRLF = bytes[end] == .carriageReturn && end + 1 < bytes.count && bytes[end + 1] == .lineFeed
      bytes[end] = .lineFeed
      nextLineStart = end + (isCRLF ? 2 : 1)
    } else if origin + end == text.count {
      // The last line gets an LF that the text does not have. That byte is ASCII too.
      if firstWideByte == end { firstWideByte += 1 }
      bytes.append(.lineFeed)
      nextLineStart = end
    } else {
      line = start..<end
      lineIsComplete = false
      return
    }
    line = start..<end + 1
    lineIsComplete = true
  }
}
