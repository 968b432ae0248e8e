// The Editing module answers an editor's questions that need only a document's text and tokens. It knows no protocol.
//
// `TextUnits` finds words, sentences and other units, and `Brackets` finds pairs. `Marks` are ranges that move with
// edits, and `Messages` are notes that stick to lines. `Structure.swift` has the selections and blocks that work
// without a tree.
//
// `Fold`, `SpellingRange` and `LocalLanguage` join the tokens with an answer that the caller has got from the tree, if
// there is one. `CommentToggle` writes a `LocalLanguage`'s comment marks.

import Engine
import Languages
import Patterns
import Text
import Tokens

package enum TextUnit: String, CaseIterable, Decodable, Sendable {
  case character, subword, word, sentence, line, paragraph, document
}

package enum Direction: String, CaseIterable, Decodable, Sendable {
  case forward, backward
}

/// The four questions that a text input system asks. All come from one list of units, so they agree with each other.
/// Going forwards, a boundary is the end of a unit; going backwards, its start.
package final class TextUnits {
  /// A longer line is cut into windows of this size, so that a question costs the same anywhere.
  private static let windowBytes = 1 << 14

  private let document: Document
  private lazy var symbol = try? Pattern("(?:\(document.traits.identifier ?? #"\w+"#))|\\w+")
  /// This pattern runs inside a token that is a name, so it finds the symbols of injected languages too.
  private lazy var nameSymbol = try? Pattern(#"[$\w](?:[$\w']|-++(?=\w))*+[?!]?|-++\w[-\w]*+"#)
  private lazy var prose = try? Pattern(#"[\w\pM]++(?:['’][\w\pM]++)*+"#)
  private lazy var subword = try? Pattern(#"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\pM]+|\pN+|\pL"#)
  private lazy var sentence = try? Pattern(#"\S.*?(?:[.!?]+["')\]]*(?=\s|$)|[。！？]|(?=\s*+$))"#)

  package init(_ document: Document) { self.document = document }

  private var text: Rope { document.text }

  /// The unit that holds the text next to a position. With no direction, that is the unit after the position, or else the
  /// one before it, or else an empty one at it.
  package func enclosingRange(at offset: Int, _ unit: TextUnit, _ direction: Direction?) -> Range<Int>? {
    guard let direction else {
      return enclosingRange(at: offset, unit, .forward) ?? enclosingRange(at: offset, unit, .backward)
        ?? units(unit, in: window(at: offset, unit)).first { $0 == offset..<offset }
    }
    let byte = direction == .forward ? offset : offset - 1
    return text.all.contains(byte) ? units(unit, in: window(at: byte, unit)).first { $0.contains(byte) } : nil
  }

  package func isAtBoundary(_ offset: Int, _ unit: TextUnit, _ direction: Direction) -> Bool {
    [max(0, offset - 1), offset].contains { boundaries(unit, in: window(at: $0, unit), direction).contains(offset) }
  }

  package func nextBoundary(from offset: Int, _ unit: TextUnit, _ direction: Direction) -> Int? {
    var window = window(at: offset, unit)
    while true {
      let found = boundaries(unit, in: window, direction)
      if let next = direction == .forward ? found.first(where: { $0 > offset }) : found.last(where: { $0 < offset }) {
        return next
      }
      let neighbour = self.window(at: direction == .forward ? window.upperBound : max(0, window.lowerBound - 1), unit)
      guard neighbour != window else { return nil }
      window = neighbour
    }
  }

  private func boundaries(_ unit: TextUnit, in window: Range<Int>, _ direction: Direction) -> [Int] {
    units(unit, in: window).flatMap { range -> [Int] in
      guard direction == .backward else { return [range.upperBound] }
      return [range.lowerBound] + (unit == .line ? [range.lowerBound + text.indentation(in: range)] : [])
    }
  }

  /// The windows of a unit cover the text, and none of its units crosses one.
  private func window(at offset: Int, _ unit: TextUnit) -> Range<Int> {
    let line = text.lines(around: offset..<offset)
    switch unit {
    case .document: return text.all
    case .line: return line
    case .paragraph:
      var first = text.line(at: offset)
      var last = first
      guard !text.isBlank(line: first) else { return line }
      while first > 0, !text.isBlank(line: first - 1) { first -= 1 }
      while last + 1 < text.lineCount, !text.isBlank(line: last + 1) { last += 1 }
      return text.start(ofLine: first)..<text.start(ofLine: last + 1)
    default:
      func edge(_ number: Int) -> Int {
        min(line.upperBound, text.boundary(atOrBefore: line.lowerBound + number * Self.windowBytes))
      }
      let number = (offset - line.lowerBound) / Self.windowBytes
      // An edge moves back to the start of a character, so the offset can lie in the next window.
      let isInNext = offset >= edge(number + 1) && edge(number + 1) < line.upperBound
      return isInNext ? edge(number + 1)..<edge(number + 2) : edge(number)..<edge(number + 1)
    }
  }

  private func units(_ unit: TextUnit, in window: Range<Int>) -> [Range<Int>] {
    let lastLine = text.line(at: max(window.lowerBound, window.upperBound - 1))
    let content = window.lowerBound..<min(window.upperBound, text.end(ofLine: lastLine))
    switch unit {
    case .document: return [window]
    case .line: return [content]
    case .paragraph: return text.isBlank(line: text.line(at: window.lowerBound)) ? [] : [content]
    case .sentence: return matches(of: sentence, in: content)
    case .subword: return units(.word, in: window).flatMap { matches(of: subword, in: $0) }
    case .character:
      var start = window.lowerBound
      return text.string(in: window).map { character in
        defer { start += character.utf8.count }
        return start..<start + character.utf8.count
      }
    case .word:
      document.publish(window)
      var words: [Range<Int>] = []
      var start = content.lowerBound
      // In a language with no identifiers, the text between tokens is prose.
      let between = document.traits.identifier == nil ? prose : symbol
      for token in document.tokens(in: content) where token.kind.isName || token.kind.isText {
        words += matches(of: between, in: start..<token.range.lowerBound)
        words += matches(of: token.kind.isName ? nameSymbol : prose, in: token.range)
        start = token.range.upperBound
      }
      return words + matches(of: between, in: start..<content.upperBound)
    }
  }

  private func matches(of pattern: Pattern?, in range: Range<Int>) -> [Range<Int>] {
    pattern?.allMatches(in: text.bytes(in: range)).map { $0.shifted(by: range.lowerBound) } ?? []
  }
}

extension Rope {
  /// No real indentation reaches this size, so a long line is not read further.
  private static let indentationLimit = 4096

  /// How many spaces and tabs a range starts with.
  package func indentation(in range: Range<Int>) -> Int {
    bytes(in: range.prefix(Self.indentationLimit)).prefix { $0 == .space || $0 == UInt8(ascii: "\t") }.count
  }

  package func content(ofLine line: Int) -> Range<Int> { start(ofLine: line)..<end(ofLine: line) }

  package func isBlank(line: Int) -> Bool { indentation(in: content(ofLine: line)) == content(ofLine: line).count }
}
