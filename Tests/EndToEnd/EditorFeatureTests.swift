import JSON
import JSONRPC
import TestSupport
import Testing
import Text

@Suite struct EditorFeatureTests {
  private func supply(_ editor: Editor, _ layer: String, _ tokens: [(Int, Int, String)], _ more: JSON = [:]) throws
    -> JSON
  {
    var params = more
    params["layer"] = .string(layer)
    params["tokens"] = .array(
      tokens.map { ["range": ["offset": .integer($0), "length": .integer($1)], "name": .string($2)] })
    return try editor.exchange("limn/supplyTokens", params)
  }

  @Test func jsonGetsItsTreeWhenACommentIsTyped() throws {
    let editor = try Editor("/\n{\"old\": 1}\n*/\n[]\n", "json")
    #expect(try editor.name(of: "old") == "property")
    editor.replace(1..<1, with: "*")
    #expect(try editor.name(of: "old") == "comment")
  }

  @Test func suppliedLayersStackReplaceAndMerge() throws {
    let editor = try Editor("aa bb cc", "python")
    func names() throws -> [String] { try ["aa", "bb", "cc"].map { try editor.name(of: $0) } }
    _ = try supply(editor, "high", [(0, 2, "one")], ["priority": 5])
    _ = try supply(editor, "low", [(3, 2, "two"), (0, 2, "two")])
    #expect(try names() == ["one", "two", "variable"])
    _ = try supply(editor, "low", [(6, 2, "three")], ["merge": true])
    #expect(try names() == ["one", "two", "three"])
    _ = try supply(editor, "low", [], ["range": ["offset": 0, "length": 5]])
    _ = try supply(editor, "high", [])
    #expect(try names() == ["variable", "variable", "three"])
  }

  @Test func suppliedTokensForAnOlderVersionMoveWithTheText() throws {
    let editor = try Editor("aa bb", "python")
    editor.replace(0..<0, with: "😀\n")
    try editor.replace("a", with: "x")
    _ = try supply(
      editor, "spelling", [(0, 2, "wrong"), (3, 2, "wrong")],
      ["textDocument": ["uri": .string(editor.uri), "version": 0]])
    #expect(try [editor.name(of: "xa"), editor.name(of: "bb")] == ["variable", "wrong"])
    #expect(
      try supply(editor, "spelling", [], ["textDocument": ["uri": .string(editor.uri), "version": 9]])["error"] != nil)
  }

  @Test func heldInvalidationsComeAsOne() throws {
    let editor = try Editor("a = 1\nb = 2\n", "python")
    try editor.settle()
    editor.take("limn/invalidated")
    editor.notify("limn/holdInvalidations", ["textDocument": ["uri": .string(editor.uri)]])
    for offset in [6, 0] {
      editor.replace(offset..<offset, with: "x")
      try editor.settle()
    }
    #expect(editor.take("limn/invalidated") == [])
    editor.notify("limn/releaseInvalidations", ["textDocument": ["uri": .string(editor.uri)]])
    #expect(try editor.inbox.count == 1 && editor.takeInvalidated() == RangeSet([0..<1, 7..<8]))
  }

  @Test func fileLoadsOnlyAsFarAsItIsNeededAndTakesEditsMeanwhile() throws {
    let line = "x = 'é😀' # note\r\n"
    let scratch = try Scratch(["a.py": "\u{FEFF}" + String(repeating: line, count: 20_000)])
    let (editor, document): (Editor, JSON) = (
      try Editor("", "python"), ["uri": "file://\(scratch.path)/a.py", "version": 1]
    )
    func loaded() -> Int? {
      let documents = editor.response(editor.begin("limn/status"))?["result"]?["documents"]?.elements
      return documents?.first { $0["uri"] == document["uri"] }?["bytes"]?.integer
    }
    _ = editor.begin("limn/open", ["textDocument": document])
    let top = editor.begin("limn/tokens", ["textDocument": document, "range": ["offset": 0, "length": 5]])
    #expect(editor.response(top)?["result"]?["tokens"]?.elements?.last?["name"] == "string")
    #expect(try (1...65536).contains(#require(loaded())))

    let far: JSON = ["line": 10_000, "character": 0]
    var changed = document
    changed["version"] = 2
    editor.notify(
      "textDocument/didChange",
      ["textDocument": changed, "contentChanges": [["range": ["start": far, "end": far], "text": "y"]]])
    #expect(try editor.request("limn/settle", ["textDocument": document])["layers"] == ["lexer", "syntax"])
    let half = String(repeating: line, count: 10_000)
    #expect(try editor.request("limn/text", ["textDocument": document])["text"] == .string(half + "y" + half))
  }

  @Test(arguments: [
    "nvim --clean --headless -l ROOT/Tests/Editors/neovim-configured.lua ROOT",
    "emacs --batch -l ROOT/Tests/Editors/emacs-configured.el ROOT",
  ]) func realEditorWithTheShippedConfiguration(command: String) throws {
    let result = try Scratch().run(
      command.split(separator: "ROOT", omittingEmptySubsequences: false).joined(separator: "'\(Project.root)'"))
    #expect(result.status == 0 && result.output == "ok\n", "\(result.output)\(result.errors)")
  }

  @Test func fileThatChangesWhileLoadingIsReported() throws {
    let scratch = try Scratch(["a.py": String(repeating: "x = 1\n", count: 50_000)])
    let (editor, document): (Editor, JSON) = (
      try Editor("", "python"), ["uri": "file://\(scratch.path)/a.py", "version": 1]
    )
    _ = editor.begin("limn/open", ["textDocument": document])
    _ = try scratch.run("echo short >a.py")
    try editor.request("limn/settle", ["textDocument": document])
    #expect(editor.notices().count { $0.contains("changed while it was being read") } == 1)
  }

  @Test func exampleScriptDrivesTheDaemon() throws {
    let result = try Scratch(["a.py": "import os\n"]).run("python3 '\(Project.root)/protocol/clients/drive.py' a.py")
    #expect(result.status == 0 && result.output.contains("keyword.import"), "\(result.output)\(result.errors)")
  }
}
