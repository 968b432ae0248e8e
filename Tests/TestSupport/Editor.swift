import Configuration
import Engine
import JSON
import JSONRPC
import LSP
import Languages
import Server
import Testing
import Text

/// A client of a server in the same thread, with one document. The test chooses when workers finish.
package final class Editor {
  package struct Token: Equatable, CustomStringConvertible {
    package let line: Int
    package let start: Int
    package let length: Int
    package let type: String

    package init(_ line: Int, _ start: Int, _ length: Int, _ type: String) {
      self.line = line
      self.start = start
      self.length = length
      self.type = type
    }

    package var description: String { "(\(line), \(start), \(length), \(type))" }
  }

  package let workers: ManualWorkers
  package let encoding: PositionEncoding
  package let uri = "file:///document"
  package private(set) var text = Rope()
  package private(set) var version = 0
  /// The token array as the deltas have built it.
  package private(set) var data: [Int] = []
  package private(set) var resultID: String?
  /// Everything from the server but the responses that have been taken.
  package var inbox: [JSON] = []
  private var types: [String] = []
  private var lastID = 0
  private let upstreams: Upstreams
  package private(set) var capabilities = JSON.null
  package private(set) lazy var server = LanguageServer(
    highlighter: workers.highlighter(), settings: Settings(), upstreams: upstreams, log: Log { _ in },
    now: { [workers] in workers.now },
    send: { [unowned self] in inbox.append($0.members == nil ? $0.parsed : $0) })

  package static let fullCapabilities: JSON = [
    "workspace": ["semanticTokens": ["refreshSupport": true]], "experimental": ["limn": ["invalidation": true]],
  ]

  package init(
    _ text: String, _ language: String, encoding: PositionEncoding = .utf16, catalog: Catalog = Project.catalog,
    name: String = "test", capabilities: JSON = fullCapabilities, options: JSON? = nil,
    upstreams: Upstreams = Upstreams()
  ) throws {
    workers = ManualWorkers(catalog)
    self.encoding = encoding
    self.text = Rope(text)
    self.upstreams = upstreams
    var capabilities = capabilities
    capabilities.set(["general", "positionEncodings"], to: [.string(encoding.rawValue)])
    let params: JSON = [
      "clientInfo": ["name": .string(name)], "capabilities": capabilities, "initializationOptions": options,
    ]
    self.capabilities = try request("initialize", params)["capabilities"] ?? .null
    let legend = self.capabilities["semanticTokensProvider"]?["legend"]
    types = legend?["tokenTypes"]?.elements?.compactMap(\.string) ?? []
    open(uri, text, language)
  }

  package func open(_ uri: String, _ text: String, _ language: String) {
    let item: JSON = ["uri": .string(uri), "languageId": .string(language), "version": 0, "text": .string(text)]
    notify("textDocument/didOpen", ["textDocument": item])
  }

  // MARK: Messages

  package func send(_ bytes: [UInt8]) { server.receive(.message(bytes)) }
  package func notify(_ method: String, _ params: JSON) { send(JSON.notification(method, params).bytes) }

  /// Sends a request about the document, and returns its id.
  package func begin(_ method: String, _ params: JSON = [:]) -> JSON {
    var params = params
    params["textDocument"] = params["textDocument"] ?? ["uri": .string(uri)]
    lastID += 1
    send(JSON.request(.number(lastID), method, params).bytes)
    return .integer(lastID)
  }

  /// The response, if it has come.
  package func response(_ id: JSON) -> JSON? {
    guard let index = inbox.firstIndex(where: { $0["id"] == id && $0["method"] == nil }) else { return nil }
    return inbox.remove(at: index).parsed
  }

  /// Sends a request and returns the whole response. With `late`, the workers do nothing and time passes instead.
  package func exchange(_ method: String, _ params: JSON = [:], late: Bool = false) throws -> JSON {
    let id = begin(method, params)
    for _ in 0..<100_000 {
      if let response = response(id) { return response }
      if server.work() { continue }
      if late || !workers.finishJobs() { workers.now += .milliseconds(late ? 10 : 1) }
    }
    return try #require(response(id), "\(method) was never answered")
  }

  @discardableResult
  package func request(_ method: String, _ params: JSON = [:], late: Bool = false) throws -> JSON {
    let response = try exchange(method, params, late: late)
    return try #require(response["result"], "\(response)")
  }

  /// Takes the messages of one method out of the inbox.
  @discardableResult
  package func take(_ method: String) -> [JSON] {
    let taken = inbox.filter { $0["method"] == .string(method) }
    inbox.removeAll { $0["method"] == .string(method) }
    for id in taken.compactMap({ $0["id"] }) { send((["jsonrpc": "2.0", "id": id, "result": .null] as JSON).bytes) }
    return taken.map { $0["params"] ?? .null }
  }

  package func notices() -> [String] {
    (take("window/showMessage") + take("window/logMessage")).compactMap { $0["message"]?.string }
  }

  // MARK: Text

  package func positions(_ range: Range<Int>) -> JSON { PositionRange(range, in: text, encoding).json }

  package func offsets(_ range: JSON?) throws -> Range<Int> {
    try JSON.decode(WireRange.self, from: range?.bytes ?? []).locate(in: text, encoding).range
  }

  package func change(_ changes: JSON...) {
    version += 1
    let identifier: JSON = ["uri": .string(uri), "version": .integer(version)]
    notify("textDocument/didChange", ["textDocument": identifier, "contentChanges": .array(changes)])
  }

  package func replace(_ range: Range<Int>, with new: String, asWholeText: Bool = false) {
    let positions = positions(range)
    text.replace(range, with: Array(new.utf8))
    change(asWholeText ? ["text": .string(text.string(in: text.all))] : ["range": positions, "text": .string(new)])
  }

  package func replace(_ old: String, _ occurrence: Int = 0, with new: String) throws {
    replace(try text.range(of: old, occurrence), with: new)
  }

  // MARK: Tokens

  /// Asks for a delta and applies it. Returns the answer.
  @discardableResult
  package func fetch(late: Bool = false) throws -> JSON {
    let result = try request(
      "textDocument/semanticTokens/full/delta", ["previousResultId": .string(resultID ?? "")], late: late)
    data = try Self.apply(result, to: data)
    resultID = result["resultId"]?.string
    return result
  }

  package static func apply(_ result: JSON, to data: [Int]) throws -> [Int] {
    guard let edits = result["edits"]?.elements else { return try #require(result["data"]).integers }
    try #require(edits.count <= 1)
    guard let edit = edits.first else { return data }
    let start = try #require(edit["start"]?.integer)
    let count = try #require(edit["deleteCount"]?.integer)
    try #require(start % 5 == 0 && count % 5 == 0 && start + count <= data.count)
    return data[..<start] + (edit["data"]?.integers ?? []) + data[(start + count)...]
  }

  @discardableResult
  package func settle() throws -> [Token] {
    try request("limn/settle")
    try fetch()
    return decode(data)
  }

  package func decode(_ data: [Int]) -> [Token] {
    var line = 0
    var start = 0
    return stride(from: 0, to: data.count, by: 5).map { index in
      line += data[index]
      start = data[index + 1] + (data[index] == 0 ? start : 0)
      return Token(line, start, data[index + 2], types[data[index + 3]])
    }
  }

  /// The name of the token that covers an occurrence of some text, once settled, or else `none`.
  package func name(of part: String, _ occurrence: Int = 0, late: Bool = false) throws -> String {
    if !late { try request("limn/settle") }
    let range = try text.range(of: part, occurrence)
    let tokens = try request("limn/tokens", ["range": positions(range)], late: late)["tokens"]?.elements ?? []
    return try tokens.first { try offsets($0["range"]).encloses(range) }?["name"]?.string ?? "none"
  }

  /// What the server has said to repaint since the last call.
  package func takeInvalidated() throws -> RangeSet<Int> {
    var result = RangeSet<Int>()
    for params in take("limn/invalidated") {
      try #require(params["textDocument"]?["version"] == .integer(version))
      for range in params["ranges"]?.elements ?? [] { result.insert(contentsOf: try offsets(range)) }
    }
    return result
  }
}

extension JSON {
  package var integers: [Int] { elements?.compactMap(\.integer) ?? [] }

  /// The value with its raw parts read. Token arrays are read directly, since a decoder is slow in a debug build.
  package var parsed: JSON {
    switch self {
    case .raw(let bytes) where bytes.first == UInt8(ascii: "{"): (try? JSON.decode(JSON.self, from: bytes)) ?? self
    case .raw(let bytes):
      .array(bytes.split { !(0x30...0x39).contains($0) }.map { .integer($0.reduce(0) { $0 * 10 + Int($1 - 0x30) }) })
    case .array(let elements): .array(elements.map(\.parsed))
    case .object(let members): .object(members.map { Member($0.name, $0.value.parsed) })
    default: self
    }
  }
}
