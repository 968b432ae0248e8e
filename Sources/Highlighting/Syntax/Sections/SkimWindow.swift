import Languages
import Patterns
import Text

/// A flat copy of a part of a text, with the searches that a `Skimmer` makes in it. Its methods take indices into `bytes`.
struct SkimWindow {
  /// A pattern for the head of a wrapper or the start of a section sees this much.
  static let lookAheadBytes = 512

  let bytes: [UInt8]
  /// The offset in the text of the first byte.
  let origin: Int
  let reachesEnd: Bool
  private let patterns: SectionPatterns
  /// The next passage, which is empty and lies at the end if there is none.
  private(set) var passage = 0..<0
  private(set) var meaning = ParsingRules.Passage.text

  /// The copy has one byte before `start`, so that `\A` matches only at the start of the text.
  init(of text: Rope, from start: Int, length: Int, patterns: SectionPatterns) {
    let isAtTextStart = start == text.lengthOfByteOrderMark
    origin = isAtTextStart ? start : start - 1
    bytes = text.bytesForParser(in: (origin..<start + length).clamped(to: text.all))
    reachesEnd = start + length >= text.count
    self.patterns = patterns
    findPassage(from: start - origin)
  }

  /// Whether all that decides about the text before an index lies in the window.
  func holdsAll(before index: Int) -> Bool { reachesEnd || index + Self.lookAheadBytes <= bytes.count }

  /// Passes the next passage, and returns its end.
  mutating func skipPassage() -> Int {
    let end = passage.upperBound
    findPassage(from: end)
    return end
  }

  func match(_ pattern: Pattern?, at index: Int) -> Pattern.Match? {
    pattern?.firstMatch(in: bytes, bounds: index..<min(bytes.count, index + Self.lookAheadBytes), from: index)
  }

  private mutating func findPassage(from index: Int) {
    let match = patterns.passage.firstMatch(in: bytes, bounds: bytes.indices, from: index)
    guard let match, let mark = match.mark, !match.range.isEmpty else { return passage = bytes.count..<bytes.count }
    passage = match.range
    meaning = patterns.meanings[mark]
  }
}

extension Rope {
  var lengthOfByteOrderMark: Int { bytes(in: byteOrderMark.indices) == byteOrderMark ? byteOrderMark.count : 0 }

  /// tree-sitter and its grammars know only LF as a line end, so they get one in place of each lone CR.
  package func bytesForParser(in range: Range<Int>) -> [UInt8] {
    var bytes = bytes(in: range)
    let firstReturn = bytes.index(of: .carriageReturn, in: bytes.indices)
    for index in firstReturn..<bytes.count where bytes[index] == .carriageReturn {
      let next = index + 1 < bytes.count ? bytes[index + 1] : self[range.upperBound]
      if next != .lineFeed { bytes[index] = .lineFeed }
    }
    return bytes
  }
}
