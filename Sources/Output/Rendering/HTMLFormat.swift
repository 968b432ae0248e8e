import Text
import Themes
import Tokens

/// A `pre` element per file, in which tags balance on each line. Line numbers are no text, so they are not copied.
package struct HTMLFormat: Format {
  private let themes: ThemePair
  private let usesClasses: Bool
  private let pageTitle: String?
  /// The names that have a class. Any other gets its nearest fallback's.
  private let classNames: Set<String>

  /// With a `pageTitle`, the output is a whole page.
  package init(themes: ThemePair, usesClasses: Bool, pageTitle: String?) {
    (self.themes, self.usesClasses, self.pageTitle) = (themes, usesClasses, pageTitle)
    let own = [themes.main, themes.dark].compactMap { $0 }.flatMap(\.styles.keys)
    classNames = Set(
      vocabulary + own.filter { $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "._-".contains($0)) } })
  }

  package var fileExtension: String { "html" }

  package var styleSheet: String {
    let number = numberStyle + ["padding-right:2ch"]
    let rules =
      [
        (".limn", blockStyle), (".limn .limn-number", number),
        (".limn .limn-number::before", ["content:attr(data-line)"]),
      ]
      + [
        (".limn .limn-marked", markStyle),
        (".limn .limn-number:target", themes.declare("background-color", { $0[.selection] })),
      ]
      + classNames.sorted().map { (".limn ." + Self.className($0), themes.declarations(for: TokenKind($0))) }
    return rules.filter { !$1.isEmpty }.map { "\($0) { \($1.joined(separator: "; ")) }\n" }.joined()
  }

  package var header: [UInt8] {
    guard let pageTitle else { return [] }
    var writer = TextWriter.forXML(tabWidth: nil)
    writer.markup("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n")
    writer.markup("<meta name=\"viewport\" content=\"width=device-width\">\n<title>")
    writer.text(pageTitle)
    writer.markup("</title>\n" + (usesClasses ? "<style>\n\(styleSheet)</style>\n" : ""))
    writer.markup("</head>\n<body style=\"\((colors + ["margin:0"]).joined(separator: ";"))\">\n")
    return writer.output.finish()
  }

  package var footer: [UInt8] { pageTitle == nil ? [] : Array("\n</body>\n</html>\n".utf8) }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    var writer = TextWriter.forXML(tabWidth: layout.tabWidth ?? (layout.showsLineNumbers ? 8 : nil))
    writer.output.reserve(5 * listing.bytes.count)
    if title {
      writer.markup("\(index > 0 ? "\n" : "")<h2 style=\"font:bold 1em sans-serif;margin:1em 1em 0\">")
      writer.text(listing.path)
      writer.markup("</h2>\n")
    }
    writer.markup("<pre \(attribute("limn", blockStyle))><code style=\"font:inherit\" data-language=\"")
    writer.text(listing.language ?? "plaintext")
    writer.markup("\">")

    var tags = TokenKindTable { (kind) -> [UInt8] in
      let declarations = themes.declarations(for: kind)
      guard let name = kind.lineage.first(where: classNames.contains), usesClasses || !declarations.isEmpty else {
        return []
      }
      return Array("<span \(attribute(Self.className(name), declarations))>".utf8)
    }
    let lines = listing.lines(layout.lines)
    let numberAttribute = attribute("limn-number", numberStyle)
    var cursor = 0
    for line in lines {
      if layout.isMarked(line) { writer.markup("<mark \(attribute("limn-marked", markStyle))>") }
      if layout.showsLineNumbers {
        let (id, label) = ((index > 0 ? "F\(index + 1)-" : "") + "L\(line.number)", lines.label(for: line))
        // Without a style sheet there is no `::before`, but a list marker is no text either.
        let shown =
          usesClasses
          ? " data-line=\"\(label)\">" : "><span style=\"display:list-item;list-style:'\(label)  ' inside\"></span>"
        writer.markup(
          "<a id=\"\(id)\" href=\"#\(id)\" aria-label=\"Line \(line.number)\" \(numberAttribute)\(shown)</a>")
      }
      writer.column = 0
      listing.forEachSpan(in: line, cursor: &cursor) { range, kind in
        let tag = tags[kind]
        writer.output += tag
        writer.text(listing.bytes, range)
        if !tag.isEmpty { writer.markup("</span>") }
      }
      if layout.isMarked(line) { writer.markup("</mark>") }
      writer.output.append(listing.bytes, line.end)
    }
    writer.markup("</code></pre>")
    return writer.output.finish()
  }

  private static func className(_ name: String) -> String { "l-" + name.split(separator: ".").joined(separator: "-") }

  private func attribute(_ className: String, _ declarations: [String]) -> String {
    usesClasses ? "class=\"\(className)\"" : "style=\"\(declarations.joined(separator: ";"))\""
  }

  private var colors: [String] {
    [themes.scheme] + themes.declare("color", { $0[.foreground] })
      + themes.declare("background-color", { $0[.background] })
  }

  private var blockStyle: [String] {
    colors + [themes.fontFamily, "line-height:1.45", "margin:0", "padding:1em", "overflow-x:auto"]
      + (themes.fontSize.map { ["font-size:\($0)px"] } ?? [])
  }

  private var numberStyle: [String] {
    themes.declare("color", { $0[.lineNumber] }) + ["display:inline-block", "text-decoration:none", "user-select:none"]
  }

  private var markStyle: [String] {
    themes.declare("background-color", { $0[.currentLine] }) + [
      "color:inherit", "display:inline-block", "min-width:100%",
    ]
  }
}
