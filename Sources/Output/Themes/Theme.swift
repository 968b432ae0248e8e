// The Themes module says how tokens look.
//
// A `Theme` is a value that never changes. It maps token names to `Style`s, and the parts of an editor to `Color`s.
// `ThemeLoader` finds a theme's file by its name and reads limn's own format. A VS Code theme or a `.tmTheme` file is
// read as a `TextMateTheme`, whose styles are for TextMate's scopes, and `TextMateImporter` makes a `Theme` of that.
//
// A `Styler` gives the styles of one text. For an imported theme, it has a `ScopeMatcher` match the theme's `ScopeRules`
// against a token's scopes. A token that has none gets those that `NameScopes` has for its name and language.

import JSON
import Resources
import Tokens

/// Styles for token names, and the colours of an editor around them.
package struct Theme: Sendable {
  package enum Part: String, CaseIterable, Sendable {
    case foreground, background, cursor, selection, currentLine, lineNumber
    /// These four are the categories of message.
    case live, error, warning, informational
  }

  package struct Font: Equatable, Decodable, Sendable {
    package let family: String
    package let size: Double?
  }

  /// The opacities, out of 255, with which the foreground is laid over the background to stand in for a missing colour.
  private enum StandInAlpha {
    static let selection = 0x40
    static let currentLine = 0x14
    static let lineNumber = 0xA0
  }

  package let name: String
  /// The colours that the theme itself gives. The subscript has one for every part.
  package let colors: [Part: Color]
  /// The styles that the theme itself gives, by token name.
  package let styles: [String: Style]
  package let font: Font?
  /// The rules of the other editor's theme that this one is, or extends.
  let imported: ImportedRules?
  /// What is probably a mistake in the theme's file, though the theme works.
  package var warnings: [Problem] = []

  /// Whether a `Styler` makes use of the scopes of a token.
  package var usesScopes: Bool { imported != nil }

  /// Whether the background is dark. A theme that leaves the background to the terminal counts as dark.
  package var isDark: Bool { colors[.background]?.isDark ?? true }

  /// The colour of a part, or a stand-in for one that the theme does not give.
  package subscript(part: Part) -> Color {
    if let color = colors[part] { return color }
    func faintForeground(_ alpha: Int) -> Color { self[.foreground].blended(over: self[.background], alpha: alpha) }
    return switch part {
    case .background: Color(hex: 0x000000)
    case .foreground: Color(hex: isDark ? 0xE0E0E0 : 0x202020)
    case .cursor: self[.foreground]
    case .selection: faintForeground(StandInAlpha.selection)
    case .currentLine: faintForeground(StandInAlpha.currentLine)
    case .lineNumber: faintForeground(StandInAlpha.lineNumber)
    case .live: Color(.green, isBright: isDark)
    case .error: Color(.red, isBright: isDark)
    case .warning: Color(.yellow, isBright: isDark)
    case .informational: Color(.blue, isBright: isDark)
    }
  }

  /// Returns the style of a token's name, or else of its nearest fallback along the dots.
  /// Where the language is known, a `Styler` does better for an imported theme.
  package func style(for kind: TokenKind) -> Style { kind.lineage.lazy.compactMap { styles[$0] }.first ?? Style() }

  /// The theme as clients get it, with a colour for every part.
  package var json: JSON {
    [
      "name": .string(name),
      "appearance": isDark ? "dark" : "light",
      "colors": .object(Part.allCases.map { .init($0.rawValue, .string(self[$0].hex)) }),
      "styles": .object(styles.sorted { $0.key < $1.key }.map { .init($0.key, $0.value.json) }),
      "font": font.map { ["family": .string($0.family), "size": $0.size.map(JSON.real)] },
    ]
  }
}

extension Theme {
  /// Loads a theme by its name, or by the path of its file. One in `folder` comes before a built-in one.
  package init(_ reference: String, folder: String?) throws(Problem) {
    self = try ThemeLoader(folder: folder).theme(reference)
  }

  /// Loads a theme from a file in any format. The theme that it extends is looked for in `folder` first.
  package init(_ file: SourceFile, folder: String? = nil) throws(Problem) {
    self = try ThemeLoader(folder: folder).theme(in: file)
  }

  /// Returns the sorted names of the built-in themes and of those in `folder`.
  package static func names(in folder: String?) -> [String] { ThemeLoader(folder: folder).names }
}
