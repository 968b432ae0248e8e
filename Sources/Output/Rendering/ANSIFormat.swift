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
  package var joinsPieces: Bool { true }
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
    let labels = LineLabels(for: lines, highestNumber: layout.highestNumber)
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
    let code = Pen(style, depth: depth).code
    writer.markup(code)
    writer.text(text)
    if !code.isEmpty { writer.markup(Pen.resetCode) }
  }
}

/// The escape codes of the tokens in one listing. They are all in one array, so that writing one counts no references.
private struct TokenCodes {
  /// Where the codes of one style are in `bytes`. A range is empty where the style needs no code.
  struct Places {
    let usual: Range<Int>
    let marked: Range<Int>
  }

  private(set) var bytes = Pen.resetCode
  let resetPlace = Pen.resetCode.indices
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
    bytes += Pen(style, depth: depth).code
    return start..<bytes.count
  }
}
