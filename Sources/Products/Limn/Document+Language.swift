import Editing
import Languages
import Syntax
import Text

/// The language at a position, with what an editor needs to type in it.
public struct LanguageDetails: Hashable, Sendable {
  /// Two marks that stand around a text.
  public struct Pair: Hashable, Sendable {
    /// The mark before the text.
    public let open: String
    /// The mark after it.
    public let close: String
  }

  /// The language's name, or nil if it is unknown.
  public let name: String?
  /// The mark of a comment that ends with its line, if one can be written at the position.
  public let lineComment: String?
  /// The marks of a block comment, if one can be written at the position.
  public let blockComment: Pair?
  /// The language's brackets.
  public let brackets: [Pair]
  /// The pairs whose second half an editor should add when the first is typed.
  public let autoClosingPairs: [Pair]

  fileprivate init(_ language: LocalLanguage) {
    name = language.name
    lineComment = language.lineComment?.open
    blockComment = language.blockComment.map { Pair(open: $0.open, close: $0.close ?? "") }
    brackets = language.traits.brackets.map { Pair(open: $0.open, close: $0.close) }
    autoClosingPairs = language.traits.autoClosingPairs.map { Pair(open: $0.open, close: $0.close) }
  }
}

/// A change that limn proposes, and that your app makes.
public struct ProposedEdit: Hashable, Sendable {
  /// What to replace, in UTF-16 code units.
  public let range: Range<Int>
  /// What to put there.
  public let text: String
}

/// Lines that an editor can hide behind the first of them.
public struct Fold: Hashable, Sendable {
  /// The lines, counted from 0.
  public let lines: ClosedRange<Int>
  /// `comment`, `imports` or `region`, and nil for any other fold.
  public let kind: String?
}

/// Words within one line that a spelling checker should read.
public struct SpellingRange: Hashable, Sendable {
  /// Where they are, in UTF-16 code units.
  public let range: Range<Int>
  /// `comment`, `string` or `text`.
  public let kind: String
}

extension Document {
  /// The innermost language at a position that files are written in, such as that of a code fence.
  public func languageDetails(at offset: Int) async -> LanguageDetails {
    await ask { session in
      let byte = session.text.offset(afterUnits: offset, .utf16)
      return (.context(at: byte), { LanguageDetails(session.language(at: byte, answer: $0)) })
    }
  }

  /// The edits that comment out the lines of a range, or bring them back if all are comments already. They are in the
  /// order of the text, so make the last one first. A language with no comments gives none.
  public func editsTogglingComment(in range: Range<Int>) async -> [ProposedEdit] {
    await ask { session in
      let text = session.text
      let toggle = CommentToggle(text.range(ofUnits: range, .utf16), in: text)
      func edits(_ answer: SyntaxAnswer?) -> [ProposedEdit] {
        let edits = toggle.edits(in: session.language(at: toggle.place, answer: answer)) ?? []
        return edits.map { ProposedEdit(range: text.units(in: $0.range, .utf16), text: $0.text) }
      }
      return (.context(at: toggle.place), edits)
    }
  }

  /// The folds in the order of their first lines. Two of them are apart, or one holds the other.
  public func folds() async -> [Fold] {
    await ask { session in
      (.folds, { session.document.folds(from: $0).map { Fold(lines: $0.lines, kind: $0.kind?.rawValue) } })
    }
  }

  /// The prose that overlaps a range, or all of it.
  public func spellingRanges(in range: Range<Int>? = nil) async -> [SpellingRange] {
    await ask { session in
      let text = session.text
      let bytes = range.map { text.range(ofUnits: $0, .utf16) } ?? text.all
      func ranges(_ answer: SyntaxAnswer?) -> [SpellingRange] {
        session.document.spellingRanges(in: bytes, from: answer).map {
          SpellingRange(range: text.units(in: $0.range, .utf16), kind: $0.kind.rawValue)
        }
      }
      return (session.document.spellingQuestion(for: bytes), ranges)
    }
  }

  /// The two halves of the pair at a position. Besides brackets, these can be the angle brackets of `<T>`, the names in
  /// an element's two tags, or keywords such as `if` and `end`.
  public func matchingPair(at offset: Int) async -> (open: Range<Int>, close: Range<Int>)? {
    if let pair = bracketPair(at: offset) { return (pair.prefix(1), pair.suffix(1)) }
    return await ask { session in
      let text = session.text
      func halves(_ answer: SyntaxAnswer?) -> (open: Range<Int>, close: Range<Int>)? {
        answer?.halves.map { (text.units(in: $0.open, .utf16), text.units(in: $0.close, .utf16)) }
      }
      return (.pair(at: text.offset(afterUnits: offset, .utf16)), halves)
    }
  }
}
