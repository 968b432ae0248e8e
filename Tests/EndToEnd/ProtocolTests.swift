import JSON
import Platform
import TestSupport
import Testing

@Suite struct ProtocolTests {
  static func fixtures() throws -> [String] { try Project.files(in: "protocol/fixtures") }

  @Test(arguments: try fixtures()) func fixtureReplays(path: String) throws {
    let result = try Scratch().run("limn replay '\(Project.root)/\(path)'")
    #expect(result.status == 0, "\(result.output)\(result.errors)")
  }

  @Test func fixturesFitTheSchemasAndCoverEachMessage() throws {
    let result = try Scratch().run("python3 '\(Project.root)/Tests/Tools/check_schemas.py'")
    #expect(result.status == 0, "\(result.output)\(result.errors)")
  }

  @Test func replayShowsADifferenceAndCanRewriteIt() throws {
    let fixture = """
      {"format": 1, "initialize": {}, "steps": [
        {"notify": "textDocument/didOpen", "params": {"textDocument": {"uri": "a", "version": 1, "text": "right"}}},
        {"request": "limn/text", "params": {"textDocument": {"uri": "a"}}, "result": {"text": "wrong"}}]}
      """
    let scratch = try Scratch(["a.json": fixture])
    let failed = try scratch.run("limn replay a.json")
    #expect(failed.status == 1)
    #expect(
      failed.output.contains(
        "a.json: step 2, limn/text: result.text differs\n  expected \"wrong\"\n  but got  \"right\""))
    #expect(
      try scratch.run("limn replay --update a.json && limn replay a.json").output == "updated a.json\nok      a.json\n")
  }

  @Test func neovimFoldsSelectsAndHighlights() throws {
    let result = try Scratch().run("nvim --clean --headless -l '\(Project.root)/Tests/Editors/neovim-structure.lua'")
    #expect(result.status == 0 && result.output == "ok\n", "\(result.output)\(result.errors)")
  }

  @Test func neovimShowsTheRightTokensAfterTypingAndARefresh() throws {
    let result = try Scratch().run("nvim --clean --headless -l '\(Project.root)/Tests/Editors/neovim.lua'")
    #expect(result.status == 0 && result.output == "ok\n", "\(result.output)\(result.errors)")
  }
}
