import Engine
import Patterns
import Text
import Tokens

/// Answers that need only tokens, for documents with no tree and beside those that have one.
extension Document {
  /// Nobody grows a selection further than this, and each step costs a search.
  private static let selectionLimit = 64

  /// The ranges through which a selection grows: the word, the bracket pairs from the inside out, and the whole text.
  package func lexicalSelections(at offset: Int) -> [Range<Int>] {
    var ranges = [TextUnits(self).enclosingRange(at: offset, .word, nil)].compactMap { $0 }
    var place = offset
    while ranges.count < Self.selectionLimit, let (open, close) = Brackets(self).pair(around: place) {
      ranges += [open + 1..<close, open..<close + 1]
      place = open
    }
    return ranges + [text.all]
  }

  /// Each line with the more deeply indented lines after it.
  package var indentedBlocks: [ClosedRange<Int>] {
    var open: [(line: Int, indentation: Int)] = []
    var blocks: [ClosedRange<Int>] = []
    var lastFull = 0
    // One more line after the end, with less indentation than any other, closes all blocks.
    for line in 0...text.lineCount where line == text.lineCount || !text.isBlank(line: line) {
      let indentation = line == text.lineCount ? -1 : text.indentation(in: text.content(ofLine: line))
      while let last = open.last, last.indentation >= indentation {
        if lastFull > last.line { blocks.append(last.line...lastFull) }
        open.removeLast()
      }
      open.append((line, indentation))
      lastFull = line
    }
    return blocks.sorted { $0.lowerBound < $1.lowerBound }
  }

  /// The matches of a pattern, each within a line, whose first token passes a test.
  package func find(_ pattern: Pattern, where isWanted: (TokenKind) -> Bool) -> [Range<Int>] {
    publish(text.all)
    let tokens = tokens(in: text.all)
    return (0..<text.lineCount).flatMap { line -> [Range<Int>] in
      guard !pattern.budget.wasExceeded else { return [] }
      let content = text.content(ofLine: line)
      return pattern.allMatches(in: text.bytes(in: content)).map { $0.shifted(by: content.lowerBound) }
    }.filter { isWanted(tokens.kind(at: $0.lowerBound)) }
  }
}
