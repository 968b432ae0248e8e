import Rendering

/// A stretch of text that is written with one pen. It starts where the run before it ends.
struct PenRun {
  var end: Int
  let pen: Pen
}

extension [PenRun] {
  /// Adds the text up to `end`, if there is any.
  mutating func extend(to end: Int, with pen: Pen) {
    guard end > last?.end ?? 0 else { return }
    if last?.pen == pen { self[count - 1].end = end } else { append(PenRun(end: end, pen: pen)) }
  }
}

/// One line of input, with its text apart from the colours that it came in.
struct ColouredLine {
  /// The text is valid UTF-8. It includes the CR of a CRLF, but not the LF.
  var text: [UInt8] = []
  /// The runs cover the text.
  var runs: [PenRun] = []
  var hasLineFeed = false

  var hasColours: Bool { runs.contains { !$0.pen.isPlain } }

  /// Where the text ends without the CR of a CRLF.
  var visibleEnd: Int { hasLineFeed && text.last == .carriageReturn ? text.count - 1 : text.count }

  /// Writes the line as it came, but with `plainPen` where it had no colours.
  func write(to writer: inout PenWriter, inPlaceOfPlain plainPen: Pen = Pen()) {
    write(upTo: visibleEnd, to: &writer, inPlaceOfPlain: plainPen)
    if visibleEnd < text.count { writer.writeCarriageReturn(with: runs.last?.pen ?? Pen()) }
    writer.endLine(withLineFeed: hasLineFeed)
  }

  /// Writes the start of the line in the same way.
  func write(upTo end: Int, to writer: inout PenWriter, inPlaceOfPlain plainPen: Pen = Pen()) {
    var start = 0
    for run in runs where start < end {
      writer.write(text, start..<min(run.end, end), with: run.pen.isPlain ? plainPen : run.pen)
      start = run.end
    }
  }
}
