import Configuration
import JSON
import JSONRPC
import LSP
import Replay
import Server
import TestSupport
import Testing
import Upstream

/// limn in front of a server that has yet to answer `initialize`.
private final class SlowStart {
  let channel = Script.Channel([:])
  let workers = ManualWorkers(Project.catalog)
  var sent: [JSON] = []
  lazy var server = LanguageServer(
    highlighter: workers.highlighter(), settings: Settings(),
    upstreams: Upstreams(fronting: ["mock"]) { [channel] _ in channel }, log: Log { _ in },
    now: { [workers] in workers.now }, send: { [unowned self] in sent.append($0.parsed) })

  init() {
    channel.answersInitialize = false
    send(.request(.number(1), "initialize", [:]))
  }

  func send(_ message: JSON) {
    server.receive(.message(message.bytes))
    wait(.zero)
  }

  func wait(_ time: Duration) {
    workers.now += time
    while server.work() {}
  }

  func answer(_ member: String, _ value: JSON) throws {
    channel.say(["id": try channel.last("initialize")["id"], member: value])
    wait(.zero)
  }

  func response(_ id: JSON) -> JSON? { sent.first { $0["id"] == id && $0["method"] == nil } }
}

/// An editor must lose nothing by having limn between it and its server.
@Suite struct FrontingTests {
  private static func nested(_ depth: Int) -> String {
    String(repeating: #"{"parent":"#, count: depth) + "null" + String(repeating: "}", count: depth)
  }

  @Test(arguments: ["Starting up\\n", "note: ready\\n\\n", "no line end", "note: no line end", "{}\\n"])
  func strayOutputIsLoggedAndTheServerKept(stray: String) throws {
    let scratch = try Scratch(["wrapper": "printf '\(stray)'; exec clangd --log=error"])
    let server = try ServerConnection(
      scratch.environment + [Project.limn, "serve", "--log-file", "log", "--", "sh", "wrapper"], patience: .seconds(180)
    )
    #expect(
      try server.request("initialize", ["capabilities": [:]])["result"]?["capabilities"]?["hoverProvider"] == true)
    #expect(try scratch.read("log").contains("output of sh was ignored: this is not LSP: \(stray.prefix(2))"))
  }

  @Test func programThatOnlyBabblesIsGivenUp() throws {
    let server = try ServerConnection([Project.limn, "serve", "--no-config", "--log-level", "error", "--", "yes"])
    #expect(try server.request("initialize", [:])["result"] != nil)
    #expect(try server.message("window/showMessage").description.contains("it writes text that is not LSP"))
  }

  @Test func slowServerIsWaitedForAndCanAskTheUser() throws {
    let start = SlowStart()
    start.channel.say(["id": 5, "method": "window/showMessageRequest", "params": ["message": "Import?"]])
    start.wait(.seconds(600))
    #expect(start.sent.contains { $0["params"]?["message"] == "Import?" } && start.response(1) == nil)
    start.send(.response(.number(5), .success(["title": "Yes"])))
    #expect(start.channel.received.last?["result"] == ["title": "Yes"])
    try start.answer("result", ["capabilities": ["hoverProvider": true]])
    #expect(start.response(1)?["result"]?["capabilities"]?["hoverProvider"] == true)
  }

  @Test func errorOfInitializeIsPassedOnAndTheEditorCanRetry() throws {
    let start = SlowStart()
    let error: JSON = ["code": 1, "data": ["retry": true], "message": "No licence"]
    try start.answer("error", error)
    #expect(start.sent == [["jsonrpc": "2.0", "id": 1, "error": error]])
    start.send(.request(.number(2), "initialize", [:]))
    try start.answer("result", ["capabilities": ["hoverProvider": true]])
    #expect(start.response(2)?["result"]?["capabilities"]?["hoverProvider"] == true)
  }

  @Test func exitIsObeyedWhileTheServerStarts() {
    let abrupt = SlowStart()
    abrupt.send(.notification("exit"))
    #expect(abrupt.server.exitStatus == 1)

    let orderly = SlowStart()
    orderly.send(.request(.number(2), "shutdown"))
    orderly.send(.notification("exit"))
    orderly.wait(.seconds(2))
    #expect(orderly.response(2)?["result"] == .null && orderly.server.exitStatus == 0)
  }

  @Test func closedInputEndsTheWaitForTheServer() throws {
    let body = JSON.request(.number(1), "initialize", ["initializationOptions": ["limits": ["serverMilliseconds": 50]]])
    let scratch = try Scratch(["input": String(decoding: Framer.frame(body.bytes), as: UTF8.self)])
    let result = try scratch.run("timeout 60 '\(Project.limn)' serve -- sleep 600 <input")
    #expect(result.status == 1 && result.output.contains("serverInfo"))
  }

  @Test func depthIsNotLimitedInEitherDirection() throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    let id = editor.begin("textDocument/hover")
    let answer = Array(#"{"jsonrpc":"2.0","result":[\#(Self.nested(600))],"id":\#(id)}"#.utf8)
    script.channel.outbox.append(answer)
    script.idle(editor)
    #expect(editor.inbox.contains(.raw(answer)))

    let requests = [100, 600].flatMap { depth in
      ["codeAction/resolve", "workspace/executeCommand"].map { method in
        let params: JSON = ["command": "theirs", "arguments": [.raw(Array(Self.nested(depth).utf8))]]
        return JSON.request(.string("\(method) \(depth)"), method, params).bytes
      }
    }
    requests.forEach(editor.send)
    #expect(script.channel.deepBodies == requests && script.channels.count == 1)
  }

  @Test(arguments: [#""result":{"a" 1}}"#, #""result":{"a":"#, #""result":nonsense}"#, #""other":1}"#])
  func badAnswerFailsOneRequest(ending: String) throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    let bad = editor.begin("textDocument/hover")
    let good = editor.begin("textDocument/hover")
    script.channel.outbox.append(Array(#"{"jsonrpc":"2.0","id":\#(bad),\#(ending)"#.utf8))
    script.channel.say(["id": good, "result": "words"])
    script.idle(editor)
    #expect(editor.response(bad)?["error"]?["code"] == -32803 && editor.response(good)?["result"] == "words")
  }

  @Test(arguments: [true, false]) func diagnosticsKeepTheEditorsSpelling(withOwn: Bool) throws {
    let channel = Script.Channel([:])
    let editor = try Editor(
      "", "c", options: ["syntaxDiagnostics": .bool(withOwn)], upstreams: Upstreams(fronting: ["mock"]) { _ in channel }
    )
    editor.open("file:///c++/a.c", "int a;", "c")
    let params: JSON = ["uri": "file:///c%2B%2B/a.c", "diagnostics": [["message": "Unused"]]]
    channel.say(["method": "textDocument/publishDiagnostics", "params": params])
    _ = editor.server.work()
    let published = editor.take("textDocument/publishDiagnostics").last
    #expect(published?["uri"] == "file:///c++/a.c" && published?["diagnostics"] == params["diagnostics"])
  }

  @Test func namesThatDifferInCompositionAreTwoDocuments() throws {
    let script = Script()
    let editor = try script.editor("", fronted: true)
    let uris = ["file:///\u{E9}.c", "file:///e\u{301}.c"]
    for (uri, text) in zip(uris, ["one", "two"]) { editor.open(uri, text, "c") }
    script.idle(editor)
    let texts = try (uris + ["FILE://localhost/%c3%a9.c"]).map {
      try editor.request("limn/text", ["textDocument": ["uri": .string($0)]])["text"]
    }
    #expect(texts == ["one", "two", "one"])
    #expect(script.channel.all("didOpen").count == 3 && script.channel.all("didClose").isEmpty)
  }

  @Test func urisAreComparedByWhatTheyName() {
    #expect(URIKey("file:/a b") == URIKey("file:///a%20b"))
    #expect(URIKey("file:///a#b") != URIKey("file:///a%23b") && URIKey("cell:/a#1") != URIKey("cell:/a#2"))
    #expect(URIKey("file:///c++/a").depth(in: URIKey("file:///c%2B%2B")) == 5)
    #expect(URIKey("file:///c++2/a").depth(in: URIKey("file:///c++")) == nil)
  }

  @Test func editsGoOnWhileATokenRequestIsOut() throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    editor.replace(0..<0, with: " ")
    script.idle(editor)
    #expect(script.channel.all("didChange").isEmpty)
    #expect(editor.server.nextDeadline == editor.workers.now + .milliseconds(150))
    script.idle(editor, for: .milliseconds(150))
    #expect(script.channel.all("didChange").count == 1 && script.channel.all("full").count == 1)
  }

  @Test func cancelledRequestToAStuckServerIsAnsweredOnce() throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    let id = editor.begin("textDocument/hover")
    editor.notify("$/cancelRequest", ["id": id])
    script.idle(editor, for: try #require(editor.server.nextDeadline) - editor.workers.now)
    #expect(editor.response(id)?["error"]?["code"] == -32800)
    script.channel.say(["id": id, "result": "late"])
    script.idle(editor)
    #expect(editor.response(id) == nil)
  }

  @Test func notebookCellsAreDocumentsAlsoAfterARestart() throws {
    let script = Script()
    let editor = try script.editor("", fronted: true)
    func cell(_ name: String) -> JSON { ["document": "cell:/n#\(name)", "kind": 2] }
    func item(_ name: String, _ text: JSON, version: JSON = 1) -> JSON {
      ["languageId": "c", "text": text, "uri": "cell:/n#\(name)", "version": version]
    }
    let notebook: JSON = ["uri": "file:///n", "version": 1, "cells": [cell("a"), cell("b")]]
    editor.notify(
      "notebookDocument/didOpen",
      ["notebookDocument": notebook, "cellTextDocuments": [item("a", "int a;"), item("b", "b")]])
    let structure: JSON = [
      "array": ["start": 1, "deleteCount": 1, "cells": [cell("c")]], "didOpen": [item("c", "c")],
      "didClose": [["uri": "cell:/n#b"]],
    ]
    let first: JSON = ["uri": "cell:/n#a", "version": 2]
    let cells: JSON = ["structure": structure, "textContent": [["document": first, "changes": [["text": "int b;"]]]]]
    editor.notify(
      "notebookDocument/didChange",
      ["notebookDocument": ["uri": "file:///n", "version": 2], "change": ["cells": cells]])
    script.idle(editor, for: .seconds(1))
    let request = script.channel.all("full").first { $0["params"]?["textDocument"]?["uri"] == first["uri"] }
    script.channel.say(["id": request?["id"], "result": ["data": [0, 4, 1, 0, 0]]])
    try editor.request("limn/settle", ["textDocument": first])
    #expect(try editor.request("limn/tokens", ["textDocument": first]).description.contains("constant.macro"))
    #expect(try editor.exchange("limn/text", ["textDocument": ["uri": "cell:/n#b"]])["error"] != nil)
    #expect(script.channel.all("notebookDocument/didChange").count == 1)
    #expect(
      script.channel.all("textDocument/didOpen").count == 1 && script.channel.all("textDocument/didChange").isEmpty)

    script.channel.isDead = true
    for _ in 0..<3 { script.idle(editor, for: .seconds(1)) }
    let reopened = try script.channel.last("notebookDocument/didOpen")["params"]
    #expect(reopened?["notebookDocument"] == ["cells": [cell("a"), cell("c")], "uri": "file:///n", "version": 2])
    #expect(reopened?["cellTextDocuments"] == [item("a", "int b;", version: 2), item("c", "c")])
  }

  @Test func whatAStoppedServerSetUpIsWithdrawn() throws {
    let script = Script()
    let editor = try script.editor("int a;", fronted: true)
    let kept: JSON = ["id": "kept", "method": "workspace/didChangeWatchedFiles"]
    let gone: JSON = ["id": "gone", "method": "textDocument/formatting"]
    script.channel.say(["id": 1, "method": "client/registerCapability", "params": ["registrations": [kept, gone]]])
    script.channel.say(["id": 2, "method": "client/unregisterCapability", "params": ["unregisterations": [gone]]])
    for (token, kind) in [("index", "begin"), ("load", "begin"), ("load", "end")] as [(JSON, JSON)] {
      script.channel.say(["method": "$/progress", "params": ["token": token, "value": ["kind": kind]]])
    }
    let diagnostics: JSON = ["uri": "file:///other", "diagnostics": [["message": "Unused"]]]
    script.channel.say(["method": "textDocument/publishDiagnostics", "params": diagnostics])
    script.idle(editor)
    editor.inbox = []
    script.channel.isDead = true
    script.idle(editor)
    #expect(editor.take("client/unregisterCapability") == [["unregisterations": [kept]]])
    #expect(editor.take("$/progress") == [["token": "index", "value": ["kind": "end"]]])
    #expect(editor.take("textDocument/publishDiagnostics") == [["diagnostics": [], "uri": "file:///other"]])

    // The new server uses an id again that the editor has yet to answer for the old one.
    for _ in 0..<2 { script.idle(editor, for: .seconds(1)) }
    script.channel.say(["id": 1, "method": "workspace/configuration"])
    script.idle(editor)
    editor.send(JSON.response(.number(1), .success("old")).bytes)
    editor.take("workspace/configuration")
    #expect(script.channel.received.filter { $0["id"] == 1 }.map { $0["result"] } == [.null])
  }
}
