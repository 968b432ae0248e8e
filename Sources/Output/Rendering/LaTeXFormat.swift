import Text
import Themes
import Tokens

/// A `Verbatim` environment per file. A fragment needs the packages `fancyvrb` and `xcolor`.
package struct LaTeXFormat: Format {
  private let theme: Theme
  private let isDocument: Bool

  package init(theme: Theme, isDocument: Bool) { (self.theme, self.isDocument) = (theme, isDocument) }

  package var fileExtension: String { "tex" }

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
    // The last two would otherwise be set as curly quotes.
    let escapes: [Unicode.Scalar: String] = [
      "\\": #"\char92{}"#, "{": #"\char123{}"#, "}": #"\char125{}"#, "'": #"\textquotesingle{}"#,
      "`": #"\textasciigrave{}"#,
    ]
    var writer = TextWriter(escapes: escapes, tabWidth: layout.tabWidth ?? 8)
    let begin =
      #"\begin{Verbatim}[commandchars=\\\{\},fontsize=\small,formatcom={\color\#(Self.model(theme[.foreground]))}]"#
    writer.markup(begin + "\n")
    if title {
      writer.markup(#"\textbf{"#)
      writer.text(listing.path)
      writer.markup("}\n\n")
    }
    var commands = TokenKindTable { Self.commands(for: theme.style(for: $0)) }
    let lines = listing.lines(layout.lines)
    var cursor = 0
    for line in lines {
      if layout.isMarked(line) { writer.markup(#"{\fboxsep0pt\colorbox\#(Self.model(theme[.selection])){\strut{}"#) }
      if layout.showsLineNumbers {
        writer.markup(#"\textcolor\#(Self.model(theme[.lineNumber])){\#(lines.label(for: line))}  "#)
      }
      writer.column = 0
      listing.forEachSpan(in: line, cursor: &cursor) { range, kind in
        let skipsMark = range.lowerBound == 0 && listing.bytes.starts(with: byteOrderMark)
        let (open, close) = commands[kind]
        writer.markup(open)
        writer.text(listing.bytes, range.dropFirst(skipsMark ? byteOrderMark.count : 0))
        writer.markup(close)
      }
      writer.markup(layout.isMarked(line) ? "}}\n" : "\n")
    }
    writer.markup("\\end{Verbatim}\n")
    return writer.output.finish()
  }

  private static func model(_ color: Color) -> String { "[HTML]{\(color.hex.dropFirst().uppercased())}" }

  private static func commands(for style: Style) -> (open: String, close: String) {
    let shapes = zip([Style.Emphasis.bold, .italic, .underline], [#"\textbf{"#, #"\textit{"#, #"\underline{"#])
    let opened =
      [
        style.background.map { #"\fboxsep0pt\colorbox\#(model($0)){"# },
        style.foreground.map { #"\textcolor\#(model($0)){"# },
      ]
      .compactMap { $0 } + shapes.filter { style.emphasis.contains($0.0) }.map(\.1)
    return (opened.joined(), String(repeating: "}", count: opened.count))
  }
}
