import Engine
import Languages
import Text

/// Comments out the lines of a range, or brings them back if all are comments already. Blank lines stay as they are.
package struct CommentToggle {
  private static let backslash = UInt8(ascii: "\\")

  private let text: Rope
  private let lines: [Range<Int>]
  /// The place whose language decides on the marks. It is where the first line's text starts.
  package let place: Int

  package init(_ range: Range<Int>, in text: Rope) {
    self.text = text
    let lastLine = text.line(at: max(range.lowerBound, range.upperBound - 1))
    lines = (text.line(at: range.lowerBound)...lastLine).filter { !text.isBlank(line: $0) }.map(text.content)
    place = lines.first.map { $0.lowerBound + text.indentation(in: $0) } ?? range.lowerBound
  }

  /// Returns the edits in the order of the text, or nil if the language has no comments. Line comments are preferred.
  package func edits(in language: LocalLanguage) -> [Replacement]? {
    guard let comment = language.lineComment ?? language.blockComment else { return nil }
    let known = [comment] + language.formerComments
    if let present = known.first(where: { marks in lines.allSatisfy { isComment($0, marks) } }) {
      return lines.flatMap { uncommenting($0, present) }
    }
    let margin = comment.isUnindented ? 0 : lines.map(text.indentation).min() ?? 0
    return lines.flatMap { commenting($0.dropFirst(margin), comment) }
  }

  private func body(of line: Range<Int>) -> Range<Int> { line.dropFirst(text.indentation(in: line)) }

  private func isComment(_ line: Range<Int>, _ comment: LanguageTraits.Comment) -> Bool {
    let bytes = text.bytes(in: body(of: line))
    guard bytes.starts(with: comment.open.utf8) else { return false }
    let rest = bytes.dropFirst(comment.open.utf8.count)
    guard let close = comment.close else { return !Self.lengthens(comment.open, rest.first) }
    // In `/* a */ b /* c */`, the first closing mark is not the line's end.
    return rest.firstRange(of: close.utf8)?.upperBound == rest.endIndex
  }

  /// Whether a byte makes a mark into another, as in `///`, `#!` and `REMOVE`. Taking the mark off would leave rubbish.
  private static func lengthens(_ mark: String, _ next: UInt8?) -> Bool {
    guard let next, let last = mark.utf8.last else { return false }
    return next == last || next == UInt8(ascii: "!") || (last.isWordByte && next.isWordByte)
  }

  private func commenting(_ line: Range<Int>, _ comment: LanguageTraits.Comment) -> [Replacement] {
    let opening = (range: line.prefix(0), text: comment.open + " ")
    guard let close = comment.close else { return [opening] }
    let quotes = quotingPlaces(in: line, comment).map { (range: $0.prefix(0), text: "\\") }
    return [opening] + quotes + [(line.suffix(0), " " + close)]
  }

  private func uncommenting(_ line: Range<Int>, _ comment: LanguageTraits.Comment) -> [Replacement] {
    let body = body(of: line)
    var inner = body.dropFirst(comment.open.utf8.count).dropLast(comment.close?.utf8.count ?? 0)
    if !inner.isEmpty, text[inner.lowerBound] == .space { inner = inner.dropFirst() }
    let opening = (range: body.lowerBound..<inner.lowerBound, text: "")
    guard comment.close != nil else { return [opening] }
    if !inner.isEmpty, text[inner.upperBound - 1] == .space { inner = inner.dropLast() }
    let quotes = quotingPlaces(in: inner, comment).filter { !$0.isEmpty }.map { (range: $0.prefix(1), text: "") }
    return [opening] + quotes + [(inner.upperBound..<body.upperBound, "")]
  }

  /// A block comment's marks inside a line would end the new comment early, so each gets a backslash: `*/` becomes
  /// `*\/`. A mark that has backslashes gets one more, so that it too comes back as it was. This returns the run of
  /// backslashes in each mark, which may be empty.
  private func quotingPlaces(in range: Range<Int>, _ comment: LanguageTraits.Comment) -> [Range<Int>] {
    // The braces around JSX's comments are no part of the comment itself.
    let isBraced = !comment.nodeTypes.isEmpty && comment.open.hasPrefix("{")
    let open = Array(comment.open.utf8.dropFirst(isBraced ? 1 : 0))
    let close = Array((comment.close ?? "").utf8.dropLast(isBraced ? 1 : 0))
    let splitMarks = [(open.dropLast(), open.suffix(1)), (close.prefix(1), close.dropFirst())]
    let bytes = text.bytes(in: range)
    var places: [Range<Int>] = []
    var index = 1
    while index < bytes.count {
      let end = bytes[index...].firstIndex { $0 != Self.backslash } ?? bytes.count
      let isInsideMark = splitMarks.contains { head, tail in
        !head.isEmpty && !tail.isEmpty && bytes[..<index].suffix(head.count) == head && bytes[end...].starts(with: tail)
      }
      if isInsideMark, end < bytes.count, !bytes[end].isContinuation {
        places.append((index..<end).shifted(by: range.lowerBound))
      }
      index = end + 1
    }
    return places
  }
}
