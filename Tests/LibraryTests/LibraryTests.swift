import Limn
import TestSupport
import Testing

@Suite struct LibraryTests {
  private struct Shouting: TokenProvider {
    func tokens(for text: String) async -> [Token] {
      text.utf16.enumerated().filter { $0.element == 0x21 }.map {
        Token(range: $0.offset..<$0.offset + 1, name: "comment.warning")
      }
    }
  }

  @Test func linesAreIndentedInUTF16() async throws {
    let document = try Highlighter().open("f('😀', {\n a: 1,\n})", fileName: "a.js")
    let lines = try await document.indentation(in: 10..<18, tabSize: 4, insertSpaces: false)
    #expect(lines.map(\.line) == [1, 2])
    #expect(lines.map(\.range) == [10..<11, 17..<17])
    #expect(lines.map(\.indent) == ["\t", ""])
    await #expect(throws: LimnError.self) { try await document.indentation(in: 0..<0, tabSize: 0, insertSpaces: true) }
  }

  @Test(arguments: [nil, Project.limn]) func documentFollowsEditsInUTF16(worker: String?) async throws {
    let document = try Highlighter(workerExecutable: worker).open("lambda p: '😀' + q", fileName: "a.py")
    #expect(document.language == "python" && document.tokens().first == Token(range: 0..<6, name: "keyword.function"))
    _ = await document.settledTokens()
    #expect(document.takeInvalidatedRanges() == [0..<18])

    let (signals, signal) = AsyncStream.makeStream(of: Void.self)
    document.onInvalidation { signal.yield() }
    try document.replace(7..<8, with: "q")
    for await _ in signals { break }
    #expect(await document.settledTokens(in: 17..<18) == [Token(range: 17..<18, name: "variable.parameter")])
    #expect(document.takeInvalidatedRanges() == [7..<8, 17..<18])
  }

  @Test(arguments: [-1..<0, 2..<2, 0..<9]) func badRangeChangesNothing(range: Range<Int>) throws {
    let document = try Highlighter().open("a😀", language: "python")
    #expect(throws: LimnError.self) { try document.replace(range, with: "x") }
    #expect(document.text == "a😀")
  }

  @Test func outlineAndTextObjectsCountInUTF16() async throws {
    let document = try Highlighter().open("# 😀\nclass A:\n  def f(x): pass\n", language: "python")
    let outline = await document.outline()
    #expect(outline.map(\.range) == [5..<30] && outline.first?.children.map(\.kind) == ["method"])
    #expect(await document.symbols(around: 22).map(\.nameRange) == [11..<12, 20..<21])
    #expect(await document.textObjects(in: 22..<23).last?.name == "parameter.inside")
    #expect(await document.nextTextObject(named: "function.around", from: 0, .forward)?.range == 16..<30)
    #expect(await document.nextTextObject(named: "function.around", from: 16, .backward) == nil)
  }

  @Test func providerIsAskedAgainAfterEdits() async throws {
    let document = try Highlighter().open("# a!", language: "python")
    document.setProvider(Shouting(), named: "shouting")
    try document.replace(2..<2, with: "!")
    #expect(await document.settledTokens().filter { $0.name == "comment.warning" }.map(\.range) == [2..<3, 4..<5])
    document.setProvider(nil, named: "shouting")
    #expect(await document.settledTokens() == [Token(range: 0..<5, name: "comment")])
  }

  @Test func workerThatCannotStartIsAWarning() async throws {
    let highlighter = try Highlighter(workerExecutable: "/no/such/limn")
    let document = highlighter.open("1", language: "python")
    #expect(await document.settledTokens() == [Token(range: 0..<1, name: "number")])
    #expect(highlighter.takeWarnings().map { $0.contains("could not be started") } == [true])
  }

  @Test func unitsAndBracketsCountUTF16() throws {
    let document = try Highlighter().open("f('😀(', foo._bar)", language: "lua")
    #expect(
      document.range(enclosing: 14, .word, .forward) == 13..<17
        && document.nextBoundary(from: 3, of: .character, .forward) == 5)
    #expect(document.isAtBoundary(17, of: .word, .forward) && !document.isWithin(8, .word, .forward))
    #expect(document.bracketPair(at: 1) == 1..<18 && document.bracketPair(around: 6) == 1..<18)
  }

  @Test func importedThemeStylesByScope() throws {
    let scratch = try Scratch([
      "theme.json": ##"""
      {"tokenColors": [{"scope": "string.quoted.single.perl", "settings": {"foreground": "#000001"}},
        {"scope": "punctuation.definition.string.end", "settings": {"foreground": "#000002"}}]}
      """##
    ])
    let theme = try Theme(scratch.path + "/theme.json")
    let document = try Highlighter(grammarFolders: [Project.grammars]).open("'😀a'", language: "perl")
    let styled = document.styledTokens(theme: theme)
    #expect(styled.map(\.token.range) == [0..<4, 4..<5])
    #expect(styled.map(\.style.foreground.blue) == [1, 2])
    #expect(document.styledTokens(in: 1..<3, theme: theme).map(\.token.range) == [0..<4])
  }

  @Test func themeResolvesNames() throws {
    let theme = try Theme("light")
    #expect(theme.style(for: "comment.mine").isItalic && theme.style(for: "variable").foreground == theme.foreground)
    #expect(theme.background.red == 0xFC)
    #expect(throws: LimnError.self) { try Theme("no-such-theme") }
  }
}
