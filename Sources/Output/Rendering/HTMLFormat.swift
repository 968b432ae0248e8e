import Text
import Themes
import Tokens

/// A `pre` element per file, in which tags balance on each line. Line numbers are no text, so they are not copied.
package struct HTMLFormat: Format {
  /// What stands around a listing's lines.
  package enum Frame: Sendable {
    /// Nothing does, so that the spans can go into an element of the site's own.
    case bare
    case block
    case page(title: String)
  }

  /// The tags that are the same in every listing.
  private struct Tags {
    /// This ends inside the attribute that names the language.
    let blockStart: String
    let blockEnd: String
    let markStart: String
    let numberAttribute: String
  }

  /// About how many times longer than its text the HTML is, which tells how much room to reserve.
  private static let growthFactor = 5
  private static let spanEnd = Array("</span>".utf8)

  private let themes: ThemePair
  /// This is nil if elements get their styles from `style` attributes.
  private let classStyle: ClassStyle?
  private let frame: Frame
  private let tags: Tags
  private let classTags = Memo<TokenKind, [UInt8]>()
  private let styleTags = Memo<StylePair, [UInt8]>()
  /// The token names that have one of limn's own classes. Any other gets that of its nearest fallback.
  private let namesWithClass: Set<String>

  package init(themes: ThemePair, classStyle: ClassStyle?, frame: Frame = .block) {
    self.themes = themes
    self.classStyle = classStyle
    self.frame = frame
    tags = Self.tags(themes: themes, classStyle: classStyle)
    namesWithClass = classStyle == .limn ? themes.namesWithClass : []
  }

  package var fileExtension: String { "html" }
  package var usesScopes: Bool { classStyle == nil && themes.usesScopes }

  package var header: [UInt8] {
    guard case .page(let title) = frame else { return [] }
    var writer = TextWriter.forXML(tabWidth: nil)
    writer.markup("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n")
    writer.markup("<meta name=\"viewport\" content=\"width=device-width\">\n<title>")
    writer.text(title)
    writer.markup("</title>\n")
    if let classStyle {
      writer.markup("<style>\n\(StyleSheet(themes: themes, classStyle: classStyle).text())</style>\n")
    }
    let bodyStyle = (themes.pageColors + ["margin:0"]).joined(separator: ";")
    writer.markup("</head>\n<body style=\"\(bodyStyle)\">\n")
    return writer.finish()
  }

  package var footer: [UInt8] { if case .page = frame { Array("\n</body>\n</html>\n".utf8) } else { [] } }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    // Line numbers would shift the browser's tab stops, so with them the tabs are expanded.
    var writer = TextWriter.forXML(
      tabWidth: layout.tabWidth ?? (layout.showsLineNumbers ? Layout.usualTabWidth : nil),
      capacity: Self.growthFactor * listing.bytes.count)
    if title {
      if index > 0 { writer.markup("\n") }
      writer.markup("<h2 style=\"font:bold 1em sans-serif;margin:1em 1em 0\">")
      writer.text(listing.path)
      writer.markup("</h2>\n")
    }
    if case .bare = frame {
      writeLines(of: listing, layout: layout, index: index, to: &writer)
    } else {
      writer.markup(tags.blockStart)
      writer.text(listing.language ?? Self.plainLanguage)
      writer.markup("\">")
      writeLines(of: listing, layout: layout, index: index, to: &writer)
      writer.markup(tags.blockEnd)
    }
    return writer.finish()
  }

  private func writeLines(of listing: Listing, layout: Layout, index: Int, to writer: inout TextWriter) {
    let lines = listing.lines(layout.lines)
    let labels = LineLabels(for: lines)
    let text = styledText(of: listing)
    let spanEnd = Self.spanEnd
    var cursor = 0
    for line in lines {
      let isMarked = layout.isMarked(line)
      if isMarked { writer.markup(tags.markStart) }
      if layout.showsLineNumbers {
        // An anchor is such as `L7`, or `F2-L7` in the second listing.
        let anchor = layout.anchorPrefix + (index > 0 ? "F\(index + 1)-" : "") + "L\(line.number)"
        writeNumber(of: line, anchor: anchor, labels: labels, to: &writer)
      }
      writer.startLine()
      text.forEachSpan(in: line, cursor: &cursor) { range, tag in
        writer.markup(tag)
        writer.text(listing.bytes, range)
        if !tag.isEmpty { writer.markup(spanEnd) }
      }
      // Style sheets for Pygments make a marked line a block, so a line end after it would show as an empty line.
      if isMarked, classStyle != .pygments { writer.markup("</mark>") }
      writer.markup(listing.bytes, line.end)
      if isMarked, classStyle == .pygments { writer.markup(spanEnd) }
    }
  }

  /// Cuts a text into spans, each with the tag that opens its element. The tag is empty where no element is needed.
  private func styledText(of listing: Listing) -> StyledText<[UInt8]> {
    guard let classStyle else {
      return StyledText(listing, themes: themes) { styleTags.value(for: $0, make: styleTag) }
    }
    let named = classStyle == .pygments ? PygmentsClasses.translate(listing) : listing
    return StyledText(named) { classTags.value(for: $0, make: classTag) }
  }

  private func classTag(for kind: TokenKind) -> [UInt8] {
    guard kind != .plain else { return [] }
    let name =
      classStyle == .pygments ? kind.name : kind.lineage.first(where: namesWithClass.contains).map(ClassStyle.limnClass)
    return name.map { Array("<span class=\"\($0)\">".utf8) } ?? []
  }

  private func styleTag(for styles: StylePair) -> [UInt8] {
    let declarations = themes.declarations(for: styles)
    return declarations.isEmpty ? [] : Array("<span style=\"\(declarations.joined(separator: ";"))\">".utf8)
  }

  /// Writes a line's number as a link to itself.
  private func writeNumber(of line: Listing.Line, anchor: String, labels: LineLabels, to writer: inout TextWriter) {
    writer.markup("<a id=\"")
    writer.text(anchor)
    writer.markup("\" href=\"#")
    writer.text(anchor)
    writer.markup("\" aria-label=\"Line \(line.number)\" \(tags.numberAttribute)")
    let label = labels.label(for: line)
    // Only limn's own style sheet has a rule for `::before`, but a list marker is no text either.
    let marker = "<span style=\"display:list-item;list-style:'\(label)  ' inside\"></span>"
    switch classStyle {
    case .limn: writer.markup(" data-line=\"\(label)\"></a>")
    case .pygments: writer.markup("><span class=\"linenos\" style=\"display:inline-block\">\(marker)</span></a>")
    case nil: writer.markup(">\(marker)</a>")
    }
  }

  private static func tags(themes: ThemePair, classStyle: ClassStyle?) -> Tags {
    /// Returns the attribute that styles an element, either by its class or by its own declarations.
    func attribute(_ className: String, _ declarations: @autoclosure () -> [String]) -> String {
      classStyle == nil ? "style=\"\(declarations().joined(separator: ";"))\"" : "class=\"\(className)\""
    }
    guard classStyle != .pygments else {
      return Tags(
        blockStart: "<div class=\"highlight\"><pre><code data-language=\"", blockEnd: "</code></pre></div>",
        markStart: "<span class=\"hll\">", numberAttribute: "style=\"color:inherit;text-decoration:none\"")
    }
    return Tags(
      blockStart: "<pre \(attribute("limn", themes.blockStyle))><code style=\"font:inherit\" data-language=\"",
      blockEnd: "</code></pre>", markStart: "<mark \(attribute("limn-marked", themes.markStyle))>",
      numberAttribute: attribute("limn-number", themes.numberStyle))
  }
}
