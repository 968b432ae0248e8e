import Text

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// JSON that cannot be read, or that is not what was expected.
package struct JSONError: Error, CustomStringConvertible {
  package let description: String

  /// `syntaxFault` is asked where the decoder names no place.
  package init(_ error: any Error, syntaxFault: () -> String? = { nil }) {
    func path(_ context: DecodingError.Context, _ last: (any CodingKey)? = nil) -> String {
      let keys = context.codingPath + (last.map { [$0] } ?? [])
      let path = keys.map { $0.intValue.map { "[\($0)]" } ?? ".\($0.stringValue)" }.joined().drop { $0 == "." }
      return path.isEmpty ? "the value" : String(path)
    }
    func kind(_ type: Any.Type) -> String {
      let name = String(describing: type)
      let kinds = [
        "Int": "a whole number", "UInt": "a whole number", "Double": "a number", "String": "a string",
        "Bool": "true or false", "Array": "an array",
      ]
      return kinds.first { name.hasPrefix($0.key) }?.value ?? (name.hasPrefix("Unkeyed") ? "an array" : "an object")
    }
    switch error as? DecodingError {
    case .keyNotFound(let key, let context): description = "\(path(context, key)) is missing"
    case .typeMismatch(let type, let context), .valueNotFound(let type, let context):
      description = "\(path(context)) must be \(kind(type))"
    case .dataCorrupted(let context) where !context.codingPath.isEmpty:
      let isChoice = context.debugDescription.hasPrefix("Cannot initialize")
      description =
        path(context) + (isChoice ? " is none of the values that it can have" : ": \(context.debugDescription)")
    case .dataCorrupted:
      description = "not valid JSON: " + (syntaxFault() ?? "a number is out of range, or an escape is malformed")
    default: description = "an escape or a number is malformed, or a number is not whole where it must be"
    }
  }
}

extension JSON {
  /// Foundation's decoder goes no deeper.
  package static let depthLimit = 512

  /// With `allowsComments`, comments and trailing commas are fine too, as in files that people write.
  package static func decode<Value: Decodable>(
    _ type: Value.Type = Value.self, from bytes: [UInt8], allowsComments: Bool = false
  ) throws(JSONError) -> Value {
    // Not `allowsJSON5`: that scanner traps on some numbers, and reads past the end after others.
    do { return try JSONDecoder().decode(type, from: Data(allowsComments ? withoutComments(bytes) : bytes)) } catch {
      throw JSONError(error) { SyntaxFault.describe(bytes, allowsComments: allowsComments) }
    }
  }

  private static func withoutComments(_ bytes: [UInt8]) -> [UInt8] {
    var (rest, result, isInString) = (bytes[...], [UInt8](), false)
    while let byte = rest.popFirst() {
      if !isInString, byte == UInt8(ascii: "/"), rest.first == byte || rest.first == UInt8(ascii: "*") {
        let end = (rest.removeFirst() == byte ? "\n" : "*/").utf8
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
    func surrogate(at index: Int) -> (isLead: Bool, isTrail: Bool) {
      guard index + 5 < bytes.count, bytes[index] == 0x5C, bytes[index + 1] == UInt8(ascii: "u"),
        bytes[index + 2] | 0x20 == UInt8(ascii: "d"),
        let unit = UInt16(String(decoding: bytes[index + 2...index + 5], as: UTF8.self), radix: 16)
      else { return (false, false) }
      return (UTF16.isLeadSurrogate(unit), UTF16.isTrailSurrogate(unit))
    }
    var start = 0
    while start < bytes.count, case let index = bytes.index(of: 0x5C, in: start..<bytes.count), index < bytes.count {
      let (isLead, isTrail) = surrogate(at: index)
      if isLead, surrogate(at: index + 6).isTrail {
        start = index + 12
        continue
      }
      if isLead || isTrail { bytes.replaceSubrange(index + 2...index + 5, with: "fffd".utf8) }
      start = index + 2
    }
    return bytes
  }
}
