import JSON
import Platform
import Resources
import Tokens

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Themes made for TextMate's scopes: VS Code's and `.tmTheme` files.
extension Theme {
  private struct Rule {
    let scopes: [String]
    let settings: JSON

    /// A selector that needs an enclosing scope cannot be judged from a token's name, and is left out.
    init(_ json: JSON) {
      let selectors = json["scope"]?.string.map { [$0] } ?? json["scope"]?.elements?.compactMap(\.string) ?? []
      let words = selectors.flatMap { $0.split(separator: ",") }.map { $0.split(whereSeparator: \.isWhitespace) }
      (scopes, settings) = (
        words.filter { $0.count == 1 || $0.dropFirst().first == "-" }.map { String($0[0]) }, json["settings"] ?? [:]
      )
    }
  }

  private struct PropertyList: Decodable {
    struct Item: Decodable {
      let scope: String?
      let settings: [String: String]?
    }

    let settings: [Item]
  }

  /// The scopes that a TextMate grammar would give such a token. The first that the theme styles counts.
  private static let scopes: [String: String] = [
    "variable": "variable.other.readwrite", "variable.builtin": "variable.language",
    "variable.parameter": "variable.parameter",
    "variable.member": "variable.other.member variable.other.property",
    "constant": "variable.other.constant constant.other",
    "constant.builtin": "constant.language", "module": "entity.name.namespace entity.name.type.module",
    "label": "entity.name.label", "string": "string.quoted", "string.documentation": "string.quoted.docstring",
    "string.regexp": "string.regexp", "string.escape": "constant.character.escape",
    "string.special.symbol": "constant.other.symbol",
    "character": "string.quoted.single", "boolean": "constant.language.boolean", "number": "constant.numeric",
    "type": "entity.name.type entity.name.class support.class", "type.builtin": "support.type storage.type",
    "attribute": "entity.name.function.decorator", "property": "support.type.property-name variable.other.property",
    "function": "entity.name.function", "function.builtin": "support.function",
    "constructor": "entity.name.type.class entity.name.class",
    "operator": "keyword.operator", "keyword": "keyword.control", "keyword.function": "storage.type.function",
    "keyword.type": "storage.type.class", "keyword.modifier": "storage.modifier",
    "keyword.import": "keyword.control.import",
    "keyword.directive": "keyword.control.directive", "punctuation": "punctuation.separator",
    "punctuation.special": "punctuation.definition.template-expression", "comment": "comment.line",
    "comment.documentation": "comment.block.documentation", "markup.strong": "markup.bold",
    "markup.italic": "markup.italic",
    "markup.strikethrough": "markup.strikethrough", "markup.underline": "markup.underline",
    "markup.heading": "markup.heading entity.name.section", "markup.quote": "markup.quote",
    "markup.link.url": "markup.underline.link",
    "markup.link.label": "string.other.link", "markup.raw": "markup.inline.raw markup.raw",
    "markup.list": "markup.list",
    "diff.plus": "markup.inserted", "diff.minus": "markup.deleted", "diff.delta": "markup.changed",
    "tag": "entity.name.tag",
    "tag.attribute": "entity.other.attribute-name", "tag.delimiter": "punctuation.definition.tag",
  ]

  /// Each part's key in VS Code's colours, and in a `.tmTheme`'s first settings. The background goes first, since
  /// colours with alpha are blended over it.
  private static let parts: [(part: Part, code: String, textMate: String)] = [
    (.background, "editor.background", "background"), (.foreground, "editor.foreground", "foreground"),
    (.cursor, "editorCursor.foreground", "caret"), (.selection, "editor.selectionBackground", "selection"),
    (.currentLine, "editor.lineHighlightBackground", "lineHighlight"),
    (.lineNumber, "editorLineNumber.foreground", "gutterForeground"),
    (.error, "editorError.foreground", ""), (.warning, "editorWarning.foreground", ""),
    (.informational, "editorInfo.foreground", ""),
  ]

  init(foreign file: SourceFile) throws(Problem) {
    let (editorColors, rules, type) = try Self.contents(of: file, depth: 0)
    self.init(name: Self.name(ofFile: file.path))
    let general = rules.first { $0.scopes.isEmpty && $0.settings["background"] != nil }?.settings
    colors[.background] = Color(hex: type == "light" ? 0xFFFFFF : 0x1E1E1E)
    for (part, code, textMate) in Self.parts {
      let value = (editorColors[code] ?? general?[textMate])?.string
      colors[part] = value.flatMap { Color($0, over: colors[.background]) } ?? colors[part]
    }
    for (name, scopes) in Self.scopes {
      styles[name] = scopes.split(separator: " ").lazy.compactMap { [self] in style(ofScope: $0, in: rules) }.first
    }
  }

  /// Each setting comes from the longest selector that has it, and among those from the last.
  private func style(ofScope scope: Substring, in rules: [Rule]) -> Style? {
    func setting(_ key: String) -> String? {
      let matches = rules.enumerated().flatMap { order, rule in
        rule.scopes.filter { (scope + ".").hasPrefix($0 + ".") }.compactMap { selector in
          rule.settings[key]?.string.map { (selector.count, order, $0) }
        }
      }
      return matches.max(by: <)?.2
    }
    var style = Style(foreground: setting("foreground").flatMap { Color($0, over: colors[.background]) })
    style.emphasis = Set(setting("fontStyle")?.split(separator: " ").compactMap { .init(rawValue: String($0)) } ?? [])
    return style.isPlain ? nil : style
  }

  private static func contents(of file: SourceFile, depth: Int) throws(Problem) -> (
    colors: JSON, rules: [Rule], type: String?
  ) {
    guard depth < 16 else { throw Problem("themes include each other in a cycle", in: file.path) }
    guard !file.isXML else {
      // Foundation's reader recurses with no limit.
      guard file.elementDepth <= 64 else { throw Problem("this .tmTheme nests too deeply", in: file.path) }
      guard let list = try? PropertyListDecoder().decode(PropertyList.self, from: Data(file.bytes)) else {
        throw Problem("this is no .tmTheme: expected a property list with an array 'settings'", in: file.path)
      }
      let rules = list.settings.map { item in
        Rule([
          "scope": item.scope.map(JSON.string),
          "settings": .object((item.settings ?? [:]).map { .init($0.key, .string($0.value)) }),
        ])
      }
      return ([:], rules, nil)
    }
    let json: JSON = try file.decode()
    var result: (colors: JSON, rules: [Rule], type: String?) = ([:], [], nil)
    for case let path? in [json["include"]?.string, json["tokenColors"]?.string] {
      let other = try contents(
        of: SourceFile(namedByTheme: Files.join(Files.folder(of: file.path), path)), depth: depth + 1)
      result = (
        result.colors == [:] ? other.colors : result.colors, result.rules + other.rules, result.type ?? other.type
      )
    }
    for member in json["colors"]?.members ?? [] { result.colors[member.name] = member.value }
    return (
      result.colors, result.rules + (json["tokenColors"]?.elements ?? []).map(Rule.init),
      json["type"]?.string ?? result.type
    )
  }
}

extension SourceFile {
  var isXML: Bool { bytes.first { $0 > 0x20 } == UInt8(ascii: "<") }

  /// How deeply the file nests as XML.
  fileprivate var elementDepth: Int {
    let markup = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">"), ("</", ">")]
    var (rest, depth, deepest) = (bytes[...], 0, 0)
    while let start = rest.firstIndex(of: UInt8(ascii: "<")) {
      let (open, close) = markup.first { bytes[start...].starts(with: $0.0.utf8) } ?? ("<", ">")
      rest = bytes[start...].dropFirst(open.utf8.count)
      while !rest.isEmpty, !rest.starts(with: close.utf8) { rest.removeFirst() }
      if open == "<", bytes[rest.startIndex - 1] != UInt8(ascii: "/") { depth += 1 }
      if open == "</" { depth = max(0, depth - 1) }
      deepest = max(deepest, depth)
    }
    return deepest
  }
}
