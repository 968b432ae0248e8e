import Editing
import Syntax
import Text

/// The white space that a line should start with.
public struct LineIndentation: Hashable, Sendable {
  /// The line, counted from 0.
  public let line: Int
  /// The white space that the line starts with now, in UTF-16 code units.
  public let range: Range<Int>
  /// What to replace that with. It is nil for a line that should be left alone, such as one inside a string.
  public let indent: String?
}

extension Document {
  /// The indentation of each line that a range touches, once the lines above it in the range have theirs. Replace the
  /// last line's first. A blank line gets the indentation for typing there.
  ///
  /// - Throws: `LimnError` if `tabSize`, which is also the width of a level, is not from 1 to 64.
  public func indentation(in range: Range<Int>, tabSize: Int, insertSpaces: Bool) async throws -> [LineIndentation] {
    guard let style = IndentStyle(tabSize: tabSize, insertsSpaces: insertSpaces) else {
      throw LimnError(IndentStyle.refusal(ofTabSize: tabSize))
    }
    return await ask { session in
      let text = session.text
      let bytes = text.range(ofUnits: range, .utf16)
      func lines(_ answer: SyntaxAnswer?) -> [LineIndentation] {
        Indenter.indents(in: bytes, of: session.document, answer: answer, style: style).map { line, indent in
          let start = text.start(ofLine: line)
          let old = text.units(in: start..<text.skippingBlanks(from: start), .utf16)
          return LineIndentation(line: line, range: old, indent: indent)
        }
      }
      return (.indentation(bytes), lines)
    }
  }
}
