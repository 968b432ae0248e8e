// The Pager module does the work of `limn pager`: it gives new colours to what git, diff or man wrote.
//
// A `LineDecoder` parts each line's text from its colours, and a `DiffReader` gathers the lines of each `Hunk`.
// `HunkLexer` finds the syntax colours of a hunk's two sides, in the file's whole text if `GitObjects` has it.
// `ChangedWords` finds what differs between a removed line and its successor, and `HunkWriter` lays all of that over
// the `DiffPalette`. A `Repainter` joins these steps, and `PagerRun` feeds it from standard input.

import Engine
import Rendering
import Text
import Themes

/// Turns lines of input into the same lines with new colours. It holds back at most a part of one hunk.
package struct Repainter {
  private var decoder: LineDecoder
  private var reader: DiffReader
  private var writer: PenWriter
  private let palette: DiffPalette
  /// The lexer is nil if the output has no syntax colours.
  private let lexer: HunkLexer?

  /// With no `depth`, the output has no colours. `partBytes` is the size from which a hunk is written in parts.
  package init(
    languages: DiffLanguages, objects: any ObjectSource, theme: Theme, depth: ANSIFormat.Depth?,
    partBytes: Int = Self.usualPartBytes
  ) {
    palette = DiffPalette(theme: theme, depth: depth ?? .sixteen)
    decoder = LineDecoder(boldInk: palette.manualBold, underlineInk: palette.manualUnderline)
    reader = DiffReader(partBytes: partBytes)
    writer = PenWriter(hasColor: depth != nil)
    let showsSyntax = depth != nil && palette.showsSyntax
    let pens = SyntaxPens(theme: theme, depth: depth)
    lexer = showsSyntax ? HunkLexer(languages: languages, objects: objects, pens: pens) : nil
  }

  /// Few hunks are larger than this, and one part of this size is coloured in a few milliseconds.
  package static let usualPartBytes = 64 << 10

  /// Takes whole lines in any bytes, and returns the output that is ready. Only the input's last line may lack its LF.
  package mutating func repaint(_ raw: [UInt8]) -> [UInt8] {
    let bytes = DecodedText(raw, isStartOfFile: false).utf8
    var start = 0
    while start < bytes.count {
      let end = min(bytes.index(of: .lineFeed, in: start..<bytes.count) + 1, bytes.count)
      reader.read(decoder.decode(bytes, start..<end, isFileContent: reader.isInHunk))
      start = end
    }
    return writePieces()
  }

  /// Returns the rest of the output, after the last line.
  package mutating func finish() -> [UInt8] {
    reader.endHunk()
    return writePieces()
  }

  private mutating func writePieces() -> [UInt8] {
    for piece in reader.takePieces() {
      switch piece {
      case .line(let line, let role):
        line.write(to: &writer, inPlaceOfPlain: line.hasColours ? Pen() : palette.pen(for: role))
      case .hunk(let hunk):
        HunkWriter(hunk, syntax: lexer?.colours(of: hunk) ?? HunkColours(), palette: palette).write(to: &writer)
      }
    }
    return writer.takeOutput()
  }
}
