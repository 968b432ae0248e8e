import Engine
import JSON
import Languages
import Lexer
import TestSupport
import Testing
import Text
import Tokens

/// Colours in broken text: the lexer's word holds around errors, and untouched lines keep their last good colours.
@Suite struct SteadyColourTests {
  private static let yaml = "a: 1\n\nb:\n  c: yes\n" + (0..<40).map { "key\($0): [x, 2]\n" }.joined()
  private static let python = "def f(size):\n    \n    print(size)\n\n    return size\n\nclass Last: pass\n"
  /// With `class {` on its second line, the parser takes the rest of the function for members.
  private static let script = "function f(size) {\n  \n  print(size);\n\n  return size;\n}\n"

  @Test func openBracketLeavesOtherLinesAsTheyWere() throws {
    let editor = try Editor(Self.script, "javascript")
    let before = try editor.settle().filter { $0.line != 1 }
    try editor.replace("  \n", with: "  class {\n")
    #expect(try editor.settle().filter { $0.line != 1 } == before)
    #expect(try editor.name(of: "size", 2) == "variable.parameter" && editor.name(of: "class") == "keyword.type")
  }

  @Test func withoutSteadinessBrokenTextIsColouredAsIfOpened() throws {
    let editor = try Editor(Self.script, "javascript", options: ["steady": false])
    let before = try editor.settle().filter { $0.line != 1 }
    try editor.replace("  \n", with: "  class {\n")
    #expect(try editor.settle() == Editor(editor.text.string(in: editor.text.all), "javascript").settle())
    #expect(try editor.settle().filter { $0.line != 1 } != before)
  }

  @Test func switchingSteadinessOffEndsTheHolds() throws {
    let editor = try Editor(Self.script, "javascript")
    try editor.settle()
    try editor.replace("  \n", with: "  class {\n")
    let held = try editor.settle()
    editor.notify("workspace/didChangeConfiguration", ["settings": ["limn": ["steady": false]]])
    let fresh = try Editor(editor.text.string(in: editor.text.all), "javascript").settle()
    #expect(try editor.settle() == fresh && held != fresh)
  }

  @Test func halfTypedKeyLeavesTheRestColoured() throws {
    let editor = try Editor(Self.yaml, "yaml")
    let before = try editor.settle().filter { $0.line != 1 }
    for (index, key) in "half: [1]".enumerated() {
      editor.replace(5 + index..<5 + index, with: String(key))
      #expect(try editor.settle().filter { $0.line != 1 } == before)
    }
  }

  @Test func heldLinesShowWhatChangedMeanwhileOnceTheErrorIsGone() throws {
    let editor = try Editor(Self.python, "python")
    try editor.settle()
    try editor.replace("size", with: "(count")
    #expect(try editor.name(of: "size", 1) == "variable.parameter")
    try editor.replace("(count", with: "count")
    #expect(try editor.name(of: "size", 1) == "variable")
  }

  @Test(arguments: [true, false]) func openedCommentRecoloursWhatFollows(isSteady: Bool) throws {
    let source = "int a;\n" + String(repeating: "int filler(void);\n", count: 60) + "int last(int p) { return p; }\n"
    let editor = try Editor(source, "c", options: ["steady": .bool(isSteady)])
    let before = try editor.settle()
    try editor.replace("a;", with: "a; /*")
    #expect(try editor.name(of: "filler", late: true) == "comment")
    #expect(try editor.name(of: "return p;") == "comment")
    try editor.replace(" /*", with: "")
    #expect(try editor.settle() == before)
  }

  @Test func closedStringGivesHeldLinesTheirColoursBack() throws {
    let editor = try Editor("function f(p) {\n  \n  /** @param x */\n  return /a+/.test(p);\n}\n", "javascript")
    let before = try editor.settle().filter { $0.line != 1 }
    try editor.replace("  \n", with: "  g([`\n")
    #expect(try editor.name(of: "return") == "string")
    try editor.replace("`", with: "`x`")
    #expect(try editor.settle().filter { $0.line != 1 } == before)
  }

  @Test(arguments: ["it was opened with", "an edit left"]) func errorElsewhereFreezesNothing(origin: String) throws {
    let isOld = origin == "it was opened with"
    let editor = try Editor("int a = \(isOld ? "" : "1");\nint f(int size) {\n\n\n  return size;\n}\n", "c")
    try editor.settle()
    if !isOld { try editor.replace("1", with: "") }
    #expect(try editor.name(of: "size", 1) == "variable.parameter")
    try editor.replace("size", with: "count")
    #expect(try editor.name(of: "size") == "variable")
  }

  @Test func linesOfAFenceAreHeldToo() throws {
    let editor = try Editor("Text\n\n```js\n\(Self.script)```\n", "markdown")
    let before = try editor.settle()
    try editor.replace("  \n", with: "  class {\n")
    #expect(try editor.settle().filter { $0.line != 4 } == before.filter { $0.line != 4 })
    try editor.replace("class {", with: "")
    try editor.replace("size", with: "count")
    #expect(try editor.name(of: "size", 1) == "variable")
  }

  @Test func commentInATaggedTemplateRecoloursWhatFollows() throws {
    let editor = try Editor("let a = css`\n a { color: red; }\n b { top: 1px; }\n`;\n", "javascript")
    try editor.settle()
    try editor.replace("a {", with: "/* a {")
    #expect(try editor.name(of: "top") == "comment")
    try editor.replace("/*", with: "(")
    #expect(try editor.name(of: "top") != "comment")
  }

  @Test func errorInThePageAroundPHPHoldsNothing() throws {
    let editor = try Editor("<p>a</p><?php function f($size) {\n\n  return $size;\n} ?>\n<p>b</p>\n", "php")
    #expect(try editor.name(of: "size", 1) == "variable.parameter")
    try editor.replace("a</p><?php function f($size", with: "<<<?php function f($count")
    #expect(try editor.settle() == Editor(editor.text.string(in: editor.text.all), "php").settle())
    #expect(try editor.name(of: "size") == "variable")
  }

  @Test func fenceThatIsLeftBrokenIsSoonRepainted() throws {
    let editor = try Editor("0\n\n```js\n\(Self.script)```\n", "markdown")
    try editor.settle()
    try editor.replace("  \n", with: "  class {\n")
    #expect(try editor.name(of: "print") == "function.call")
    for round in 0..<20 {
      editor.replace(0..<1, with: String(round % 9 + 1))
      try editor.request("limn/settle")
    }
    #expect(try editor.name(of: "print") == "variable.member")
  }

  @Test func macroThatCannotBeParsedHoldsNothing() throws {
    let editor = try Editor("fn main() {\n  select! {\n    a(|size| {\n    g(size);\n    })\n  }\n}\n", "rust")
    #expect(try editor.name(of: "size", 1) == "variable.parameter")
    try editor.replace("a(|size|", with: "x = r => a(|count|")
    #expect(try editor.settle() == Editor(editor.text.string(in: editor.text.all), "rust").settle())
  }

  @Test func errorThatComesBackWithItsLineIsNotNew() throws {
    let editor = try Editor("function f(size) {\n  class {\n  print(size);\n\n  return size;\n}\n", "javascript")
    let before = try editor.settle()
    try editor.replace("  class {\n", with: "")
    #expect(try editor.name(of: "print") == "function.call")
    try editor.replace("  print", with: "  class {\n  print")
    #expect(try editor.settle() == before && editor.name(of: "print") == "variable.member")
  }

  @Test func errorThatIsLeftBehindForLongEndsItsHold() throws {
    let editor = try Editor("let n = 0;\n\n" + Self.script, "javascript")
    try editor.settle()
    try editor.replace("  \n", with: "  class {\n")
    for round in 0..<300 {
      try editor.request("limn/settle")
      if round == 200 { #expect(try editor.name(of: "print") == "function.call") }
      editor.replace(8..<9, with: String(round % 9 + 1))
    }
    #expect(try editor.name(of: "print") == "variable.member")
  }

  @Test func reservedWordIsNoNameEvenWithoutAnError() throws {
    let editor = try Editor("x = pas + 1\n", "python")
    #expect(try editor.name(of: "pas") == "variable")
    editor.replace(7..<7, with: "s")
    #expect(try editor.name(of: "pass") == "keyword" && editor.request("limn/settle")["layers"] == ["lexer", "syntax"])
  }

  @Test(arguments: [false, true]) func usersPatternYieldsOnlyToTheUsersReservedWords(namesAny: Bool) throws {
    var files = ["ruby/highlights.scm": "(identifier) @variable"]
    if namesAny { files["ruby/language.limn"] = "format 1\nreserved class\n" }
    let scratch = try Scratch(files)
    let editor = try Editor("x.class\n", "ruby", catalog: Project.catalog(queries: scratch.path))
    #expect(try editor.name(of: "class") == (namesAny ? "function.method.call" : "variable"))
  }

  @Test func treeStillDecidesFarFromAnError() throws {
    let filler = String(repeating: "let a = 1;\n", count: 40)
    let editor = try Editor("let = = 1;\n\(filler)let o = { catch(e) {} };\n", "javascript")
    #expect(try editor.name(of: "catch") == "function.method")
  }

  @Test func holdingPaintsLittle() throws {
    let editor = try Editor(Self.yaml, "yaml")
    try editor.settle()
    let before = try #require(editor.server.work(for: editor.uri)).document.syntax.bytesPainted
    editor.replace(5..<5, with: "half")
    try editor.settle()
    #expect(try #require(editor.server.work(for: editor.uri)).document.syntax.bytesPainted - before < 20)
  }

  // MARK: Properties

  static func samples() throws -> [Sample] { try Project.samples().filter { try $0.load().language.grammar != nil } }

  /// The edit that undoes another.
  private struct Undo {
    let range: Range<Int>
    let bytes: [UInt8]

    var edit: TextEdit { TextEdit(old: range, newLength: bytes.count) }
    /// The edit that this one undoes.
    var inverse: TextEdit { TextEdit(old: edit.new, newLength: range.count) }
  }

  /// A document in an engine whose workers finish when the test says so.
  private struct Trial {
    let workers = ManualWorkers(Project.catalog)
    let highlighter: Highlighter
    let document: Document

    init(_ source: String, _ language: Language, isSteady: Bool) {
      highlighter = workers.highlighter(isSteady: isSteady)
      document = highlighter.open(Rope(source), language: language, name: "trial")
    }

    func settledTokens() -> [Token] {
      workers.settle(highlighter)
      return document.tokens(in: document.text.all)
    }

    /// Makes a wild edit, and returns the edit that undoes it.
    func edit(with random: inout Random) -> Undo {
      let (range, bytes) = random.edit(of: document.text)
      let undo = Undo(range: TextEdit(old: range, newLength: bytes.count).new, bytes: document.text.bytes(in: range))
      highlighter.replace(range, with: bytes, in: document)
      return undo
    }
  }

  @Test(arguments: try samples()) func undoingRestoresTheTokensAndEveryChangeIsAnnounced(sample: Sample) throws {
    let (source, language) = try sample.load()
    let trial = Trial(source, language, isSteady: true)
    let original = trial.settledTokens()
    var random = Random(seed: 2)
    // The client's copy is repainted only where changes were announced.
    var client = TokenStore(length: trial.document.text.count, filling: .plain)
    func catchUp() throws {
      let tokens = trial.settledTokens()
      for range in trial.document.takeChanges().ranges { client.paint(range, with: tokens.clipped(to: range)) }
      try requireSame(client.tokens(in: trial.document.text.all), tokens, in: trial.document.text, "the client's copy")
    }
    try catchUp()
    for round in 0..<4 * Project.effort {
      var undos: [Undo] = []
      for _ in 0...random.below(4) {
        let undo = trial.edit(with: &random)
        undos.append(undo)
        client.apply(undo.inverse, filling: .unknown)
        if !random.oneIn(3) { try catchUp() }
      }
      for undo in undos.reversed() {
        trial.highlighter.replace(undo.range, with: undo.bytes, in: trial.document)
        client.apply(undo.edit, filling: .unknown)
        if !random.oneIn(3) { try catchUp() }
      }
      try catchUp()
      try requireSame(trial.settledTokens(), original, in: trial.document.text, "round \(round)")
    }
  }

  @Test(arguments: try samples()) func errorLeavesNothingPlainThatTheLexerIsSureOf(sample: Sample) throws {
    var (source, language) = try sample.load()
    // Only the errors of a text's own tree are reported, and an excerpt of PHP is one injection.
    if sample.relativePath.contains("/php-code/") { source = "<?php\n" + source }
    let tokenizer = try makeTokenizer(for: language, in: Project.catalog)
    let trial = Trial(source, language, isSteady: false)
    func plainAgainstTheLexer() -> RangeSet<Int> {
      RangeSet(
        trial.settledTokens().ranges(against: tokenizer.tokens(of: trial.document.text)) { shown, lexed in
          shown == .plain && ["string", "comment", "keyword"].contains(lexed.lineage.last)
        })
    }
    // The sound text has a few such bytes too, such as the space in a directive. No error has made those plain.
    let plainWithoutError = plainAgainstTheLexer()
    var random = Random(seed: 3)
    var brokenTexts = 0
    for _ in 0..<40 * Project.effort where brokenTexts < 4 * Project.effort {
      let undo = trial.edit(with: &random)
      var isBroken = false
      trial.highlighter.ask(.errors, of: trial.document) { isBroken = $0 != .errors([]) }
      var excused = plainWithoutError
      excused.apply(undo.inverse)
      let plain = plainAgainstTheLexer().subtracting(excused).ranges.map(trial.document.text.string)
      if isBroken {
        brokenTexts += 1
        #expect(plain == [], "after an edit at \(undo.range)")
      }
      trial.highlighter.replace(undo.range, with: undo.bytes, in: trial.document)
    }
    // Any text is valid Markdown.
    #expect(brokenTexts > 0 || language.name == "markdown")
  }
}
