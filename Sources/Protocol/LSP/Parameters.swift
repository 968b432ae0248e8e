import JSON
import JSONRPC
import Text

package struct PositionRange: Equatable, Decodable, Sendable {
  package var start: Position
  package var end: Position

  package init(start: Position, end: Position) { (self.start, self.end) = (start, end) }

  package init(_ range: Range<Int>, in text: Rope, _ encoding: PositionEncoding) {
    (start, end) = (text.position(at: range.lowerBound, encoding), text.position(at: range.upperBound, encoding))
  }

  package var json: JSON { ["start": start.json, "end": end.json] }

  /// Whether the range makes sense in any text.
  package func validate() throws(ResponseError) {
    try start.validate()
    try end.validate()
    guard start <= end else { throw ResponseError(.invalidParams, "the range \(json) ends before it starts") }
  }
}

extension Position {
  package var json: JSON { ["line": .integer(line), "character": .integer(character)] }

  package func validate() throws(ResponseError) {
    guard line >= 0, character >= 0 else { throw ResponseError(.invalidParams, "the position \(json) is negative") }
  }
}

package struct DocumentIdentifier: Decodable {
  package let uri: String
  package let version: Int?
}

package struct DocumentParams: Decodable {
  package let textDocument: DocumentIdentifier
}

package struct PositionParams: Decodable {
  package let position: Position
}

package struct DidOpenParams: Decodable {
  package struct Item: Decodable {
    package let uri: String
    package let languageId: String?
    package let version: Int
    package let text: String
  }

  package let textDocument: Item
}

package struct DidChangeParams: Decodable {
  package struct Change: Decodable {
    /// Nil for the whole text.
    package let range: WireRange?
    package let text: String
  }

  package let textDocument: DocumentIdentifier
  package let contentChanges: [Change]
}

package struct TokensParams: Decodable {
  package let range: WireRange?
  package let previousResultId: String?
}

package struct ViewportParams: Decodable {
  package let ranges: [WireRange]
}

package struct CancelParams: Decodable {
  package let id: RequestID
}

/// The file that a URI names, or its last parts for other schemes.
package func path(ofURI uri: String) -> String {
  guard let colon = uri.utf8.firstIndex(of: UInt8(ascii: ":")) else { return uri }
  var rest = Array(uri.utf8[colon...].dropFirst().prefix { !"?#".utf8.contains($0) })[...]
  if rest.starts(with: "//".utf8) { rest = rest.dropFirst(2).drop { $0 != UInt8(ascii: "/") } }
  var bytes: [UInt8] = []
  while let byte = rest.popFirst() {
    let escaped = byte == UInt8(ascii: "%") ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
    bytes.append(escaped ?? byte)
    if escaped != nil { rest = rest.dropFirst(2) }
  }
  return String(decoding: bytes, as: UTF8.self)
}

package func uri(ofAbsolutePath path: String) -> String {
  let isSafe = { (byte: UInt8) in (byte | 0x20) &- 0x61 < 26 || "0123456789/._-~".utf8.contains(byte) }
  return "file://"
    + path.utf8.map {
      isSafe($0) ? String(Unicode.Scalar($0)) : ($0 < 16 ? "%0" : "%") + String($0, radix: 16, uppercase: true)
    }.joined()
}
