import JSON
import JSONRPC
import LSP
import Text

/// The parameters of a method. A `Decodable` type needs no code to conform.
protocol Parameters {
  init(_ message: Message) throws(ResponseError)
}

extension Parameters where Self: Decodable {
  init(_ message: Message) throws(ResponseError) { self = try message.params() }
}

/// The parameters of a method that has none, or none but its document. Whatever is sent is ignored.
struct NoParams: Parameters {
  init(_ message: Message) {}
}

extension JSON: Parameters {}
extension DidChangeParams: Parameters {}
extension PositionParams: Parameters {}
extension TokensParams: Parameters {}
extension ViewportParams: Parameters {}

/// A value that goes to the client.
///
/// An optional that is nil becomes `null`. So in an object's literal, `value.json` writes a missing value as `null`,
/// and `value?.json` leaves its member out.
protocol JSONConvertible {
  var json: JSON { get }
}

/// The result of a request that has nothing to tell.
struct Null: JSONConvertible {
  var json: JSON { .null }
}

/// An edit that the client is to make.
struct Replacement: JSONConvertible {
  let range: PositionRange
  let newText: String

  var json: JSON { ["range": range.json, "newText": newText.json] }
}

/// Names a document, and the version of it that a notification is about.
struct VersionedDocument: JSONConvertible {
  let uri: String
  let version: Int

  var json: JSON { ["uri": uri.json, "version": version.json] }
}

extension Position: JSONConvertible {}
extension WireRange: JSONConvertible {}

extension Bool: JSONConvertible {
  var json: JSON { .bool(self) }
}

extension Int: JSONConvertible {
  var json: JSON { .integer(self) }
}

extension String: JSONConvertible {
  var json: JSON { .string(self) }
}

extension Array: JSONConvertible where Element: JSONConvertible {
  var json: JSON { .array(map(\.json)) }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  var json: JSON { self?.json ?? .null }
}

extension JSON {
  /// A time in milliseconds, rounded to the microsecond.
  init(milliseconds time: Duration) { self = .real((time / .microseconds(1)).rounded() / 1000) }
}
