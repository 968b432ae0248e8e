import Engine
import Syntax
import Text

/// How a user wants indentation written.
package struct IndentStyle {
  /// No editor has wider tabs, and a limit keeps sums of widths from overflowing.
  private static let tabSizes = 1...64

  /// The columns of one level, and of a tab.
  let tabSize: Int
  let insertsSpaces: Bool

  /// Returns nil if the size is not one of `tabSizes`.
  package init?(tabSize: Int, insertsSpaces: Bool) {
    guard Self.tabSizes.contains(tabSize) else { return nil }
    self.tabSize = tabSize
    self.insertsSpaces = insertsSpaces
  }

  package static func refusal(ofTabSize size: Int) -> String {
    "tabSize is from \(tabSizes.lowerBound) to \(tabSizes.upperBound), not \(size)"
  }

  func whiteSpace(columns: Int) -> String {
    let tabs = insertsSpaces ? 0 : columns / tabSize
    return String(repeating: "\t", count: tabs) + String(repeating: " ", count: columns - tabs * tabSize)
  }

  /// The column after some text that starts at a column. Each scalar counts as one.
  func column(after bytes: [UInt8], from start: Int) -> Int {
    bytes.reduce(start) { column, byte in
      byte == UInt8(ascii: "\t") ? column + tabSize - column % tabSize : column + (byte.isContinuation ? 0 : 1)
    }
  }
}

/// Turns the trees' placements of lines into white space. Where they have none, `LooseLines` decides.
package struct Indenter {
  /// A line that would start further right is left alone, so that an answer grows no faster than the text.
  private static let columnLimit = 1 << 10

  private let text: Rope
  private let style: IndentStyle
  /// The new indentation of the lines that have got one.
  private var newColumns: [Int: Int] = [:]

  /// The white space that each line that a range touches should start with, once those above it have theirs. Nil leaves
  /// a line alone. `answer` is that to `SyntaxQuestion.indentation`.
  package static func indents(in range: Range<Int>, of document: Document, answer: SyntaxAnswer?, style: IndentStyle)
    -> [(line: Int, indent: String?)]
  {
    let text = document.text
    let lines = text.line(at: range.lowerBound)...text.line(at: range.upperBound)
    var rules: [Int: LinePlacement.Rule] = [:]
    if case .indentation(let placements) = answer {
      for placement in placements { rules[placement.line] = placement.rule }
    }
    var indenter = Indenter(text: text, style: style)
    var loose = LooseLines(document, placing: lines)
    return lines.map { line in
      var rule = rules[line]
      var columns = 0
      if rule?.needsBrackets ?? true {
        let placed = loose.place(line, hint: rule)
        rule = placed.rule
        if let other = placed.keepsDistanceTo { columns = indenter.oldColumn(line) - indenter.oldColumn(other) }
      }
      return (line, rule.flatMap { indenter.apply($0, plus: columns, to: line) })
    }
  }

  private mutating func apply(_ rule: LinePlacement.Rule, plus columns: Int, to line: Int) -> String? {
    let column: Int
    switch rule {
    case .keep, .loose: return nil
    case .tab:
      newColumns[line] = style.tabSize
      return "\t"
    case .fromMargin(let levels): column = levels * style.tabSize
    case .fromLine(let other, let levels): column = newColumn(other) + levels * style.tabSize + columns
    case .fromColumn(let offset, let levels):
      let other = text.line(at: offset)
      let start = min(offset, text.skippingBlanks(from: text.start(ofLine: other)))
      guard offset - start <= Self.columnLimit else { return nil }
      column = style.column(after: text.bytes(in: start..<offset), from: newColumn(other)) + levels * style.tabSize
    }
    newColumns[line] = min(max(0, column), 2 * Self.columnLimit)
    return column <= Self.columnLimit ? style.whiteSpace(columns: max(0, column)) : nil
  }

  private func newColumn(_ line: Int) -> Int { newColumns[line] ?? oldColumn(line) }

  private func oldColumn(_ line: Int) -> Int {
    let start = text.start(ofLine: line)
    let bytes = text.bytes(in: start..<start + Self.columnLimit + 1)
    return style.column(after: Array(bytes.prefix { $0 == .space || $0 == UInt8(ascii: "\t") }), from: 0)
  }
}

extension LinePlacement.Rule {
  fileprivate var needsBrackets: Bool { if case .loose = self { true } else { false } }
}
