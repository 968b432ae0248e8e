import JSON
import TestSupport
import Testing

/// Tests that each product gives an imported theme the language and the real scopes of a text.
@Suite struct ImportedThemeUseTests {
  /// Its rules differ only in what a token's name cannot tell.
  private static let theme = ##"""
    {"tokenColors": [{"scope": "string", "settings": {"foreground": "#000001"}},
      {"scope": "source.perl string.quoted.single", "settings": {"foreground": "#000002"}},
      {"scope": "source.perl punctuation.definition.string", "settings": {"foreground": "#000003"}},
      {"scope": "source.json support.type.property-name", "settings": {"foreground": "#000004"}}]}
    """##

  private let scratch: Scratch

  init() throws { scratch = try Scratch(["theme.json": Self.theme, "a.pl": "'a\nb'\n", "a.json": "{\"k\": 1}\n"]) }

  private func ansi(_ blue: Int, _ text: String) -> String { "\u{1B}[38;2;0;0;\(blue)m\(text)\u{1B}[0m" }

  @Test(arguments: ["", "--stream"]) func commandStylesByScopeAndByLanguage(option: String) throws {
    let command = "COLORTERM=truecolor limn highlight --color always --theme theme.json \(option) --language"
    let perl = ansi(3, "'") + ansi(2, "a") + "\n" + ansi(2, "b") + ansi(3, "'") + "\n"
    #expect(try scratch.run("\(command) perl <a.pl").output == perl)
    #expect(try scratch.run("\(command) json <a.json").output.contains(ansi(4, "\"k\"")))
  }

  @Test func fileInAnOutputFolderIsStyledByScope() throws {
    let script = "limn highlight --format html --theme theme.json --language perl --output-dir out a.pl && cat out/*"
    #expect(try scratch.run(script).output.contains("<span style=\"color:#000002\">b</span>"))
  }

  @Test func daemonCutsTokensByScopeAfterAnEdit() throws {
    let editor = try Editor("'abc'\n\"def\"\n", "perl")
    try editor.replace("b", with: "xy")
    let params: JSON = ["theme": .string(scratch.path + "/theme.json")]
    let tokens = try #require(editor.request("limn/tokens", params)["tokens"]?.elements)
    #expect(try tokens.map { try editor.offsets($0["range"]) } == [0..<1, 1..<5, 5..<6, 7..<8, 8..<11, 11..<12])
    #expect(tokens.map { $0["style"]?["foreground"]?.string?.last } == ["3", "2", "3", "3", "1", "3"])
    let lines = try #require(editor.request("limn/minimap", params)["lines"]?.elements)
    #expect(lines.prefix(2).map { $0["color"] } == ["#000002", "#000001"])
  }
}
