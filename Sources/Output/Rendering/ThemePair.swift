import Themes
import Tokens

/// How a token looks in each theme of a `ThemePair`.
struct StylePair: Hashable, Sendable {
  let main: Style
  let dark: Style?
}

/// A theme as CSS declarations, perhaps with a second theme for readers who prefer dark pages.
package struct ThemePair: Sendable {
  /// A theme's font size is kept within these pixels, as it comes from a file and sizes are worked out from it.
  private static let fontSizes = 4.0...200.0

  let main: Theme
  let dark: Theme?

  package init(_ main: Theme, dark: Theme? = nil) {
    self.main = main
    self.dark = dark
  }

  var usesScopes: Bool { main.usesScopes || dark?.usesScopes == true }

  /// Returns the styles of a token's name, in no particular language.
  func styles(for kind: TokenKind) -> StylePair { StylePair(main: main.style(for: kind), dark: dark?.style(for: kind)) }

  /// Returns the declarations that give a property the colour of a part of the editor.
  func declarations(of property: String, as part: Theme.Part) -> [String] {
    declarations(of: property, main[part], dark?[part])
  }

  /// Returns the declarations of a token's style.
  /// Emphasis cannot depend on the colour scheme without a style sheet, so it is that of the main theme.
  func declarations(for styles: StylePair, colorProperty: String = "color") -> [String] {
    var result = declarations(
      of: colorProperty, styles.main.foreground, styles.dark?.foreground, fallback: { $0[.foreground].hex })
    result += declarations(of: "background-color", styles.main.background, styles.dark?.background)

    var decorations: [String] = []
    for emphasis in styles.main.orderedEmphasis {
      switch emphasis {
      case .bold: result.append("font-weight:bold")
      case .italic: result.append("font-style:italic")
      case .underline: decorations.append("underline")
      case .strikethrough: decorations.append("line-through")
      }
    }
    if !decorations.isEmpty { result.append("text-decoration:\(decorations.joined(separator: " "))") }
    return result
  }

  /// The declaration of the colour schemes that the themes serve.
  var scheme: String {
    guard dark == nil else { return "color-scheme:light dark" }
    return main.isDark ? "color-scheme:dark" : "color-scheme:light"
  }

  /// The declaration of the font. A family comes from a file, so it keeps only what is safe in CSS in an attribute.
  var fontFamily: String {
    let usual = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
    guard let family = main.font?.family else { return "font-family:\(usual)" }
    let safeFamily = family.filter { $0.isLetter || $0.isNumber || " -_.".contains($0) }
    return "font-family:'\(safeFamily)',\(usual)"
  }

  var fontSize: Double? { main.font?.size.map { min(max($0, Self.fontSizes.lowerBound), Self.fontSizes.upperBound) } }

  /// The token names that have one of limn's own classes: the vocabulary, and those that a theme adds.
  var namesWithClass: Set<String> {
    func isSafeInClass(_ name: String) -> Bool {
      name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "._-".contains($0)) }
    }
    let usual = Set(vocabulary)
    let styledNames = [main, dark].compactMap { $0 }.flatMap(\.styles.keys)
    return usual.union(styledNames.filter { !usual.contains($0) && isSafeInClass($0) })
  }

  var pageColors: [String] {
    [scheme] + declarations(of: "color", as: .foreground) + declarations(of: "background-color", as: .background)
  }

  var blockStyle: [String] {
    var style = pageColors + [fontFamily, "line-height:1.45", "margin:0", "padding:1em", "overflow-x:auto"]
    if let fontSize { style.append("font-size:\(fontSize)px") }
    return style
  }

  var numberStyle: [String] {
    declarations(of: "color", as: .lineNumber) + ["display:inline-block", "text-decoration:none", "user-select:none"]
  }

  var markStyle: [String] {
    let background = declarations(of: "background-color", as: .currentLine)
    return background + ["color:inherit", "display:inline-block", "min-width:100%"]
  }

  /// Where the themes differ, a declaration with `light-dark()` follows the main theme's, which serves browsers that do
  /// not know that function. `fallback` gives the value for a theme that has no such colour when the other has one.
  private func declarations(
    of property: String, _ mainColor: Color?, _ darkColor: Color?, fallback: (Theme) -> String = { _ in "transparent" }
  ) -> [String] {
    var result: [String] = []
    if let mainColor { result.append("\(property):\(mainColor.hex)") }
    if let dark, darkColor != mainColor {
      let lightValue = mainColor?.hex ?? fallback(main)
      let darkValue = darkColor?.hex ?? fallback(dark)
      result.append("\(property):light-dark(\(lightValue),\(darkValue))")
    }
    return result
  }
}
