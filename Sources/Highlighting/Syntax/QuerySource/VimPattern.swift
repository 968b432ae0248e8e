import Patterns

/// Rewrites a Vim regex in PCRE2's syntax. As in Neovim's `#match?`, it is "very magic" unless it says otherwise.
struct VimPattern {
  /// The characters that are operators with no backslash, after `\m`. After `\v`, all punctuation is.
  private static let magicOperators = "^$.*[~"
  private static let operators = magicOperators + "()|&+=?{@%<>"
  /// The classes, such as `\a`. A capital letter stands for all other characters.
  private static let classes: [Character: String] = [
    "a": "A-Za-z", "d": "0-9", "h": "A-Za-z_", "l": "a-z", "o": "0-7", "s": #" \t"#, "u": "A-Z", "w": "0-9A-Za-z_",
    "x": "0-9A-Fa-f",
  ]
  private static let lookArounds: KeyValuePairs = ["=": "(?=", "!": "(?!", ">": "(?>", "<=": "(?<=", "<!": "(?<!"]

  private var rest: Substring
  private var isVeryMagic = true
  private var ignoresCase = false
  /// The pieces so far. A group becomes one piece when it closes, so that a look-around can wrap it.
  private var pieces: [String] = []
  /// The index in `pieces` of each open group's start.
  private var openGroups: [Int] = []

  /// The error names the first part of the regex that has no translation.
  static func translate(_ source: String) throws(PatternError) -> String {
    var reader = VimPattern(rest: source[...])
    while let character = reader.rest.popFirst() { try reader.read(character) }
    // Vim sees a node's text as one line, so a dot matches a line end.
    return (reader.ignoresCase ? "(?si)" : "(?s)") + reader.pieces.joined()
  }

  private init(rest: Substring) { self.rest = rest }

  private mutating func read(_ first: Character) throws(PatternError) {
    let isEscaped = first == "\\"
    guard let character = isEscaped ? rest.popFirst() : first else { throw Self.refusal("\\") }
    if isEscaped, character.isLetter || character.isNumber || character == "_" { return try readEscape(character) }
    let isBareOperator = (isVeryMagic ? Self.operators : Self.magicOperators).contains(character)
    guard Self.operators.contains(character), isBareOperator != isEscaped else {
      return pieces.append(Pattern.escape(String(character)))
    }
    try readOperator(character)
  }

  private mutating func readOperator(_ character: Character) throws(PatternError) {
    switch character {
    case "^", ".", "|", "*", "+": pieces.append(String(character))
    case "$": pieces.append(#"\z"#)
    case "=", "?": pieces.append("?")
    case "<": pieces.append(#"\b(?=\w)"#)
    case ">": pieces.append(#"\b(?<=\w)"#)
    case "[": pieces.append(try readSet())
    case "{": pieces.append(try readCount())
    case "(": openGroup("(")
    case "%":
      guard take("(") else { throw Self.refusal("%" + rest.prefix(1)) }
      openGroup("(?:")
    case ")":
      guard let start = openGroups.popLast() else { throw PatternError("a ')' closes no group") }
      pieces.replaceSubrange(start..., with: [pieces[start...].joined() + ")"])
    case "@":
      guard let (mark, opening) = Self.lookArounds.first(where: { rest.hasPrefix($0.key) }),
        pieces.count > (openGroups.last.map { $0 + 1 } ?? 0)
      else { throw Self.refusal("@" + rest.prefix(1)) }
      rest = rest.dropFirst(mark.count)
      pieces.append(opening + pieces.removeLast() + ")")
    default: throw Self.refusal(String(character))
    }
  }

  private mutating func readEscape(_ character: Character) throws(PatternError) {
    if let members = Self.classes[character.lowercased().first ?? character] {
      return pieces.append(character.isUppercase ? "[^\(members)]" : "[\(members)]")
    }
    switch character {
    case "v", "m": isVeryMagic = character == "v"
    case "c": ignoresCase = true
    case "C": break
    case "e", "n", "r", "t": pieces.append("\\\(character)")
    case "1"..."9": pieces.append("\\g{\(character)}")
    default:
      // A predicate asks only whether there is a match, so `\zs` and `\ze`, which move its ends, change nothing.
      if character == "z", take("s") || take("e") { return }
      throw Self.refusal("\\\(character)" + ("z_".contains(character) ? rest.prefix(1) : ""))
    }
  }

  private mutating func openGroup(_ opening: String) {
    openGroups.append(pieces.count)
    pieces.append(opening)
  }

  /// Reads the rest of `{n,m}`. With `-` at its start, it takes as few as it can.
  private mutating func readCount() throws(PatternError) -> String {
    let isLazy = take("-")
    let inside = rest.prefix { $0.isASCII && ($0.isNumber || $0 == ",") }
    rest = rest.dropFirst(inside.count)
    guard take("}") || take("\\}"), inside.count(where: { $0 == "," }) <= 1 else { throw Self.refusal("{\(inside)") }
    let bounds = inside.isEmpty ? "0," : inside.hasPrefix(",") ? "0" + inside : String(inside)
    return "{\(bounds)}" + (isLazy ? "?" : "")
  }

  /// Reads the rest of `[…]`. In it, a backslash before most characters stands for itself.
  private mutating func readSet() throws(PatternError) -> String {
    var result = take("^") ? "[^" : "["
    if take("]") { result += "\\]" }
    while let character = rest.popFirst() {
      if character == "]" { return result + "]" }
      if character == "[", rest.hasPrefix(":"), case let name = rest.dropFirst().prefix(while: \.isLetter),
        take(":\(name):]")
      {
        result += "[:\(name):]"
      } else if character == "\\", let next = rest.first, #"^]-\bertn"#.contains(next) {
        result += "\\\(rest.removeFirst())"
      } else if character == "\\", let next = rest.first, "doxuU".contains(next),
        rest.dropFirst().first?.isHexDigit == true
      {
        throw Self.refusal("[\\\(next)…]")
      } else {
        result += character == "-" ? "-" : Pattern.escape(String(character))
      }
    }
    throw PatternError("a '[' has no ']'")
  }

  private mutating func take(_ text: String) -> Bool {
    guard rest.hasPrefix(text) else { return false }
    rest = rest.dropFirst(text.count)
    return true
  }

  private static func refusal(_ part: String) -> PatternError { PatternError("Vim's '\(part)' is not supported") }
}
