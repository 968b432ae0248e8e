import JSON
import JSONRPC
import LSP
import Replay
import Server
import TestSupport
import Testing
import Text
import Upstream

/// An editor with a document whose C and JavaScript go to a `WordServer`.
private final class Host {
  static let servers: JSON = [
    "c": ["command": ["words"], "embedded": true], "javascript": ["command": ["words"], "embedded": true],
    "python": ["command": ["words"]],
  ]

  /// The server for embedded code counts columns otherwise than the editor.
  let server = WordServer(encoding: .utf8)
  /// The server behind limn, if the editor has one.
  let fronted = WordServer()
  let editor: Editor
  private var published: [JSON] = []

  init(
    _ text: String, _ language: String = "markdown", servers: JSON = servers, isFronting: Bool = false
  ) throws {
    let upstreams = Upstreams(fronting: isFronting ? ["front"] : []) { [server, fronted] command in
      command == ["front"] ? fronted : server
    }
    let options: JSON = ["servers": servers, "steady": false]
    editor = try Editor(text, language, options: options, upstreams: upstreams)
  }

  /// Lets pauses pass, as when the user has stopped typing.
  func rest(turns: Int = 6) {
    for _ in 0..<turns {
      editor.workers.now += .milliseconds(200)
      repeat { while editor.server.work() {} } while editor.workers.finishJobs()
    }
  }

  func at(_ part: String, _ occurrence: Int = 0) throws -> JSON {
    ["position": editor.positions(try editor.text.range(of: part, occurrence))["start"]]
  }

  func range(_ part: String, _ occurrence: Int = 0) throws -> JSON {
    editor.positions(try editor.text.range(of: part, occurrence))
  }

  /// The diagnostics that the editor shows.
  func diagnostics() -> [JSON] {
    published = editor.take("textDocument/publishDiagnostics").last?["diagnostics"]?.elements ?? published
    return published
  }

  func macros() throws -> [Range<Int>] {
    let tokens = try editor.request("limn/tokens")["tokens"]?.elements ?? []
    return try tokens.filter { $0["layer"] == "semantic" }.map { try editor.offsets($0["range"]) }
  }

  func occurrences(of word: String) -> [Range<Int>] { WordServer.occurrences(of: word, in: editor.text) }
}

@Suite struct EmbeddedTests {
  private static let code = ["x = one;", "", "  y = /*é😀*/ MAC + bad + one;"]

  private static func fence(_ margin: String, after lead: String = "Text\n\n", lineEnd: String = "\n") -> String {
    lead + (["```c"] + code + ["```"]).map { margin + $0 + lineEnd }.joined()
  }

  private static let hosts: [(String, String)] = [
    (fence(""), "markdown"), (fence("> "), "markdown"), (fence("> > ", lineEnd: "\r\n"), "markdown"),
    (fence("  "), "markdown"), (fence("    ", after: "1. Item\n\n"), "markdown"),
    (fence("  > ", after: "- Item\n"), "markdown"),
    ("<p>😀</p><script>" + code.map { $0 + "\n" }.joined() + "</script>\n", "html"),
    ("> ```html\n> <script>" + code.map { $0 + "\n> " }.joined() + "</script>\n> ```\n", "markdown"),
  ]

  @Test(arguments: hosts) func answersComeInTheHostsPositions(text: String, language: String) throws {
    let host = try Host(text, language)
    let editor = host.editor
    for edit in ["", "\n\n"] {
      editor.replace(0..<0, with: edit)
      let hover = try editor.request("textDocument/hover", host.at("MAC"))
      #expect(try hover == ["contents": "MAC", "range": host.range("MAC")])
      let signature = try editor.request("textDocument/signatureHelp", host.at("bad"))
      #expect(signature == ["signatures": [["label": "bad"]]])
      let places = try editor.request("textDocument/definition", host.at("one", 1)).elements
      let link: JSON = try [
        "originSelectionRange": host.range("one", 1), "targetRange": host.range("one"),
        "targetSelectionRange": host.range("one"), "targetUri": .string(editor.uri),
      ]
      #expect(places?.first == link)
      #expect(places?.last?["uri"] == "file:///usr/other.h" && places?.last?["range"]?["start"]?["line"] == 0)
      #expect(try editor.name(of: "MAC") == "constant.macro" && host.macros() == host.occurrences(of: "MAC"))
      host.rest()
      let location = host.diagnostics().first?["relatedInformation"]?.elements?.first?["location"]
      #expect(try host.diagnostics().map { $0["range"] } == [host.range("bad")])
      #expect(try location?["range"] == host.range("bad") && location?["uri"] == .string(editor.uri))
    }
    let lineEnd = text.utf8.contains(.carriageReturn) ? "\r\n" : "\n"
    #expect(host.server.codes == [Self.code.map { $0 + lineEnd }.joined()])
    #expect(host.server.all("didOpen").count == 1 && host.server.all("didChange").isEmpty)
  }

  @Test(arguments: ["", "> ", "  > "]) func completionKeepsTheMargin(margin: String) throws {
    let host = try Host(Self.fence(margin))
    let editor = host.editor
    let item = try #require(try editor.request("textDocument/completion", host.at("one"))["items"]?.elements?.first)
    let resolved = try editor.request("completionItem/resolve", item)
    #expect(resolved["documentation"] == "Number 7" && item["command"] == nil)
    let edits = try #require(resolved["additionalTextEdits"]?.elements)
    for edit in [edits[1], resolved["textEdit"], edits[0]] {
      editor.replace(try editor.offsets(edit?["range"]), with: try #require(edit?["newText"]?.string))
    }
    host.rest()
    #expect(host.server.codes == ["first;\nx = two(\n);\n\n\(Self.code[2])\nlast;\n"])
  }

  @Test func completionIsAboutTheTextBeforeTheNextKey() throws {
    let host = try Host(Self.fence("> "))
    host.rest()
    try host.editor.replace("one", with: "ones")
    let word = try host.range("ones")
    let id = host.editor.begin("textDocument/completion", try host.at("ones"))
    try host.editor.replace("ones", with: "onesy")
    host.rest()
    #expect(host.editor.response(id)?["result"]?["items"]?.elements?.first?["textEdit"]?["range"] == word)
  }

  @Test(arguments: [(".", true), (">", false)]) func onlyTheServersCharactersStartACompletion(
    key: String, isItsOwn: Bool
  )
    throws
  {
    let host = try Host(Self.fence(""))
    var params = try host.at("one")
    params["context"] = ["triggerKind": 2, "triggerCharacter": .string(key)]
    #expect(try (host.editor.request("textDocument/completion", params) != .null) == isItsOwn)
  }

  @Test(arguments: 0..<6) func afterAnyEditsAllIsAsAfterAFreshOpen(seed: Int) throws {
    var random = Random(seed: seed)
    let script = "\n<script>\nz = MAC + bad;\n</script>\n"
    let host = try Host(Self.fence("> ") + Self.fence("") + Self.fence("  ", after: "\n- Item\n") + script)
    let pieces = [" MAC ", " bad ", "\n", "\n> ", "\n```\n", "\n```c\n", "é", " ", "", ""]
    var macrosCompared = 0
    for _ in 0..<6 {
      for _ in 0..<3 {
        host.server.isStalled = random.oneIn(3)
        let range = random.range(in: host.editor.text, longest: 4)
        host.editor.replace(range, with: random.pick(pieces), asWholeText: random.oneIn(4))
        if random.oneIn(3) { _ = host.editor.begin("textDocument/hover", ["position": ["line": 3, "character": 3]]) }
        host.rest(turns: random.below(3))
      }
      host.server.isStalled = false
      host.rest()
      let text = host.editor.text.string(in: host.editor.text.all)
      let fresh = try Host(text)
      fresh.rest()
      try #require(host.server.codes == fresh.server.codes, "\(text)")
      try #require(host.diagnostics() == fresh.diagnostics(), "\(text)")
      try #require(try host.macros() == fresh.macros(), "\(text)")
      macrosCompared += try fresh.macros().count
    }
    #expect(macrosCompared > 0)
  }

  @Test func tokensComeBackAfterAnEditThatIsUndone() throws {
    let host = try Host(Self.fence(""))
    host.rest()
    try host.editor.replace("MAC", with: "M")
    try host.editor.replace("M ", with: "MAC ")
    #expect(try host.editor.name(of: "MAC") == "constant.macro" && host.server.all("didChange").isEmpty)
  }

  @Test func codeThatGoesTakesItsDocumentAndItsDiagnosticsAlong() throws {
    let host = try Host(Self.fence("") + Self.fence("> "))
    host.rest()
    try host.editor.replace("```c", with: "```python")
    host.rest()
    #expect(try host.server.codes.count == 1 && host.macros() == host.occurrences(of: "MAC").suffix(1))
    #expect(try host.diagnostics().map { $0["range"] } == [host.range("bad", 1)])
    host.editor.notify("textDocument/didClose", ["textDocument": ["uri": .string(host.editor.uri)]])
    #expect(host.server.codes.isEmpty && host.diagnostics().isEmpty)
  }

  @Test func serverBehindLimnKeepsAllOutsideTheCode() throws {
    let host = try Host(Self.fence("> ", after: "Prose is bad\n\n"), isFronting: true)
    host.rest()
    #expect(try host.editor.request("textDocument/hover", host.at("Prose"))["contents"] == "Prose")
    #expect(try host.editor.request("textDocument/hover", host.at("MAC"))["contents"] == "MAC")
    #expect(host.fronted.all("hover").count == 1 && host.server.all("hover").count == 1)
    let expected = try [host.range("bad"), host.range("bad", 1), host.range("bad", 1)]
    #expect(try host.diagnostics().map { try host.editor.offsets($0["range"]) } == expected.map(host.editor.offsets))
    host.fronted.isDead = true
    #expect(try host.editor.name(of: "MAC") == "constant.macro")
  }

  @Test func proseAndMarginsHaveNoAnswer() throws {
    let host = try Host(Self.fence("> "))
    for place in [try host.at("Text"), try host.at("> x"), try host.at("> ```", 1)] {
      #expect(try host.editor.request("textDocument/hover", place) == .null)
    }
  }

  @Test func stuckOrDeadServerLeavesNoRequestOpen() throws {
    let host = try Host(Self.fence(""))
    let editor = host.editor
    host.rest()
    host.server.isStalled = true
    let cancelled = editor.begin("textDocument/hover", try host.at("MAC"))
    let late = editor.begin("textDocument/hover", try host.at("MAC"))
    editor.notify("$/cancelRequest", ["id": cancelled])
    #expect(editor.response(cancelled)?["error"]?["code"] == -32800 && host.server.all("cancelRequest").count == 1)
    editor.workers.now += .seconds(20)
    host.rest(turns: 1)
    #expect(editor.response(late)?["error"]?["message"]?.string?.hasSuffix("serverMilliseconds") == true)

    let orphan = editor.begin("textDocument/hover", try host.at("MAC"))
    host.server.isDead = true
    host.rest()
    #expect(editor.response(orphan)?["error"]?["code"] == -32803)
    #expect(try host.diagnostics().isEmpty && host.macros().isEmpty)
  }

  @Test func nothingStartsUnlessTheUserHasSaidSo() throws {
    let host = try Host(Self.fence(""), servers: ["c": ["command": ["words"]]])
    host.editor.notify("workspace/didChangeConfiguration", ["settings": ["limn": ["servers": Host.servers]]])
    host.rest()
    #expect(host.server.received.isEmpty && host.editor.capabilities["hoverProvider"] == nil)
    #expect(try host.editor.exchange("textDocument/hover", host.at("MAC"))["error"]?["code"] == -32601)
    #expect(try Host("").editor.capabilities["hoverProvider"] == true)
  }

  @Test func clangdAnswersInsideAQuotedFence() throws {
    let lines = ["```c", #"#include "a.h""#, "int f(void) {", "  return /*é*/ twice(size);  nope;", "}", "```"]
    let text = "# Notes\n\n" + lines.map { "> \($0)\n" }.joined()
    let scratch = try Scratch(["work/a.h": "#define size 3\nint twice(int number);\n", "work/notes.md": text])
    let server = try ServerConnection(scratch.environment + [Project.limn, "serve"], patience: .seconds(180))
    let options: JSON = [
      "servers": ["c": ["command": ["clangd", "--log=error"], "embedded": true]],
      "limits": ["serverMilliseconds": 150_000],
    ]
    _ = try server.request("initialize", ["capabilities": Editor.fullCapabilities, "initializationOptions": options])
    let uri: JSON = "file://\(scratch.path)/work/notes.md"
    let item: JSON = ["uri": uri, "languageId": "markdown", "version": 1, "text": .string(text)]
    server.notify("textDocument/didOpen", ["textDocument": item])
    func place(_ column: Int) -> JSON { ["character": .integer(column), "line": 5] }
    func ask(_ method: String, at column: Int) throws -> JSON {
      let response = try server.request(method, ["textDocument": ["uri": uri], "position": place(column)])
      return try #require(response["result"], "\(response)")
    }

    let size: JSON = ["end": place(27), "start": place(23)]
    let hover = try ask("textDocument/hover", at: 24)
    #expect(hover["range"] == size && hover.description.contains("#define size 3"))
    #expect(try ask("textDocument/definition", at: 18).elements?.first?["uri"]?.string?.hasSuffix("work/a.h") == true)
    #expect(try ask("textDocument/signatureHelp", at: 23).description.contains("twice(int number)"))
    let items = try ask("textDocument/completion", at: 20)["items"]?.elements ?? []
    #expect(
      items.first { $0["filterText"] == "twice" }?["textEdit"]?["range"] == ["end": place(20), "start": place(17)])
    let published = try server.message("textDocument/publishDiagnostics")["params"]
    #expect(published?["uri"] == uri)
    #expect(published?["diagnostics"]?.elements?.map { $0["range"] } == [["end": place(35), "start": place(31)]])
    _ = try server.request("limn/settle", ["textDocument": ["uri": uri]])
    let tokens = try server.request("limn/tokens", ["textDocument": ["uri": uri], "range": size])["result"]?["tokens"]
    #expect(tokens?.elements?.map { $0["name"] } == ["constant.macro"])
    _ = try server.request("shutdown")
    #expect(try scratch.run("ls -A work").output == "a.h\nnotes.md\n")
  }
}
