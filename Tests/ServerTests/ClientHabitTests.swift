import JSON
import TestSupport
import Testing

/// What limn does for editors that have colours of their own, or one table of commands for all servers.
struct ClientHabitTests {
  private static let source = "@mark\ndef f(self, size):\n    return self, None, True, -size, other, Box(), 'a\\n'\n"
  private static let withOwnColours: JSON = ["textDocument": ["semanticTokens": ["augmentsSyntaxTokens": true]]]
  private static let likeVSCode: JSON = [
    "general": ["markdown": ["parser": "marked"]], "workspace": ["executeCommand": ["dynamicRegistration": true]],
  ]
  private static let commands: JSON = [
    "limn.highlightRange", "limn.clearHighlights", "limn.find", "limn.nextMatch", "limn.toggleComment",
  ]

  /// The texts that get a token.
  private func coloured(name: String = "test", _ capabilities: JSON, options: JSON? = nil) throws -> String {
    let editor = try Editor(Self.source, "python", name: name, capabilities: capabilities, options: options)
    let data = try #require(editor.request("textDocument/semanticTokens/full")["data"]?.elements).compactMap(\.integer)
    let lines = Self.source.split(separator: "\n")
    var line = 0
    var column = 0
    return stride(from: 0, to: data.count, by: 5).map { index in
      line += data[index]
      column = data[index + 1] + (data[index] == 0 ? column : 0)
      return lines[line].dropFirst(column).prefix(data[index + 2])
    }.joined(separator: " ")
  }

  @Test func anEditorWithNoColoursGetsEveryToken() throws {
    #expect(try coloured([:]) == #"@mark def f self size return self None True - size other Box 'a \n '"#)
  }

  @Test func aTokenThatSaysLessThanTheEditorKnewIsLeftOut() throws {
    #expect(try coloured(Self.withOwnColours) == #"def f size return size 'a \n '"#)
    #expect(try coloured(name: "Visual Studio Code", Self.withOwnColours) == "f size size")
    #expect(try coloured(name: "A fork", Self.likeVSCode) == "f size size")
  }

  @Test func namingTheStandardLegendBringsEveryTokenBack() throws {
    #expect(try coloured(Self.likeVSCode, options: ["legend": "standard"]) == coloured([:]))
  }

  @Test func mostEditorsLearnTheCommandsAtOnce() throws {
    let editor = try Editor("", "python", capabilities: ["workspace": Self.likeVSCode["workspace"]])
    editor.notify("initialized", [:])
    #expect(editor.capabilities["executeCommandProvider"]?["commands"] == Self.commands)
    #expect(editor.take("client/registerCapability").isEmpty)
  }

  @Test func aSecondLimnInVSCodeStartsAndRunsTheCommands() throws {
    let editor = try Editor("one two", "python", capabilities: Self.likeVSCode)
    #expect(editor.capabilities["executeCommandProvider"]?["commands"] == [])
    editor.notify("initialized", [:])
    let request = try #require(editor.inbox.first { $0["method"] == "client/registerCapability" })
    #expect(request["params"]?["registrations"]?.elements?.first?["registerOptions"]?["commands"] == Self.commands)

    let error: JSON = ["code": -32603, "message": "command 'limn.highlightRange' already exists"]
    editor.send((["jsonrpc": "2.0", "id": request["id"], "error": error] as JSON).bytes)
    let argument: JSON = ["textDocument": ["uri": .string(editor.uri)], "text": "two"]
    let matches = try editor.request("workspace/executeCommand", ["command": "limn.find", "arguments": [argument]])
    #expect(matches == [editor.positions(4..<7)])
    #expect(editor.notices().isEmpty)
  }
}
