extension Pattern {
  /// A Lua pattern, as Neovim's queries use in `#lua-match?`. Like Lua, it sees bytes.
  package convenience init(lua source: String) throws(PatternError) {
    var translator = LuaTranslator(source)
    try self.init(translator.translate(), unicode: false)
  }
}

/// Rewrites a Lua pattern in PCRE2's syntax.
private struct LuaTranslator {
  /// The POSIX names of Lua's character classes, such as `%a`.
  private static let classes: [Character: String] = [
    "a": "alpha", "c": "cntrl", "d": "digit", "g": "graph", "l": "lower", "p": "punct", "s": "space", "u": "upper",
    "w": "alnum", "x": "xdigit",
  ]

  /// The digits that make a back reference, such as `%1`.
  private static let groupDigits = UInt8(ascii: "1")...UInt8(ascii: "9")

  private var rest: ArraySlice<UInt8>

  init(_ source: String) { rest = Array(source.utf8)[...] }

  mutating func translate() throws(PatternError) -> String {
    var result = take("^") ? "(?s)^" : "(?s)"
    var balancedGroups = 0
    while let byte = rest.popFirst() {
      switch Unicode.Scalar(byte) {
      case "(": result += "("
      case ")": result += ")"
      case "$" where rest.isEmpty: result += #"\z"#
      case "%" where rest.first == UInt8(ascii: "b"):
        rest.removeFirst()
        balancedGroups += 1
        result += try balanced(groupName: "b\(balancedGroups)")
      case "%" where rest.starts(with: "f[".utf8):
        rest.removeFirst(2)
        result += try frontier()
      case "%" where rest.first.map(Self.groupDigits.contains) == true:
        result += "\\g{\(try next() - UInt8(ascii: "0"))}"
      case "%": result += "[\(try escaped())]" + quantifier()
      case "[": result += try set() + quantifier()
      case ".": result += "." + quantifier()
      default: result += literal(byte) + quantifier()
      }
    }
    return result
  }

  /// Translates the rest of `%bxy`, which matches from an x to the y that balances it, as a group that calls itself.
  private mutating func balanced(groupName name: String) throws(PatternError) -> String {
    let open = literal(try next())
    let close = literal(try next())
    return "(?<\(name)>\(open)(?:[^\(open)\(close)]|(?&\(name)))*?\(close))"
  }

  /// Translates the rest of `%f[set]`, which matches between a byte outside the set and one inside it.
  private mutating func frontier() throws(PatternError) -> String {
    let set = try set()
    // Lua sees a NUL before and after the subject.
    let holdsNUL = try Pattern(set, unicode: false).matches([0])
    return holdsNUL ? #"(?<!\#(set)|^)(?=\#(set)|\z)"# : "(?<!\(set))(?=\(set))"
  }

  private mutating func quantifier() -> String {
    if take("*") { return "*" }
    if take("+") { return "+" }
    if take("?") { return "?" }
    if take("-") { return "*?" }
    return ""
  }

  /// What follows a `%`, as it would stand inside a character class.
  private mutating func escaped() throws(PatternError) -> String {
    let byte = try next()
    let letter = Character(Unicode.Scalar(byte))
    guard letter.isASCII, let name = Self.classes[Character(letter.lowercased())] else { return literal(byte) }
    return letter.isUppercase ? "[:^\(name):]" : "[:\(name):]"
  }

  /// Translates a set whose `[` has been read.
  private mutating func set() throws(PatternError) -> String {
    var result = take("^") ? "[^" : "["
    repeat {
      let byte = try next()
      if byte == UInt8(ascii: "%") {
        result += try escaped()
      } else if rest.first == UInt8(ascii: "-"), let last = rest.dropFirst().first, last != UInt8(ascii: "]") {
        rest.removeFirst(2)
        result += "\(literal(byte))-\(literal(last))"
      } else {
        result += literal(byte)
      }
    } while !take("]")
    return result + "]"
  }

  private func literal(_ byte: UInt8) -> String { "\\x{\(String(byte, radix: 16))}" }

  private mutating func next() throws(PatternError) -> UInt8 {
    guard let byte = rest.popFirst() else { throw PatternError("the Lua pattern ends too early") }
    return byte
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard rest.first == UInt8(ascii: scalar) else { return false }
    rest.removeFirst()
    return true
  }
}
