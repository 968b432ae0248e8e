import Patterns
import Scopes
import Text
import Tokens

/// Scans the lines of one text, from any state that it has reached before. State 0 is that at the start of a text.
package final class TextMateScanner {
  /// A longer line is plain. Such lines are generated, and an edit in one would have all of it scanned again.
  package static let lineByteLimit = 1 << 17

  private let lines: LineScanner
  private let notices: SearchBudget

  init(_ lines: LineScanner, notices: SearchBudget) {
    self.lines = lines
    self.notices = notices
  }

  /// How many states, and parts of states, are held. It only grows.
  package var stateCount: Int { lines.stateCount }

  /// Scans whole lines until `offset` is at or past `target`, and adds their tokens.
  package func scan(_ text: Rope, offset: inout Int, state: inout Int32, to target: Int, into tokens: inout [Token]) {
    scan(text, offset: &offset, state: &state, to: target) { range, run, _ in tokens.add(range, lines.kind(of: run)) }
  }

  /// Scans in the same way, and adds a token for each stretch of a line that has one stack of scopes.
  package func scan(
    _ text: Rope, offset: inout Int, state: inout Int32, to target: Int, into tokens: inout [ScopedToken]
  ) {
    scan(text, offset: &offset, state: &state, to: target) { range, run, startsLine in
      let stack = lines.stack(of: run)
      if !startsLine, let last = tokens.last, last.scopes === stack {
        tokens[tokens.count - 1].range = last.range.lowerBound..<range.upperBound
      } else {
        tokens.append(ScopedToken(range, scopes: stack, kind: lines.kind(of: run)))
      }
    }
  }

  @inline(__always)
  private func scan(
    _ text: Rope, offset: inout Int, state: inout Int32, to target: Int,
    take: (Range<Int>, LineScanner.Run, _ startsLine: Bool) -> Void
  ) {
    var reader = LineReader(text)
    while offset < min(target, text.count) {
      let line = reader.line(at: offset)
      if let bytes = line.bytes {
        state = lines.scan(line: bytes, from: state)
      } else {
        notices.note("A line is longer than \(Self.lineByteLimit) bytes, so a TextMate grammar leaves it plain.")
        state = lines.skipLine(length: line.range.count + 1, from: state)
      }
      var start = line.range.lowerBound
      for run in lines.runs {
        // The line feed that patterns see stands for the line's real end, which may be two bytes or none.
        let end = run.end > line.range.count ? line.next : line.range.lowerBound + run.end
        if end > start { take(start..<end, run, start == line.range.lowerBound) }
        start = end
      }
      offset = line.next
    }
  }
}

/// Reads consecutive lines of a rope.
private struct LineReader {
  struct Line {
    /// The place of the line, without its end or a byte order mark.
    let range: Range<Int>
    /// The line with an LF after it, or nil if it is too long.
    let bytes: [UInt8]?
    /// Where the next line starts.
    let next: Int
  }

  private let text: Rope
  private var chunk: [UInt8] = []
  private var chunkStart = 0

  init(_ text: Rope) { self.text = text }

  mutating func line(at offset: Int) -> Line {
    let hasMark = offset == 0 && text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark
    let start = hasMark ? byteOrderMark.count : offset
    var bytes: [UInt8] = []
    var next = text.count
    while start + bytes.count < text.count, bytes.count <= TextMateScanner.lineByteLimit {
      let reached = start + bytes.count
      if !chunk.indices.contains(reached - chunkStart) { (chunk, chunkStart) = text.chunk(at: reached) }
      let end = chunk.lineEnd(in: (reached - chunkStart)..<chunk.count)
      if bytes.isEmpty { bytes.reserveCapacity(chunkStart + end - reached + 1) }
      bytes += chunk[(reached - chunkStart)..<end]
      guard end < chunk.count else { continue }
      // No chunk ends inside a CRLF.
      let isCRLF = chunk[end] == .carriageReturn && end + 1 < chunk.count && chunk[end + 1] == .lineFeed
      next = chunkStart + end + (isCRLF ? 2 : 1)
      break
    }
    guard bytes.count <= TextMateScanner.lineByteLimit else {
      let number = text.line(at: start)
      return Line(range: start..<text.end(ofLine: number), bytes: nil, next: text.start(ofLine: number + 1))
    }
    let range = start..<start + bytes.count
    bytes.append(.lineFeed)
    return Line(range: range, bytes: bytes, next: next)
  }
}
