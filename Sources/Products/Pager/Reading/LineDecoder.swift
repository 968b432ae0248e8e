import Rendering
import Text

/// Parts the text of lines from their colours, which are escape codes or the overstrikes that man writes.
///
/// Other escape sequences stay in the text, where the writer makes them visible. Two are dropped: the code that fills a
/// line with its background, and the marks around a link.
struct LineDecoder {
  private static let escape: UInt8 = 0x1B
  private static let backspace: UInt8 = 0x08
  private static let bell: UInt8 = 0x07
  private static let underscore = [UInt8(ascii: "_")][...]
  private static let linkStart = Array("\u{1B}]8;".utf8)

  private let boldInk: Pen.Ink?
  private let underlineInk: Pen.Ink?
  /// A pen lasts from one line to the next, as it does on a terminal.
  private var pen = Pen()

  /// The inks are given to text that overstrikes make bold or underlined.
  init(boldInk: Pen.Ink?, underlineInk: Pen.Ink?) {
    self.boldInk = boldInk
    self.underlineInk = underlineInk
  }

  /// Decodes one line of valid UTF-8. In a file's content, links and overstrikes are text like any other.
  mutating func decode(_ bytes: [UInt8], _ range: Range<Int>, isFileContent: Bool) -> ColouredLine {
    var line = ColouredLine(hasLineFeed: bytes[range].last == .lineFeed)
    let end = range.upperBound - (line.hasLineFeed ? 1 : 0)
    line.text.reserveCapacity(range.count)
    var index = range.lowerBound
    while index < end {
      var next: Int?
      if bytes[index] == Self.escape {
        next = readColourCode(bytes[index..<end]) ?? (isFileContent ? nil : endOfLinkMark(bytes, index..<end))
      } else if bytes[index] == Self.backspace, !isFileContent {
        next = readOverstrike(bytes, index..<end, into: &line)
      }
      if let next {
        index = next
        continue
      }
      let textEnd = bytes.index(of: Self.escape, or: Self.backspace, in: index + 1..<end)
      line.text += bytes[index..<textEnd]
      line.runs.extend(to: line.text.count, with: pen)
      index = textEnd
    }
    return line
  }

  /// If the bytes start with a code about colours, this carries it out and returns its end.
  private mutating func readColourCode(_ bytes: ArraySlice<UInt8>) -> Int? {
    guard bytes.dropFirst().first == UInt8(ascii: "[") else { return nil }
    let parameters = bytes.dropFirst(2).prefix { $0.isDigit || $0 == UInt8(ascii: ";") || $0 == UInt8(ascii: ":") }
    switch bytes[parameters.endIndex...].first {
    case UInt8(ascii: "m"): pen.apply(parameters: parameters)
    case UInt8(ascii: "K") where parameters.allSatisfy({ $0 == UInt8(ascii: "0") }): break
    default: return nil
    }
    return parameters.endIndex + 1
  }

  /// Returns the end of the mark that opens or closes a link (OSC 8), if the range starts with one.
  private func endOfLinkMark(_ bytes: [UInt8], _ range: Range<Int>) -> Int? {
    guard bytes[range].starts(with: Self.linkStart) else { return nil }
    let stop = bytes.index(of: Self.escape, or: Self.bell, in: range.dropFirst())
    let rest = bytes[stop..<range.upperBound]
    if rest.first == Self.bell { return stop + 1 }
    return rest.dropFirst().first == UInt8(ascii: "\\") ? stop + 2 : nil
  }

  /// If the backspace at the range's start strikes a character over the line's last one in a way that man does, this
  /// gives that character its new look, and returns where it ends.
  private func readOverstrike(_ bytes: [UInt8], _ range: Range<Int>, into line: inout ColouredLine) -> Int? {
    // Some formatters go back twice over a wide character.
    let start = range.lowerBound + (bytes[range].dropFirst().first == Self.backspace ? 2 : 1)
    guard start < range.upperBound, bytes[start] >= .space, let length = bytes.scalarLength(at: start),
      let underStart = line.text.lastIndex(where: { !$0.isContinuation }), var pen = line.runs.last?.pen
    else { return nil }
    let over = bytes[start..<start + length]
    let under = Array(line.text[underStart...])[...]

    var shown = over
    // An underscore over an underscore could be either, so it looks like the character before it.
    let followsUnderline = line.runs.dropLast().last.map { $0.end == underStart && $0.pen[.underline] } ?? false
    if over == under, !(over == Self.underscore && followsUnderline) {
      pen[.bold] = true
      pen.foreground = pen.foreground ?? boldInk
    } else if under == Self.underscore || over == Self.underscore {
      shown = under == Self.underscore ? over : under
      pen[.underline] = true
      pen.foreground = pen.foreground ?? underlineInk
    } else if !(under.elementsEqual("+".utf8) && over.elementsEqual("o".utf8)) {
      // An `o` over a `+` is man's bullet. Any other overstrike would hide text.
      return nil
    }

    let lastRun = line.runs.removeLast()
    line.runs.extend(to: underStart, with: lastRun.pen)
    line.text.replaceSubrange(underStart..., with: shown)
    line.runs.extend(to: line.text.count, with: pen)
    return over.endIndex
  }
}
