import Testing
import Text
import Tokens

/// SplitMix64, so that a failure can be run again from its seed.
package struct Random: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(seed) }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return again ^ again >> 31
  }

  package mutating func below(_ bound: Int) -> Int { Int(next() % UInt64(max(1, bound))) }
  package mutating func oneIn(_ count: Int) -> Bool { below(count) == 0 }
  package mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }

  package mutating func range(in text: Rope, longest: Int) -> Range<Int> {
    let start = text.boundary(atOrBefore: below(text.count + 1))
    return start..<text.boundary(atOrBefore: start + below(longest + 1))
  }

  private static let snippets = [
    "x", "Z", "_", "1", " ", "\t", "\n", "\r\n", "\r", "\"", "'", "`", "```", "\"\"\"", "\\", "/", "/*", "*/", "*",
    "//",
    "#", "--", "--[[", "]]", "{", "}", "(", ")", "[", "]", "<", ">", "${", "<<", ":", ";", ",", ".", "=", "é", "😀", "名",
  ]

  /// The kinds of edit that break highlighters: delimiters, line ends, pastes, and names that change case.
  package mutating func edit(of text: Rope) -> (range: Range<Int>, bytes: [UInt8]) {
    switch below(10) {
    case 0..<5: return (range(in: text, longest: 0), Array(pick(Self.snippets).utf8))
    case 5, 6: return (range(in: text, longest: pick([1, 2, 9, 80])), [])
    case 7: return (range(in: text, longest: pick([0, 9, 200])), text.bytes(in: range(in: text, longest: 120)))
    default:
      let start = below(text.count)
      guard let index = (start..<text.count).first(where: { ((text[$0] ?? 0) | 0x20) &- 0x61 < 26 }) else {
        return (0..<0, [0x78])
      }
      return (index..<index + 1, oneIn(2) ? [(text[index] ?? 0) ^ 0x20] : [text[index] ?? 0, 0x78])
    }
  }
}

/// Fails with the first place where two token arrays differ, and not with all of both.
package func requireSame(
  _ actual: [Token], _ expected: [Token], in text: Rope, _ context: @autoclosure () -> String,
  sourceLocation: SourceLocation = #_sourceLocation
) throws {
  let difference = actual.differences(from: expected).first.map { range in
    let (around, start) = (text.string(in: text.scalars(covering: range.prefix(60).widened(by: 30))), range.lowerBound)
    return
      "\(range) is \(actual.kind(at: start).name), not \(expected.kind(at: start).name), in \(around.debugDescription); \(context())"
  }
  try #require(difference == nil, sourceLocation: sourceLocation)
}
