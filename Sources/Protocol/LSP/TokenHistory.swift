import JSON
import Text
import Tokens

/// A document's token array as LSP has it, and the last few that were sent, which share its nodes.
/// A delta costs in proportion to the lines between the first change and the last.
package struct TokenHistory {
  /// How much at each end of a sequence is known to be as it was.
  private struct Unchanged {
    var prefix = Int.max
    var suffix = Int.max

    mutating func exclude(_ range: Range<Int>, of count: Int) {
      (prefix, suffix) = (min(prefix, range.lowerBound), min(suffix, count - range.upperBound))
    }
  }

  private struct Sent {
    let id: String
    let tokens: SummaryTree<WireToken>
    var unchanged = Unchanged()
  }

  private static let resultsKept = 4

  private var tokens = SummaryTree<WireToken>()
  private var lineCount = 0
  /// In bytes, since `tokens` was last brought up to date.
  private var unchanged = Unchanged(prefix: 0, suffix: 0)
  private var sent: [Sent] = []

  package init() {}

  /// Text or colours have changed in a range of the text as it is now.
  package mutating func noteChange(in range: Range<Int>, of text: Rope) { unchanged.exclude(range, of: text.count) }

  /// Encodes the changed lines again.
  package mutating func update(from text: Rope, tokens source: (Range<Int>) -> [Token], encoder: TokenEncoder) {
    guard unchanged.prefix != .max else { return }
    // From one byte earlier, because an edit can join or part a CRLF.
    let first = text.line(at: max(0, unchanged.prefix - 1))
    let linesAfter = text.lineCount - 1 - text.line(at: text.count - unchanged.suffix)
    let start = tokens.firstIndex { $0 >= first }
    let end = tokens.firstIndex { [lineCount] in $0 >= lineCount - linesAfter }
    var fresh = encoder.encode(
      lines: first..<text.lineCount - linesAfter, after: start.before, in: text, tokens: source)

    var replaced = start.index..<end.index
    if end.index < tokens.count {
      // The next token starts a line, so only its distance in lines depends on those before it.
      var next = tokens[end.index]
      let line = end.before + Int(next.deltaLine) + text.lineCount - lineCount
      next.deltaLine = UInt32(clamping: line - start.before - WireToken.summarize(fresh[...]))
      fresh.append(next)
      replaced = start.index..<end.index + 1
    }
    for index in sent.indices { sent[index].unchanged.exclude(replaced, of: tokens.count) }
    tokens.replace(replaced, with: fresh)
    (lineCount, unchanged) = (text.lineCount, Unchanged())
  }

  /// Whether the last result that was sent is no longer right.
  package var lastResultIsOutdated: Bool { sent.last.map { difference(from: $0) != nil } ?? false }

  /// A delta from `previous`, or a full result if that is unknown or most of the array has changed.
  package mutating func result(id: String, since previous: String?) -> JSON {
    defer { sent = sent.suffix(Self.resultsKept - 1) + [Sent(id: id, tokens: tokens)] }
    if let base = sent.first(where: { $0.id == previous }) {
      guard let (removed, inserted) = difference(from: base) else { return ["resultId": .string(id), "edits": []] }
      if inserted.count <= max(1, tokens.count / 2) {
        let edit: JSON = [
          "start": .integer(5 * removed.lowerBound), "deleteCount": .integer(5 * removed.count), "data": JSON(inserted),
        ]
        return ["resultId": .string(id), "edits": [edit]]
      }
    }
    return ["resultId": .string(id), "data": JSON(tokens.elements(in: 0..<tokens.count))]
  }

  private func difference(from base: Sent) -> (removed: Range<Int>, inserted: [WireToken])? {
    guard base.unchanged.prefix != .max else { return nil }
    let prefix = base.unchanged.prefix
    let suffix = min(base.unchanged.suffix, min(base.tokens.count, tokens.count) - prefix)
    var old = base.tokens.elements(in: prefix..<base.tokens.count - suffix)[...]
    var new = tokens.elements(in: prefix..<tokens.count - suffix)[...]
    while let token = old.first, token == new.first { (old, new) = (old.dropFirst(), new.dropFirst()) }
    while let token = old.last, token == new.last { (old, new) = (old.dropLast(), new.dropLast()) }
    return old.isEmpty && new.isEmpty ? nil : (old.indices.shifted(by: prefix), Array(new))
  }
}
