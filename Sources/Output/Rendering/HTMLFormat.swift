import Text
import Themes
import Tokens

/// A `pre` element per file, in which tags balance on each line. Line numbers are no text, so they are not copied.
package struct HTMLFormat: Format {
  /// About how many times longer than its text the HTML is, which tells how much room to reserve.
  private static let growthFactor = 5

  private let themes: ThemePair
  /// Whether elements get their styles from classes and a style sheet, or else from `style` attributes.
  private let usesClasses: Bool
  private let pageTitle: String?
  /// The token names that have a class. Any other gets that of its nearest fallback.
  private let namesWithClass: Set<String>

  /// With a `pageTitle`, the output is a whole page.
  package init(themes: ThemePair, usesClasses: Bool, pageTitle: String?) {
    self.themes = themes
    self.usesClasses = usesClasses
    self.pageTitle = pageTitle
    let styledNames = [themes.main, themes.dark].compactMap { $0 }.flatMap(\.styles.keys)
    namesWithClass = Set(vocabulary + styledNames.filter(Self.isSafeInClass))
  }

  package var fileExtension: String { "html" }
  package var usesScopes: Bool { !usesClasses && themes.usesScopes }

  package var styleSheet: String {
    var sheet = ""
    func addRule(_ selector: String, _ declarations: [String]) {
      if !declarations.isEmpty { sheet += "\(selector) { \(declarations.joined(separator: "; ")) }\n" }
    }
    addRule(".limn", blockStyle)
    addRule(".limn .limn-number", numberStyle + ["padding-right:2ch"])
    addRule(".limn .limn-number::before", ["content:attr(data-line)"])
    addRule(".limn .limn-marked", markStyle)
    addRule(".limn .limn-number:target", themes.declarations(of: "background-color", as: .selection))
    for name in namesWithClass.sorted() {
      addRule(".limn .\(Self.className(name))", themes.declarations(for: themes.styles(for: TokenKind(name))))
    }
    return sheet
  }

  package var header: [UInt8] {
    guard let pageTitle else { return [] }
    var writer = TextWriter.forXML(tabWidth: nil)
    writer.markup("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n")
    writer.markup("<meta name=\"viewport\" content=\"width=device-width\">\n<title>")
    writer.text(pageTitle)
    writer.markup("</title>\n")
    if usesClasses { writer.markup("<style>\n\(styleSheet)</style>\n") }
    let bodyStyle = (pageColors + ["margin:0"]).joined(separator: ";")
    writer.markup("</head>\n<body style=\"\(bodyStyle)\">\n")
    return writer.finish()
  }

  package var footer: [UInt8] { pageTitle == nil ? [] : Array("\n</body>\n</html>\n".utf8) }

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
    writer.markup("<pre \(attribute("limn", blockStyle))><code style=\"font:inherit\" data-language=\"")
    writer.text(listing.language ?? Self.plainLanguage)
    writer.markup("\">")

    let lines = listing.lines(layout.lines)
    let labels = LineLabels(for: lines)
    let numberAttribute = attribute("limn-number", numberStyle)
    let text =
      usesClasses ? StyledText(listing, markup: classTag) : StyledText(listing, themes: themes, markup: styleTag)
    var cursor = 0
    for line in lines {
      let isMarked = layout.isMarked(line)
      if isMarked { writer.markup("<mark \(attribute("limn-marked", markStyle))>") }
      if layout.showsLineNumbers {
        writer.markup(numberLink(for: line, ofListing: index, labels: labels, attribute: numberAttribute))
      }
      writer.startLine()
      text.forEachSpan(in: line, cursor: &cursor) { range, tag in
        writer.markup(tag)
        writer.text(listing.bytes, range)
        if !tag.isEmpty { writer.markup("</span>") }
      }
      if isMarked { writer.markup("</mark>") }
      writer.markup(listing.bytes, line.end)
    }
    writer.markup("</code></pre>")
    return writer.finish()
  }

  /// Returns the tag that opens a token's element and gives it a class. It is empty for a token that needs no element.
  private func classTag(for kind: TokenKind) -> [UInt8] {
    guard let name = kind.lineage.first(where: namesWithClass.contains) else { return [] }
    return Array("<span class=\"\(Self.className(name))\">".utf8)
  }

  /// Returns the tag that opens a token's element and gives it a style. It is empty for a token that has none.
  private func styleTag(for styles: StylePair) -> [UInt8] {
    let declarations = themes.declarations(for: styles)
    return declarations.isEmpty ? [] : Array("<span style=\"\(declarations.joined(separator: ";"))\">".utf8)
  }

  /// Returns a line's number as a link to itself, such as `#L7`, or `#F2-L7` in the second listing.
  private func numberLink(for line: Listing.Line, ofListing index: Int, labels: LineLabels, attribute: String) -> String
  {
    let id = index > 0 ? "F\(index + 1)-L\(line.number)" : "L\(line.number)"
    let start = "<a id=\"\(id)\" href=\"#\(id)\" aria-label=\"Line \(line.number)\" \(attribute)"
    let label = labels.label(for: line)
    if usesClasses { return "\(start) data-line=\"\(label)\"></a>" }
    // Without a style sheet there is no `::before`, but a list marker is no text either.
    return "\(start)><span style=\"display:list-item;list-style:'\(label)  ' inside\"></span></a>"
  }

  /// Whether a name from a theme's file can stand in a selector and an attribute as it is.
  private static func isSafeInClass(_ name: String) -> Bool {
    name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "._-".contains($0)) }
  }

  private static func className(_ name: String) -> String { "l-" + name.split(separator: ".").joined(separator: "-") }

  /// Returns the attribute that styles an element, either by its class or by its own declarations.
  private func attribute(_ className: String, _ declarations: [String]) -> String {
    usesClasses ? "class=\"\(className)\"" : "style=\"\(declarations.joined(separator: ";"))\""
  }

  private var pageColors: [String] {
    let foreground = themes.declarations(of: "color", as: .foreground)
    let background = themes.declarations(of: "background-color", as: .background)
    return [themes.scheme] + foreground + background
  }

  private var blockStyle: [String] {
    var style = pageColors + [themes.fontFamily, "line-height:1.45", "margin:0", "padding:1em", "overflow-x:auto"]
    if let size = themes.fontSize { style.append("font-size:\(size)px") }
    return style
  }

  private var numberStyle: [String] {
    let color = themes.declarations(of: "color", as: .lineNumber)
    return color + ["display:inline-block", "text-decoration:none", "user-select:none"]
  }

  private var markStyle: [String] {
    let background = themes.declarations(of: "background-color", as: .currentLine)
    return background + ["color:inherit", "display:inline-block", "min-width:100%"]
  }
}
