import Patterns
import Text

/// A claim about a token's name, from a comment in tree-sitter's format: `// ^ keyword` or `// <- !type`.
package struct Annotation: Equatable {
  /// Where the claim is about, in scalars.
  package let position: Position
  package let ownLine: Int
  package let name: String
  package let isNegated: Bool

  private static let form = #"^\s*+([^\w\s^]+?)[\s/*]*?(<-|\^++)\s*+(!?)(\w++(?:[.-]\w++)*+)[^\w]*$"#

  /// Each is about the nearest line above that is no annotation.
  package static func all(in text: Rope) throws(PatternError) -> [Annotation] {
    let pattern = try Pattern(form)
    var (annotations, subject): ([Annotation], Int?) = ([], nil)
    for line in 0..<text.lineCount {
      let bytes = text.bytes(in: text.start(ofLine: line)..<text.end(ofLine: line))
      guard let subjectLine = subject, let match = pattern.firstMatch(in: bytes, bounds: bytes.indices, from: 0),
        case let groups = (1...4).compactMap({ pattern.group($0, of: match) }), groups.count == 4
      else {
        subject = line
        continue
      }
      let marks = bytes[groups[1].lowerBound] == UInt8(ascii: "^") ? groups[1] : groups[0].prefix(1)
      annotations += marks.map { mark in
        Annotation(
          position: Position(line: subjectLine, character: bytes[..<mark].count { !$0.isContinuation }),
          ownLine: line, name: String(decoding: bytes[groups[3]], as: UTF8.self), isNegated: !groups[2].isEmpty)
      }
    }
    return annotations
  }
}
