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

  /// A line is broken once it has this many columns or bytes. TeX reads at most 200,000 bytes at once, markup included,
  /// and sets no line that is wider than 5.7 m.
  private static let lineLimit = 1000
  /// Text is written in steps of about this many bytes, between which a line can be broken. Even a step of the widest
  /// tabs then keeps a line within TeX's limits.
  private static let stepBytes = 32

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
        \IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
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
    var writer = TextWriter(escapes: Self.escapes, tabWidth: layout.tabWidth ?? Layout.usualTabWidth, usesCarets: true)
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
      let opening = isMarked ? #"{\fboxsep0pt\colorbox\#(Self.model(theme[.selection])){\strut{}"# : ""
      let closing = isMarked ? "}}\n" : "\n"
      writer.markup(opening)
      if layout.showsLineNumbers {
        writer.markup(#"\textcolor\#(Self.model(theme[.lineNumber])){\#(labels.label(for: line))}  "#)
      }
      writer.startLine()
      var lineStart = line.text.lowerBound
      text.forEachSpan(in: line, cursor: &cursor) { range, commands in
        let startsWithMark = range.lowerBound == 0 && listing.bytes.starts(with: byteOrderMark)
        var rest = range.dropFirst(startsWithMark ? byteOrderMark.count : 0)
        writer.markup(commands.open)
        while !rest.isEmpty {
          if max(writer.column, rest.lowerBound - lineStart) >= Self.lineLimit {
            writer.markup(commands.close + closing + opening + commands.open)
            writer.startLine()
            lineStart = rest.lowerBound
          }
          let end = rest.dropFirst(Self.stepBytes).first { !listing.bytes[$0].isContinuation } ?? rest.upperBound
          writer.text(listing.bytes, rest.lowerBound..<end)
          rest = end..<rest.upperBound
        }
        writer.markup(commands.close)
      }
      writer.markup(closing)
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
