import Foundation
import Rendering
import Resources
import TestSupport
import Testing
import Text
import Themes
import Tokens

@Suite struct RenderingTests {
  private static let pieces = [
    "a", " ", "\n", "\r\n", "<b>", "&amp;", "&", "\"", "'", "`", "\\", "{", "}", "\\end{Verbatim}", "%", "é", "名", "😀",
    "]]>",
  ]

  private func render(_ format: any Format, _ text: String, _ tokens: [Token], layout: Layout = Layout()) -> String {
    let listing = Listing(path: "a", language: "c", bytes: Array(text.utf8), tokens: tokens)
    return String(decoding: format.render(listing, layout: layout, title: false, index: 0), as: UTF8.self)
  }

  private func removing(_ pattern: String, from text: String) -> String {
    text.replacingOccurrences(of: pattern, with: "", options: .regularExpression)
  }

  private func replacing(_ pairs: KeyValuePairs<String, String>, in text: String) -> String {
    pairs.reduce(text) { $0.replacingOccurrences(of: $1.key, with: $1.value, options: .literal) }
  }

  @Test(arguments: 1...3) func strippingTheMarkupGivesTheInputBack(seed: Int) throws {
    var random = Random(seed: seed)
    let light = try Theme("light", folder: nil)
    let dark = try Theme("dark", folder: nil)
    let entities: KeyValuePairs = ["&lt;": "<", "&gt;": ">", "&quot;": "\"", "&amp;": "&"]
    for _ in 0..<30 {
      var text = ""
      var tokens: [Token] = []
      for _ in 0..<random.below(30) {
        let start = text.utf8.count
        text += random.pick(Self.pieces) + random.pick(Self.pieces)
        tokens.add(start..<text.utf8.count, random.oneIn(3) ? .plain : TokenKind(random.pick(vocabulary)))
      }
      let ansi = render(ANSIFormat(theme: dark, depth: random.pick(ANSIFormat.Depth.allCases)), text, tokens)
      try #require(removing("\u{1B}\\[[0-9;]*m", from: ansi) == text)

      var layout = Layout()
      layout.showsLineNumbers = random.oneIn(2)
      layout.marked = [2...2]
      let themes = ThemePair(light, dark: random.oneIn(2) ? dark : nil)
      let html = render(
        HTMLFormat(themes: themes, classStyle: random.pick([nil, .limn, .pygments])), text, tokens, layout: layout)
      try #require(replacing(entities, in: removing("<[^>]*>", from: html)) == text)
      try #require(
        replacing(entities, in: removing("<[^>]*>", from: render(SVGFormat(themes: themes), text, tokens))) == text
          + "\n")

      let latex = render(LaTeXFormat(theme: light, isDocument: false), text, tokens)
      let escapes: KeyValuePairs = [
        #"\char92{}"#: "\u{1}", #"\char123{}"#: "\u{2}", #"\char125{}"#: "\u{3}", #"\textquotesingle{}"#: "'",
        #"\textasciigrave{}"#: "`",
      ]
      let bare = removing(
        #"^\\begin.*\n|\\end\{Verbatim\}\n$|\\textcolor\[HTML\]\{\w+\}|\\[a-z]+|[{}]"#,
        from: replacing(escapes, in: latex))
      let lines = replacing(["\r\n": "\n"], in: text)
      try #require(
        replacing(["\u{1}": "\\", "\u{2}": "{", "\u{3}": "}"], in: bare) == lines
          + (lines.last ?? "\n" == "\n" ? "" : "\n"))
    }
  }

  @Test func commentOverTwoLinesClosesOnEach() throws {
    let theme = try Theme("terminal", folder: nil)
    let tokens = [Token(0..<7, TokenKind("comment"))]
    #expect(
      render(ANSIFormat(theme: theme, depth: .sixteen), "/*a\nb*/", tokens)
        == "\u{1B}[3;90m/*a\u{1B}[0m\n\u{1B}[3;90mb*/\u{1B}[0m")
    let html = render(HTMLFormat(themes: ThemePair(theme), classStyle: .limn), "/*a\nb*/", tokens)
    #expect(html.contains("<span class=\"l-comment\">/*a</span>\n<span class=\"l-comment\">b*/</span>"))
  }

  @Test func layoutChoosesNumbersMarksAndTabs() throws {
    var layout = Layout()
    layout.lines = LineSelection([2...3])
    layout.marked = [3...3]
    layout.showsLineNumbers = true
    layout.tabWidth = 4
    let text = render(
      ANSIFormat(theme: try Theme("dark", folder: nil), depth: nil), "a\n名\tb\n\tc\nd\n", [], layout: layout)
    #expect(text == "    2 │ 名  b\n▶   3 │     c\n")
  }

  @Test(arguments: [("light", 4.5), ("dark", 4.5), ("high-contrast", 7)]) func themeMeetsWCAG(
    name: String, ratio: Double
  ) throws {
    func luminance(_ color: Color) -> Double {
      let linear = color.channels.map { Double($0) / 255 }.map {
        $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4)
      }
      return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    }
    let theme = try Theme(name, folder: nil)
    let parts: [Theme.Part] = [.foreground, .lineNumber, .live, .error, .warning, .informational]
    for color in theme.styles.values.compactMap(\.foreground) + parts.map({ theme[$0] }) {
      for backdrop in [theme[.background], theme[.currentLine]] {
        let one = luminance(color)
        let other = luminance(backdrop)
        #expect(max(one, other) / min(one, other) >= ratio, "\(color.hex) on \(backdrop.hex)")
      }
    }
  }

  @Test func ownThemeExtendsAnotherAndFallsBackAlongTheDots() throws {
    let scratch = try Scratch([
      "dark.json": ##"{"format": 1, "extends": "dark", "styles": {"keyword": "#f00 on blue bold"}}"##
    ])
    let theme = try Theme("dark", folder: scratch.path)
    #expect(
      theme.style(for: TokenKind("keyword.return")).json == [
        "foreground": "#ff0000", "background": "#3465d8", "bold": true,
      ])
    #expect(theme[.background].hex == "#171b24")
  }

  @Test func foreignThemesLoad() throws {
    let scratch = try Scratch([
      "base.json":
        ##"{"colors": {"editor.background": "#000000"}, "tokenColors": [{"scope": "keyword", "settings": {"foreground": "#111111"}}]}"##,
      "code.json": ##"""
      // A comment, and trailing commas.
      {"include": "./base.json", "colors": {"editor.selectionBackground": "#ffffff80",}, "tokenColors": [
        {"scope": ["keyword.control", "meta.x string"], "settings": {"foreground": "#222222", "fontStyle": "italic"}},]}
      """##,
      "mate.tmTheme": """
      <?xml version="1.0" encoding="UTF-8"?>
      <plist version="1.0"><dict><key>settings</key><array>
      <dict><key>settings</key><dict><key>background</key><string>#FAFAFA</string></dict></dict>
      <dict><key>scope</key><string>comment, string</string>
      <key>settings</key><dict><key>foreground</key><string>#333333</string></dict></dict>
      </array></dict></plist>
      """,
    ])
    let code = try Theme("code", folder: scratch.path)
    let mate = try Theme(scratch.path + "/mate.tmTheme", folder: nil)
    #expect(code.style(for: TokenKind("keyword.return")).json == ["foreground": "#222222", "italic": true])
    #expect(
      code.style(for: TokenKind("operator")).json == ["foreground": "#111111"]
        && code.style(for: TokenKind("string")).isPlain)
    #expect(code[.selection].hex == "#808080")
    #expect(!mate.isDark && mate.style(for: TokenKind("string.escape")).foreground?.hex == "#333333")
  }
}
