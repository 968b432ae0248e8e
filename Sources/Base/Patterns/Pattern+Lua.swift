extension Pattern {
  /// A Lua pattern, as Neovim's queries use in `#lua-match?`. Like Lua, it sees bytes.
  package convenience init(lua source: String) throws(PatternError) {
    var translator = LuaTranslator(rest: Array(source.utf8)[...])
    try self.init(translator.translate(), unicode: false)
  }
}

private struct LuaTranslator {
  private static let classes: [Character: String] = [
    "a": "alpha", "c": "cntrl", "d": "digit", "g": "graph", "l": "lower", "p": "punct", "s": "space", "u": "upper",
    "w": "alnum", "x": "xdigit",
  ]

  var rest: ArraySlice<UInt8>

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
        let (open, close, name) = (literal(try next()), literal(try next()), "b\(balancedGroups)")
        result += "(?<\(name)>\(open)(?:[^\(open)\(close)]|(?&\(name)))*?\(close))"
      case "%" where rest.starts(with: "f[".utf8):
        rest.removeFirst(2)
        let set = try set()
        // Lua sees a NUL before and after the subject.
        let holdsNUL = try Pattern(set, unicode: false).matches([0])
        result += holdsNUL ? #"(?<!\#(set)|^)(?=\#(set)|\z)"# : "(?<!\(set))(?=\(set))"
      case "%" where rest.first.map { (0x31...0x39).contains($0) } == true:
        result += "\\g{\(try next() - 0x30)}"
      case "%": result += "[\(try escaped())]" + quantifier()
      case "[": result += try set() + quantifier()
      case ".": result += "." + quantifier()
      default: result += literal(byte) + quantifier()
      }
    }
    return result
  }

  private mutating func quantifier() -> String {
    take("*") ? "*" : take("+") ? "+" : take("?") ? "?" : take("-") ? "*?" : ""
  }

  /// What follows a `%`, as it would stand inside a character class.
  private mutating func escaped() throws(PatternError) -> String {
    let byte = try next()
    let letter = Character(Unicode.Scalar(byte))
    guard byte < 0x80, let name = Self.classes[Character(letter.lowercased())] else { return literal(byte) }
    return letter.isUppercase ? "[:^\(name):]" : "[:\(name):]"
  }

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
    guard let byte = rest.popFirst() else { throw PatternError(description: "the Lua pattern ends too early") }
    return byte
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard rest.first == UInt8(ascii: scalar) else { return false }
    rest.removeFirst()
    return true
  }
}
