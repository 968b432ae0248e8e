import JSON
import JSONRPC
import Replay
import TestSupport
import Testing

@Suite struct RenderRequestTests {
  private static let code = "def f(a):\n\treturn \"é\\n<\u{9B}\u{1B}\" + a  # ©\r\n"

  private func render(_ session: Session, _ text: String, _ options: JSON) throws -> JSON {
    var params = options
    params["text"] = .string(text)
    return try session.server.request("limn/render", params)
  }

  private func send(_ session: Session, id: Int, _ text: String) {
    let params: JSON = ["text": .string(text), "language": "toy", "format": "json"]
    session.server.send(.request(.number(id), "limn/render", params))
  }

  @Test func outputIsThatOfTheCommandWithAndWithoutOpenDocuments() throws {
    let cases: [(JSON, String)] = [
      (["format": "html"], "-f html"),
      (["format": "html", "page": true, "classes": true, "theme": "dark"], "-f html --page --classes -t dark"),
      (["format": "html", "classStyle": "pygments", "bare": true], "-f html --class-style pygments --bare"),
      (
        [
          "format": "html", "lineNumbers": true, "firstLine": 7, "anchorPrefix": "b-", "mark": [7, "8:"], "page": false,
        ],
        "-f html -n --first-line 7 --anchor-prefix b- -m 7,8:"
      ),
      (["format": "ansi", "colorDepth": "true", "tabWidth": 2], "--color always --color-depth true --tab-width 2"),
      (["format": "svg", "darkTheme": "dark", "lines": "2:"], "-f svg --dark-theme dark --lines 2:"),
      (["format": "latex", "page": true], "-f latex --page"),
      (["format": "json", "layers": "lexer", "language": .null], "-f json --layers lexer"),
    ]
    let session = try Session(files: ["input": Self.code])
    for (index, (options, words)) in cases.enumerated() {
      if index == cases.count / 2 { session.open("b.txt", "") }
      var options = options
      options["fileName"] = "a.py"
      let expected = try session.scratch.run("limn highlight --file-name a.py \(words) <input").output
      let result = try render(session, Self.code, options)["result"]
      #expect(result == ["language": "python", "output": .string(expected)], "\(words)")
    }
  }

  @Test func requestReadsNoFileAndStartsNoProgram() throws {
    let session = try Session(files: ["mine.json": #"{"format": 1}"#])
    let cases: [(JSON, String)] = [
      (["theme": "mine.json"], "no theme 'mine.json'"), (["darkTheme": "./mine.json"], "no theme"),
      (["filesFrom": "mine.json"], "no option 'filesFrom'"), (["server": "true"], "no option 'server'"),
      (["layers": "semantic"], "no language server"), (["lineNumbers": "yes"], "true or false"),
      (["firstLine": -1], "whole number"),
    ]
    for (options, cause) in cases {
      let message = try render(session, "a", options)["error"]?["message"]?.string
      #expect(message?.contains(cause) == true, "\(options)")
    }
  }

  @Test func crashCostsOneTextItsSyntaxLayer() throws {
    let session = try Session()
    func output(_ text: String) throws -> String {
      try #require(render(session, text, ["language": "toy", "format": "json"])["result"]?["output"]?.string)
    }
    #expect(try output("one !").contains("variable") && output("one").contains("label"))
    #expect(session.warnings.count { $0.contains("the parser for toy crashed") } == 1)
  }

  @Test func documentsAreServedWhileARenderHangsAndItCanBeCancelled() throws {
    let session = try Session(limits: ["parseMilliseconds": 600_000])
    session.open("a.py", "lambda p: p")
    for id in [101, 102] { send(session, id: id, "one ?") }
    #expect(try session.layers("a.py") == ["lexer", "syntax"])
    for id in [102, 101] {
      session.server.notify("$/cancelRequest", ["id": .integer(id)])
      #expect(try session.server.response(to: .integer(id))["error"]?["code"] == -32800)
    }
  }

  @Test func shutdownWaitsForMoreRequestsThanTheQueueHolds() throws {
    let session = try Session()
    session.open("a.txt", "")
    let ids = 1000..<1300
    for id in ids { send(session, id: id, "one") }
    #expect(try session.server.request("shutdown")["result"] == .null)
    session.server.notify("exit")
    for id in ids { try #require(session.server.response(to: .integer(id))["result"]?["language"] == "toy") }
  }

  @Test func changeOfConfigurationReadsThemesAgain() throws {
    let session = try Session()
    for color in ["#111111", "#222222"] {
      let theme = #"{"format": 1, "styles": {"keyword": "\#(color)"}}"#
      try session.scratch.write(".config/limn/themes/mine.json", Array(theme.utf8))
      session.server.notify("workspace/didChangeConfiguration", ["settings": [:]])
      let options: JSON = ["language": "py", "format": "html", "bare": true, "theme": "mine"]
      let output = try render(session, "pass", options)["result"]?["output"]
      #expect(output == "<span style=\"color:\(color)\">pass</span>")
    }
  }
}
