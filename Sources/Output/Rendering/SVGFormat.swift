import Text
import Themes

/// A picture of one file, with a `text` element per line.
package struct SVGFormat: Format {
  /// The picture's measures in pixels, which all follow from the size of the font.
  private struct Metrics {
    /// The font size for a theme that gives none.
    static let usualFontSize = 14.0
    /// A monospaced font's cell is about 0.6 of its size wide. A little more keeps the longest line inside the picture.
    private static let cellWidthRatio = 0.605
    private static let lineHeightRatio = 1.5
    private static let baselineRatio = 1.1
    private static let marginRatio = 1.25

    let fontSize: Double

    var lineHeight: Int { Int(fontSize * Self.lineHeightRatio) }
    /// How far a line's baseline is below its top.
    var baseline: Int { Int(fontSize * Self.baselineRatio) }
    var margin: Int { Int(fontSize * Self.marginRatio) }

    func width(ofCells count: Int) -> Int { Int(Double(count) * (fontSize * Self.cellWidthRatio)) }
  }

  /// The cells between a line's number and its text.
  private static let gutterGapCells = 2

  private let themes: ThemePair
  private let metrics: Metrics

  package init(themes: ThemePair) {
    self.themes = themes
    metrics = Metrics(fontSize: themes.fontSize ?? Metrics.usualFontSize)
  }

  package var fileExtension: String { "svg" }
  package var usesScopes: Bool { themes.usesScopes }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    let lines = listing.lines(layout.lines)
    let labels = LineLabels(for: lines)
    let labelCells = lines.isEmpty ? 0 : labels.width
    let gutterCells = layout.showsLineNumbers ? labelCells + Self.gutterGapCells : 0
    let textLeft = metrics.margin + metrics.width(ofCells: gutterCells)

    var writer = TextWriter.forXML(tabWidth: layout.tabWidth ?? Layout.usualTabWidth)
    let text = StyledText(listing, themes: themes, markup: startTag)
    var cursor = 0
    var longestLineCells = 0
    for (row, line) in lines.enumerated() {
      let top = metrics.margin + row * metrics.lineHeight
      let baseline = top + metrics.baseline
      if layout.isMarked(line) { writer.markup(markRectangle(top: top)) }
      if layout.showsLineNumbers { writer.markup(numberText(labels.label(for: line), baseline: baseline)) }
      writer.markup("<text x=\"\(textLeft)\" y=\"\(baseline)\" xml:space=\"preserve\">")
      writer.startLine()
      text.forEachSpan(in: line, cursor: &cursor) { range, tag in
        writer.markup(tag)
        writer.text(listing.bytes, range)
        if !tag.isEmpty { writer.markup("</tspan>") }
      }
      writer.markup("</text>")
      writer.markup(listing.bytes, line.end)
      longestLineCells = max(longestLineCells, writer.column)
    }
    writer.markup("</svg>\n")

    // The picture's width is known only after its lines have been written.
    let width = textLeft + metrics.width(ofCells: longestLineCells) + metrics.margin
    let height = 2 * metrics.margin + lines.count * metrics.lineHeight
    return Array(opening(width: width, height: height).utf8) + writer.finish()
  }

  /// Returns the start tag of the picture, and its background.
  private func opening(width: Int, height: Int) -> String {
    let size = "width=\"\(width)\" height=\"\(height)\" viewBox=\"0 0 \(width) \(height)\""
    let declarations = [themes.scheme, themes.fontFamily, "font-size:\(metrics.fontSize)px", fill(.foreground)]
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" \(size) style=\"\(declarations.joined(separator: ";"))\">"
      + "<rect width=\"100%\" height=\"100%\" rx=\"8\" style=\"\(fill(.background))\"/>"
  }

  private func markRectangle(top: Int) -> String {
    "<rect y=\"\(top)\" width=\"100%\" height=\"\(metrics.lineHeight)\" style=\"\(fill(.currentLine))\"/>"
  }

  private func numberText(_ label: String, baseline: Int) -> String {
    let style = fill(.lineNumber) + ";user-select:none"
    return "<text x=\"\(metrics.margin)\" y=\"\(baseline)\" style=\"\(style)\" xml:space=\"preserve\">\(label)</text>"
  }

  /// Returns the tag that opens a token's element. It is empty for a token that has no style.
  private func startTag(for styles: StylePair) -> [UInt8] {
    let declarations = themes.declarations(for: styles, colorProperty: "fill")
    return declarations.isEmpty ? [] : Array("<tspan style=\"\(declarations.joined(separator: ";"))\">".utf8)
  }

  private func fill(_ part: Theme.Part) -> String { themes.declarations(of: "fill", as: part).joined(separator: ";") }
}
