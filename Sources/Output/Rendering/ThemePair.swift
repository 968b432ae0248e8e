import Themes
import Tokens

/// A theme, perhaps with another for readers who prefer dark pages, as CSS.
package struct ThemePair: Sendable {
  let main: Theme
  let dark: Theme?

  package init(_ main: Theme, dark: Theme? = nil) { (self.main, self.dark) = (main, dark) }

  /// The first declaration serves browsers that do not know `light-dark()`.
  func declare(
    _ property: String, _ color: (Theme) -> Color?, else fallback: (Theme) -> String = { _ in "transparent" }
  ) -> [String] {
    let first = color(main).map { ["\(property):\($0.hex)"] } ?? []
    guard let dark, color(dark) != color(main) else { return first }
    return first + [
      "\(property):light-dark(\(color(main)?.hex ?? fallback(main)),\(color(dark)?.hex ?? fallback(dark)))"
    ]
  }

  /// Emphasis cannot depend on the scheme without a style sheet, so it is the main theme's.
  func declarations(for kind: TokenKind, colorProperty: String = "color") -> [String] {
    let emphasis = main.style(for: kind).emphasis
    let lines = zip([Style.Emphasis.underline, .strikethrough], ["underline", "line-through"]).filter {
      emphasis.contains($0.0)
    }
    return declare(colorProperty, { $0.style(for: kind).foreground }, else: { $0[.foreground].hex })
      + declare("background-color", { $0.style(for: kind).background })
      + (emphasis.contains(.bold) ? ["font-weight:bold"] : [])
      + (emphasis.contains(.italic) ? ["font-style:italic"] : [])
      + (lines.isEmpty ? [] : ["text-decoration:\(lines.map(\.1).joined(separator: " "))"])
  }

  var scheme: String { "color-scheme:" + (dark != nil ? "light dark" : main.isDark ? "dark" : "light") }

  /// A family comes from a file, so it keeps only what is safe inside CSS inside an attribute.
  var fontFamily: String {
    let own = main.font.map { "'\($0.family.filter { $0.isLetter || $0.isNumber || " -_.".contains($0) })'," } ?? ""
    return "font-family:\(own)ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
  }

  var fontSize: Double? { main.font?.size.map { min(max($0, 4), 200) } }
}

extension TextWriter {
  static func forXML(tabWidth: Int?) -> Self {
    TextWriter(escapes: ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"], tabWidth: tabWidth)
  }
}
