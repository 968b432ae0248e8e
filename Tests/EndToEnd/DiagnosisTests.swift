import JSON
import JSONRPC
import Replay
import TestSupport
import Testing

@Suite struct DiagnosisTests {
  @Test func statusTellsEachLayersState() throws {
    let session = try Session()
    for (uri, text) in [("a.md", "```toy\n!\n```\n"), ("b.toy", "!"), ("c.ini", "a=1")] {
      session.open(uri, text)
      _ = try session.layers(uri)
    }
    let status = try session.status()
    let layers = try #require(status["documents"]?.elements).map { $0["layers"]?.elements ?? [] }
    #expect(
      layers.map { $0.map { $0["state"] } } == [
        ["current", "current"], ["current", "failed"], ["current", "absent"],
      ])
    #expect(layers[0][1]["failedLanguages"] == ["toy"] && layers[0][1]["totalMilliseconds"] != 0)
    #expect(layers[0].allSatisfy { $0["memoryBytes"]?.integer ?? 0 > 0 && $0["totalMilliseconds"] != nil })
    #expect(status["residentBytes"]?.integer ?? 0 > 1_000_000)
  }

  @Test func traceFollowsItsSettingAndHoldsNoText() throws {
    let editor = try Editor("x", "python")
    func traced(_ level: JSON) throws -> [JSON] {
      editor.notify("$/setTrace", ["value": level])
      editor.take("$/logTrace")
      editor.replace(0..<0, with: "secret")
      try editor.request("limn/text")
      return editor.take("$/logTrace")
    }
    #expect(
      try traced("messages") == [
        ["message": "received notification textDocument/didChange"], ["message": "received request 2, limn/text"],
        ["message": "answered request 2, limn/text, in 0.0 ms"],
      ])
    let verbose = try traced("verbose")
    #expect(verbose.first?["verbose"]?.string?.hasSuffix("file:///document, version 2") == true)
    #expect(try !JSON.array(verbose).description.contains("secret") && traced("off") == [])
  }

  @Test(arguments: [("error", 1), ("info", 2), ("debug", 8)]) func logFileHasItsLevelAndNoText(
    level: String, lines: Int
  )
    throws
  {
    let session = try Session(call: "--log-level \(level) --log-file log")
    for _ in 0..<2 { session.open("a.py", "secret") }
    session.setText("b.py", "secret")
    session.server.notify("exit")
    session.server.process.wait()
    let log = try session.scratch.read("log")
    #expect(log.split(separator: "\n").count == lines && !log.contains("secret"), "\(log)")
    #expect(log.contains("Z limn: error: textDocument/didChange was not applied: b.py is not open"))
  }

  @Test func recordingOfAKilledDaemonReplaysAndCanFail() throws {
    let session = try Session(
      limits: ["tokensPerLine": 3], files: [".config/limn/config.json": #"{"legend": "names"}"#],
      call: "--record bug.json", capabilities: Editor.fullCapabilities)
    // These two wait, until the document's closing ends them.
    session.open("b.toy", "?")
    let closed: JSON = ["textDocument": ["uri": "b.toy"]]
    for method in ["limn/settle", "textDocument/foldingRange"] {
      session.server.send(.request(.string(method), method, closed))
    }
    session.server.notify("textDocument/didClose", closed)
    session.open("a.py", "lambda p: 1")
    var previous: JSON = ""
    for round in 0..<6 {
      session.setText("a.py", "x = 1\ny = 2\nlambda p\(round): p\(round), 1\n")
      if round >= 3 { _ = try session.layers("a.py") }
      let params: JSON = ["textDocument": ["uri": "a.py"], "previousResultId": previous]
      previous = try #require(
        session.server.request("textDocument/semanticTokens/full/delta", params)["result"]?["resultId"])
    }
    _ = try (session.names("a.py"), session.server.request("limn/nothing"), session.status())
    session.server.process.kill()

    let replay = try session.scratch.run("limn replay bug.json")
    #expect(replay.status == 0, "\(replay.output)\(replay.errors)")
    #expect(try session.scratch.read("bug.json").contains(#""edits":["#))
    #expect(try session.scratch.run("sed -i s/variable.parameter/label/ bug.json; limn replay bug.json").status == 1)
  }
}
