import Text

/// The long `text` of a message, taken out before the rest is decoded.
///
/// Foundation's decoder copies a message, scans it, and then reads a string with escapes a scalar at a time. On the whole
/// text of a large document, that takes longer than all else that opening it needs.
package struct LiftedText {
  /// Below this size, the decoder is as quick.
  private static let leastBytes = 8 << 10
  /// The text is looked for among this many strings. A `didOpen` has about a dozen before it.
  private static let stringLimit = 32
  private static let quote = UInt8(ascii: "\"")
  private static let backslash = UInt8(ascii: "\\")
  /// This stands for the text in `rest`, so that a reader can tell which member the text came from.
  package static let placeholder = "\u{0}lifted"

  /// The string's content, as UTF-8.
  package let bytes: [UInt8]
  /// The message, with `placeholder` in the text's place.
  package let rest: [UInt8]

  /// `body` must be valid UTF-8. The result is nil if it has no long `text`, or if that is malformed.
  package init?(from body: [UInt8]) {
    guard body.count >= Self.leastBytes else { return nil }
    var previous = 0..<0
    var searched = 0
    for _ in 0..<Self.stringLimit {
      let start = body.index(of: Self.quote, in: searched..<body.count) + 1
      guard start < body.count else { return nil }
      let isText = body[previous].elementsEqual("text".utf8)
      guard let (content, end) = Self.readString(in: body, from: start, expectedBytes: isText ? body.count : 0) else {
        return nil
      }
      if isText, content.count >= Self.leastBytes / 2 {
        bytes = content
        rest = Array(body[..<start]) + #"\u0000lifted"#.utf8 + body[end...]
        return
      }
      previous = start..<end
      searched = end + 1
    }
    return nil
  }

  /// Returns the content of the string that starts at an index, and the index of its closing quote.
  private static func readString(in body: [UInt8], from start: Int, expectedBytes: Int) -> (content: [UInt8], end: Int)?
  {
    var content = ByteBuffer(capacity: expectedBytes)
    var index = start
    while true {
      let stop = body.indexOfControl(or: quote, or: backslash, from: index)
      content.append(body, index..<stop)
      guard stop < body.count else { return nil }
      if body[stop] == quote { return (content.finish(), stop) }
      guard body[stop] == backslash, let next = readEscape(in: body, at: stop + 1, into: &content) else { return nil }
      index = next
    }
  }

  /// Reads what follows a backslash, and returns its end.
  private static func readEscape(in body: [UInt8], at index: Int, into content: inout ByteBuffer) -> Int? {
    guard index < body.count else { return nil }
    switch Unicode.Scalar(body[index]) {
    case "n": content.append(.lineFeed)
    case "t": content.append(UInt8(ascii: "\t"))
    case "r": content.append(.carriageReturn)
    case "\"", "\\", "/": content.append(body[index])
    case "b": content.append(0x08)
    case "f": content.append(0x0C)
    case "u": return readScalar(in: body, at: index - 1, into: &content)
    default: return nil
    }
    return index + 1
  }

  /// Reads an escape such as `\u00e9`, or the two that make a surrogate pair.
  private static func readScalar(in body: [UInt8], at start: Int, into content: inout ByteBuffer) -> Int? {
    let escapeBytes = 6
    func unit(at start: Int) -> UInt16? {
      let escape = body[start...].prefix(escapeBytes)
      guard escape.count == escapeBytes, escape.starts(with: #"\u"#.utf8), escape.dropFirst(2).allSatisfy(\.isWordByte)
      else { return nil }
      return UInt16(String(decoding: escape.dropFirst(2), as: UTF8.self), radix: 16)
    }
    guard let first = unit(at: start) else { return nil }
    let second = UTF16.isLeadSurrogate(first) ? unit(at: start + escapeBytes) : nil
    let units = second.map { [first, $0] } ?? [first]
    guard let text = String(validating: units, as: UTF16.self) else { return nil }
    content += text.utf8
    return start + escapeBytes * units.count
  }
}
