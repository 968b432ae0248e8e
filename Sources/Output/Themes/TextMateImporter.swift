import JSON

/// Makes a `Theme` of a `TextMateTheme`, by asking it for the scopes that stand for each of limn's token names.
struct TextMateImporter {
  /// Where other editors' themes have the colour of a part.
  private struct PartKeys {
    let part: Theme.Part
    /// The key in a VS Code theme's `colors`.
    let visualStudioCode: String
    /// The key in a `.tmTheme`'s general settings, if that format has one.
    var textMate: String?
  }

  /// The background goes first, since colours with alpha are blended over it.
  private static let parts = [
    PartKeys(part: .background, visualStudioCode: "editor.background", textMate: "background"),
    PartKeys(part: .foreground, visualStudioCode: "editor.foreground", textMate: "foreground"),
    PartKeys(part: .cursor, visualStudioCode: "editorCursor.foreground", textMate: "caret"),
    PartKeys(part: .selection, visualStudioCode: "editor.selectionBackground", textMate: "selection"),
    PartKeys(part: .currentLine, visualStudioCode: "editor.lineHighlightBackground", textMate: "lineHighlight"),
    PartKeys(part: .lineNumber, visualStudioCode: "editorLineNumber.foreground", textMate: "gutterForeground"),
    PartKeys(part: .error, visualStudioCode: "editorError.foreground"),
    PartKeys(part: .warning, visualStudioCode: "editorWarning.foreground"),
    PartKeys(part: .informational, visualStudioCode: "editorInfo.foreground"),
  ]

  /// These are VS Code's backgrounds for a theme that gives none.
  private static let lightBackground = Color(hex: 0xFFFFFF)
  private static let darkBackground = Color(hex: 0x1E1E1E)

  /// For each token name, the scopes that a TextMate grammar would give such a token. The first that has a style
  /// counts.
  private static let scopesByTokenName: [String: [String]] = [
    "variable": ["variable.other.readwrite"],
    "variable.builtin": ["variable.language"],
    "variable.parameter": ["variable.parameter"],
    "variable.member": ["variable.other.member", "variable.other.property"],
    "constant": ["variable.other.constant", "constant.other"],
    "constant.builtin": ["constant.language"],
    "module": ["entity.name.namespace", "entity.name.type.module"],
    "label": ["entity.name.label"],
    "string": ["string.quoted"],
    "string.documentation": ["string.quoted.docstring"],
    "string.regexp": ["string.regexp"],
    "string.escape": ["constant.character.escape"],
    "string.special.symbol": ["constant.other.symbol"],
    "character": ["string.quoted.single"],
    "boolean": ["constant.language.boolean"],
    "number": ["constant.numeric"],
    "type": ["entity.name.type", "entity.name.class", "support.class"],
    "type.builtin": ["support.type", "storage.type"],
    "attribute": ["entity.name.function.decorator"],
    "property": ["support.type.property-name", "variable.other.property"],
    "function": ["entity.name.function"],
    "function.builtin": ["support.function"],
    "constructor": ["entity.name.type.class", "entity.name.class"],
    "operator": ["keyword.operator"],
    "keyword": ["keyword.control"],
    "keyword.function": ["storage.type.function"],
    "keyword.type": ["storage.type.class"],
    "keyword.modifier": ["storage.modifier"],
    "keyword.import": ["keyword.control.import"],
    "keyword.directive": ["keyword.control.directive"],
    "punctuation": ["punctuation.separator"],
    "punctuation.special": ["punctuation.definition.template-expression"],
    "comment": ["comment.line"],
    "comment.documentation": ["comment.block.documentation"],
    "markup.strong": ["markup.bold"],
    "markup.italic": ["markup.italic"],
    "markup.strikethrough": ["markup.strikethrough"],
    "markup.underline": ["markup.underline"],
    "markup.heading": ["markup.heading", "entity.name.section"],
    "markup.quote": ["markup.quote"],
    "markup.link.url": ["markup.underline.link"],
    "markup.link.label": ["string.other.link"],
    "markup.raw": ["markup.inline.raw", "markup.raw"],
    "markup.list": ["markup.list"],
    "diff.plus": ["markup.inserted"],
    "diff.minus": ["markup.deleted"],
    "diff.delta": ["markup.changed"],
    "tag": ["entity.name.tag"],
    "tag.attribute": ["entity.other.attribute-name"],
    "tag.delimiter": ["punctuation.definition.tag"],
  ]

  private let source: TextMateTheme

  init(_ source: TextMateTheme) { self.source = source }

  func theme(named name: String) -> Theme {
    let colors = partColors()
    let styles = Self.scopesByTokenName.compactMapValues { scopes in
      scopes.lazy.compactMap { style(ofScope: $0, over: colors[.background]) }.first
    }
    return Theme(name: name, colors: colors, styles: styles, font: nil)
  }

  private func partColors() -> [Theme.Part: Color] {
    var colors: [Theme.Part: Color] = [.background: source.type == "light" ? Self.lightBackground : Self.darkBackground]
    let general = source.generalSettings
    for keys in Self.parts {
      let value = source.editorColors[keys.visualStudioCode] ?? keys.textMate.flatMap { general?[$0] }
      if let text = value?.string, let color = Color(text, over: colors[.background]) { colors[keys.part] = color }
    }
    return colors
  }

  /// Returns the style of a scope, or nil if the theme leaves it plain.
  private func style(ofScope scope: String, over background: Color?) -> Style? {
    let foreground = source.setting("foreground", forScope: scope).flatMap { Color($0, over: background) }
    let fontStyles = source.setting("fontStyle", forScope: scope)?.split(separator: " ") ?? []
    let emphasis = fontStyles.compactMap { Style.Emphasis(rawValue: String($0)) }
    let style = Style(foreground: foreground, emphasis: Set(emphasis))
    return style.isPlain ? nil : style
  }
}
