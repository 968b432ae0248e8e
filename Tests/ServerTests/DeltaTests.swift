import JSON
import JSONRPC
import LSP
import TestSupport
import Testing
import Text

@Suite struct DeltaTests {
  private typealias Token = Editor.Token
  private let full = "textDocument/semanticTokens/full"
  private let range = "textDocument/semanticTokens/range"

  /// A name per byte, from `limn/tokens`.
  private func names(_ editor: Editor) throws -> [String?] {
    var names = [String?](repeating: nil, count: editor.text.count)
    for token in try editor.request("limn/tokens")["tokens"]?.elements ?? [] {
      for index in try editor.offsets(token["range"]) { names[index] = token["name"]?.string }
    }
    return zip(names, editor.text.bytes(in: editor.text.all)).map { $1.isLineEnd ? nil : $0 }
  }

  @Test(arguments: zip(["python", "javascript", "lua"], PositionEncoding.allCases))
  func deltasAddUpUnderAnyTiming(language: String, encoding: PositionEncoding) throws {
    let source = try #require(Project.samples().first { $0.path.contains("/\(language)/") }).load().text
    let editor = try Editor(source, language, encoding: encoding)
    let original = try editor.settle()
    var random = Random(seed: 7)
    for round in 0..<12 * Project.effort {
      for _ in 0...random.below(4) {
        let (range, bytes) = random.edit(of: editor.text)
        editor.replace(range, with: String(decoding: bytes, as: UTF8.self), asWholeText: random.oneIn(5))
        if random.oneIn(2) { _ = editor.server.work() }
        if random.oneIn(3) { editor.workers.finishJobs() }
        guard random.oneIn(2) else { continue }
        try editor.fetch(late: true)
        var end = Position(line: 0, character: 0)
        for token in editor.decode(editor.data) {
          let lineEnd = editor.text.position(at: editor.text.end(ofLine: token.line), encoding)
          try #require(token.length > 0 && end <= Position(line: token.line, character: token.start))
          end = Position(line: token.line, character: token.start + token.length)
          try #require(end <= lineEnd)
        }
      }
      try editor.settle()
      // A range answer is encoded afresh, so it checks the array that deltas are cut from.
      try #require(
        try editor.data == editor.request(range, ["range": editor.positions(editor.text.all)])["data"]?.integers,
        "round \(round)")
      try #require(try editor.request("limn/text")["text"] == .string(editor.text.string(in: editor.text.all)))
      editor.replace(editor.text.all, with: source, asWholeText: true)
      try #require(try editor.settle() == original, "round \(round)")
    }
  }

  @Test(arguments: ["python", "c"]) func invalidationsCoverEveryChange(language: String) throws {
    let source = try #require(Project.samples().first { $0.path.contains("/\(language)/") }).load().text
    let editor = try Editor(String(source.prefix(1500)), language)
    try editor.settle()
    var before = try names(editor)
    var random = Random(seed: 11)
    for round in 0..<25 * Project.effort {
      editor.take("limn/invalidated")
      let (range, bytes) = random.edit(of: editor.text)
      editor.replace(range, with: String(decoding: bytes, as: UTF8.self))
      let wasLate = random.oneIn(3)
      if wasLate { try editor.fetch(late: true) }
      try editor.request("limn/settle")
      let invalidated = try editor.takeInvalidated()
      before.replaceSubrange(range, with: Array(repeating: "new", count: bytes.count))
      let after = try names(editor)
      let visible = editor.text.all.filter { editor.text[$0]?.isLineEnd == false }
      let changed = visible.filter { before[$0] != after[$0] }
      try #require(changed.filter { !invalidated.contains($0) } == [], "round \(round)")
      if !wasLate { try #require(visible.filter(invalidated.contains) == changed, "round \(round)") }
      before = after
    }
  }

  @Test func eachUnawaitedDeltaFitsTheArrayThatItNames() throws {
    let editor = try Editor("x = 1\ny = f(2)\n", "python")
    let plain = try editor.settle()
    let base = editor.data
    let baseID = try #require(editor.resultID)
    let ids = (0..<100).map { step in
      editor.replace(9..<9 + step % 2, with: step % 2 == 0 ? " " : "")
      return editor.begin(full + "/delta", ["previousResultId": .string(baseID)])
    }
    try editor.request("limn/settle")
    let spaced = plain.map { $0.line == 1 && $0.start > 2 ? Token(1, $0.start + 1, $0.length, $0.type) : $0 }
    for (step, id) in ids.enumerated() {
      let result = try #require(editor.response(id)?["result"])
      #expect(try editor.decode(Editor.apply(result, to: base)) == (step % 2 == 0 ? spaced : plain))
    }
  }

  @Test func longerNumberIsOneEditOfFiveIntegers() throws {
    let editor = try Editor("k = 7", "python")
    try editor.settle()
    try editor.replace("7", with: "700")
    #expect(try editor.fetch()["edits"] == [["start": 10, "deleteCount": 5, "data": [0, 2, 3, 19, 0]]])
  }

  @Test func deletingOneOfThreeEqualLinesLeavesTwo() throws {
    let editor = try Editor("# a\n# a\n# a\n", "python")
    try editor.settle()
    try editor.replace("# a\n", 1, with: "")
    #expect(try editor.settle() == [Token(0, 0, 3, "comment"), Token(1, 0, 3, "comment")])
  }

  @Test func unknownOrForeignResultIDGetsAFullResult() throws {
    let editor = try Editor("a = 1", "python")
    try editor.settle()
    editor.open("file:///other", "b = 2", "python")
    let foreign = try editor.request(full, ["textDocument": ["uri": "file:///other"]])["resultId"]
    for id in ["never", foreign] {
      #expect(try editor.request(full + "/delta", ["previousResultId": id])["data"]?.integers == editor.data)
    }
  }

  @Test func changeOfMostTokensGetsAFullResult() throws {
    let editor = try Editor("a = 1\nb = 2\n", "python")
    try editor.settle()
    editor.replace(editor.text.all, with: "# x\n# y\n'z'\n")
    #expect(try editor.fetch()["data"]?.integers.count == 15)
  }

  @Test func commentOverTwoLinesIsTwoTokens() throws {
    let tokens = try Editor("int q; /* a\n*/ int r;", "c").settle()
    #expect(tokens[2...4] == [Token(0, 7, 4, "comment"), Token(1, 0, 2, "comment"), Token(1, 3, 3, "type")])
  }

  @Test(arguments: [(PositionEncoding.utf16, 8), (.utf8, 11), (.utf32, 7)])
  func columnsFollowTheEncoding(encoding: PositionEncoding, column: Int) throws {
    #expect(try Editor("\"ñ🦊\" + 5", "python", encoding: encoding).settle().last == Token(0, column, 1, "number"))
  }

  @Test func editInsideASurrogatePairSnapsAndIsLogged() throws {
    let editor = try Editor("'🦊' + 5", "python")
    let inside: JSON = ["line": 0, "character": 2]
    editor.change(["range": ["start": inside, "end": inside], "text": "x"])
    #expect(try editor.request("limn/text")["text"] == "'x🦊' + 5")
    #expect(editor.notices().count { $0.contains("splits a character") } == 1)
  }

  @Test(arguments: PositionEncoding.allCases, [[0xFF], Array(#"\ud83d"#.utf8), Array(#"\udc00"#.utf8)])
  func invalidTextKeepsItsWidth(encoding: PositionEncoding, bad: [UInt8]) throws {
    let editor = try Editor("'' + 5", "python", encoding: encoding)
    let params: JSON = [
      "textDocument": ["uri": .string(editor.uri), "version": 1],
      "contentChanges": [["range": editor.positions(1..<1), "text": .raw([0x22] + bad + [0x22])]],
    ]
    editor.notify("textDocument/didChange", params)
    let width = encoding == .utf8 && bad.count > 1 ? 3 : 1
    #expect(try editor.settle().last == Token(0, 5 + width, 1, "number"))
  }

  @Test func rangesAgreeWithTheFullAnswer() throws {
    let editor = try Editor(String(repeating: "a = '''x\ny''' + f(1)\n", count: 40), "python")
    let all = try editor.settle()
    for lines in [0..<40, 20..<60, 21..<22] {
      let bytes = editor.text.start(ofLine: lines.lowerBound)..<editor.text.start(ofLine: lines.upperBound)
      let answer = try editor.request(range, ["range": editor.positions(bytes)])
      #expect(editor.decode(answer["data"]?.integers ?? []) == all.filter { lines.contains($0.line) })
      #expect(answer["resultId"] == nil)
    }
  }

  @Test(arguments: ["\r\n", "\r"]) func everyLineEndGivesTheSameTokens(end: String) throws {
    let lines = ["# a", "def f(x):", "    '''b", "    c'''", "    return x \\", "      + 1", ""]
    #expect(
      try Editor(lines.joined(separator: end), "python").settle()
        == Editor(lines.joined(separator: "\n"), "python").settle())
  }

  @Test func lineIsCutAtItsTokenLimit() throws {
    let editor = try Editor("[1,2,3,4,\n5]", "json", options: ["limits": ["tokensPerLine": 2]])
    #expect(try editor.settle() == [Token(0, 1, 1, "number"), Token(0, 3, 1, "number"), Token(1, 0, 1, "number")])
    #expect(editor.notices().count { $0.contains("tokensPerLine") } == 1)
  }

  @Test func typeThatTheClientLacksFallsBack() throws {
    let capabilities: JSON = ["textDocument": ["semanticTokens": ["tokenTypes": ["variable", "keyword"]]]]
    let tokens = try Editor("lambda p: p + 1", "python", capabilities: capabilities).settle()
    #expect(tokens.map(\.type) == ["keyword", "variable", "variable"])
  }
}
