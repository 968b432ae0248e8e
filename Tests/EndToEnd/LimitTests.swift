import JSON
import JSONRPC
import Replay
import TestSupport
import Testing

/// Each limit, with an input just within it and one just past it. `ContainmentTests` has those of a worker, and
/// `PressureTests` the backlog.
@Suite struct LimitTests {
  private func tokenLengths(_ session: Session, _ uri: String) throws -> [Int] {
    let data = try session.ask("textDocument/semanticTokens/full", uri)["data"]?.integers ?? []
    return stride(from: 2, to: data.count, by: 5).map { data[$0] }
  }

  private func mentions(of limit: String, in session: Session) throws -> Int {
    try session.notices().count { $0.contains("the limit \(limit)") }
  }

  @Test func messageBytes() throws {
    let session = try Session(limits: ["messageBytes": 9000])
    func answer(toBytes size: Int) throws -> JSON {
      // The id comes last, as some editors write it.
      let (head, tail) = (#"{"jsonrpc":"2.0","method":"limn/status","params":{"pad":""#, #""},"id":"big"}"#)
      let body = head + String(repeating: "x", count: size - head.count - tail.count) + tail
      session.server.send(bytes: Framer.frame(Array(body.utf8)))
      return try session.server.response(to: "big")
    }
    #expect(try answer(toBytes: 9000)["result"] != nil)
    #expect(try answer(toBytes: 9001)["error"]?["message"]?.string?.contains("messageBytes (9000)") == true)

    session.open("a.py", "x")
    session.setText("a.py", String(repeating: "y", count: 200_000))
    #expect(try session.ask("limn/text", "a.py")["text"] == "x")
    #expect(session.warnings.count == 1 && session.warnings[0].hasSuffix("(9000). Close a.py and open it again"))
  }

  @Test(arguments: [400_000_000, 1_000_000_000, .max]) func hugeLengthAllocatesNothingAndSwallowsNothing(length: Int)
    throws
  {
    let session = try Session()
    session.server.send(bytes: Array("Content-Length: \(length)\r\n\r\n{\"a".utf8))
    #expect(try session.status()["documents"] == [] && session.server.response(to: .null)["error"] != nil)
    #expect(try session.figure("VmPeak") < 300_000)
  }

  @Test(arguments: [8, 512]) func jsonDepth(limit: Int) throws {
    let session = try Session(limits: ["jsonDepth": .integer(limit)])
    func answer(toDepth depth: Int) throws -> JSON {
      try session.server.request("limn/status", (2..<depth).reduce(["[[["]) { inner, _ in [inner] })
    }
    #expect(try answer(toDepth: limit)["result"] != nil)
    #expect(try answer(toDepth: limit + 1)["error"]?["message"]?.string?.hasSuffix("the limit jsonDepth") == true)
  }

  @Test func openDocuments() throws {
    let session = try Session(limits: ["openDocuments": 2])
    for uri in ["a.py", "b.py", "b.py", "c.py"] { session.open(uri, "1") }
    #expect(try session.status()["documents"]?.elements?.map { $0["uri"] } == ["a.py", "b.py"])
    #expect(try mentions(of: "openDocuments", in: session) == 1)
  }

  @Test(arguments: [("lexer", "syntax"), ("syntax", "lexer")]) func layerBytes(layer: String, other: String) throws {
    let session = try Session(limits: .object([.init(layer + "Bytes", 5)]))
    session.open("a.py", "12345")
    #expect(try session.layers("a.py") == ["lexer", "syntax"] && session.notices() == [])
    session.setText("a.py", "123456")
    #expect(try session.layers("a.py") == [.string(other)] && session.names("a.py") == ["number"])
    session.setText("a.py", "12345")
    #expect(try session.layers("a.py") == ["lexer", "syntax"] && mentions(of: layer + "Bytes", in: session) == 1)
  }

  @Test func lineBytes() throws {
    let session = try Session(limits: ["lineBytes": 6])
    session.open("a.py", "'abcd'\n1")
    #expect(try tokenLengths(session, "a.py") == [6, 1] && session.notices() == [])
    session.setText("a.py", "'abcd😀' + 2\n1")
    #expect(try tokenLengths(session, "a.py") == [7, 1] && mentions(of: "lineBytes", in: session) == 1)
  }

  @Test func tokensPerLine() throws {
    let session = try Session(limits: ["tokensPerLine": 2])
    session.open("a.json", "[1, 22,\n4444]")
    #expect(try tokenLengths(session, "a.json") == [1, 2, 4] && session.notices() == [])
    session.setText("a.json", "[1, 22, 333,\n4444]")
    #expect(try tokenLengths(session, "a.json") == [1, 2, 4] && mentions(of: "tokensPerLine", in: session) == 1)
  }

  @Test func injectionDepth() throws {
    let session = try Session(limits: ["injectionDepth": 1])
    session.open("a.md", "```js\nf(1)\n```\n")
    #expect(try session.names("a.md").contains("number") && session.notices() == [])
    session.setText("a.md", "```js\nf(/a+/)\n```\n")
    #expect(try !session.names("a.md").contains("operator") && mentions(of: "injectionDepth", in: session) == 1)
  }

  @Test(arguments: [
    ("slow/language.limn", "format 1\nextensions x\nmatch /^(a|a)*[bc]|a+/ string\n", "a.x"),
    ("toy/highlights.scm", #"((word) @string (#match? @string "^(a|a)*[bc]|a+"))"#, "a.toy"),
  ]) func regexSteps(path: String, content: String, uri: String) throws {
    let session = try Session(limits: ["regexSteps": 10_000], files: [".config/limn/queries/" + path: content])
    session.open(uri, "aaaaaaaa")
    #expect(try session.names(uri) == ["string"] && session.notices() == [])
    session.setText(uri, "aaaaaaaaaaaaaaaaaa")
    #expect(try session.names(uri) == [] && mentions(of: "regexSteps", in: session) == 1)
  }

  @Test func searchIsBoundedAsAWhole() throws {
    let session = try Session()
    func find(inPairs count: Int) throws -> JSON {
      session.open("a.txt", String(repeating: "ab", count: count) + " .js x.js")
      let argument: JSON = ["textDocument": ["uri": "a.txt"], "pattern": #"(?:\w|-)+\.js"#]
      return try session.server.request("workspace/executeCommand", ["command": "limn.find", "arguments": [argument]])
    }
    #expect(try find(inPairs: 50)["result"]?.elements?.count == 1)
    #expect(try find(inPairs: 20_000)["error"]?["message"]?.string?.contains("regexSteps") == true)
  }

  @Test func clientCannotUseUpTheTokenNames() throws {
    let session = try Session()
    session.open("a.py", "lambda p: p")
    let tokens = (0..<17_000).map { number -> JSON in ["range": ["offset": 0, "length": 1], "name": "n\(number)"] }
    let params: JSON = ["textDocument": ["uri": "a.py"], "layer": "mine", "tokens": .array(tokens)]
    #expect(try session.server.request("limn/supplyTokens", params)["error"]?["code"] == -32602)
    session.open("b.md", "# a")
    #expect(try session.names("b.md").contains("markup.heading.1"))
  }
}
