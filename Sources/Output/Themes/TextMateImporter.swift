import JSON
import Tokens

/// The rules of another editor's theme. They give a style by language and by scope, which a name alone cannot.
struct ImportedRules: Sendable {
  let scopes: ScopeRules
  let semantic: SemanticRules
  /// The token names to which a theme in limn's format, by extending the imported one, has given a style of its own.
  var overriddenNames: Set<String> = []
}

/// Makes a `Theme` of a `TextMateTheme`.
struct TextMateImporter {
  private let source: TextMateTheme

  init(_ source: TextMateTheme) { self.source = source }

  func theme(named name: String) -> Theme {
    let appearance = Appearance(of: source)
    let background = color(of: .background, over: appearance.background) ?? appearance.background
    var colors: [Theme.Part: Color] = [.foreground: appearance.foreground, .background: background]
    for part in Theme.Part.allCases where part != .background {
      if let color = color(of: part, over: background) { colors[part] = color }
    }
    let rules = ImportedRules(
      scopes: ScopeRules(appearance.levelRules + source.rules, over: background),
      semantic: SemanticRules(source.wantsSemanticColors == false ? [] : source.semanticColors, over: background))
    return Theme(name: name, colors: colors, styles: Self.styles(from: rules), font: nil, imported: rules)
  }

  private func color(of part: Theme.Part, over background: Color) -> Color? {
    source.color(of: part).flatMap { Color($0, over: background) }
  }

  /// Returns the styles by name alone, for uses that know no language, such as a style sheet.
  private static func styles(from rules: ImportedRules) -> [String: Style] {
    var styler = ImportedStyler(rules, language: nil)
    var styles: [String: Style] = [:]
    for name in NameScopes.generalNames {
      let kind = TokenKind(name)
      let style = styler.style(for: kind)
      let fallback = kind.lineage.lazy.compactMap { styles[$0] }.first ?? Style()
      if style != fallback || (NameScopes.hasScopes(name) && !style.isPlain) { styles[name] = style }
    }
    return styles
  }
}
