import JSON
import Platform
import Resources

/// The kinds of theme that VS Code has. The kind decides the colours that a theme leaves out.
enum Appearance {
  case light, dark, highContrastLight, highContrastDark

  /// The words for each kind, in a theme's `type` and in an extension's `uiTheme`.
  private static let byName: [String: Appearance] = [
    "light": .light, "vs": .light, "dark": .dark, "vs-dark": .dark,
    "hclight": .highContrastLight, "hc-light": .highContrastLight,
    "hc": .highContrastDark, "hcdark": .highContrastDark, "hc-black": .highContrastDark,
  ]

  /// Takes the kind that the theme or its extension states, or else judges by the theme's colours.
  init(of theme: TextMateTheme) {
    let stated = Self.nameInManifest(ofThemeAt: theme.path) ?? theme.type
    self = stated.flatMap { Self.byName[$0.lowercased()] } ?? (Self.looksLight(theme) ? .light : .dark)
  }

  var foreground: Color {
    switch self {
    case .light: Color(hex: 0x333333)
    case .dark: Color(hex: 0xBBBBBB)
    case .highContrastLight: Color(hex: 0x292929)
    case .highContrastDark: Color(hex: 0xFFFFFF)
    }
  }

  var background: Color {
    switch self {
    case .light, .highContrastLight: Color(hex: 0xFFFFFF)
    case .dark: Color(hex: 0x1E1E1E)
    case .highContrastDark: Color(hex: 0x000000)
    }
  }

  /// Colours for the levels of log messages, under VS Code's scopes for them. A theme's own rules come after these.
  var levelRules: [TextMateTheme.Rule] {
    let isLight = !background.isDark
    let colors = [
      ("token.error-token", isLight ? "#cd3131" : "#f44747"), ("token.warn-token", "#cd9731"),
      ("token.info-token", isLight ? "#316bcd" : "#6796e6"),
    ]
    return colors.map { TextMateTheme.Rule(selectorLists: [$0], settings: ["foreground": .string($1)]) }
  }

  /// Returns the `uiTheme` that an extension gives a theme, which lies beside its `package.json` or one folder down.
  private static func nameInManifest(ofThemeAt path: String) -> String? {
    guard let themePath = Files.resolve(path) else { return nil }
    let themeFolder = Files.folder(of: themePath)
    for folder in [themeFolder, Files.folder(of: themeFolder)] {
      let manifest: JSON? = try? SourceFile(reading: Files.join(folder, "package.json")).decode() as JSON
      for entry in manifest?["contributes"]?["themes"]?.elements ?? [] {
        guard let path = entry["path"]?.string, Files.resolve(Files.join(folder, path)) == themePath else { continue }
        return entry["uiTheme"]?.string
      }
    }
    return nil
  }

  /// A theme is light if its background is. With no background, it is light if its text is mostly dark.
  private static func looksLight(_ theme: TextMateTheme) -> Bool {
    if let background = theme.color(of: .background).flatMap({ Color($0) }) { return !background.isDark }
    if let foreground = theme.color(of: .foreground).flatMap({ Color($0) }) { return foreground.isDark }
    let textColors = theme.rules.compactMap { $0.settings["foreground"]?.string }.compactMap { Color($0) }
    return 2 * textColors.count(where: \.isDark) > textColors.count
  }
}
