/// Reads the text of a `ScopeSelector`.
struct SelectorParser {
  private typealias Condition = ScopeSelector.Condition

  /// The deepest nesting of parentheses and negations. Reading ends there, so that no text can exhaust the stack.
  private static let depthLimit = 32
  private static let operators: Set = [",", "|", "-", "(", ")"]
  private static let priorities: [String: ScopeSelector.Priority] = ["L:": .left, "R:": .right]

  private let dialect: ScopeSelector.Dialect
  private var words: ArraySlice<String>

  init(_ text: String, dialect: ScopeSelector.Dialect) {
    self.dialect = dialect
    words = Self.words(of: Array(text.utf8), dialect: dialect)[...]
  }

  mutating func alternatives() -> [ScopeSelector.Alternative] {
    var result: [ScopeSelector.Alternative] = []
    while let first = words.first {
      let priority = Self.priorities[first]
      if priority != nil { words.removeFirst() }
      result.append(.init(priority: priority ?? .usual, condition: conjunction(depth: 0)))
      guard take(",") || (dialect == .theme && take("|")) else { break }
    }
    return result
  }

  private mutating func conjunction(depth: Int) -> Condition {
    var operands: [Condition] = []
    while let operand = operand(depth: depth) { operands.append(operand) }
    return operands.count == 1 ? operands[0] : .all(operands)
  }

  private mutating func operand(depth: Int) -> Condition? {
    guard depth < Self.depthLimit else {
      words = []
      return nil
    }
    if take("-") { return operand(depth: depth + 1).map(Condition.not) ?? .any([]) }
    if take("(") { return group(depth: depth + 1) }
    let names = words.prefix { !Self.operators.contains($0) }
    words.removeFirst(names.count)
    return names.isEmpty ? nil : .path(Array(names))
  }

  /// Reads what follows an opening parenthesis.
  private mutating func group(depth: Int) -> Condition {
    var choices = [conjunction(depth: depth)]
    while take("|") || take(",") {
      while take("|") || take(",") {}
      choices.append(conjunction(depth: depth))
    }
    _ = take(")")
    return .any(choices)
  }

  private mutating func take(_ word: String) -> Bool {
    guard words.first == word else { return false }
    words.removeFirst()
    return true
  }

  /// Splits a text into names, operators and priorities.
  private static func words(of bytes: [UInt8], dialect: ScopeSelector.Dialect) -> [String] {
    let nameMarks = (dialect == .theme ? "_.:+#*" : "_.:").utf8
    func startsName(_ byte: UInt8) -> Bool {
      let character = Character(Unicode.Scalar(byte))
      guard character.isASCII else { return dialect == .theme }
      return character.isLetter || character.isNumber || nameMarks.contains(byte)
    }

    var words: [String] = []
    var rest = bytes[...]
    while let first = rest.first {
      var word = rest.prefix(1)
      if priorities.keys.contains(where: { rest.starts(with: $0.utf8) }) {
        word = rest.prefix(2)
      } else if startsName(first) {
        word = rest.prefix { startsName($0) || $0 == UInt8(ascii: "-") }
      }
      rest.removeFirst(word.count)
      let text = String(decoding: word, as: UTF8.self)
      let isChildMark = dialect == .theme && text == Condition.childMark
      if startsName(first) || operators.contains(text) || isChildMark { words.append(text) }
    }
    return words
  }
}
