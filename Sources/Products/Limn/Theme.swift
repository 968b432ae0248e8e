import Engine
import Resources
import Text
import Themes
import Tokens

/// A colour in sRGB.
public struct Color: Hashable, Sendable {
  /// The red part, from 0 to 255.
  public let red: Int
  /// The green part, from 0 to 255.
  public let green: Int
  /// The blue part, from 0 to 255.
  public let blue: Int

  init(_ color: Themes.Color) {
    let channels = color.channels
    red = channels[0]
    green = channels[1]
    blue = channels[2]
  }
}

/// How a token looks.
public struct Style: Hashable, Sendable {
  /// The token's own colour, or else the theme's text colour.
  public let foreground: Color
  /// The colour behind the token, or nil if the token has none of its own.
  public let background: Color?
  /// Whether the text is bold.
  public let isBold: Bool
  /// Whether the text is italic.
  public let isItalic: Bool
  /// Whether the text is underlined.
  public let isUnderlined: Bool
  /// Whether the text is struck through.
  public let isStruckThrough: Bool
}

/// Styles for token names, and the colours of a text view around them.
public struct Theme: Sendable {
  let theme: Themes.Theme

  /// Loads a theme by its name, such as `light` or `dark`, or from the path of a limn, VS Code or `.tmTheme` file.
  ///
  /// - Throws: `LimnError` if there is no such theme, or its file has a mistake.
  public init(_ nameOrPath: String) throws {
    do { theme = try Themes.Theme(nameOrPath, folder: Locations.configuration.map { $0 + "/themes" }) } catch {
      throw LimnError(error.description)
    }
  }

  /// The colour of plain text.
  public var foreground: Color { Color(theme[.foreground]) }
  /// The colour behind the text.
  public var background: Color { Color(theme[.background]) }
  /// The colour of the insertion point.
  public var cursor: Color { Color(theme[.cursor]) }
  /// The colour behind selected text.
  public var selection: Color { Color(theme[.selection]) }
  /// The colour behind the line that holds the insertion point.
  public var currentLine: Color { Color(theme[.currentLine]) }

  /// The style for a token's name, falling back along its dots.
  ///
  /// For another editor's theme, `Document.styledTokens(in:theme:)` is more exact.
  public func style(for name: String) -> Style { resolved(theme.style(for: TokenKind(name))) }

  func resolved(_ style: Themes.Style) -> Style {
    Style(
      foreground: style.foreground.map(Color.init) ?? foreground, background: style.background.map(Color.init),
      isBold: style.emphasis.contains(.bold), isItalic: style.emphasis.contains(.italic),
      isUnderlined: style.emphasis.contains(.underline), isStruckThrough: style.emphasis.contains(.strikethrough))
  }
}

extension Document {
  /// The tokens that overlap a range, or all of them, each with its style. It does not wait for the parser.
  ///
  /// A VS Code theme or a `.tmTheme` styles by language and by TextMate scope. So one token can come as several parts,
  /// and text that is in no token comes with the name `none` where such a theme gives it a style.
  public func styledTokens(in range: Range<Int>? = nil, theme: Theme) -> [(token: Token, style: Style)] {
    withSession { session in
      let text = session.text
      let document = session.document
      let bytes = range.map { text.range(ofUnits: $0, .utf16) } ?? text.all
      document.publish(text.lines(around: bytes))
      var styler = Styler(theme.theme, language: language)
      let tokens = document.attributedTokens(in: bytes).map(\.token)
      let runs = styler.runs(for: tokens, in: bytes, of: text, scopes: document.scopedTokens)
      return runs.map {
        (Token(range: text.units(in: $0.token.range, .utf16), name: $0.token.kind.name), theme.resolved($0.style))
      }
    } ?? []
  }
}
