import Text

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension JSON {
  /// The deepest nesting that can be read. Foundation's decoder goes no deeper.
  package static let depthLimit = 512

  /// The length of an escape such as `\u00e9`.
  private static let unitEscapeLength = 6

  /// Reads a value. With `allowsComments`, comments and trailing commas are fine too, as in files that people write.
  package static func decode<Value: Decodable>(
    _ type: Value.Type = Value.self, from bytes: [UInt8], allowsComments: Bool = false
  ) throws(JSONError) -> Value {
    // The decoder's `allowsJSON5` is not used: that scanner traps on some numbers, and reads past the end after others.
    let data = Data(allowsComments ? withoutComments(bytes) : bytes)
    do { return try JSONDecoder().decode(type, from: data) } catch {
      throw JSONError(error) { SyntaxFault.describe(bytes, allowsComments: allowsComments) }
    }
  }

  /// The same text with a space in place of each comment.
  private static func withoutComments(_ bytes: [UInt8]) -> [UInt8] {
    let slash = UInt8(ascii: "/")
    var rest = bytes[...]
    var result: [UInt8] = []
    var isInString = false
    while let byte = rest.popFirst() {
      let startsComment = !isInString && byte == slash && (rest.first == slash || rest.first == UInt8(ascii: "*"))
      if startsComment {
        let isLineComment = rest.removeFirst() == slash
        let end = (isLineComment ? "\n" : "*/").utf8
        while !rest.isEmpty, !rest.starts(with: end) { rest.removeFirst() }
        rest = rest.dropFirst(end.count)
        result.append(.space)
        continue
      }
      result.append(byte)
      if byte == UInt8(ascii: "\"") { isInString.toggle() }
      if byte == UInt8(ascii: "\\"), let escaped = rest.popFirst() { result.append(escaped) }
    }
    return result
  }

  /// Mends what editors send but JSON forbids, since to lose one change would put a document out of step. Each stray
  /// byte and each lone surrogate becomes a character of the same width in `encoding`, so that columns stay right.
  package static func repair(_ raw: [UInt8], for encoding: PositionEncoding) -> [UInt8] {
    var bytes = raw.replacingInvalidUTF8(keepingWidthIn: encoding)
    var start = 0
    while start < bytes.count {
      let backslash = bytes.index(of: UInt8(ascii: "\\"), in: start..<bytes.count)
      // The search goes on after the escaped character, which may be another backslash.
      start = backslash + 2
      guard let unit = escapedSurrogate(in: bytes, at: backslash) else { continue }
      let end = backslash + unitEscapeLength
      if UTF16.isLeadSurrogate(unit), let next = escapedSurrogate(in: bytes, at: end), UTF16.isTrailSurrogate(next) {
        start = end + unitEscapeLength
      } else {
        bytes.replaceSubrange(backslash..<end, with: #"\ufffd"#.utf8)
      }
    }
    return bytes
  }

  /// The surrogate whose escape starts at `index`, if there is one.
  private static func escapedSurrogate(in bytes: [UInt8], at index: Int) -> UInt16? {
    let end = index + unitEscapeLength
    guard end <= bytes.count, bytes[index] == UInt8(ascii: "\\"), bytes[index + 1] == UInt8(ascii: "u") else {
      return nil
    }
    // Every surrogate starts with the digit D, so most escapes need not be parsed.
    let firstDigit = bytes[index + 2]
    guard firstDigit == UInt8(ascii: "d") || firstDigit == UInt8(ascii: "D") else { return nil }
    let unit = UInt16(String(decoding: bytes[index + 2..<end], as: UTF8.self), radix: 16)
    return unit.flatMap { UTF16.isSurrogate($0) ? $0 : nil }
  }
}
