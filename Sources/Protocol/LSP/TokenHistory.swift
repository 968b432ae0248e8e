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

    /// Whether nothing at all has changed.
    var isAll: Bool { prefix == .max }

    /// Notes a change to `range` of a sequence that has `count` elements.
    mutating func exclude(_ range: Range<Int>, of count: Int) {
      prefix = min(prefix, range.lowerBound)
      suffix = min(suffix, count - range.upperBound)
    }
  }

  /// A result that the client has been given, and how many of its tokens at each end are still the same.
  private struct Sent {
    let id: String
    let tokens: SummaryTree<WireToken>
    var unchanged = Unchanged()
  }

  /// How many results a delta can start from. A client that drops an answer asks again from an earlier one.
  private static let resultsKept = 4

  private var tokens = SummaryTree<WireToken>()
  /// How many lines the text had when `tokens` was last brought up to date.
  private var lineCount = 0
  /// How many bytes at each end of the text have not changed since `tokens` was last brought up to date.
  private var unchanged = Unchanged(prefix: 0, suffix: 0)
  private var sent: [Sent] = []

  package init() {}

  /// Notes that text or colours have changed in a range of the current text.
  package mutating func noteChange(in range: Range<Int>, of text: Rope) { unchanged.exclude(range, of: text.count) }

  /// Encodes the changed lines again.
  package mutating func update(from text: Rope, tokens source: (Range<Int>) -> [Token], encoder: TokenEncoder) {
    guard !unchanged.isAll else { return }
    // The changed lines start from one byte before the change, because an edit can join or part a CRLF.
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
      let oldLine = end.before + Int(next.deltaLine)
      let newLine = oldLine + text.lineCount - lineCount
      let previousTokenLine = start.before + WireToken.summarize(fresh[...])
      next.deltaLine = UInt32(clamping: newLine - previousTokenLine)
      fresh.append(next)
      replaced = start.index..<end.index + 1
    }
    for index in sent.indices { sent[index].unchanged.exclude(replaced, of: tokens.count) }
    tokens.replace(replaced, with: fresh)
    lineCount = text.lineCount
    unchanged = Unchanged()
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
          "start": .integer(WireToken.numberCount * removed.lowerBound),
          "deleteCount": .integer(WireToken.numberCount * removed.count),
          "data": JSON(inserted),
        ]
        return ["resultId": .string(id), "edits": [edit]]
      }
    }
    return ["resultId": .string(id), "data": JSON(tokens.elements(in: 0..<tokens.count))]
  }

  /// The one replacement that turns a sent array into the current one, or nil if the two are equal.
  private func difference(from base: Sent) -> (removed: Range<Int>, inserted: [WireToken])? {
    guard !base.unchanged.isAll else { return nil }
    let prefix = base.unchanged.prefix
    let suffix = min(base.unchanged.suffix, min(base.tokens.count, tokens.count) - prefix)
    var old = base.tokens.elements(in: prefix..<base.tokens.count - suffix)[...]
    var new = tokens.elements(in: prefix..<tokens.count - suffix)[...]
    while let token = old.first, token == new.first {
      old = old.dropFirst()
      new = new.dropFirst()
    }
    while let token = old.last, token == new.last {
      old = old.dropLast()
      new = new.dropLast()
    }
    return old.isEmpty && new.isEmpty ? nil : (old.indices.shifted(by: prefix), Array(new))
  }
}
