/// Writes an `Expression` in PCRE2's dialect, for subjects of ASCII bytes.
///
/// Groups keep their numbers. A backslash is written only in `\xHH`, in an anchor and in a back-reference.
struct PCREWriter {
  private var output: [UInt8] = []
  private var hasForeignPart = false

  /// Returns nil if only Oniguruma can match the expression.
  static func source(of expression: Expression) -> [UInt8]? {
    var writer = PCREWriter()
    writer.write(expression)
    return writer.hasForeignPart ? nil : writer.output
  }

  private mutating func write(_ expression: Expression) {
    switch expression {
    case .character(let set, _): write(set)
    case .sequence(let items):
      for item in items {
        if case .alternatives = item { write(item, after: "(?:") } else { write(item) }
      }
    case .alternatives(let branches):
      for (index, branch) in branches.enumerated() {
        if index > 0 { append("|") }
        write(branch)
      }
    case .capture(let body): write(body, after: "(")
    case .atomic(let body): write(body, after: "(?>")
    case .repeated(let body, let least, let most, let greed):
      switch body {
      case .character, .capture, .atomic: write(body)
      default: write(body, after: "(?:")
      }
      writeQuantifier(least: least, most: most, greed)
    case .look(let look, let body):
      // Where a look-behind can see the search's start at a distance, one attempt at one place cannot match it.
      if look.isBehind, body.hasSearchStartBeforeText { hasForeignPart = true }
      write(body, after: "(?" + (look.isBehind ? "<" : "") + (look.isNegated ? "!" : "="))
    case .anchor(let anchor): append(Self.text(of: anchor))
    case .backReference(let number, let ignoresCase): append(ignoresCase ? "(?i:\\g{\(number)})" : "\\g{\(number)}")
    case .foreign: hasForeignPart = true
    }
  }

  private mutating func write(_ body: Expression, after opening: String) {
    append(opening)
    write(body)
    append(")")
  }

  private mutating func writeQuantifier(least: Int, most: Int?, _ greed: Expression.Greed) {
    switch (least, most) {
    case (0, nil): append("*")
    case (1, nil): append("+")
    case (0, 1): append("?")
    default: append("{\(least),\(most.map(String.init) ?? "")}")
    }
    if greed == .lazy { append("?") }
    if greed == .possessive { append("+") }
  }

  private static func text(of anchor: Expression.Anchor) -> String {
    switch anchor {
    case .lineStart: "^"
    case .lineEnd: "$"
    case .wordBoundary: "\\b"
    case .notWordBoundary: "\\B"
    case .textStart: "\\A"
    case .searchStart: "\\G"
    case .textEnd: "\\Z"
    }
  }

  private mutating func write(_ set: ASCIISet) {
    if set.isEmpty { return append("\\xff") }
    if set == .all { return append("(?s:.)") }
    if set == ~.lineFeed { return append(".") }
    if set.count == 1, let only = set.first { return write(only) }

    let isNegated = set.count > ASCIISet.size / 2
    var rest = isNegated ? ~set : set
    append(isNegated ? "[^" : "[")
    while let low = rest.first {
      var high = low
      while high + 1 < ASCIISet.size, rest.contains(high + 1) { high += 1 }
      write(low)
      if high > low {
        append("-")
        write(high)
      }
      rest = rest - ASCIISet(low...high)
    }
    append("]")
  }

  private mutating func write(_ byte: UInt8) {
    if ASCIISet.word.contains(byte) { return output.append(byte) }
    append((byte < 0x10 ? "\\x0" : "\\x") + String(byte, radix: 16))
  }

  private mutating func append(_ text: String) { output += text.utf8 }
}

extension Expression {
  /// Whether this body of a look-behind has a `\G` that does not stand alone in its branch.
  fileprivate var hasSearchStartBeforeText: Bool {
    switch self {
    case .anchor: false
    case .alternatives(let branches): branches.contains(where: \.hasSearchStartBeforeText)
    default: hasSearchStart
    }
  }

  private var hasSearchStart: Bool {
    switch self {
    case .anchor(let anchor): anchor == .searchStart
    case .sequence(let parts), .alternatives(let parts): parts.contains(where: \.hasSearchStart)
    case .capture(let body), .atomic(let body), .repeated(let body, _, _, _), .look(_, let body): body.hasSearchStart
    case .character, .backReference, .foreign: false
    }
  }
}
