import JSON
import JSONRPC
import Platform
import Replay
import TestSupport
import Testing
import Text

/// Real daemons, with real workers that really crash.
@Suite struct ContainmentTests {
  @Test(arguments: [("!", "crashed"), ("?", "parseMilliseconds"), ("%", "workerMegabytes")])
  func faultyGrammarCostsOnlyItsDocumentsSyntaxLayer(trigger: String, cause: String) throws {
    let session = try Session(limits: trigger == "?" ? ["parseMilliseconds": 2000] : ["workerMegabytes": 64])
    session.open("a.py", "lambda p: 1")
    session.open("b.toy", "one \(trigger)")
    #expect(try session.layers("b.toy") == ["lexer"] && session.names("b.toy") == ["variable"])

    session.setText("a.py", "lambda p: p")
    #expect(try session.layers("a.py") == ["lexer", "syntax"] && session.names("a.py").last == "variable.parameter")
    session.setText("b.toy", "one")
    #expect(try session.layers("b.toy") == ["lexer", "syntax"] && session.names("b.toy") == ["label"])
    #expect(session.warnings.count == 1 && session.warnings.allSatisfy { $0.contains("b.toy") && $0.contains(cause) })
  }

  @Test func faultyInjectedGrammarCostsOnlyThatLanguage() throws {
    let session = try Session()
    session.open("a.md", "```toy\none !\n```\n\n```py\nlambda p: p\n```\n")
    #expect(try session.layers("a.md") == ["lexer", "syntax"])
    let names = try session.names("a.md")
    #expect(names.contains("variable") && names.count { $0 == "variable.parameter" } == 2)
    #expect(session.warnings.count { $0.contains("the parser for toy crashed") } == 1)
  }

  @Test(arguments: ["a.md", "a.yaml"]) func deepListThatCrashesRealGrammars(uri: String) throws {
    let session = try Session()
    session.open(uri, String(repeating: "- ", count: 400) + "z")
    session.open("b.py", "lambda p: p")
    // Whether a pin has the fault is the grammar's business. Either way there are colours, and a fall back is told once.
    #expect(try (session.layers(uri) == ["lexer"] ? 1 : 0) == session.warnings.count)
    #expect(try !session.names(uri).isEmpty && session.names("b.py").last == "variable.parameter")
  }

  @Test func textOnWhichARealGrammarLoops() throws {
    let session = try Session(limits: ["parseMilliseconds": 2000])
    let margin = "//" + String(repeating: " ", count: 26)
    session.open(
      "a.kt",
      "{(i n 0){//\n}\nt{}{}\n^^ctuatier\n\(margin)^^^^ variable.member\n\(margin)     ^^ operator\n            e")
    // It depends on the runtime.
    #expect(try (session.layers("a.kt") == ["lexer"] ? 1 : 0) == session.warnings.count)
    #expect(try session.names("a.kt").contains("comment"))
  }

  @Test func batchGoesOnAfterACrash() throws {
    let scratch = try Scratch(ToyGrammar.files.merging(["a.toy": "one !", "b.toy": "two"]) { $1 })
    try ToyGrammar.install(in: scratch)
    let result = try scratch.run("limn highlight -j 1 -f json a.toy b.toy | grep -o 'name...[a-z]*'")
    #expect(
      result.output == "name\":\"variable\nname\":\"label\n"
        && result.errors.contains("a.toy: the parser for toy crashed"))
  }

  @Test func loopingWorkerEndsWhenTheDaemonIsKilled() throws {
    let session = try Session()
    session.open("a.toy", "one")
    _ = try session.layers("a.toy")
    let workers = try session.scratch.run("grep -l '^PPid:.\(session.server.process.identifier)$' /proc/[0-9]*/status")
      .output
    let status = try #require(workers.split(separator: "\n").first)
    session.setText("a.toy", "?")
    _ = try session.ask("limn/text", "a.toy")
    session.server.process.kill()
    let wait = "timeout 60 bash -c 'while grep -qs \"^State:.[^Z]\" \(status); do sleep 0.01; done'"
    #expect(try session.scratch.run(wait).status == 0)
  }

  @Test func loopingParseDoesNotHoldUpOtherDocuments() throws {
    let session = try Session(limits: ["parseMilliseconds": 1_000_000])
    session.open("a.py", "lambda p: 1")
    _ = try session.layers("a.py")
    for uri in ["b.toy", "c.toy"] {
      session.open(uri, "?")
      while try session.status()["workers"]?.elements?.first?["busyWith"] != .string(uri) {}
    }
    session.setText("a.py", "lambda p: p")
    #expect(try session.layers("a.py") == ["lexer", "syntax"] && session.names("a.py").last == "variable.parameter")

    for uri: JSON in ["b.toy", "c.toy"] {
      session.server.notify("textDocument/didClose", ["textDocument": ["uri": uri]])
    }
    #expect(try session.notices() == [] && session.status()["workers"]?.elements?.count == 1)
  }

  @Test func killedWorkerIsReplacedUnnoticed() throws {
    let session = try Session()
    session.open("a.py", "lambda p: 1")
    _ = try session.layers("a.py")
    kill(pid_t(try #require(session.status()["workers"]?.elements?.first?["pid"]?.integer)), SIGKILL)
    session.setText("a.py", "lambda p: p")
    #expect(try session.names("a.py").last == "variable.parameter" && session.notices() == [])
  }

  @Test func batchGoesOnAfterALoop() throws {
    let limits = #"{"limits": {"parseMilliseconds": 2000}}"#
    let scratch = try Scratch(
      ToyGrammar.files.merging(["a.toy": "one ?", "b.toy": "two", ".config/limn/config.json": limits]) { $1 })
    try ToyGrammar.install(in: scratch)
    let result = try scratch.run("limn highlight -j 1 -f json a.toy b.toy | grep -o 'name...[a-z]*'")
    #expect(result.output == "name\":\"variable\nname\":\"label\n" && result.errors.contains("parseMilliseconds"))
  }

  @Test func everyPrefixOfASampleInEachLanguageGetsAnAnswer() throws {
    let session = try Session(limits: ["parseMilliseconds": 2000])
    var seen: Set<String> = []
    for sample in try Project.samples() where seen.insert(Files.folder(of: sample.path)).inserted {
      session.open(sample.path, "")
      let (whole, language) = try sample.load()
      let text = String(whole.prefix(400 * Project.effort))
      for scalar in text.unicodeScalars {
        session.change(sample.path, ["range": ["offset": 1_000_000, "length": 0], "text": .string(String(scalar))])
        try #require(session.layers(sample.path)?.elements?.first == "lexer", "\(language.name)")
      }
      #expect(try session.ask("limn/text", sample.path)["text"] == .string(text))
      #expect(try !session.names(sample.path).isEmpty)
    }
  }

  @Test func endOfAVeryLongFileIsColoured() throws {
    let session = try Session()
    session.open("a.py", String(repeating: "x = 1\n", count: 200_000))
    let range: JSON = ["start": ["line": 199_960, "character": 0], "end": ["line": 200_000, "character": 0]]
    #expect(try session.names("a.py", range: range).count { $0 == "number" } == 40)
  }

  @Test func veryLongLineIsLexedOnce() throws {
    let (session, text) = (try Session(), "[" + String(repeating: "\"é\",", count: 200_000))
    session.open("a.json", text)
    #expect(try session.ask("textDocument/semanticTokens/full", "a.json")["data"]?.elements?.count == 5 * 20_000)
    let work = try session.server.request("limn/status")["result"]?["documents"]?.elements?.first?["work"]
    #expect(work?["bytesLexed"] == .integer(text.utf8.count))
  }

  @Test func failuresInARowAreTriedLaterAndLater() throws {
    let editor = try Editor("a", "python")
    func launchesAfterAnEdit() -> Int {
      let before = editor.workers.launched.count
      editor.replace(0..<0, with: "a")
      for _ in 0..<4 {
        while editor.server.work() {}
        editor.workers.launched.last?.failure = .timedOut(.seconds(1))
      }
      return editor.workers.launched.count - before
    }
    #expect([launchesAfterAnEdit(), launchesAfterAnEdit(), launchesAfterAnEdit()] == [1, 1, 0])
    editor.workers.now += .seconds(1)
    #expect(launchesAfterAnEdit() == 1)
    #expect(editor.notices().count == 1)
  }
}
