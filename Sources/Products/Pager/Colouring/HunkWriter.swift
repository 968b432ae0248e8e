import Rendering

/// Writes a hunk with its syntax colours, on the backgrounds of added and removed lines and of their changed words.
///
/// Two kinds of colour in the input say more than that a line is added or removed, and are kept: that of a line's
/// marks, by which git shows moved lines, and any background, by which it shows wrong white space.
struct HunkWriter {
  /// Reads runs from left to right. Past the last run, all is plain.
  private struct RunCursor {
    private let runs: [PenRun]
    private var index = 0

    init(_ runs: [PenRun]) { self.runs = runs }

    mutating func run(at offset: Int) -> PenRun {
      while index < runs.count, runs[index].end <= offset { index += 1 }
      return index < runs.count ? runs[index] : PenRun(end: .max / 2, pen: Pen())
    }
  }

  private let hunk: Hunk
  private let syntax: HunkColours
  private let palette: DiffPalette

  init(_ hunk: Hunk, syntax: HunkColours, palette: DiffPalette) {
    self.hunk = hunk
    self.syntax = syntax
    self.palette = palette
  }

  func write(to writer: inout PenWriter) {
    let changedWords = ChangedWords(in: hunk).ranges
    var cursors = Sides(old: RunCursor(syntax.old), new: RunCursor(syntax.new))
    var lineStarts = Sides(old: 0, new: 0)
    for (index, line) in hunk.lines.enumerated() {
      let side = line.role == .removed ? Side.old : .new
      if Self.staysAsItCame(line) {
        line.input.write(to: &writer)
      } else {
        let tint = line.role == .context ? nil : palette.tints[side]
        Self.writeMarks(of: line, tint: tint, to: &writer)
        Self.writeCode(
          of: line, tint: tint, changed: tint == nil ? [] : changedWords[index] ?? [], syntax: &cursors[side],
          lineStart: lineStarts[side], to: &writer)
      }
      if line.role.isOn(.old) { lineStarts.old += line.code.count + 1 }
      if line.role.isOn(.new) { lineStarts.new += line.code.count + 1 }
    }
  }

  /// With `--word-diff`, git marks the changes inside lines that look like context, by their colours alone.
  private static func staysAsItCame(_ line: Hunk.Line) -> Bool {
    guard line.role == .context else { return line.role == .note }
    return line.input.runs.contains { $0.end > line.marks.upperBound && !$0.pen.isPlain }
  }

  private static func writeMarks(of line: Hunk.Line, tint: DiffPalette.Tint?, to writer: inout PenWriter) {
    line.input.write(upTo: line.marks.lowerBound, to: &writer)
    var input = RunCursor(line.input.runs)
    var pen = tint?.mark ?? Pen()
    pen.foreground = input.run(at: line.marks.lowerBound).pen.foreground ?? pen.foreground
    writer.write(line.input.text, line.marks, with: pen)
  }

  /// `lineStart` is where the line's code starts in the text that `syntax` covers.
  private static func writeCode(
    of line: Hunk.Line, tint: DiffPalette.Tint?, changed: [Range<Int>], syntax: inout RunCursor, lineStart: Int,
    to writer: inout PenWriter
  ) {
    let shift = lineStart - line.marks.upperBound
    let visibleEnd = line.input.visibleEnd
    var input = RunCursor(line.input.runs)
    var changes = changed[...]
    var offset = line.marks.upperBound
    while offset < visibleEnd {
      while let change = changes.first, change.upperBound <= offset { changes.removeFirst() }
      let isChanged = changes.first?.contains(offset) ?? false
      let changeEdge = changes.first.map { isChanged ? $0.upperBound : $0.lowerBound } ?? visibleEnd
      let syntaxRun = syntax.run(at: offset + shift)
      let inputRun = input.run(at: offset)

      var pen = syntaxRun.pen
      if let under = isChanged ? tint?.word : tint?.line {
        pen.foreground = pen.foreground ?? under.foreground
        pen.background = inputRun.pen.background ?? under.background
        pen[.reverse] = under[.reverse]
      }
      let end = min(visibleEnd, changeEdge, syntaxRun.end - shift, inputRun.end)
      writer.write(line.input.text, offset..<end, with: pen)
      offset = end
    }
    if visibleEnd < line.input.text.count {
      let isChanged = changed.last?.contains(visibleEnd) ?? false
      writer.writeCarriageReturn(with: isChanged ? tint?.word ?? Pen() : Pen())
    }
    writer.endLine(withLineFeed: line.input.hasLineFeed)
  }
}
