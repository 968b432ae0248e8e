import JSON
import JSONRPC
import LSP
import Text

/// The input is a byte that chooses the position encoding and the depth limit, and then a message's body.
struct RepairTarget: FuzzTarget {
  static let name = "repair"
  static let dictionary = [
    #"\ud83d"#, #"\ude00"#, #"\u0000"#, #"\\"#, "9223372036854775807", "1e999", "-0", "1.0", "null", #""offset":"#,
    #""length":"#, #""result":"#, #""error":"#, "%2",
  ]

  private let text = Rope("aé\r\n😀b\rc\n")

  init(_ workspace: Workspace) {}

  func seeds() throws -> [[UInt8]] {
    var messages: [String: JSON] = [:]
    for step in try FixturesTarget.published().flatMap(\.steps) {
      if let method = step["request"]?.string { messages[method] = .request(.number(1), method, step["params"]) }
      if let method = step["notify"]?.string { messages[method] = .notification(method, step["params"]) }
    }
    let change = #"""
      {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///a%20b"},
       "contentChanges": [{"range": {"offset": 1, "length": 2}, "text": "\ud83d\ude00 \ud83d ~"}]}}
      """#
    let responses: [JSON] = [
      .response(.string("a"), .success([1, .real(0.5)])), .response(nil, .failure(ResponseError(.parseError, "a"))),
    ]
    let bodies = (messages.sorted { $0.key < $1.key }.map(\.value) + responses).map(\.bytes)
    return (bodies + [change.utf8.map { $0 == UInt8(ascii: "~") ? 0xFF : $0 }]).map { [1] + $0 }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    guard let choice = input.first else { return false }
    let encoding = PositionEncoding.allCases[Int(choice) % PositionEncoding.allCases.count]
    let body = JSON.repair(Array(input.dropFirst()), for: encoding)
    try check(String(validating: body, as: UTF8.self) != nil, "repaired bytes are valid UTF-8")
    try check(JSON.repair(body, for: encoding) == body, "one repair is enough")

    let message = Message(body, depthLimit: choice < 0x80 ? JSON.depthLimit : 4)
    // Even a refused message is asked which document it was about.
    _ = (try? message.params(DocumentParams.self)).map { path(ofURI: $0.textDocument.uri) }
    if case .invalid = message.kind { return false }
    _ = try? message.result(JSON.self)
    _ = try? message.params(JSON.self)
    _ = try? message.params(CancelParams.self)
    _ = try? message.params(DidOpenParams.self)
    _ = try? message.params(PositionParams.self)
    var ranges = (try? message.params(DidChangeParams.self))?.contentChanges.compactMap(\.range) ?? []
    ranges += (try? message.params(ViewportParams.self))?.ranges ?? []
    if let range = try? message.params(TokensParams.self).range { ranges.append(range) }
    for range in ranges where (try? range.validate()) != nil {
      let bytes = range.locate(in: text, encoding).range
      try check(text.scalars(covering: bytes) == bytes, "a valid range lies in the text, between scalars")
    }
    return true
  }
}
