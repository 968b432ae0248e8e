import JSON
import JSONRPC
import LSP
import Platform
import Resources
import Text
import Upstream

/// A language server that keeps its own copy of each text, and answers from that copy.
/// `MAC` is a macro, `bad` has a diagnostic, and a word is defined where it first occurs.
final class WordServer: ServerChannel {
  private(set) var texts: [String: Rope] = [:]
  private(set) var received: [JSON] = []
  var isDead = false
  /// While this is set, the server's messages wait.
  var isStalled = false
  private var outbox: [JSON] = []
  private let encoding: PositionEncoding

  init(encoding: PositionEncoding = .utf16) { self.encoding = encoding }

  var watch: Watch? { nil }
  var codes: [String] { texts.values.map { $0.string(in: $0.all) }.sorted() }

  func all(_ method: String) -> [JSON] { received.filter { $0["method"]?.string?.hasSuffix(method) == true } }

  func poll() throws(Problem) -> Framer.Frame? {
    if isDead { throw Problem("it died") }
    return isStalled || outbox.isEmpty ? nil : .message(outbox.removeFirst().bytes)
  }

  func send(_ body: [UInt8]) {
    guard let message = try? JSON.decode(JSON.self, from: body) else { return }
    received.append(message)
    let method = message["method"]?.string ?? ""
    let params = message["params"] ?? .null
    if let id = message["id"] {
      outbox.append(["jsonrpc": "2.0", "id": id, "result": answer(method, params)])
    } else if let uri = params["textDocument"]?["uri"]?.string {
      follow(method, params, uri: uri)
    }
  }

  static func occurrences(of word: String, in text: Rope) -> [Range<Int>] {
    words(in: text).filter { text.string(in: $0) == word }
  }

  private static func words(in text: Rope) -> [Range<Int>] {
    text.bytes(in: text.all).split { !$0.isWordByte }.map(\.indices)
  }

  private func positions(_ range: Range<Int>, in text: Rope) -> JSON { PositionRange(range, in: text, encoding).json }

  private func offset(_ position: JSON?, in text: Rope) -> Int {
    let place = Position(line: position?["line"]?.integer ?? 0, character: position?["character"]?.integer ?? 0)
    return text.locate(place, encoding).offset
  }

  private func follow(_ method: String, _ params: JSON, uri: String) {
    guard method != "textDocument/didClose" else { return texts[uri] = nil }
    var text = params["textDocument"]?["text"]?.string.map { Rope($0) } ?? texts[uri] ?? Rope()
    for change in params["contentChanges"]?.elements ?? [] {
      let range = change["range"].map { offset($0["start"], in: text)..<offset($0["end"], in: text) }
      text.replace(range ?? text.all, with: Array((change["text"]?.string ?? "").utf8))
    }
    texts[uri] = text
    let diagnostics = Self.occurrences(of: "bad", in: text).map { range -> JSON in
      let place = positions(range, in: text)
      let related: JSON = ["location": ["uri": .string(uri), "range": place], "message": "Here"]
      return ["range": place, "message": "Bad", "relatedInformation": [related]]
    }
    let version = params["textDocument"]?["version"]
    outbox.append(
      .notification(
        "textDocument/publishDiagnostics",
        ["uri": .string(uri), "version": version, "diagnostics": .array(diagnostics)]))
  }

  private func answer(_ method: String, _ params: JSON) -> JSON {
    let uri = params["textDocument"]?["uri"]
    let text = texts[uri?.string ?? ""] ?? Rope()
    let cursor = offset(params["position"], in: text)
    let word = Self.words(in: text).first { $0.touches(cursor..<cursor) } ?? cursor..<cursor
    let name = text.string(in: word)
    switch method {
    case "initialize":
      let capabilities: JSON = [
        "positionEncoding": .string(encoding.rawValue), "textDocumentSync": 2, "hoverProvider": true,
        "completionProvider": ["triggerCharacters": ["."], "resolveProvider": true],
        "semanticTokensProvider": ["legend": ["tokenTypes": ["macro"], "tokenModifiers": []], "full": true],
      ]
      return ["capabilities": capabilities]
    case "textDocument/semanticTokens/full": return ["data": .array(macros(in: text).map(JSON.integer))]
    case "textDocument/hover": return ["contents": .string(name), "range": positions(word, in: text)]
    case "textDocument/signatureHelp": return ["signatures": [["label": .string(name)]]]
    case "textDocument/definition":
      let first = positions(Self.occurrences(of: name, in: text).first ?? word, in: text)
      let link: JSON = [
        "originSelectionRange": positions(word, in: text), "targetUri": uri, "targetRange": first,
        "targetSelectionRange": first,
      ]
      return [link, ["uri": "file:///usr/other.h", "range": positions(0..<1, in: text)]]
    case "textDocument/completion":
      let item: JSON = [
        "label": "two", "textEdit": ["range": positions(word, in: text), "newText": "two(\n)"], "data": 7,
        "command": ["title": "", "command": "mock.note"],
        "additionalTextEdits": [
          ["range": positions(0..<0, in: text), "newText": "first;\n"],
          ["range": positions(text.count..<text.count, in: text), "newText": "last;\n"],
        ],
      ]
      return ["isIncomplete": false, "items": [item]]
    case "completionItem/resolve": return ["label": "two", "documentation": "Number \(params["data"] ?? .null)"]
    default: return .null
    }
  }

  private func macros(in text: Rope) -> [Int] {
    var last = Position(line: 0, character: 0)
    return Self.occurrences(of: "MAC", in: text).flatMap { range -> [Int] in
      let start = text.position(at: range.lowerBound, encoding)
      defer { last = start }
      return [start.line - last.line, start.character - (start.line == last.line ? last.character : 0), 3, 0, 0]
    }
  }
}
