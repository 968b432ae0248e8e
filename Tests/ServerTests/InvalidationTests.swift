import Engine
import JSON
import JSONRPC
import TestSupport
import Testing
import Text

@Suite struct InvalidationTests {
  @Test func firstAnswerDoesNotWaitForAWorkerToStart() throws {
    let editor = try Editor("x = 1", "python")
    #expect(editor.response(editor.begin("limn/tokens"))?["result"]?["tokens"]?.elements?.last?["layer"] == "lexer")
    try editor.settle()
    editor.open(editor.uri, "y = 2", "python")
    #expect(editor.response(editor.begin("limn/tokens")) == nil)
  }

  private let refresh = "workspace/semanticTokens/refresh"

  private func settled(_ text: String, _ language: String) throws -> Editor {
    let editor = try Editor(text, language)
    try editor.settle()
    editor.take("limn/invalidated")
    return editor
  }

  @Test func nameThatBecomesAConstantIsInvalidatedWhole() throws {
    let editor = try settled("q = Limit", "python")
    try editor.replace("imit", with: "IMIT")
    #expect(try editor.name(of: "LIMIT") == "constant")
    #expect(try editor.takeInvalidated() == RangeSet(4..<9))
  }

  @Test func deletionAtTheVeryStart() throws {
    let editor = try settled("#x = 1\ny = 2\n", "python")
    try editor.replace("#", with: "")
    #expect(try editor.settle() == Editor("x = 1\ny = 2\n", "python").settle())
    #expect(try editor.takeInvalidated() == RangeSet(0..<5))
  }

  @Test func secondStarMakesAllOfACommentDocumentation() throws {
    let comment = " a\n" + String(repeating: " * line\n", count: 300) + " */"
    let editor = try settled("/*" + comment + "\nint x;\n", "c")
    editor.replace(2..<2, with: "*")
    #expect(try editor.name(of: "/**" + comment) == "comment.documentation")
    #expect(try editor.takeInvalidated() == RangeSet(0..<3 + comment.utf8.count))
  }

  @Test func renamedParameterChangesItsFormerReferences() throws {
    let editor = try settled("def f(size):\n    a = 1\n    return size\ndef g(size):\n    return size\n", "python")
    #expect(try editor.name(of: "size", 1) == "variable.parameter")
    try editor.replace("size", with: "length")
    #expect(try editor.name(of: "size", 0) == "variable")
    #expect(try editor.takeInvalidated() == RangeSet([editor.text.range(of: "length"), editor.text.range(of: "size")]))
  }

  @Test func bracketLostAndRegainedLeavesNoTrace() throws {
    let editor = try Editor("void g() {\n  f(1);\n  return;\n}\n", "c")
    let original = try editor.settle()
    try editor.replace(")", 1, with: "")
    try editor.settle()
    try editor.replace("1", with: "1)")
    #expect(try editor.settle() == original)
  }

  @Test func halfTypedCodeStaysColoured() throws {
    #expect(try Editor("x = [1, \"unclosed string\n", "json").name(of: "unclosed string") == "string")
  }

  @Test func steadyTypingDoesNotStarveASlowFirstParse() throws {
    let editor = try Editor("def f(size):\n    return size\n", "python")
    for _ in 0..<20 {
      _ = editor.server.work()
      editor.replace(0..<0, with: "\n")
    }
    editor.workers.finishJobs()
    _ = editor.server.work()
    editor.replace(0..<0, with: "\n")
    // The first parse is 21 versions late, and its tokens have moved with the text.
    #expect(try editor.name(of: "size", 1, late: true) == "variable.parameter")
    try editor.settle()
    #expect(editor.server.work(for: editor.uri)?.document.syntax.parses == 3)
  }

  @Test func lateParseKeepsShiftedColoursButNotUntrueOnes() throws {
    let editor = try settled("int f(int size) {\n  int a = size;\n  return size;\n}\n", "c")
    let end = try editor.text.range(of: "size", 1).upperBound
    editor.replace(end..<end, with: "s")
    #expect(try editor.name(of: "sizes", late: true) == "variable.parameter")
    try editor.replace("  return", with: "/*return")
    #expect(try editor.name(of: "return size;", late: true) == "comment")
    #expect(try editor.name(of: "sizes", late: true) == "variable.parameter")
  }

  @Test func requestDoesNotWaitForAParseThatIsKnownToBeSlow() throws {
    let editor = try settled("a = 1\n", "python")
    for _ in 0..<2 {
      editor.replace(0..<0, with: "a")
      let id = editor.begin("textDocument/semanticTokens/full")
      let isAnsweredAtOnce = editor.response(id) != nil
      #expect(isAnsweredAtOnce == (editor.version == 2))
      _ = editor.server.work()
      editor.workers.now += .milliseconds(50)
      editor.workers.finishJobs()
      try editor.settle()
    }
  }

  @Test func visibleRangeIsPaintedFirst() throws {
    let editor = try Editor(String(repeating: "def f(size):\n    return size\n", count: 2000), "python")
    let visible = editor.text.count - 29..<editor.text.count
    editor.notify(
      "limn/viewport", ["textDocument": ["uri": .string(editor.uri)], "ranges": [editor.positions(visible)]])
    _ = editor.server.work()
    editor.workers.finishJobs()
    _ = editor.server.work()
    #expect(try editor.takeInvalidated() == RangeSet(visible))
    #expect(editor.server.work(for: editor.uri)?.document.syntax.bytesPainted == visible.count)
  }

  @Test func refreshComesOnlyWhenAnAnswerHasBecomeWrong() throws {
    for (text, count) in [("# only a comment\n", 0), ("def f(size):\n    return size\n", 1)] {
      let editor = try Editor(text, "python")
      try editor.fetch(late: true)
      try editor.request("limn/settle")
      #expect(editor.take(refresh).count == count)
    }
  }

  @Test(arguments: [("Neovim", "data"), ("other", "edits")]) func firstDeltaAfterARefresh(name: String, form: String)
    throws
  {
    let editor = try Editor(
      "def f(size):\n    return 1 + 2 + 3 + 4 + 5 + size\n" + String(repeating: "x = 1\n", count: 9), "python",
      name: name)
    try editor.fetch(late: true)
    try editor.request("limn/settle")
    #expect(editor.take(refresh).count == 1)
    #expect(try editor.fetch()[form] != nil)
    #expect(try editor.fetch()["edits"] == [])
  }

  @Test(arguments: [("Eglot", Editor.fullCapabilities), ("other", JSON.object([]))])
  func clientThatWillNotRefreshGetsTheFinalAnswer(name: String, capabilities: JSON) throws {
    let editor = try Editor("def f(size):\n    return size\n", "python", name: name, capabilities: capabilities)
    let id = editor.begin("textDocument/semanticTokens/full")
    editor.workers.now += .seconds(1)
    while editor.server.work() {}
    #expect(editor.response(id) == nil)
    editor.workers.finishJobs()
    while editor.server.work() {}
    #expect(editor.decode(editor.response(id)?["result"]?["data"]?.integers ?? []).last?.type == "parameter")
  }

  @Test(arguments: [
    ("python", "def f(size):\n    # note\n    return g(size, 'text')\n\n"),
    ("javascript", "function f(size) {\n  // note\n  return g(size, /text/);\n}\n"),
  ]) func workForAKeystrokeDoesNotGrowWithTheFile(language: String, unit: String) throws {
    let costs = try [400, 4000].map { count in
      let editor = try settled(String(repeating: unit, count: count), language)
      func counters() throws -> [Int] {
        let (work, encoded) = try #require(editor.server.work(for: editor.uri))
        let syntax = work.syntax
        return [
          work.bytesLexed, work.bytesPublished, encoded, syntax.nodesVisited, syntax.bytesPainted, syntax.parses,
          syntax.treeEdits,
        ]
      }
      let before = try counters()
      for word in ["note", "size", "text"] {
        let offset = 25 * unit.utf8.count + (try Rope(unit).range(of: word).lowerBound) + 1
        editor.replace(offset..<offset, with: "x")
        try editor.settle()
      }
      return zip(try counters(), before).map(-)
    }
    #expect(costs[0] == costs[1])
    #expect(costs[1].allSatisfy { (1..<2000).contains($0) })
  }
}
