import Languages
import Lexer
import Resources
import TestSupport
import Testing
import Text
import Tokens

@Suite struct LexerTests {
  @Test(arguments: try Project.samples()) func incrementalEqualsFresh(sample: Sample) throws {
    let (text, language) = try sample.load()
    try holdIncrementalEqualToFresh(text, makeTokenizer(for: language, in: Project.catalog), rounds: 25)
  }

  @Test func incrementalEqualsFreshInsideLongLines() throws {
    let line =
      String(repeating: #"a = "é\n" + f(12) /* c */; "#, count: 300) + "\"" + String(repeating: "名x", count: 2500)
      + "\" + 1"
    let tokenizer = try makeTokenizer(for: Project.language("c"), in: Project.catalog)
    try holdIncrementalEqualToFresh(line + "\n" + line, tokenizer, rounds: 25)
  }

  @Test func anotherKindOfTokenizerIsExactUnderEdits() throws {
    // The long line reaches further than a step of the regex tokenizer sees.
    let longLine = String(repeating: "(é) ", count: 1000) + "\n"
    let lines = String(repeating: "a (\nb\r\n(c) d\n) e\n\n", count: 30)
    try holdIncrementalEqualToFresh(lines + longLine + lines, LineTokenizer(), rounds: 25)
  }

  @Test func tokenizerSaysHowFarAnEditReaches() {
    let line = String(repeating: "a", count: 10_000)
    var text = Rope(line + "\nb\n")
    var lexer = IncrementalLexer(LineTokenizer(), length: text.count)
    finish(&lexer, text)
    let end = line.utf8.count
    text.replace(end..<end, with: Array("(".utf8))
    lexer.apply(TextEdit(old: end..<end, newLength: 1), in: text)
    finish(&lexer, text)
    #expect(lexer.store.tokens(in: text.all) == [Token(text.all, TokenKind("string"))])
  }

  @Test func streamCarriesItsStateFromLineToLine() {
    var stream = StreamLexer(LineTokenizer())
    let kinds = ["a\n", "(\n", "b\n", ")\n"].map { stream.tokens(ofNext: Rope($0)).map(\.kind.name) }
    #expect(kinds == [["comment"], ["string"], ["string"], ["comment"]])
  }

  @Test func shortDeclarationIsEnough() throws {
    let rules = "comment //\ncomment /* */ nested\nstring \"\nnumber\nidentifier\nwords keyword let\nbrackets ()"
    #expect(
      try lex("let a(1.5e3) /* /* */ */ \"x\\ty\n\"b\" // c\nd", rules) == [
        "let keyword", "a variable", "( punctuation.bracket", "1.5e3 number", ") punctuation.bracket",
        "/* /* */ */ comment",
        "\"x string", "\\t string.escape", "y string", "\"b\" string", "// c comment", "d variable",
      ])
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func editedHeredocDelimiterMovesItsEnd(end: String) throws {
    let tokenizer = try toyTokenizer(
      """
      format 1
      match /<<(\\w+)/ label push before keep 1
      identifier
      state before
        match /\\n/ switch body
        include main
      state body string
        match /^{{kept}}$/ label pop
      """)
    var text = Rope(["<<A x", "A", "y", "B", "z"].joined(separator: end))
    var lexer = IncrementalLexer(tokenizer, length: text.count, checkpointSpacing: 1)
    finish(&lexer, text)
    #expect(
      lexer.store.tokens(in: text.all).described(in: text).suffix(4) == [
        "A label", "y variable", "B variable", "z variable",
      ])
    text.replace(2..<3, with: Array("B".utf8))
    lexer.apply(TextEdit(old: 2..<3, newLength: 1), in: text)
    finish(&lexer, text)
    #expect(
      lexer.store.tokens(in: text.all).described(in: text).suffix(3) == [
        "A\(end)y\(end) string", "B label", "z variable",
      ])
  }

  @Test func commentClosedHalfwayStopsWhereTheFirstPassStopped() throws {
    var text = Rope(String(repeating: "int a = 1;\n", count: 4000))
    let tokenizer = try makeTokenizer(for: Project.language("c"), in: Project.catalog)
    var lexer = IncrementalLexer(tokenizer, length: text.count)
    finish(&lexer, text)
    text.replace(0..<0, with: Array("/* ".utf8))
    lexer.apply(TextEdit(old: 0..<0, newLength: 3), in: text)
    _ = lexer.advance(in: text, upTo: 10_000)
    let stop = try #require(lexer.frontier)
    let before = lexer.bytesLexed
    text.replace(3..<3, with: Array("*/".utf8))
    lexer.apply(TextEdit(old: 3..<3, newLength: 2), in: text)
    finish(&lexer, text)
    #expect((stop..<stop + 600).contains(lexer.bytesLexed - before))
    try requireSame(lexer.store.tokens(in: text.all), tokenizer.tokens(of: text), in: text, "")
  }

  @Test func stacksThatEditsLeaveBehindAreDropped() throws {
    let tokenizer = try toyTokenizer(
      "format 1\nmatch /<<(\\w+)/ keep 1 push here\nstate here string\nmatch /^{{kept}}$/ pop")
    var text = Rope("<<0\na")
    var lexer = IncrementalLexer(tokenizer, length: text.count)
    for number in 1...300 {
      let range = 2..<text.count - 2
      let name = Array(String(number).utf8)
      text.replace(range, with: name)
      lexer.apply(TextEdit(old: range, newLength: name.count), in: text)
      finish(&lexer, text)
      try #require(lexer.stateCount < 100 && lexer.store.tokens(in: text.all) == tokenizer.tokens(of: text))
    }
  }

  @Test func lettersBeyondASCIIMatchOnTheirLinesOnly() throws {
    func lexLong(_ text: String, _ rules: String) throws -> [String] {
      try lex(text + String(repeating: "\n", count: 1 << 15), rules)
    }
    #expect(try lexLong("a1\néa\nb", "identifier") == ["a1 variable", "éa variable", "b variable"])
    #expect(try lexLong("ab\naéb", "match /aé?b/ string") == ["ab string", "aéb string"])
    #expect(try lexLong("ab", #"match /a\x{100}?b/ string"#) == ["ab string"])
  }

  @Test(arguments: [
    #"\p{Lu}\pL*"#, #"[^\p{L}\x{200D}\s]+"#, #"[]\p{N}[:punct:]é-ü]+"#, #"\[\P{L}\]"#, #"\\p\{L\}|\p{Han}+"#,
    #"(?i)[\p{Lu}b]+"#, #"\Q[\p{L}]\E"#, #"(?<![\p{L}_])\x{61}\p{M}*"#,
  ])
  func unicodeClassesMatchTheSameInALongText(pattern: String) throws {
    let text = #"Abc aB_a [1] ]2; \p{L} [\p{L}] b"#
    let rules = "match /\(pattern)/ string"
    let short = try lex(text, rules)
    #expect(try !short.isEmpty && lex(text + String(repeating: "\n", count: 1 << 15), rules) == short)
  }

  @Test(arguments: try Project.samples()) func longTextIsLexedAsAShortOneIs(sample: Sample) throws {
    let (source, language) = try sample.load()
    let tokenizer = try makeTokenizer(for: language, in: Project.catalog)
    let text = Rope(source)
    let short = tokenizer.tokens(of: text)
    let long = Rope(source + String(repeating: "\n", count: 1 << 15))
    try requireSame(
      tokenizer.tokens(of: long).clipped(to: text.all), short, in: text, "")
  }

  @Test func rulesThatMatchNothingStillAdvance() throws {
    #expect(try lex("ab", "match /(?=a)/ push main\nmatch /x*/ number\nmatch /b/ string") == [])
    #expect(try lex("aé1", "match /(?=é)/ push other\nnumber\nstate other\nmatch /(?=é)/ pop\nnumber") == ["1 number"])
  }

  @Test func byteOrderMarkIsNoPartOfTheFirstLine() throws {
    #expect(try lex("\u{FEFF}#a", "match /^#a/ comment") == ["#a comment"])
  }

  @Test(arguments: [
    ("comment #", "toy.limn:1: a definition starts with 'format 1'"),
    ("format 2", "toy.limn:1: this limn reads only 'format 1'; upgrade limn"),
    ("format 1\n\nmacth /a/", "toy.limn:3: unknown directive 'macth'. Did you mean 'match'?"),
    ("format 1\nmatch /(a/ string", "toy.limn:2: bad pattern: missing closing parenthesis"),
    ("format 1\nmatch /a)|(b/ string", "toy.limn:2: bad pattern: unmatched closing parenthesis"),
    (
      "format 1\nmatch /a(*COMMIT)b/",
      "toy.limn:2: a rule cannot use backtracking verbs or call a group; use a state for nesting"
    ),
    (
      "format 1\nmatch /[(?1]\\(?1/\nmatch /(a(?1)?)/",
      "toy.limn:3: a rule cannot use backtracking verbs or call a group; use a state for nesting"
    ),
    ("format 1\nmatch /a/ 2=string", "toy.limn:2: the pattern has no group 2"),
    ("format 1\nmatch /a/ push lnog\nstate long", "toy.limn:2: there is no state 'lnog'. Did you mean 'long'?"),
    ("format 1\ninclude a\nstate a\ninclude main", "toy.limn:4: states include each other in a cycle, or too deeply"),
    ("format 1\nmatch /{{x}}/", "toy.limn:2: 'x' is not defined above."),
    ("format 1\nmatch /a/ push main count 1", "toy.limn:2: the pattern has no group 1"),
    ("format 1\nmatch /a/ spend 0", "toy.limn:2: '0' is no number above 0"),
    ("format 1\nembed a b", "toy.limn:2: unexpected 'b'"),
    ("format 1\nprose yes", "toy.limn:2: unexpected 'yes'"),
    ("format 1\nnumber\nextensions a", "toy.limn:3: 'extensions' belongs at the top, before the lexer"),
  ]) func mistakesNameTheirLine(definition: String, message: String) {
    #expect(#expect(throws: Problem.self) { try toyTokenizer(definition) }?.description == message)
  }
}
