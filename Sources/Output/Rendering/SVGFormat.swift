import Text
import Themes
import Tokens

/// A picture of one file, with a `text` element per line.
package struct SVGFormat: Format {
  private let themes: ThemePair

  package init(themes: ThemePair) { self.themes = themes }

  package var fileExtension: String { "svg" }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    let size = themes.fontSize ?? 14
    // Monospaced fonts are about 0.6 of their size wide.
    let (cell, lineHeight, margin) = (size * 0.605, Int(size * 1.5), Int(size * 1.25))
    let lines = listing.lines(layout.lines)
    let gutter = layout.showsLineNumbers ? (lines.first.map(lines.label)?.count ?? 0) + 2 : 0
    let left = margin + Int(Double(gutter) * cell)
    func fill(_ part: Theme.Part) -> String { themes.declare("fill", { $0[part] }).joined(separator: ";") }

    var writer = TextWriter.forXML(tabWidth: layout.tabWidth ?? 8)
    var tags = TokenKindTable { (kind) -> [UInt8] in
      let declarations = themes.declarations(for: kind, colorProperty: "fill")
      return declarations.isEmpty ? [] : Array("<tspan style=\"\(declarations.joined(separator: ";"))\">".utf8)
    }
    var (cursor, columns) = (0, 0)
    for (row, line) in lines.enumerated() {
      let top = margin + row * lineHeight
      let baseline = top + Int(size * 1.1)
      if layout.isMarked(line) {
        writer.markup("<rect y=\"\(top)\" width=\"100%\" height=\"\(lineHeight)\" style=\"\(fill(.currentLine))\"/>")
      }
      if layout.showsLineNumbers {
        let style = fill(.lineNumber) + ";user-select:none"
        writer.markup(
          "<text x=\"\(margin)\" y=\"\(baseline)\" style=\"\(style)\" xml:space=\"preserve\">\(lines.label(for: line))</text>"
        )
      }
      writer.markup("<text x=\"\(left)\" y=\"\(baseline)\" xml:space=\"preserve\">")
      writer.column = 0
      listing.forEachSpan(in: line, cursor: &cursor) { range, kind in
        let tag = tags[kind]
        writer.output += tag
        writer.text(listing.bytes, range)
        if !tag.isEmpty { writer.markup("</tspan>") }
      }
      writer.markup("</text>")
      writer.output.append(listing.bytes, line.end)
      columns = max(columns, writer.column)
    }

    let (width, height) = (left + Int(Double(columns) * cell) + margin, 2 * margin + lines.count * lineHeight)
    let style = [themes.scheme, themes.fontFamily, "font-size:\(size)px", fill(.foreground)].joined(separator: ";")
    let head =
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"\(width)\" height=\"\(height)\" viewBox=\"0 0 \(width) \(height)\""
      + " style=\"\(style)\"><rect width=\"100%\" height=\"100%\" rx=\"8\" style=\"\(fill(.background))\"/>"
    return Array(head.utf8) + writer.output.finish() + Array("</svg>\n".utf8)
  }
}
