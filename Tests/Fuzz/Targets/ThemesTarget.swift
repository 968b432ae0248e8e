import JSON
import Platform
import Resources
import Scopes
import Themes
import Tokens

/// The input is a theme in any format, and another that it can extend or include.
struct ThemesTarget: FuzzTarget {
  static let name = "themes"
  static let dictionary = [
    #""extends":"other","#, #""include":"other.json","#, #""tokenColors":"#, #""format":1,"#, #""type":"light","#,
    "bright-", " on ", "#0008", "1e999", "0x", "NaN", "Infinity", "/*", "*/", "//", #"\u"#, #"\x"#, "<dict>", "</dict>",
    "<array>", "</array>", "<key>", "<string>", "<integer>", "<real>", "<data>", "<date>", "<true/>", "<![CDATA[",
    "]]>",
    "<!--", "-->", "&#x", "&amp;", "encoding=", " - ", " | ", " > ", "(", ")", "L:", #""settings":"#,
    #""semanticTokenColors":"#,
  ]

  /// A stack with the scopes that the seeds select, from its root on.
  private static let scopes = ["a", "string.quoted", "b.c", "string", "keyword", "c", "comment.line"]
  private static let files = ["theme.json", "other.json"]
  /// The only themes and files that an input may name, by the key that names them. Anything else could be a path out of
  /// the scratch folder.
  private static let references = [
    "extends": ["theme", "other"] + Theme.names(in: nil), "include": files, "tokenColors": files,
  ]
  private let folder: String

  init(_ workspace: Workspace) { folder = workspace.scratch }

  func seeds() -> [[UInt8]] {
    let own = ##"""
      {"format": 1, "extends": "other", "font": {"family": "Mono", "size": 12.5}, // a comment
       "colors": {"background": "#fff"}, "styles": {"keyword": "bright-red on #102030 bold"},}
      """##
    let code = ##"""
      {"type": "light", "include": "other.json", "colors": {"editor.selectionBackground": "#11223344"},
       "tokenColors": [{"scope": ["comment - a", "string, b c"], "settings": {"foreground": "#a1b", "fontStyle": "bold"}},
        {"scope": "(a | b.c) > string -(comment, b c)", "settings": {"foreground": "#123456"}}],
       "semanticTokenColors": {"*.readonly:c": {"bold": true}, "keyword": "#654321"}}
      """##
    let textMate = """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE plist PUBLIC "a" "b">
      <plist version="1.0"><dict><key>n</key><integer>1</integer><!-- c --><key>settings</key><array>
      <dict><key>settings</key><dict><key>background</key><string>#202020</string></dict></dict>
      <dict><key>scope</key><string>keyword, a &amp; b&#x41;</string>
      <key>settings</key><dict><key>foreground</key><string><![CDATA[#ff000080]]></string></dict></dict>
      </array></dict></plist>
      """
    return builtInFiles(in: "themes/", suffix: ".json").map(\.bytes)
      + [[textMate], [own, textMate], [code, textMate], [code, #"{"tokenColors": []}"#]].map { .init(parts: $0) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    for (name, bytes) in zip(Self.files, input.parts(Self.files.count)) {
      guard Self.staysInFolder(SourceFile(path: name, bytes: bytes)) else { return false }
      try Files.write(bytes, to: "\(folder)/\(name)")
    }
    guard let theme = try? Theme("theme", folder: folder) else { return false }
    try checkStyles(of: theme)
    try check((try? JSON.decode(JSON.self, from: theme.json.bytes)) != nil, "a theme is sent as valid JSON")
    return true
  }

  /// Matches the theme's selectors against each level of a stack.
  private func checkStyles(of theme: Theme) throws {
    var styler = Styler(theme, language: "c")
    _ = styler.style(for: TokenKind("keyword.return"))
    var stack: ScopeStack?
    for scope in Self.scopes {
      stack = ScopeStack(scope, in: stack)
      var fresh = Styler(theme, language: nil)
      let isSame = styler.style(for: .plain, scopes: stack) == fresh.style(for: .plain, scopes: stack)
      try check(isSame, "a style does not depend on what was styled before")
    }
  }

  private static func staysInFolder(_ file: SourceFile) -> Bool {
    guard let json: JSON = try? file.decode() else { return true }
    return references.allSatisfy { key, allowed in json[key]?.string.map(allowed.contains) ?? true }
  }
}
