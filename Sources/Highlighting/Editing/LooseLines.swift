import Engine
import Syntax
import Text
import Tokens

/// Places lines by brackets and by the line above, for text that has no tree or that the tree cannot parse.
/// Lines must be asked for in their order.
struct LooseLines {
  struct Placed {
    let rule: LinePlacement.Rule
    /// If this is set, the line also keeps the distance that it has now from that line.
    var keepsDistanceTo: Int?
  }

  private struct OpenBracket {
    let offset: Int
    /// The line on which the statement with the bracket starts.
    let statement: Int
  }

  /// What the lines that have been read leave behind.
  private struct Reading {
    var nextLine: Int
    var open: [OpenBracket] = []
    /// The last line with code, and the line that holds the first of the brackets that it closes.
    var above: (line: Int, statement: Int?)?
  }

  /// Reading starts this many bytes above the first line. It starts again further up if a bracket's partner is missing.
  private static let reaches = [1 << 9, 1 << 12, 1 << 15, 1 << 18]
  /// A new line is indented after code that ends in one of these.
  private static let openingWords = [":", " =", " do", " then", "begin", "else"].map { Array($0.utf8) }
  /// The starts of the statements whose body needs no braces.
  private static let headerWords: [[UInt8]] = [
    "if (", "if(", "else if (", "else if(", "} else if (", "} else if(", "for (", "for(", "foreach (", "while (",
    "while(",
  ].map { (word: String) in Array(word.utf8) }

  private let document: Document
  private let lines: ClosedRange<Int>
  private var text: Rope { document.text }
  private var reading: Reading?
  private var reachIndex = 0

  init(_ document: Document, placing lines: ClosedRange<Int>) {
    self.document = document
    self.lines = lines
  }

  /// `hint` is the tree's `.loose` rule, or nil if the line has no tree.
  mutating func place(_ line: Int, hint: LinePlacement.Rule?) -> Placed {
    let start = text.skippingBlanks(from: text.start(ofLine: line))
    let isBlank = start == text.end(ofLine: line)
    guard !isInText(line) else { return Placed(rule: .keep) }
    let startsWithCloser = Brackets(document).all(in: start..<start + 1).first?.isOpening == false
    let reading = read(upTo: line, needsOpenBracket: startsWithCloser)
    guard let above = reading.above else {
      return Placed(rule: hint == nil && !isBlank ? .fromLine(line, levels: 0) : .fromMargin(levels: 0))
    }
    if startsWithCloser, let bracket = reading.open.last {
      return Placed(rule: .fromLine(bracket.statement, levels: 0))
    }

    let end = text.previousVisibleByte(before: text.end(ofLine: above.line)).map { $0 + 1 } ?? 0
    let statement = above.statement ?? above.line
    var opens = isBlank && endsInOpeningWord(at: end, hasTree: hint != nil)
    var closes = startsWithCloser
    if case .loose(let followsOpening, let startsWithClosingWord) = hint {
      opens = opens || followsOpening
      closes = closes || startsWithClosingWord
    }
    if let bracket = reading.open.last, bracket.offset >= text.start(ofLine: above.line) {
      let item = text.skippingBlanks(from: bracket.offset + 1)
      let isAligned = item < end && !opens && text[bracket.offset] != UInt8(ascii: "{") && !isComment(at: item)
      return Placed(rule: isAligned ? .fromColumn(of: item, levels: 0) : .fromLine(bracket.statement, levels: 1))
    }
    let isBody = (isBlank || lastByte(ofLine: line) == UInt8(ascii: ";")) && isBareHeader(statement...above.line)
    if isBody || endsInBackslash(above.line) { return Placed(rule: .fromLine(statement, levels: 1)) }
    let rule = LinePlacement.Rule.fromLine(statement, levels: (opens ? 1 : 0) - (closes ? 1 : 0))
    // Outside brackets, indentation may carry meaning, so a range keeps its shape unless statements have visible ends.
    let endsStatement = [UInt8(ascii: ";"), UInt8(ascii: "}")].contains(text[end - 1])
    let keepsShape = !isBlank && !opens && !closes && !endsStatement && reading.open.isEmpty && lines.count > 1
    return Placed(rule: rule, keepsDistanceTo: keepsShape ? statement : nil)
  }

  /// Reads the brackets of the lines above a line.
  private mutating func read(upTo line: Int, needsOpenBracket: Bool) -> Reading {
    while true {
      let top = text.line(at: max(0, text.start(ofLine: lines.lowerBound) - Self.reaches[reachIndex]))
      var state = reading.take() ?? Reading(nextLine: top)
      while state.nextLine < line { readLine(into: &state) }
      let isComplete = state.above?.statement != nil && !(needsOpenBracket && state.open.isEmpty)
      if isComplete || top == 0 || reachIndex == Self.reaches.count - 1 {
        reading = state
        return state
      }
      reachIndex += 1
    }
  }

  private func readLine(into reading: inout Reading) {
    let line = reading.nextLine
    reading.nextLine += 1
    let content = text.content(ofLine: line)
    let start = text.skippingBlanks(from: content.lowerBound)
    guard start < content.upperBound else { return }
    var statement: Int? = line
    if let above = reading.above, above.line == line - 1 {
      let isBody =
        lastByte(ofLine: line) == UInt8(ascii: ";") && isBareHeader((above.statement ?? above.line)...above.line)
      if isBody || endsInBackslash(above.line) { statement = above.statement }
    }
    let brackets = Brackets(document).all(in: content)
    for bracket in brackets {
      if bracket.isOpening {
        reading.open.append(OpenBracket(offset: bracket.offset, statement: statement ?? line))
      } else {
        statement = reading.open.popLast().map { min($0.statement, statement ?? line) }
      }
    }
    // A directive or a comment at the margin says nothing of the depth, and neither does the rest of a string.
    let isAside = start == content.lowerBound && text[start] == UInt8(ascii: "#") && reading.above != nil
    if !isAside, !brackets.isEmpty || !isInText(line) { reading.above = (line, statement) }
  }

  /// Whether a string or a comment runs from the line above into a line.
  private func isInText(_ line: Int) -> Bool {
    let start = text.start(ofLine: line)
    guard line > 0 else { return false }
    let family = family(at: start - 1)
    guard family == "string" || family == "comment" else { return false }
    guard start == text.count || family == self.family(at: start) else { return false }
    return family == "string" || !endsInLineComment(line - 1)
  }

  /// Some grammars count a line end as part of a line comment. Two such comments in a row start with the same mark.
  private func endsInLineComment(_ line: Int) -> Bool {
    let next = text.start(ofLine: line + 1)
    let comment = document.tokens(in: text.content(ofLine: line)).first { $0.kind.lineage.last == "comment" }
    let start = text.skippingBlanks(from: max(text.start(ofLine: line), comment?.range.lowerBound ?? 0))
    let mark = text.skippingBlanks(from: next)
    return mark == text.count || text[start] == text[mark] && "#/;%-!".utf8.contains { $0 == text[mark] }
  }

  private func lastByte(ofLine line: Int) -> UInt8? { text[text.end(ofLine: line) - 1] }

  private func endsInBackslash(_ line: Int) -> Bool { lastByte(ofLine: line) == UInt8(ascii: "\\") }

  /// Whether some lines are a header such as `if (a)`, with neither a brace nor a body after it.
  private func isBareHeader(_ lines: ClosedRange<Int>) -> Bool {
    let start = text.skippingBlanks(from: text.start(ofLine: lines.lowerBound))
    guard lastByte(ofLine: lines.upperBound) == UInt8(ascii: ")"),
      let word = Self.headerWords.first(where: { text.bytes(in: start..<start + $0.count) == $0 })
    else { return false }
    return Brackets(document).pair(at: start + word.count - 1)?.close == text.end(ofLine: lines.upperBound) - 1
  }

  /// Where there is a tree, code has tokens. So a plain word there is running text, as in Markdown or between tags.
  private func endsInOpeningWord(at end: Int, hasTree: Bool) -> Bool {
    let family = family(at: end - 1)
    let isCode = hasTree ? ["keyword", "operator", "punctuation"].contains(family) : family != "comment"
    return isCode && Self.openingWords.contains { text.bytes(in: end - $0.count..<end) == $0 }
  }

  private func isComment(at offset: Int) -> Bool { family(at: offset) == "comment" }

  /// The first part of the name of the token at an offset.
  private func family(at offset: Int) -> String? {
    let byte = (offset..<offset + 1).clamped(to: text.all)
    document.publish(byte)
    return document.tokens(in: byte).kind(at: offset).lineage.last
  }
}
