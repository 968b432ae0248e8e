import Editing
import Text

/// A stretch of text that a caret moves by.
public struct TextUnit: Hashable, Sendable {
  let unit: Editing.TextUnit

  /// A grapheme cluster.
  public static let character = Self(unit: .character)
  /// A part of a word, such as `Case` in `camelCase`.
  public static let subword = Self(unit: .subword)
  /// A symbol of the language, or in a string or comment a word of prose.
  public static let word = Self(unit: .word)
  /// A sentence, or the part of one that is on a line.
  public static let sentence = Self(unit: .sentence)
  /// A line without its line end. Going backwards, there is a boundary after its indentation too.
  public static let line = Self(unit: .line)
  /// Lines between blank lines.
  public static let paragraph = Self(unit: .paragraph)
  /// The whole text.
  public static let document = Self(unit: .document)
}

/// Which way a question looks. Going forwards, a boundary is the end of a unit; going backwards, its start.
public enum Direction: Sendable {
  /// Towards the end of the text.
  case forward
  /// Towards its start.
  case backward

  var inner: Editing.Direction { self == .forward ? .forward : .backward }
}

extension Document {
  /// Whether a position is at a boundary of a unit.
  public func isAtBoundary(_ offset: Int, of unit: TextUnit, _ direction: Direction) -> Bool {
    units(at: offset) { units, byte, _ in units.isAtBoundary(byte, unit.unit, direction.inner) } ?? false
  }

  /// Whether the text next to a position is part of a unit.
  public func isWithin(_ offset: Int, _ unit: TextUnit, _ direction: Direction) -> Bool {
    range(enclosing: offset, unit, direction) != nil
  }

  /// The nearest boundary beyond a position, if there is one.
  public func nextBoundary(from offset: Int, of unit: TextUnit, _ direction: Direction) -> Int? {
    units(at: offset) { units, byte, text in
      units.nextBoundary(from: byte, unit.unit, direction.inner).map { text.units(in: $0..<$0, .utf16).lowerBound }
    }
  }

  /// The unit that the text next to a position is part of.
  public func range(enclosing offset: Int, _ unit: TextUnit, _ direction: Direction) -> Range<Int>? {
    units(at: offset) { units, byte, text in
      units.enclosingRange(at: byte, unit.unit, direction.inner).map { text.units(in: $0, .utf16) }
    }
  }

  /// The pair to which the bracket after a position belongs, or else the one before it, from the opening bracket
  /// through the closing one. Brackets in strings and comments do not count.
  public func bracketPair(at offset: Int) -> Range<Int>? { pair(at: offset) { $0.pair(at: $1) } }

  /// Like `bracketPair(at:)`, for the innermost pair with the position inside it.
  public func bracketPair(around offset: Int) -> Range<Int>? { pair(at: offset) { $0.pair(around: $1) } }

  private func units<Result>(at offset: Int, _ body: (TextUnits, Int, Rope) -> Result?) -> Result? {
    withSession { session in
      body(TextUnits(session.document), session.text.offset(afterUnits: offset, .utf16), session.text)
    } ?? nil
  }

  private func pair(at offset: Int, _ find: (Brackets, Int) -> (open: Int, close: Int)?) -> Range<Int>? {
    withSession { session in
      let text = session.text
      return find(Brackets(session.document), text.offset(afterUnits: offset, .utf16)).map {
        text.units(in: $0.open..<$0.close + 1, .utf16)
      }
    } ?? nil
  }
}
