import Text
import Themes
import Tokens

/// Text for a terminal. Every line ends with its colours reset, so that lines can be cut out and paged.
package struct ANSIFormat: Format {
  package enum Depth: String, CaseIterable, Sendable {
    case sixteen = "16"
    case twoHundredFiftySix = "256"
    case trueColor = "true"

    /// What a terminal's environment says that it can show.
    package init(environment: (String) -> String?) {
      let terminal = environment("TERM") ?? ""
      if ["truecolor", "24bit"].contains(environment("COLORTERM")) || terminal.hasSuffix("-direct") {
        self = .trueColor
      } else {
        let isRich = terminal.split(separator: "-").contains {
          ["256color", "kitty", "alacritty", "foot", "ghostty", "wezterm"].contains($0)
        }
        self = isRich ? .twoHundredFiftySix : .sixteen
      }
    }
  }

  private static let reset = Array("\u{1B}[0m".utf8)

  private let theme: Theme
  private let depth: Depth?
  private let isForTerminal: Bool

  /// With no `depth`, there are no escape codes. On a terminal, a lone CR would hide its line, so it becomes an LF.
  package init(theme: Theme, depth: Depth?, isForTerminal: Bool = false) {
    (self.theme, self.depth, self.isForTerminal) = (theme, depth, isForTerminal)
  }

  package var fileExtension: String { depth == nil ? "txt" : "ansi" }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    var writer = TextWriter(
      tabWidth: layout.tabWidth ?? (layout.showsLineNumbers || !layout.marked.isEmpty ? 8 : nil),
      capacity: listing.bytes.count + 24 * listing.tokens.count)
    func write(_ text: String, _ style: Style) {
      writer.output += code(for: style)
      writer.text(text)
      if !code(for: style).isEmpty { writer.output += Self.reset }
    }
    if title {
      if index > 0 { writer.markup("\n") }
      write("==> \(listing.path) <==", Style(emphasis: [.bold]))
      writer.markup("\n")
    }

    let lines = listing.lines(layout.lines)
    // All codes in one array, so that writing one counts no references.
    var codes = Self.reset
    var places = (usual: TokenKindTable<Range<Int>?> { _ in nil }, marked: TokenKindTable<Range<Int>?> { _ in nil })
    func place(ofCodeFor kind: TokenKind, isMarked: Bool) -> Range<Int> {
      if let known = isMarked ? places.marked[kind] : places.usual[kind] { return known }
      var style = theme.style(for: kind)
      if isMarked { style.background = style.background ?? (depth == .sixteen ? nil : theme.colors[.selection]) }
      let start = codes.count
      codes += code(for: style)
      if isMarked {
        places.marked.store(start..<codes.count, for: kind)
      } else {
        places.usual.store(start..<codes.count, for: kind)
      }
      return start..<codes.count
    }
    let reset = codes.indices
    var cursor = 0
    for line in lines {
      let isMarked = layout.isMarked(line)
      if !layout.marked.isEmpty { write(isMarked ? "▶ " : "  ", Style(foreground: theme[.warning])) }
      if layout.showsLineNumbers { write(lines.label(for: line) + " │ ", Style(foreground: theme[.lineNumber])) }
      writer.column = 0
      listing.forEachSpan(in: line, cursor: &cursor) { range, kind in
        let code = place(ofCodeFor: kind, isMarked: isMarked)
        if !code.isEmpty { writer.output.append(codes, code) }
        writer.text(listing.bytes, range)
        if !code.isEmpty { writer.output.append(codes, reset) }
      }
      let needsFeed = line.end.isEmpty ? title || isForTerminal : isForTerminal
      if needsFeed { writer.output.append(.lineFeed) } else { writer.output.append(listing.bytes, line.end) }
    }
    return writer.output.finish()
  }

  private func code(for style: Style) -> [UInt8] {
    guard let depth, !style.isPlain else { return [] }
    func numbers(_ color: Color?, base: Int) -> [Int] {
      guard let color else { return [] }
      if case .rgb = color, depth != .sixteen {
        return depth == .trueColor ? [base + 8, 2] + color.channels : [base + 8, 5, color.nearestOf256]
      }
      return [base + Int(color.nearestOf16 & 7) + (color.nearestOf16 >= 8 ? 60 : 0)]
    }
    let flags = zip(Style.Emphasis.allCases, [1, 3, 4, 9]).filter { style.emphasis.contains($0.0) }.map(\.1)
    let all = flags + numbers(style.foreground, base: 30) + numbers(style.background, base: 40)
    return Array("\u{1B}[\(all.map(String.init).joined(separator: ";"))m".utf8)
  }
}
