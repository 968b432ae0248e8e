import Patterns
import Text

/// A claim about a token's name, from a comment in tree-sitter's format: `// ^ keyword` or `// <- !type`.
package struct Annotation: Equatable {
  /// The place that the claim is about. Its column counts scalars.
  package let position: Position
  /// The line on which the annotation itself stands.
  package let ownLine: Int
  package let name: String
  /// Whether the claim is that the token has any name but this one.
  package let isNegated: Bool

  /// The groups of this pattern are the comment's opening mark, the pointer, the negation and the name.
  private static let form = #"^\s*+([^\w\s^]+?)[\s/*]*?(<-|\^++)\s*+(!?)(\w++(?:[.-]\w++)*+)[^\w]*$"#

  /// Returns a text's annotations. Each is about the nearest line above it that is no annotation.
  package static func all(in text: Rope) throws(PatternError) -> [Annotation] {
    let pattern = try Pattern(form)
    var annotations: [Annotation] = []
    var subjectLine = 0
    for line in (0..<text.lineCount).dropFirst() {
      let bytes = text.bytes(in: text.start(ofLine: line)..<text.end(ofLine: line))
      guard let match = pattern.firstMatch(in: bytes, bounds: bytes.indices, from: 0),
        let commentMark = pattern.group(1, of: match), let pointer = pattern.group(2, of: match),
        let negation = pattern.group(3, of: match), let name = pattern.group(4, of: match)
      else {
        subjectLine = line
        continue
      }
      // Each caret points at its own column, and an arrow at the column where the comment starts.
      let isCarets = bytes[pointer.lowerBound] == UInt8(ascii: "^")
      for offset in isCarets ? pointer : commentMark.prefix(1) {
        let column = bytes[..<offset].count { !$0.isContinuation }
        annotations.append(
          Annotation(
            position: Position(line: subjectLine, character: column), ownLine: line,
            name: String(decoding: bytes[name], as: UTF8.self), isNegated: !negation.isEmpty))
      }
    }
    return annotations
  }
}
