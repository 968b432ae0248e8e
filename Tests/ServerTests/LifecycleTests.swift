import Engine
import JSON
import JSONRPC
import Languages
import Replay
import Resources
import TestSupport
import Testing
import Text

@Suite struct LifecycleTests {
  private func code(_ response: JSON?) -> Int? { response?["error"]?["code"]?.integer }

  @Test(arguments: [
    ("{", -32700, "line 1, column 2: expected a name in double quotes, found the end"),
    ("{\"a\": [1,\n  2 3]}", -32700, "line 2, column 5: expected ',' or ']', found '3'"),
    ("[]", -32600, "one JSON object"), (#"{"id":null}"#, -32600, "method is missing"),
    (#"{"jsonrpc":"2.0","id":1.5,"method":"a"}"#, -32600, "id must be"),
    (#"{"method":"a"}"#, -32600, "jsonrpc must be"),
    (String(repeating: "[", count: 600), -32700, "nests more than 512 deep"),
  ]) func badMessageGetsAnErrorThatNamesTheCause(body: String, expected: Int, cause: String) throws {
    let editor = try Editor("a", "python")
    editor.send(Array(body.utf8))
    let response = editor.response(.null)
    #expect(code(response) == expected)
    #expect(response?["error"]?["message"]?.string?.contains(cause) == true, "\(response ?? .null)")
    #expect(try editor.request("limn/text")["text"] == "a")
  }

  @Test func requestThatIsNoValidJSONIsAnsweredUnderItsID() throws {
    let editor = try Editor("a", "python")
    editor.send(Array(#"{"jsonrpc":"2.0","method":"limn/text","params":{"a":[1 "]" 2]},"id":"mine"}"#.utf8))
    #expect(code(editor.response("mine")) == -32700 && editor.inbox == [])
  }

  @Test func selectionThatAnEditOvertakesIsRefused() throws {
    let editor = try Editor("a + b", "python")
    let id = editor.begin("textDocument/selectionRange", ["positions": [["line": 0, "character": 4]]])
    editor.replace(0..<0, with: "c + ")
    try editor.settle()
    #expect(code(editor.response(id)) == -32801)
  }

  @Test func badParametersAreNamed() throws {
    let editor = try Editor("a", "python")
    let range: JSON = ["start": ["line": "0", "character": 0], "end": ["line": 0, "character": 0]]
    let error = try editor.exchange("limn/tokens", ["range": range])["error"]
    #expect(error == ["code": -32602, "message": "params.range.start.line must be a whole number"])
  }

  @Test func changeWithOneBadPartChangesNothing() throws {
    let editor = try Editor("abc", "python")
    let first: JSON = ["line": 0, "character": 0]
    let last: JSON = ["line": 0, "character": 2]
    editor.change(
      ["range": ["start": first, "end": last], "text": "x"], ["range": ["start": last, "end": first], "text": "y"])
    #expect(try editor.request("limn/text") == ["version": 0, "text": "abc"])
    #expect(editor.notices().count { $0.contains("ends before it starts") } == 1)
  }

  @Test func changesApplyInOrderAndClamp() throws {
    let editor = try Editor("ab\ncd", "python")
    let far: JSON = ["line": 0, "character": 99]
    let huge: JSON = ["line": .integer(.max), "character": .integer(.max)]
    editor.change(
      ["range": ["start": far, "end": far], "text": "1\n"], ["range": ["start": huge, "end": huge], "text": "2"])
    #expect(try editor.request("limn/text")["text"] == "ab1\n\ncd2")
  }

  @Test func staleVersionUnopenedDocumentAndSecondOpenAreReported() throws {
    let editor = try Editor("a", "python")
    for identifier: JSON in [["uri": .string(editor.uri), "version": -1], ["uri": "file:///other", "version": 1]] {
      editor.notify("textDocument/didChange", ["textDocument": identifier, "contentChanges": [["text": "b"]]])
    }
    #expect(try editor.request("limn/text")["text"] == "a")
    editor.open(editor.uri, "c", "python")
    #expect(try editor.request("limn/text")["text"] == "c")
    #expect(zip(editor.notices(), ["is older than", "is not open", "a second time"]).count { $0.contains($1) } == 3)
  }

  @Test func waitingRequestIsAnsweredOnceWhateverHappens() throws {
    let editor = try Editor("a = 1", "python")
    let cancelled = editor.begin("limn/settle")
    let orphaned = editor.begin("limn/settle")
    let tokens = editor.begin("textDocument/semanticTokens/full")
    for _ in 0..<2 { editor.notify("$/cancelRequest", ["id": cancelled]) }
    editor.notify("textDocument/didClose", ["textDocument": ["uri": .string(editor.uri)]])
    repeat { while editor.server.work() {} } while editor.workers.finishJobs()
    #expect(code(editor.response(cancelled)) == -32800)
    #expect(code(editor.response(orphaned)) == -32803)
    #expect(editor.response(tokens)?["result"]?["data"]?.integers.count == 15)
    #expect(editor.inbox.allSatisfy { $0["method"] != nil })
  }

  @Test func withNoGrammarsTheLexerColoursAndSaysSoOnce() throws {
    let editor = try Editor("import os", "python", catalog: Catalog(.init()))
    editor.open("file:///other", "int a;", "c")
    #expect(try editor.request("limn/settle")["layers"] == ["lexer"])
    #expect(try editor.name(of: "import") == "keyword.import")
    #expect(editor.notices().count { $0.contains("No grammars are installed") } == 1)
  }

  @Test func unknownLanguageStaysPlain() throws {
    #expect(try Editor("if x", "no-such-language").settle() == [])
  }

  @Test(arguments: [(true, Int32(0)), (false, 1)]) func exitStatusSaysWhetherShutdownCame(
    shutsDown: Bool, status: Int32
  ) throws {
    let server = try ServerConnection([Project.limn, "serve", "--stdio", "--no-config"])
    _ = try server.request("initialize", [:])
    if shutsDown { #expect(try server.request("shutdown")["result"] == .null) }
    server.notify("exit")
    #expect(server.process.wait() == .exited(status))
  }

  @Test func requestsPipedInAtOnceAreAllAnswered() throws {
    let item: JSON = ["uri": "a.py", "languageId": "python", "version": 1, "text": "x = 1"]
    let messages: [JSON] = [
      .request(.number(1), "initialize", [:]), .notification("textDocument/didOpen", ["textDocument": item]),
      .request(.string("last"), "limn/settle", ["textDocument": ["uri": "a.py"]]),
      .request(.number(2), "shutdown"), .notification("exit"),
    ]
    let scratch = try Scratch()
    try scratch.write("input", messages.flatMap { Framer.frame($0.bytes) })
    let result = try scratch.run("limn serve <input")
    #expect(
      result.output.contains(#""id":"last","result":{"version":1,"layers":["lexer","syntax"]}}"#) && result.status == 0)
  }

  @Test func bodyThatEndsInTheFirstLetterOfAHeaderStaysWhole() {
    var framer = Framer(sizeLimit: 100)
    framer.append(Framer.frame(Array("abc".utf8)))
    #expect(framer.next() == .message(Array("abc".utf8)))
  }

  @Test func lengthThatIsTooLargeLosesNoMessage() {
    for excess in 1...60 {
      var framer = Framer(sizeLimit: 100)
      framer.append(Array("Content-Length: \(2 + excess)\r\n\r\n{}".utf8) + Framer.frame([0x31]) + Framer.frame([0x32]))
      #expect((0..<3).map { _ in framer.next() } == [.message([0x7B, 0x7D]), .message([0x31]), .message([0x32])])
    }
  }

  @Test(arguments: [1, 7, 1000]) func framerFindsTheNextMessageAfterABadOne(chunk: Int) {
    let stream = [
      "Content-Length: 2\r\nContent-Type: a/b\r\n\r\n{}", "Content-Length: x\r\n\r\n{}", "content-length:1\n\n1",
      "Content-Length: 1\r\n\r\n[3]", "Content-Length: 11\r\n\r\n\"too large\"",
      "Content-Length: 99999999999999\r\n\r\n",
      "Content-Length: 1\r\n\r\n2",
    ]
    var framer = Framer(sizeLimit: 10)
    var frames: [String] = []
    let bytes = Array(stream.joined().utf8)
    for start in stride(from: 0, to: bytes.count, by: chunk) {
      framer.append(bytes[start...].prefix(chunk))
      while let frame = framer.next() {
        switch frame {
        case .message(let body): frames.append(String(decoding: body, as: UTF8.self))
        case .broken: frames.append("bad")
        case .skipped: frames.append("skipped")
        }
      }
    }
    #expect(frames == ["{}", "bad", "1", "[", "bad", "bad", "skipped", "bad", "skipped", "2"])
  }
}
