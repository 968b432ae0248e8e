import Limn
import TestSupport
import Testing

@Suite struct EditingServiceTests {
  @Test(arguments: [nil, Project.limn]) func servicesCountUTF16InsideAFence(worker: String?) async throws {
    let text = "😀 Wörds\n```lua\nif a then\nend\n```\n"
    let document = try Highlighter(workerExecutable: worker).open(text, language: "markdown")
    let details = await document.languageDetails(at: 16)
    #expect(details.name == "lua" && details.lineComment == "--" && details.blockComment?.close == "]]")
    #expect(details.brackets.map(\.open) == ["(", "[", "{"] && details.autoClosingPairs.last?.close == "'")
    #expect(await document.folds().map(\.lines) == [0...4, 1...4, 2...3])
    #expect(await document.spellingRanges(in: 0..<8).map(\.range) == [0..<8])
    let pair = await document.matchingPair(at: 16)
    #expect(pair?.open == 16..<18 && pair?.close == 26..<29)

    for edit in await document.editsTogglingComment(in: 16..<29).reversed() {
      try document.replace(edit.range, with: edit.text)
    }
    #expect(document.text == "😀 Wörds\n```lua\n-- if a then\n-- end\n```\n")
    #expect(await document.folds().last?.kind == "comment")
  }

  @Test func plainTextHasNoLanguageAndNoComments() async throws {
    let document = try Highlighter().open("a\n  b\n")
    #expect(await document.languageDetails(at: 99).name == nil)
    #expect(await document.editsTogglingComment(in: 0..<1) == [])
    #expect(await document.folds().map(\.lines) == [0...1])
  }
}
