import Lexer
import Text
import Tokens

/// A tokenizer whose step is a whole line, and whose state is the number of open parentheses.
/// A line is a string if a parenthesis is open at its end, so its last byte can change the colour of its first.
final class LineTokenizer: Tokenizer {
  private static let inside = TokenKind("string")
  private static let outside = TokenKind("comment")

  private final class Depths: StateTable {
    private(set) var count = 1

    func state(atDepth depth: Int32) -> ScanState {
      count = max(count, Int(depth) + 1)
      return ScanState(number: depth)
    }

    func makeScanner(for text: Rope, from start: Checkpoint) -> any SegmentScanner {
      LineScanner(bytes: text.bytes(in: text.all), depths: self, reached: start)
    }
  }

  private struct LineScanner: SegmentScanner {
    let bytes: [UInt8]
    let depths: Depths
    var reached: Checkpoint
    var tokens: [Token] = []

    mutating func scan(to target: Int) -> Checkpoint {
      while reached.offset < min(target, bytes.count) {
        let lineEnd = bytes.lineEnd(in: reached.offset..<bytes.count)
        let endLength = bytes[lineEnd...].starts(with: "\r\n".utf8) ? 2 : 1
        let line = reached.offset..<min(lineEnd + endLength, bytes.count)
        var depth = reached.state.number
        for byte in bytes[line] {
          if byte == UInt8(ascii: "(") { depth += 1 }
          if byte == UInt8(ascii: ")") { depth = max(0, depth - 1) }
        }
        tokens.add(line, depth > 0 ? inside : outside)
        reached = Checkpoint(offset: line.upperBound, state: depths.state(atDepth: depth))
      }
      return reached
    }
  }

  var tokenKinds: Set<TokenKind> { [Self.inside, Self.outside] }

  func validate() {}

  func makeStateTable() -> any StateTable { Depths() }

  func stepStarts(affectedBy edited: Range<Int>, in text: Rope) -> ClosedRange<Int> {
    let lines = text.lines(around: edited.widened(by: 1).clamped(to: text.all))
    return lines.lowerBound...lines.upperBound
  }

  func possibleStepStart(atOrBefore offset: Int, in text: Rope) -> Int {
    text.lines(around: offset..<offset).lowerBound
  }
}
