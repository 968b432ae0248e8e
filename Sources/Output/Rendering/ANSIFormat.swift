import Text
import Themes

/// Text for a terminal. Every line ends with its colours reset, so that lines can be cut out and paged.
package struct ANSIFormat: Format {
  /// How many colours a terminal can show.
  package enum Depth: String, CaseIterable, Sendable {
    case sixteen = "16"
    case twoHundredFiftySix = "256"
    case trueColor = "true"

    /// A terminal that has one of these words in its `TERM` shows at least 256 colours.
    private static let richTerminals: [Substring] = ["256color", "kitty", "alacritty", "foot", "ghostty", "wezterm"]

    /// Finds what a terminal's environment variables say that it can show.
    package init(environment: (String) -> String?) {
      let terminal = environment("TERM") ?? ""
      if ["truecolor", "24bit"].contains(environment("COLORTERM")) || terminal.hasSuffix("-direct") {
        self = .trueColor
      } else if terminal.split(separator: "-").contains(where: { Self.richTerminals.contains($0) }) {
        self = .twoHundredFiftySix
      } else {
        self = .sixteen
      }
    }
  }

  /// About how many bytes of escape codes go with a token, which tells how much room to reserve.
  private static let codeBytesPerToken = 24

  private let theme: Theme
  private let depth: Depth?
  private let isForTerminal: Bool

  /// With no `depth`, there are no escape codes. On a terminal, a lone CR would hide its line, so it becomes an LF.
  package init(theme: Theme, depth: Depth?, isForTerminal: Bool = false) {
    self.theme = theme
    self.depth = depth
    self.isForTerminal = isForTerminal
  }

  package var fileExtension: String { depth == nil ? "txt" : "ansi" }
  package var usesScopes: Bool { depth != nil && theme.usesScopes }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    // A gutter would shift the terminal's tab stops, so with one the tabs are expanded.
    let hasGutter = layout.showsLineNumbers || !layout.marked.isEmpty
    var writer = TextWriter(
      tabWidth: layout.tabWidth ?? (hasGutter ? Layout.usualTabWidth : nil),
      capacity: listing.bytes.count + Self.codeBytesPerToken * listing.tokens.count)
    if title {
      if index > 0 { writer.markup("\n") }
      write("==> \(listing.path) <==", in: Style(emphasis: [.bold]), to: &writer)
      writer.markup("\n")
    }

    let lines = listing.lines(layout.lines)
    let labels = LineLabels(for: lines)
    var codes = TokenCodes(theme: theme, depth: depth)
    let text = StyledText(listing, themes: ThemePair(theme)) { codes.add($0.main) }
    var cursor = 0
    for line in lines {
      let isMarked = layout.isMarked(line)
      if !layout.marked.isEmpty { write(isMarked ? "▶ " : "  ", in: Style(foreground: theme[.warning]), to: &writer) }
      if layout.showsLineNumbers {
        write(labels.label(for: line) + " │ ", in: Style(foreground: theme[.lineNumber]), to: &writer)
      }
      writer.startLine()
      text.forEachSpan(in: line, cursor: &cursor) { range, places in
        let code = isMarked ? places.marked : places.usual
        if !code.isEmpty { writer.markup(codes.bytes, code) }
        writer.text(listing.bytes, range)
        if !code.isEmpty { writer.markup(codes.bytes, codes.resetPlace) }
      }
      // One of several listings must end its last line, or the next title would follow on it.
      let endsInLineFeed = isForTerminal || (title && line.end.isEmpty)
      if endsInLineFeed { writer.markup("\n") } else { writer.markup(listing.bytes, line.end) }
    }
    return writer.finish()
  }

  private func write(_ text: String, in style: Style, to writer: inout TextWriter) {
    let code = EscapeCode.bytes(for: style, depth: depth)
    writer.markup(code)
    writer.text(text)
    if !code.isEmpty { writer.markup(EscapeCode.reset) }
  }
}

/// The escape codes of the tokens in one listing. They are all in one array, so that writing one counts no references.
private struct TokenCodes {
  /// Where the codes of one style are in `bytes`. A range is empty where the style needs no code.
  struct Places {
    let usual: Range<Int>
    let marked: Range<Int>
  }

  private(set) var bytes = EscapeCode.reset
  let resetPlace = EscapeCode.reset.indices
  private let theme: Theme
  private let depth: ANSIFormat.Depth?

  init(theme: Theme, depth: ANSIFormat.Depth?) {
    self.theme = theme
    self.depth = depth
  }

  mutating func add(_ style: Style) -> Places {
    // Among sixteen colours, none is faint enough for the background of a marked line.
    let markedBackground = style.background ?? (depth == .sixteen ? nil : theme.colors[.selection])
    let marked = Style(foreground: style.foreground, background: markedBackground, emphasis: style.emphasis)
    return Places(usual: addCode(for: style), marked: addCode(for: marked))
  }

  private mutating func addCode(for style: Style) -> Range<Int> {
    let start = bytes.count
    bytes += EscapeCode.bytes(for: style, depth: depth)
    return start..<bytes.count
  }
}

/// The escape codes that select a style, which ECMA-48 calls SGR.
private enum EscapeCode {
  static let reset = Array("\u{1B}[0m".utf8)

  /// The parameters for black. The other hues follow it.
  private static let foregroundBase = 30
  private static let backgroundBase = 40
  /// Added to a base, this gives the parameter for bright black.
  private static let brightOffset = 60
  /// Added to a base, this gives the parameter that is followed by a mode and a colour outside the palette.
  private static let extendedOffset = 8
  private static let rgbMode = 2
  private static let indexedMode = 5

  /// Returns the code for a style. It is empty for the plain style, and if there is no `depth`.
  static func bytes(for style: Style, depth: ANSIFormat.Depth?) -> [UInt8] {
    guard let depth, !style.isPlain else { return [] }
    var all = style.orderedEmphasis.map(parameter)
    if let color = style.foreground { all += parameters(for: color, base: foregroundBase, depth: depth) }
    if let color = style.background { all += parameters(for: color, base: backgroundBase, depth: depth) }
    return Array("\u{1B}[\(all.map(String.init).joined(separator: ";"))m".utf8)
  }

  private static func parameter(for emphasis: Style.Emphasis) -> Int {
    switch emphasis {
    case .bold: 1
    case .italic: 3
    case .underline: 4
    case .strikethrough: 9
    }
  }

  private static func parameters(for color: Color, base: Int, depth: ANSIFormat.Depth) -> [Int] {
    switch (color, depth) {
    case (.rgb, .trueColor):
      return [base + extendedOffset, rgbMode] + color.channels
    case (.rgb, .twoHundredFiftySix):
      return [base + extendedOffset, indexedMode, color.nearestOf256]
    case (.rgb, .sixteen), (.palette, _):
      let index = color.nearestOf16
      let hue = Int(index % Color.firstBrightIndex)
      return [index >= Color.firstBrightIndex ? base + brightOffset + hue : base + hue]
    }
  }
}
