import Text

/// The `{{NAME}}` marks in a definition's patterns.
package enum Placeholders {
  /// The one name that no `define` gives. It stands for the text that a state kept, which is known only while lexing.
  static let keptName = "kept"

  private static let opening = Array("{{".utf8)
  private static let closing = Array("}}".utf8)

  /// Returns `pattern` with each placeholder replaced by what `replacement` gives for its name.
  package static func replace<Failure>(
    in pattern: String, with replacement: (_ name: String) throws(Failure) -> String
  ) throws(Failure) -> String {
    let bytes = Array(pattern.utf8)
    var result: [UInt8] = []
    var copiedUpTo = 0
    var searchStart = 0
    while case let brace = bytes.index(of: UInt8(ascii: "{"), in: searchStart..<bytes.count), brace < bytes.count {
      searchStart = brace + 1
      guard bytes[brace...].starts(with: opening) else { continue }
      let name = bytes[(brace + opening.count)...].prefix(while: isNameByte)
      guard !name.isEmpty, bytes[name.endIndex...].starts(with: closing) else { continue }
      result += bytes[copiedUpTo..<brace]
      result += try replacement(String(decoding: name, as: UTF8.self)).utf8
      copiedUpTo = name.endIndex + closing.count
      searchStart = copiedUpTo
    }
    guard copiedUpTo > 0 else { return pattern }
    result += bytes[copiedUpTo...]
    return String(decoding: result, as: UTF8.self)
  }

  private static func isNameByte(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "a"..."z", "A"..."Z", "0"..."9", "-", "_": true
    default: false
    }
  }
}
