import Rendering
import Themes
import Tokens

/// The colours that the pager adds to a theme's.
struct DiffPalette {
  /// The pens of the lines on one side of a change.
  struct Tint {
    let mark: Pen
    /// The pen of text that has no syntax colour.
    let line: Pen
    /// The pen of changed words that have no syntax colour.
    let word: Pen
  }

  /// The hues that are laid over the theme's background, and their opacities out of 255.
  private static let hues = Sides<Color>(
    old: .rgb(red: 255, green: 40, blue: 50), new: .rgb(red: 20, green: 200, blue: 70))
  private static let lineAlpha = 0x28
  private static let wordAlpha = 0x58
  /// Among 256 colours, the nearest to such a faint tint is a grey. These are the faintest true reds and greens.
  private static let darkIndices = Sides<(line: UInt8, word: UInt8)>(old: (52, 88), new: (22, 28))
  private static let lightIndices = Sides<(line: UInt8, word: UInt8)>(old: (224, 217), new: (194, 157))
  /// These are the colours that git itself uses.
  private static let markInks = Sides<Pen.Ink>(old: .palette(1), new: .palette(2))
  private static let commitPen = Pen(foreground: .palette(3))
  private static let hunkHeaderPen = Pen(foreground: .palette(6))

  /// None of sixteen colours is faint enough to lie under syntax colours, so there the lines are red and green.
  let showsSyntax: Bool
  let tints: Sides<Tint>
  let manualBold: Pen.Ink?
  let manualUnderline: Pen.Ink?

  init(theme: Theme, depth: ANSIFormat.Depth) {
    showsSyntax = depth != .sixteen
    tints = Sides(old: Self.tint(of: .old, theme, depth), new: Self.tint(of: .new, theme, depth))
    manualBold = Pen(theme.style(for: TokenKind("markup.heading")), depth: depth).foreground
    manualUnderline = Pen(theme.style(for: TokenKind("variable.parameter")), depth: depth).foreground
  }

  /// Returns the pen for a line outside the hunks that came with no colours.
  func pen(for role: DiffReader.Role) -> Pen {
    switch role {
    case .commit: Self.commitPen
    case .fileHeader: Pen(attribute: .bold)
    case .hunkHeader: Self.hunkHeaderPen
    case .other: Pen()
    }
  }

  private static func tint(of side: Side, _ theme: Theme, _ depth: ANSIFormat.Depth) -> Tint {
    let backgrounds: (line: Pen.Ink, word: Pen.Ink)
    switch depth {
    case .sixteen:
      let pen = Pen(foreground: markInks[side])
      return Tint(mark: pen, line: pen, word: Pen(foreground: markInks[side], attribute: .reverse))
    case .twoHundredFiftySix:
      let indices = (theme.isDark ? darkIndices : lightIndices)[side]
      backgrounds = (.indexed(indices.line), .indexed(indices.word))
    case .trueColor:
      func ink(_ alpha: Int) -> Pen.Ink {
        Pen.Ink(hues[side].blended(over: theme[.background], alpha: alpha), depth: depth)
      }
      backgrounds = (ink(lineAlpha), ink(wordAlpha))
    }
    // The terminal's own text colour could be as dark as the background, so the theme's is used.
    let foreground = Pen.Ink(theme[.foreground], depth: depth)
    return Tint(
      mark: Pen(foreground: markInks[side], background: backgrounds.line),
      line: Pen(foreground: foreground, background: backgrounds.line),
      word: Pen(foreground: foreground, background: backgrounds.word))
  }
}
