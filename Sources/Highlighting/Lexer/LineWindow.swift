import Text

/// The part of the text that patterns see from one offset: its line, cut to a fixed reach if the line is long.
///
/// What a step sees depends only on where it starts, never on where lexing began. That is what makes it safe to resume
/// at any step, and it tells how far an edit's effect can reach.
struct LineWindow {
  static let reachAhead = 4096
  /// PCRE2's look-behind has a fixed length; this allows for 256 scalars.
  static let reachBehind = 1024

  private let text: Rope
  /// A copy of the nearby text, in which the current line ends in LF.
  private(set) var bytes: [UInt8] = []
  /// The offset in the text of `bytes[0]`.
  private(set) var origin = 0
  private var loadSize = 2 * reachAhead
  /// In `bytes`, with the LF. In a long line, just the part that is loaded.
  private var line = 0..<0
  private var lineIsComplete = false
  /// Whether the current line is all ASCII, as far as it is loaded.
  var isASCII: Bool { firstWideByte >= line.upperBound }
  /// From the line's start on.
  private var firstWideByte = -1
  /// Where the next line starts in `bytes`: after a CRLF, one more than `line.upperBound`.
  private var nextLine = 0

  init(_ text: Rope) { self.text = text }

  /// The subject for a step from `offset`, as indices into `bytes`. `isCut` if the line goes on after it.
  mutating func subject(at offset: Int) -> (bounds: Range<Int>, isCut: Bool) {
    if lineIsComplete, offset - origin == nextLine { findLine(from: nextLine) }
    if !line.contains(offset - origin) || (!lineIsComplete && offset - origin + Self.reachAhead >= bytes.count) {
      load(around: offset)
    }
    var end = offset - origin + Self.reachAhead
    if lineIsComplete, line.upperBound <= end { return (line, false) }
    while bytes[end].isContinuation { end -= 1 }
    return (line.lowerBound..<end, true)
  }

  /// The offset in the text of an index into the subject.
  func offset(of index: Int) -> Int { origin + (lineIsComplete && index == line.upperBound ? nextLine : index) }

  private mutating func load(around offset: Int) {
    origin = text.boundary(atOrBefore: offset - Self.reachBehind)
    bytes = text.bytes(in: origin..<text.boundary(atOrBefore: offset + loadSize))
    firstWideByte = -1
    loadSize = min(2 * loadSize, 1 << 16)
    let first = origin == 0 && bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    findLine(from: bytes[..<(offset - origin)].lastIndex(where: \.isLineEnd).map { $0 + 1 } ?? first)
  }

  private mutating func findLine(from start: Int) {
    if firstWideByte < start { firstWideByte = bytes.firstNonASCII(from: start) }
    let end = bytes.lineEnd(in: start..<bytes.count)
    if end < bytes.count {
      let isPair = bytes[end] == .carriageReturn && end + 1 < bytes.count && bytes[end + 1] == .lineFeed
      bytes[end] = .lineFeed
      (line, lineIsComplete, nextLine) = (start..<end + 1, true, end + (isPair ? 2 : 1))
    } else if origin + end == text.count {
      if firstWideByte == end { firstWideByte += 1 }
      bytes.append(.lineFeed)
      (line, lineIsComplete, nextLine) = (start..<end + 1, true, end)
    } else {
      (line, lineIsComplete) = (start..<end, false)
    }
  }
}
