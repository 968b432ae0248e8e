import Text
import Themes

/// A `Verbatim` environment per file. A fragment needs the packages `fancyvrb` and `xcolor`.
package struct LaTeXFormat: Format {
  /// What stands before and after a token's text.
  private struct Commands {
    let open: String
    let close: String
  }

  /// The first three are the environment's command characters. The last two would otherwise be set as curly quotes.
  private static let escapes: [Unicode.Scalar: String] = [
    "\\": #"\char92{}"#, "{": #"\char123{}"#, "}": #"\char125{}"#, "'": #"\textquotesingle{}"#,
    "`": #"\textasciigrave{}"#,
  ]

  private let theme: Theme
  private let isDocument: Bool

  /// With `isDocument`, the output is a whole document, and otherwise a fragment.
  package init(theme: Theme, isDocument: Bool) {
    self.theme = theme
    self.isDocument = isDocument
  }

  package var fileExtension: String { "tex" }
  package var usesScopes: Bool { theme.usesScopes }

  package var header: [UInt8] {
    let preamble = #"""
      \documentclass{article}
      \usepackage[margin=20mm]{geometry}
      \usepackage{iftex,fancyvrb,xcolor}
      \ifPDFTeX
        \usepackage[T1]{fontenc}
        \usepackage{lmodern}
        % A character that the font lacks becomes a box, and no error.
        \makeatletter\def\UTFviii@undefined@err#1{{\fboxsep0pt\fbox{\phantom{x}}}}\makeatother
      \fi
      \pagestyle{empty}
      \pagecolor\#(Self.model(theme[.background]))
      \begin{document}

      """#
    return isDocument ? Array(preamble.utf8) : []
  }

  package var footer: [UInt8] { isDocument ? Array("\\end{document}\n".utf8) : [] }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    var writer = TextWriter(escapes: Self.escapes, tabWidth: layout.tabWidth ?? Layout.usualTabWidth)
    let textColor = #"\color\#(Self.model(theme[.foreground]))"#
    writer.markup(#"\begin{Verbatim}[commandchars=\\\{\},fontsize=\small,formatcom={\#(textColor)}]"# + "\n")
    if title {
      writer.markup(#"\textbf{"#)
      writer.text(listing.path)
      writer.markup("}\n\n")
    }

    let lines = listing.lines(layout.lines)
    let labels = LineLabels(for: lines)
    let text = StyledText(listing, themes: ThemePair(theme)) { Self.commands(for: $0.main) }
    var cursor = 0
    for line in lines {
      let isMarked = layout.isMarked(line)
      if isMarked { writer.markup(#"{\fboxsep0pt\colorbox\#(Self.model(theme[.selection])){\strut{}"#) }
      if layout.showsLineNumbers {
        writer.markup(#"\textcolor\#(Self.model(theme[.lineNumber])){\#(labels.label(for: line))}  "#)
      }
      writer.startLine()
      text.forEachSpan(in: line, cursor: &cursor) { range, commands in
        let startsWithMark = range.lowerBound == 0 && listing.bytes.starts(with: byteOrderMark)
        writer.markup(commands.open)
        writer.text(listing.bytes, range.dropFirst(startsWithMark ? byteOrderMark.count : 0))
        writer.markup(commands.close)
      }
      writer.markup(isMarked ? "}}\n" : "\n")
    }
    writer.markup("\\end{Verbatim}\n")
    return writer.finish()
  }

  /// Returns a colour as the arguments of an `xcolor` command: its model and its value.
  private static func model(_ color: Color) -> String { "[HTML]{\(color.hex.dropFirst().uppercased())}" }

  private static func commands(for style: Style) -> Commands {
    var opened: [String] = []
    if let color = style.background { opened.append(#"\fboxsep0pt\colorbox\#(model(color)){"#) }
    if let color = style.foreground { opened.append(#"\textcolor\#(model(color)){"#) }
    opened += style.orderedEmphasis.compactMap(command)
    return Commands(open: opened.joined(), close: String(repeating: "}", count: opened.count))
  }

  /// Returns the start of the command for an emphasis. Striking through would need another package, and is left out.
  private static func command(for emphasis: Style.Emphasis) -> String? {
    switch emphasis {
    case .bold: #"\textbf{"#
    case .italic: #"\textit{"#
    case .underline: #"\underline{"#
    case .strikethrough: nil
    }
  }
}
