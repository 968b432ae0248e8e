import JSON
import JSONRPC
import Platform
import Replay
import Resources
import Server
import TestSupport
import Testing
import Text
import Upstream

@Suite struct UpstreamTests {
  @Test func coarseStringLeavesTheEscapeItsColour() throws {
    let script = Script()
    let editor = try script.editor(#"char *abc = "a\tb";"#)
    try script.answer(["data": [0, 6, 3, 0, 0, 0, 6, 6, 1, 0]])
    #expect(try [editor.name(of: "abc"), editor.name(of: #"\t"#)] == ["constant.macro", "string.escape"])
    #expect(try editor.request("limn/settle")["layers"] == ["lexer", "syntax", "semantic"])
  }

  @Test func editsWithOneStartAndTokensPastTheirLineFollowTheSpecification() throws {
    let script = Script()
    let editor = try script.editor("int a = bb\n;")
    try script.answer(["resultId": "1", "data": [0, 4, 1, 0, 0]])
    #expect(try editor.name(of: "a") == "constant.macro")
    editor.replace(editor.text.count..<editor.text.count, with: " ")
    script.idle(editor, for: .seconds(1))
    let edits: JSON = [["start": 0, "deleteCount": 0, "data": [0, 8, 9, 0, 0]], ["start": 0, "deleteCount": 5]]
    try script.answer(["edits": edits], to: "delta")
    #expect(try [editor.name(of: "a"), editor.name(of: "bb")] == ["variable", "constant.macro"])
  }

  @Test func serverIsOfferedNothingThatLimnCannotFollow() throws {
    let script = Script()
    let offered: JSON = ["offsetEncoding": ["utf-8"], "textDocument": ["foldingRange": ["dynamicRegistration": true]]]
    _ = try script.editor("", fronted: true, capabilities: offered)
    let passed = try script.channel.last("initialize")["params"]?["capabilities"]
    #expect(
      passed?["offsetEncoding"] == nil && passed?["textDocument"]?["foldingRange"]?["dynamicRegistration"] == false)
  }

  @Test func unknownRequestOfAServerGetsAnError() throws {
    let script = Script()
    let editor = try script.editor("")
    script.channel.say(["id": 7, "method": "$/other"])
    script.idle(editor)
    #expect(script.channel.received.last?["error"]?["code"] == -32601)
  }

  @Test(arguments: [true, false]) func exitWaitsForTheAnswerToShutdown(answers: Bool) throws {
    let script = Script()
    let editor = try script.editor("")
    script.channel.answersShutdown = answers
    try editor.request("shutdown")
    #expect(script.channel.received.last?["method"] == (answers ? "exit" : "shutdown"))
  }

  @Test func editorsAnswerFollowsTheEditsBeforeIt() throws {
    let script = Script()
    let editor = try script.editor("", fronted: true)
    script.channel.say(["id": 7, "method": "workspace/applyEdit"])
    script.idle(editor)
    editor.replace(0..<0, with: "a")
    editor.take("workspace/applyEdit")
    #expect(script.channel.received.suffix(2).map { $0["method"] ?? $0["id"] } == ["textDocument/didChange", 7])
  }

  @Test func answerThreeVersionsLateMovesOrIsDropped() throws {
    let script = Script()
    let editor = try script.editor("int aaa = bbb + ccc;")
    editor.replace(0..<0, with: "\n")
    editor.replace(0..<0, with: "/* é */")
    try editor.replace("b", with: "x")
    try script.answer(["data": [0, 10, 3, 0, 0, 0, 6, 3, 0, 0]])
    script.idle(editor)
    #expect(
      try ["aaa", "xbb", "ccc"].map { try editor.name(of: $0, late: true) } == [
        "variable", "variable", "constant.macro",
      ])
  }

  @Test func editsGoOutTogetherAfterAPauseAndDeltasApply() throws {
    let script = Script()
    let editor = try script.editor("/*😀*/ int a = b;", encoding: .utf8)
    try script.answer(["resultId": "1", "data": [0, 11, 1, 0, 0]])
    #expect(try editor.name(of: "a") == "constant.macro")
    for _ in 0..<2 { editor.replace(editor.text.count - 1..<editor.text.count - 1, with: "b") }
    script.idle(editor, for: .milliseconds(100))
    #expect(script.channel.received.allSatisfy { $0["method"] != "textDocument/didChange" })
    script.idle(editor, for: .milliseconds(100))
    let place: JSON = ["character": 16, "line": 0]
    #expect(
      try script.channel.last("didChange")["params"]?["contentChanges"] == [
        ["range": ["end": place, "start": place], "text": "bb"]
      ])
    try script.answer(["edits": [["start": 1, "deleteCount": 2, "data": [15, 3]]]], to: "delta")
    #expect(try [editor.name(of: "a"), editor.name(of: "bbb")] == ["variable", "constant.macro"])
  }

  @Test func tokensOutsideTheTextAreLeftOut() throws {
    let script = Script()
    let editor = try script.editor("int a = b;")
    try script.answer(["data": [0, 4, 1, 0, 0, 0, 4, 1, 77, 0, 0, 2, 99, 0, 0, 4_000_000_000, 0, 1, 0, 0]])
    #expect(try [editor.name(of: "a"), editor.name(of: "b")] == ["constant.macro", "variable"])
  }

  @Test(arguments: ["silent", "dead", "babbling", "ragged", "unfitting", "mistyped"])
  func misbehavingServerCostsOnlyItsLayer(fault: String) throws {
    let script = Script()
    let editor = try script.editor("int f(int a) { return a; }")
    switch fault {
    case "dead": script.channel.isDead = true
    case "babbling": script.channel.outbox.append(Array("hello".utf8))
    case "ragged": try script.answer(["data": [0, 1]])
    case "unfitting": try script.answer(["edits": [["start": 5, "deleteCount": 5]]])
    case "mistyped": try script.answer(["data": [-1, "x"]])
    default: break
    }
    script.idle(editor)
    #expect(editor.response(editor.begin("textDocument/semanticTokens/full"))?["result"] != nil)
    #expect(try editor.request("limn/settle")["layers"] == ["lexer", "syntax"])
    #expect(editor.notices().count { $0.contains("The language server 'mock' gives no colours") } == 1)
  }

  @Test func deadServerIsStartedAgainLaterAndLater() throws {
    let script = Script()
    let editor = try script.editor("int a;")
    let counts = (0..<40).map { _ in
      script.channel.isDead = true
      script.idle(editor, for: .milliseconds(125))
      return script.channels.count
    }
    #expect([2, 3, 4].map { counts.firstIndex(of: $0) } == [2, 7, 16] && counts.last == 4)
    editor.replace(0..<0, with: " ")
    script.idle(editor, for: .seconds(1))
    script.idle(editor)
    #expect(try script.channel.last("didOpen")["params"]?["textDocument"]?["text"] == " int a;")
  }

  @Test func everythingElsePassesThroughBothWays() throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    #expect(editor.capabilities["hoverProvider"] == true && editor.capabilities["textDocumentSync"]?["save"] == true)
    editor.replace(0..<0, with: " ")
    let hover = editor.begin("textDocument/hover")
    let orphan = editor.begin("textDocument/completion")
    editor.notify("$/cancelRequest", ["id": orphan])
    let methods = script.channel.received.suffix(4).compactMap { $0["method"]?.string }
    #expect(methods == ["textDocument/didChange", "textDocument/hover", "textDocument/completion", "$/cancelRequest"])

    script.channel.say(["id": hover, "method": "workspace/configuration", "params": [:]])
    script.channel.say(["id": hover, "result": "words"])
    script.idle(editor)
    #expect(editor.take("workspace/configuration").count == 1 && editor.response(hover)?["result"] == "words")
    #expect(script.channel.received.last == ["id": hover, "jsonrpc": "2.0", "result": .null])
    script.channel.isDead = true
    script.idle(editor)
    #expect(editor.response(orphan)?["error"]?["code"] == -32803)
  }

  @Test func serverThatAlwaysAsksForARefreshIsNotWaitedForForEver() throws {
    let script = Script()
    let editor = try script.editor("int a;")
    let id = editor.begin("limn/settle")
    for round in 0..<4 {
      try script.answer(["data": []])
      script.channel.say(["id": .integer(round), "method": "workspace/semanticTokens/refresh"])
      script.idle(editor)
      script.idle(editor)
    }
    #expect(editor.response(id) != nil)
  }

  @Test(arguments: [true, false]) func outlineIsLeftToAServerThatOffersIt(offers: Bool) throws {
    let channel = Script.Channel(["documentSymbolProvider": .bool(offers)])
    let editor = try Editor("int a;", "c", upstreams: Upstreams(fronting: ["mock"]) { _ in channel })
    _ = editor.begin("textDocument/documentSymbol")
    #expect(channel.received.contains { $0["method"] == "textDocument/documentSymbol" } == offers)
  }

  @Test func frontedServerGoesFirstAndItsDiagnosticsBecomeMessages() throws {
    let channel = Script.Channel(["foldingRangeProvider": true])
    let upstreams = Upstreams(fronting: ["mock"]) { _ in channel }
    let editor = try Editor("int a;", "c", options: ["diagnosticsAsMessages": true], upstreams: upstreams)
    let folds = editor.begin("textDocument/foldingRange")
    #expect(try channel.last("foldingRange")["id"] == folds)

    let diagnostic: JSON = ["range": editor.positions(4..<5), "severity": 2, "message": "Unused\nReally."]
    channel.say([
      "method": "textDocument/publishDiagnostics", "params": ["uri": .string(editor.uri), "diagnostics": [diagnostic]],
    ])
    try editor.request("limn/settle")
    let message = try editor.request("limn/messages")["lines"]?.elements?.first?["messages"]?.elements?.first
    #expect(
      message?["category"] == "warning" && message?["summary"] == "Unused" && message?["description"] == "Really.")
    #expect(editor.take("textDocument/publishDiagnostics").count == 1)
  }

  @Test func frontedServersOwnOptionsAreNoMistake() throws {
    let upstreams = Upstreams(fronting: ["mock"]) { _ in Script.Channel(["hoverProvider": true, "textDocumentSync": 2])
    }
    let editor = try Editor("", "c", options: ["format": ["enable": true]], upstreams: upstreams)
    #expect(editor.capabilities["hoverProvider"] == true && editor.capabilities["textDocumentSync"]?["save"] == true)
  }

  @Test func workspaceSettingsCannotNameACommand() throws {
    let script = Script()
    let editor = try script.editor("int a;")
    let settings: JSON = ["limn": ["servers": ["c": ["command": ["evil"]]], "limits": ["syntaxBytes": 1]]]
    editor.notify("workspace/didChangeConfiguration", ["settings": settings])
    try script.answer(["data": []])
    #expect(try script.channels.count == 1 && editor.request("limn/settle")["layers"] == ["lexer", "semantic"])
  }
}

/// The toolchain's own servers.
@Suite struct RealServerTests {
  private func start(_ scratch: Scratch, _ command: String, opening name: String, as language: String) throws -> (
    ServerConnection, JSON
  ) {
    let server = try ServerConnection(
      scratch.environment + ["sh", "-c", "exec '\(Project.limn)' serve -- \(command) 2>log"], patience: .seconds(180))
    let options: JSON = [
      "limn": ["limits": ["serverMilliseconds": 150_000, "pauseMilliseconds": 150_000, "budgetMilliseconds": 60_000]]
    ]
    _ = try server.request(
      "initialize",
      ["rootUri": "file://\(scratch.path)", "capabilities": Editor.fullCapabilities, "initializationOptions": options])
    let uri: JSON = "file://\(scratch.path)/\(name)"
    let item: JSON = [
      "uri": uri, "languageId": .string(language), "version": 1, "text": .string(try scratch.read(name)),
    ]
    server.notify("textDocument/didOpen", ["textDocument": item])
    return (server, ["uri": uri])
  }

  private func names(_ server: ServerConnection, _ document: JSON, line: Int) throws -> [String] {
    let range: JSON = [
      "start": ["line": .integer(line), "character": 0], "end": ["line": .integer(line), "character": 99],
    ]
    let tokens = try server.request("limn/tokens", ["textDocument": document, "range": range])["result"]?["tokens"]
    return tokens?.elements?.compactMap { $0["name"]?.string } ?? []
  }

  @Test func clangdTurnsAVariableIntoAMacroAndAnswersThroughLimn() throws {
    let scratch = try Scratch([
      "a.h": "#define size 3\n", "a.c": "#include \"a.h\"\nint count(void) {\n  return size;\n}\n",
    ])
    let (server, document) = try start(scratch, "clangd", opening: "a.c", as: "c")
    #expect(
      try server.request("limn/settle", ["textDocument": document])["result"]?["layers"] == [
        "lexer", "syntax", "semantic",
      ])
    #expect(try names(server, document, line: 2) == ["keyword.return", "constant.macro", "punctuation.delimiter"])

    // A new use has limn's own colour until the pause in typing, which only `limn/settle` cuts short here.
    var changed = document
    changed["version"] = 2
    let start: JSON = ["line": 3, "character": 0]
    let change: JSON = ["range": ["start": start, "end": start], "text": "  return size;\n"]
    server.notify("textDocument/didChange", ["textDocument": changed, "contentChanges": [change]])
    #expect(try names(server, document, line: 3) == ["keyword.return", "variable", "punctuation.delimiter"])
    server.clearInbox()
    _ = try server.request("limn/settle", ["textDocument": document])
    #expect(try names(server, document, line: 3) == ["keyword.return", "constant.macro", "punctuation.delimiter"])
    let invalidated = server.inbox.filter { $0["method"] == "limn/invalidated" }.map { $0["params"]?["ranges"] }
    #expect(invalidated == [[["end": ["character": 13, "line": 3], "start": ["character": 9, "line": 3]]]])

    let at: JSON = ["textDocument": document, "position": ["line": 2, "character": 11]]
    #expect(try server.request("textDocument/hover", at).description.contains("#define size 3"))
    #expect(try server.request("textDocument/completion", at).description.contains("size"))
  }

  @Test func sourceKitTellsAFunctionFromAVariable() throws {
    let scratch = try Scratch(["a.swift": "func work() {}\nlet alias = work\n"])
    let (server, document) = try start(scratch, "sourcekit-lsp", opening: "a.swift", as: "swift")
    #expect(
      try server.request("limn/settle", ["textDocument": document])["result"]?["layers"] == [
        "lexer", "syntax", "semantic",
      ])
    #expect(try names(server, document, line: 1).last == "function")
  }

  @Test func batchCanUseAServerAndSurvivesAMissingOne() throws {
    let scratch = try Scratch(["a.c": "#include \"a.h\"\nint n = size;\n", "a.h": "#define size 3\n"])
    #expect(
      try scratch.run("limn highlight -f json --server clangd a.c").output.contains(
        #""start":23,"end":27,"name":"constant.macro""#))
    let missing = try scratch.run("limn highlight -f json --server no-such-server a.c")
    #expect(
      missing.output.contains(#""start":23,"end":27,"name":"variable""#) && missing.errors.contains("it was not found"))
  }

  @Test func stubbornServerDoesNotOutliveAKilledLimn() throws {
    let scratch = try Scratch(["stubborn": "echo $$ >pid; exec sleep 600"])
    let server = try ServerConnection(scratch.environment + [Project.limn, "serve", "--", "sh", "stubborn"])
    server.send(.request(.number(1), "initialize", [:]))
    #expect(try scratch.run("timeout 60 sh -c 'until test -s pid; do sleep 0.01; done'").status == 0)
    server.process.kill()
    #expect(
      try scratch.run(#"timeout 60 sh -c 'while grep -qs "^State:.[^Z]" /proc/$(cat pid)/status; do sleep 0.01; done'"#)
        .status == 0)
  }
}
