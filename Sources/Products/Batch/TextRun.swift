import Engine
import Languages
import Platform
import Rendering

/// Colours texts that are in memory, one at a time and on any thread. It keeps its worker and its lexers between them.
package final class TextRun: Sendable {
  /// The highlighters that have been needed, by whether they have only the lexer.
  private let highlighters = Monitor<[Bool: (limits: Limits, highlighter: BatchHighlighter)]>([:])

  package init() {}

  /// Returns what `limn highlight` would write for a text on its standard input. The language is nil for plain text.
  package func run(_ text: String, setup: BatchSetup, format: any Format)
    -> (language: String?, output: [UInt8], notices: [String])
  {
    highlighters.update { highlighters in
      let kept = highlighters[setup.lexerOnly].flatMap { $0.limits == setup.limits ? $0.highlighter : nil }
      let highlighter = kept ?? setup.makeHighlighter(worker: nil)
      highlighters[setup.lexerOnly] = (setup.limits, highlighter)
      let listing = setup.listing(of: Array(text.utf8), path: "-", usesScopes: format.usesScopes, highlighter)
      let body = format.render(listing, layout: setup.layout, title: false, index: 0)
      let header = format.header
      return (listing.language, header.isEmpty ? body : header + body + format.footer, highlighter.takeNotices())
    }
  }
}
