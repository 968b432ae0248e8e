// JSONRPC turns a stream of bytes into messages, and survives bad ones. It knows no methods.
//
// A `Framer` cuts the stream into bodies. A `Message` reads from one whether it is a request, a notification or a
// response, and decodes the rest on demand. Of a body that is too large, too deep or malformed, an `Outline` keeps
// enough to answer it with a `ResponseError`. Outgoing messages are plain `JSON` values.

import JSON
import Text

package enum RequestID: Hashable, Decodable, Sendable {
  case number(Int)
  case string(String)

  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let number = try? value.decode(Int.self) {
      self = .number(number)
    } else {
      self = .string(try value.decode(String.self))
    }
  }

  package var json: JSON {
    switch self {
    case .number(let number): .integer(number)
    case .string(let string): .string(string)
    }
  }
}

package struct ResponseError: Error, Equatable, Decodable, Sendable {
  package enum Code: Int, Sendable {
    case parseError = -32700
    case invalidRequest = -32600
    case methodNotFound = -32601
    case invalidParams = -32602
    case serverNotInitialized = -32002
    case requestCancelled = -32800
    case contentModified = -32801
    case requestFailed = -32803
  }

  package let code: Int
  package let message: String

  package init(_ code: Code, _ message: String) {
    self.code = code.rawValue
    self.message = message
  }
}

/// A message that has come in. Its parameters or result are decoded when their type is known.
package struct Message {
  package enum Kind: Equatable {
    case request(RequestID, method: String)
    case notification(method: String)
    case response(RequestID?)
    case invalid(RequestID?, ResponseError)
  }

  private enum Key: CodingKey {
    case jsonrpc, id, method, params, result, error
  }

  /// Keeps hold of a message's members without decoding them. They are nil if the message is not an object.
  private struct Envelope: Decodable {
    let members: KeyedDecodingContainer<Key>?

    init(from decoder: any Decoder) { members = try? decoder.container(keyedBy: Key.self) }
  }

  /// How many of its last members are cut off a malformed message, one by one, in search of a part that can be read.
  private static let cutLimit = 8

  package let kind: Kind
  /// The message's bytes as they came, so that it can be passed on.
  package let body: [UInt8]
  /// The method of a notification that could not be read. The start of its parameters may still be known.
  package private(set) var lostNotification: String?
  /// A long text that was taken out before `members` were read. They have `LiftedText.placeholder` in its place.
  package private(set) var liftedText: [UInt8]?
  private let members: KeyedDecodingContainer<Key>?

  /// Reads a message of valid UTF-8. If its method is one of `methods` and it has a long text, that text is
  /// lifted out.
  package init(_ body: [UInt8], depthLimit: Int, liftingTextOf methods: [String]) {
    let lifted = LiftedText(from: body)
    guard let lifted, case let rest = Message(lifted.rest, depthLimit: depthLimit),
      methods.contains(where: { $0 == rest.method })
    else {
      self.init(body, depthLimit: depthLimit)
      return
    }
    self.init(body, members: rest.members)
    liftedText = lifted.bytes
  }

  package init(_ body: [UInt8], depthLimit: Int = JSON.depthLimit) {
    var reason: String?
    // The decoder enforces its own depth limit, so the depth is measured here only for a lower one.
    if depthLimit >= JSON.depthLimit || Outline(body[...]).deepest <= depthLimit {
      do {
        self.init(body, members: try JSON.decode(Envelope.self, from: body).members)
        return
      } catch {
        reason = error.description
      }
    }
    let outline = Outline(body[...])
    let limit = min(depthLimit, JSON.depthLimit)
    if outline.deepest > limit { reason = "a message nests more than \(limit) deep, which is the limit jsonDepth" }
    self.init(outline, refusedWith: ResponseError(.parseError, reason ?? ""))
  }

  /// A message that cannot be read whole. If it is a request, the error goes to its id.
  package init(_ outline: Outline, refusedWith error: ResponseError) {
    let bytes = JSON.repair(outline.bytes, for: .utf16)
    body = bytes
    members = Self.members(of: bytes)
    switch Self.kind(of: members) {
    case .request(let id, _): kind = .invalid(id, error)
    case .notification(let method):
      kind = .invalid(nil, error)
      lostNotification = method
    case .response, .invalid: kind = .invalid(nil, error)
    }
  }

  /// A message that nests too deeply to be read, but can be passed on. Its arrays and inner objects read as empty.
  /// The result is nil if the message is within the limit, or is no message.
  package init?(_ body: [UInt8], deeperThan depthLimit: Int) {
    let outline = Outline(body[...])
    guard outline.deepest > depthLimit, let members = Self.members(of: outline.bytes) else { return nil }
    self.init(body, members: members)
    if case .invalid = kind { return nil }
  }

  /// A message of another server's, which can nest to any depth. If it is too deep to be read, its parameters or result
  /// read as empty. If it is malformed, it is invalid, and keeps its id where that can be found.
  package init(fromServer body: [UInt8]) {
    let reason: String
    do {
      self.init(body, members: try JSON.decode(Envelope.self, from: body).members)
      return
    } catch {
      reason = error.description
    }
    let outline = Outline(body[...], levelsKept: 1)
    if outline.deepest > JSON.depthLimit, let members = Self.members(of: outline.bytes) {
      self.init(body, members: members)
    } else {
      self.init(outline, ofServer: ResponseError(.parseError, reason))
    }
  }

  /// A message of another server's that cannot be read whole. It is invalid, and keeps its id where that can be found.
  package init(_ outline: Outline, ofServer error: ResponseError) {
    let bytes = outline.bytes
    let commas = bytes.indices.filter { bytes[$0] == UInt8(ascii: ",") }.suffix(Self.cutLimit)
    let candidates: [[UInt8]] = [bytes] + commas.reversed().map { Array(bytes[..<$0]) + [UInt8(ascii: "}")] }
    body = bytes
    let members = candidates.lazy.compactMap { Self.members(of: $0) }.first
    self.members = members
    kind = .invalid(try? members?.decodeIfPresent(RequestID.self, forKey: .id), error)
  }

  /// A message that limn makes on another's behalf.
  package init(json: JSON) { self.init(fromServer: json.bytes) }

  private var method: String? {
    switch kind {
    case .request(_, let method), .notification(let method): method
    case .response, .invalid: nil
    }
  }

  /// Whether the message names a method. That tells an invalid request from an invalid response.
  package var hasMethod: Bool { members?.contains(.method) == true }

  /// A response's error as it was written, with its `data`.
  package var writtenError: JSON? { try? members?.decodeIfPresent(JSON.self, forKey: .error) }

  private static func members(of bytes: [UInt8]) -> KeyedDecodingContainer<Key>? {
    try? JSON.decode(Envelope.self, from: bytes).members
  }

  private init(_ body: [UInt8], members: KeyedDecodingContainer<Key>?) {
    self.body = body
    self.members = members
    kind = Self.kind(of: members)
  }

  private static func kind(of members: KeyedDecodingContainer<Key>?) -> Kind {
    let id = try? members?.decodeIfPresent(RequestID.self, forKey: .id)
    func invalid(_ reason: String) -> Kind { .invalid(id, ResponseError(.invalidRequest, reason)) }
    guard let members else { return invalid("a message must be one JSON object") }
    guard members.contains(.method) else {
      let isResponse = members.contains(.id) && (members.contains(.result) || members.contains(.error))
      return isResponse ? .response(id) : invalid("method is missing")
    }
    guard (try? members.decode(String.self, forKey: .jsonrpc)) == "2.0" else {
      return invalid("jsonrpc must be \"2.0\"")
    }
    guard let method = try? members.decode(String.self, forKey: .method) else {
      return invalid("method must be a string")
    }
    guard members.contains(.id) else { return .notification(method: method) }
    return id.map { .request($0, method: method) } ?? invalid("id must be a whole number or a string")
  }

  package func params<Value: Decodable>(_ type: Value.Type = Value.self) throws(ResponseError) -> Value {
    try (liftedText == nil ? self : Message(body)).decode(.params)
  }

  /// Decodes the parameters, and returns the lifted text beside them if it came from the member that `text` reads. That
  /// member then holds only a placeholder. If the lifted text came from another member, it is decoded in its place.
  package func params<Value: Decodable>(_ type: Value.Type, lifting text: (Value) -> String?) throws(ResponseError) -> (
    params: Value, lifted: [UInt8]?
  ) {
    let read: Value = try decode(.params)
    guard let liftedText else { return (read, nil) }
    return text(read) == LiftedText.placeholder ? (read, liftedText) : (try params(), nil)
  }

  /// Decodes a response's result, or throws its error if it has one.
  package func result<Value: Decodable>(_ type: Value.Type = Value.self) throws(ResponseError) -> Value {
    if let error = try? members?.decodeIfPresent(ResponseError.self, forKey: .error) { throw error }
    return try decode(.result)
  }

  private func decode<Value: Decodable>(_ key: Key) throws(ResponseError) -> Value {
    guard let members else { throw ResponseError(.invalidParams, "\(key.stringValue) is missing") }
    do { return try members.decode(Value.self, forKey: key) } catch {
      throw ResponseError(.invalidParams, JSONError(error).description)
    }
  }
}

extension JSON {
  package static func request(_ id: RequestID, _ method: String, _ params: JSON? = nil) -> JSON {
    ["jsonrpc": "2.0", "id": id.json, "method": .string(method), "params": params]
  }

  package static func notification(_ method: String, _ params: JSON? = nil) -> JSON {
    ["jsonrpc": "2.0", "method": .string(method), "params": params]
  }

  package static func response(_ id: RequestID?, _ outcome: Result<JSON, ResponseError>) -> JSON {
    switch outcome {
    case .success(let result): ["jsonrpc": "2.0", "id": id?.json ?? .null, "result": result]
    case .failure(let error):
      [
        "jsonrpc": "2.0", "id": id?.json ?? .null,
        "error": ["code": .integer(error.code), "message": .string(error.message)],
      ]
    }
  }
}
