import Rendering
import Resources
import Scopes
import TestSupport
import Testing
import Text
import Themes
import Tokens

@Suite struct ImportedThemeTests {
  /// Returns a VS Code theme with one rule for each pair. A value that is no colour is a `fontStyle`.
  private static func source(_ rules: KeyValuePairs<String, String>, members: String = "") -> String {
    let elements = rules.map { selector, value in
      #"{"scope": "\#(selector)", "settings": {"\#(value.hasPrefix("#") ? "foreground" : "fontStyle")": "\#(value)"}}"#
    }
    return #"{\#(members) "tokenColors": [\#(elements.joined(separator: ","))]}"#
  }

  private func load(_ text: String) throws -> Theme {
    try Theme(SourceFile(path: "/nowhere/theme.json", bytes: Array(text.utf8)))
  }

  private func theme(_ rules: KeyValuePairs<String, String>, members: String = "") throws -> Theme {
    try load(Self.source(rules, members: members))
  }

  private func stack(_ text: String) throws -> ScopeStack {
    try #require(text.split(separator: " ").reduce(nil as ScopeStack?) { ScopeStack(String($1), in: $0) })
  }

  private func words(_ style: Style) -> String {
    ([style.foreground?.hex].compactMap { $0 } + style.orderedEmphasis.map(\.rawValue)).joined(separator: " ")
  }

  private func styles(ofStacks stacks: [String], in theme: Theme) throws -> [String] {
    var styler = Styler(theme, language: nil)
    return try stacks.map { words(styler.style(for: .plain, scopes: try stack($0))) }
  }

  private func styles(ofNames names: [String], language: String?, in theme: Theme) -> [String] {
    var styler = Styler(theme, language: language)
    return names.map { words(styler.style(for: TokenKind($0))) }
  }

  // MARK: Scopes

  @Test func longerScopeWinsAndThenLongerParents() throws {
    let theme = try theme([
      "a.b": "#111111", "p a": "#222222", "p.q a": "#333333", "r p a": "#444444", "a": "#555555", "a": "#666666",
    ])
    #expect(
      try styles(ofStacks: ["p a.b", "p a.c", "p.q x a", "r p a", "r p.q a", "x a", "x ab"], in: theme)
        == ["#111111", "#222222", "#333333", "#444444", "#333333", "#666666", ""])
  }

  @Test func childMarkAllowsNothingBetween() throws {
    let theme = try theme(["p > a": "#111111"])
    #expect(try styles(ofStacks: ["s p a", "s p x a", "a"], in: theme) == ["#111111", "", ""])
  }

  @Test func unsetAttributesComeFromShorterAndEnclosingScopes() throws {
    let theme = try theme(["a": "#111111", "a.b": "bold", "c": "#222222", "d": "", "e": "#inherit"])
    #expect(
      try styles(ofStacks: ["a.b", "a.b c", "a.b d", "a.b e", "c a.b"], in: theme)
        == ["#111111 bold", "#222222 bold", "#111111", "#111111 bold", "#111111 bold"])
  }

  @Test(arguments: ["string -comment", "string - comment", "string - (comment | other)"])
  func exclusionHoldsOutsideAndInside(selector: String) throws {
    let theme = try theme(["s": "#111111", selector: "#222222", "string.b": "bold"])
    #expect(
      try styles(
        ofStacks: [
          "s string", "s string x", "s comment string", "s string comment x", "s string.b", "s string.b comment",
        ],
        in: theme) == ["#222222", "#222222", "#111111", "#111111", "#222222 bold", "#111111 bold"])
  }

  @Test func alternativesAndGroupsMatch() throws {
    let theme = try theme(["a | b": "#111111", "(p | q) (c, d)": "#222222"])
    #expect(
      try styles(ofStacks: ["a", "b", "q c", "p d", "c"], in: theme)
        == ["#111111", "#111111", "#222222", "#222222", ""])
  }

  @Test func deepStackNeedsNoRecursion() throws {
    let deep = "a" + String(repeating: " b", count: 50_000)
    #expect(try styles(ofStacks: [deep], in: try theme(["a": "#111111"])) == ["#111111"])
  }

  @Test func scopeWithManyDotsMatchesByItsStart() throws {
    let long = "a.b" + String(repeating: ".c", count: 100_000)
    let theme = try theme(["a": "#111111", "a.b": "#222222"])
    #expect(try styles(ofStacks: [long], in: theme) == ["#222222"])
  }

  @Test(arguments: [(64, "#111111"), (65, "")]) func rowOfExclusionsHasALimit(parts: Int, expected: String) throws {
    let selector = "a" + String(repeating: " -(b)", count: parts - 1)
    #expect(try styles(ofStacks: ["a"], in: try theme([selector: "#111111"])) == [expected])
  }

  // MARK: Names

  @Test func levelsOfALogDifferFromComments() throws {
    let levels = ["comment.error", "comment.warning", "comment.note", "comment"]
    let semantic = ##""semanticTokenColors": {"comment": "#111111"},"##
    let dark = try theme(["comment": "#aaaaaa"], members: semantic + #""type": "dark","#)
    #expect(styles(ofNames: levels, language: "log", in: dark) == ["#f44747", "#cd9731", "#6796e6", "#111111"])
    let light = try theme(["token.warn-token": "#222222"], members: #""type": "light","#)
    #expect(styles(ofNames: levels, language: "log", in: light) == ["#cd3131", "#222222", "#316bcd", ""])
  }

  @Test(arguments: ["diff", "markdown", nil]) func addedAndRemovedLinesDiffer(language: String?) throws {
    let theme = try theme(["markup": "#333333", "markup.inserted.diff": "#00ff00", "markup.deleted.diff": "#ff0000"])
    #expect(styles(ofNames: ["diff.plus", "diff.minus"], language: language, in: theme) == ["#00ff00", "#ff0000"])
  }

  @Test func keysHaveTheirLanguagesScopes() throws {
    let theme = try theme([
      "source.json support.type.property-name.json": "#111111", "entity.name.tag": "#222222",
      "support.type.property-name": "#333333", "support.type.property-name.toml": "#444444",
    ])
    let keys = ["json", "yaml", "css", "toml"].flatMap { styles(ofNames: ["property"], language: $0, in: theme) }
    #expect(keys == ["#111111", "#222222", "#333333", "#444444"])
  }

  @Test func docstringIsAStringInPython() throws {
    let general = try theme(["comment": "#111111", "string": "#222222"])
    let special = try theme(["string": "#222222", "string.quoted.docstring.multi.python": "#333333"])
    #expect(styles(ofNames: ["string.documentation"], language: "python", in: general) == ["#222222"])
    #expect(
      styles(ofNames: ["string.documentation", "string"], language: "python", in: special) == ["#333333", "#222222"])
  }

  @Test(arguments: 1...6) func headingOfEveryLevelIsAHeading(level: Int) throws {
    let theme = try theme(["markup.heading": "#111111"])
    #expect(styles(ofNames: ["markup.heading.\(level)"], language: "markdown", in: theme) == ["#111111"])
  }

  /// The table is derived from real files, and a few odd ones could mislead it.
  @Test(arguments: ["c", "cpp", "dockerfile", "go", "java", "javascript", "python", "rust", "typescript", "zig"])
  func keywordsAndCommentsKeepTheirFamilies(language: String) throws {
    let theme = try theme(["keyword, storage": "#111111", "comment": "#222222", "string, entity": "#333333"])
    let names = ["keyword", "keyword.conditional", "comment"]
    #expect(styles(ofNames: names, language: language, in: theme) == ["#111111", "#111111", "#222222"])
  }

  @Test func exclusionServesNamesToo() throws {
    let theme = try theme(["keyword -keyword.operator": "#111111"])
    #expect(styles(ofNames: ["keyword.return", "operator"], language: "c", in: theme) == ["#111111", ""])
  }

  @Test func semanticColoursWinOverScopesForNamesOnly() throws {
    let semantic = ##"""
      "semanticTokenColors": {"parameter": "#222222", "parameter:rust": {"foreground": "#333333", "italic": false},
        "*.readonly": {"bold": true}, "property": "#444444", "newOperator": "#555555"},
      """##
    let rules: KeyValuePairs = ["variable": "#111111", "variable.parameter": "italic"]
    let theme = try theme(rules, members: semantic)
    #expect(
      styles(ofNames: ["variable.parameter", "constant", "variable"], language: "zig", in: theme)
        == ["#222222 italic", "#111111 bold", "#111111"])
    #expect(styles(ofNames: ["variable.parameter"], language: "rust", in: theme) == ["#333333"])
    #expect(styles(ofNames: ["property"], language: "json", in: theme) == [""])
    #expect(try styles(ofStacks: ["variable.parameter"], in: theme) == ["#111111 italic"])
    let off = try self.theme(rules, members: semantic + #""semanticHighlighting": false,"#)
    #expect(styles(ofNames: ["variable.parameter"], language: "zig", in: off) == ["#111111 italic"])
  }

  @Test func ownThemeOverridesNamesOfAnImportedOne() throws {
    let scratch = try Scratch([
      "code.json": Self.source(["keyword": "#111111", "p string": "#222222"]),
      "mine.json": ##"{"format": 1, "extends": "code", "styles": {"keyword": "#333333 bold"}}"##,
    ])
    var styler = Styler(try Theme("mine", folder: scratch.path), language: "c")
    #expect(words(styler.style(for: TokenKind("keyword.return"))) == "#333333 bold")
    #expect(words(styler.style(for: TokenKind("keyword"), scopes: try stack("keyword.control"))) == "#333333 bold")
    #expect(words(styler.style(for: TokenKind("string"), scopes: try stack("p string"))) == "#222222")
  }

  @Test func tableNamesOnlyKnownLanguagesAndNames() throws {
    let table = try #require(SourceFile(builtIn: "themes/scopes-by-language.tsv"))
    let rows = table.text.split(separator: "\n").filter { !$0.hasPrefix("#") }.map { $0.split(separator: "\t") }
    #expect(!rows.isEmpty)
    for row in rows {
      try #require(row.count == 3)
      #expect(SourceFile.builtInLanguages.contains(String(row[0])))
      #expect(vocabulary.contains(String(row[1])) || row[1] == TokenKind.plain.name)
    }
  }

  // MARK: Files

  @Test func themeWithNoTypeIsJudgedByItsColours() throws {
    #expect(try theme(["a": "#000080", "b": "#a31515", "c": "#ffffff"])[.background].hex == "#ffffff")
    #expect(try theme(["a": "#9cdcfe"])[.background].hex == "#1e1e1e")
    let inked = try theme(["a": "#9cdcfe"], members: ##""colors": {"editor.foreground": "#101010"},"##)
    #expect(inked[.background].hex == "#ffffff")
    let paper = try theme([:], members: ##""colors": {"editor.background": "#f5f5f5"},"##)
    #expect(paper[.foreground].hex == "#333333")
  }

  @Test func extensionSaysWhatKindOfThemeItHas() throws {
    let scratch = try Scratch([
      "package.json": #"{"contributes": {"themes": [{"path": "./themes/a.json", "uiTheme": "hc-light"}]}}"#,
      "themes/a.json": Self.source([:]), "themes/b.json": Self.source([:]),
    ])
    #expect(try Theme("a", folder: scratch.path + "/themes")[.foreground].hex == "#292929")
    #expect(try Theme("b", folder: scratch.path + "/themes").isDark)
  }

  @Test(arguments: ["settings", "tokenColors"]) func ruleWithNoScopeGivesTheEditorsColours(key: String) throws {
    let theme = try load(
      ##"""
      {"\##(key)": [{"settings": {"foreground": "#111111"}}, {"scope": "", "settings": {"background": "#eeeeee"}},
        {"scope": "comment", "settings": {"foreground": "#222222"}}]}
      """##)
    #expect([theme[.foreground].hex, theme[.background].hex] == ["#111111", "#eeeeee"])
    #expect(styles(ofNames: ["comment", "string"], language: "c", in: theme) == ["#222222", ""])
  }

  @Test func includedFilesMergeTheirColours() throws {
    let scratch = try Scratch([
      "base.json": ##"{"colors": {"editor.background": "#000001", "editor.foreground": "#eeeeee"}, "type": "dark"}"##,
      "rules.json": ##"{"colors": {"editorCursor.foreground": "#000002"}, "tokenColors": []}"##,
      "top.json":
        ##"{"include": "base.json", "tokenColors": "rules.json", "colors": {"editor.foreground": "#000003"}}"##,
    ])
    let theme = try Theme("top", folder: scratch.path)
    #expect([Theme.Part.background, .cursor, .foreground].map { theme[$0].hex } == ["#000001", "#000002", "#000003"])
  }

  // MARK: Output

  /// A string whose quote has a scope of its own, plain text in a styled scope, and a word that a higher layer renamed.
  private func listing() throws -> Listing {
    let string = TokenKind("string")
    let scopes = [
      ScopedToken(0..<1, scopes: try stack("s string quote"), kind: string),
      ScopedToken(1..<2, scopes: try stack("s string"), kind: string),
      ScopedToken(2..<3, scopes: try stack("s string other"), kind: string),
      ScopedToken(3..<5, scopes: try stack("s meta"), kind: .plain),
    ]
    let tokens = [Token(0..<3, string), Token(4..<5, TokenKind("number"))]
    return Listing(path: "a", language: "perl", bytes: Array("'abcd".utf8), tokens: tokens, scopes: scopes)
  }

  @Test func everyFormatFollowsTheScopes() throws {
    let light = try theme(["string": "#000001", "string quote": "#000002", "meta": "#000003", "constant": "#000004"])
    let dark = try theme(["other": "#000005"])
    func output(_ format: any Format) throws -> String {
      String(decoding: format.render(try listing(), layout: Layout(), title: false, index: 0), as: UTF8.self)
    }
    let pieces = [(2, "'"), (1, "ab"), (3, "c"), (4, "d")]
    let expectations: [(any Format, String)] = [
      (ANSIFormat(theme: light, depth: .trueColor), pieces.map { "\u{1B}[38;2;0;0;\($0)m\($1)\u{1B}[0m" }.joined()),
      (
        HTMLFormat(themes: ThemePair(light), classStyle: nil),
        pieces.map { "<span style=\"color:#00000\($0)\">\($1)</span>" }.joined()
      ),
      (
        HTMLFormat(themes: ThemePair(try Theme("light", folder: nil), dark: dark), classStyle: nil),
        ",#000005)\">b</span>"
      ),
      (SVGFormat(themes: ThemePair(light)), pieces.map { "<tspan style=\"fill:#00000\($0)\">\($1)</tspan>" }.joined()),
      (LaTeXFormat(theme: light, isDocument: false), #"\textcolor[HTML]{000001}{ab}\textcolor[HTML]{000003}{c}"#),
    ]
    for (format, expected) in expectations {
      #expect(format.usesScopes)
      #expect(try output(format).contains(expected))
    }
    let classes = HTMLFormat(themes: ThemePair(light), classStyle: .limn)
    #expect(!classes.usesScopes)
    #expect(try output(classes).contains("<span class=\"l-string\">'ab</span>c"))
  }

  @Test(arguments: [
    #""|a|""#, "'|'", "'", "`|a", "a|'", #""""|a|""""#, #"rb|"|a|""#, #"it's|""#, "abc", "é'a",
  ])
  func quotesOfABuiltInLanguageHaveTheirOwnStyle(parts: String) throws {
    let bytes = Array(parts.utf8.filter { $0 != UInt8(ascii: "|") })
    let tokens = [Token(bytes.indices, TokenKind("string"))]
    func cut(by theme: Theme) -> [String] {
      var styler = Styler(theme, language: "python")
      let runs = styler.runs(for: tokens, in: bytes.indices, of: Rope(validUTF8: bytes)) { _ in nil }
      return runs.map { String(decoding: bytes[$0.token.range], as: UTF8.self) }
    }
    let quoted = try theme([
      "string": "#111111", "punctuation.definition.string": "#222222", "punctuation.definition.string.end": "#333333",
    ])
    #expect(cut(by: quoted).joined(separator: "|") == parts)
    #expect(cut(by: try theme(["string": "#111111"])).count == 1)
  }

  @Test func runsCutTokensAndIncludeStyledPlainText() throws {
    let listing = try listing()
    var styler = Styler(try theme(["string quote": "#000002", "meta": "#000003"]), language: "perl")
    let runs = styler.runs(for: listing.tokens, in: 0..<5, of: Rope(validUTF8: listing.bytes)) { _ in listing.scopes }
    #expect(runs.map(\.token.range) == [0..<1, 1..<3, 3..<4, 4..<5])
    #expect(runs.map { words($0.style) } == ["#000002", "", "#000003", ""])
  }
}
