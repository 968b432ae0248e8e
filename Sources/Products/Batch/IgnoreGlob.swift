/// Translates a glob of `.gitignore` into a PCRE2 pattern over bytes, for paths that count from the rule's folder.
///
/// The C library's `fnmatch` would not serve, because it has no `**`.
struct IgnoreGlob {
  private static let slash = UInt8(ascii: "/")
  private static let star = UInt8(ascii: "*")
  private static let backslash = UInt8(ascii: "\\")
  private static let closingBracket = UInt8(ascii: "]")
  private static let classNames = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit",
  ]

  private var rest: ArraySlice<UInt8>

  /// The result is nil for a malformed glob, which matches nothing in git.
  static func expression(for glob: ArraySlice<UInt8>) -> String? {
    var reader = IgnoreGlob(rest: glob.dropFirst(glob.first == slash ? 1 : 0))
    // Without a slash, a rule holds at any depth.
    let start = glob.contains(slash) ? "(?s)^" : "(?s)(?:^|/)"
    return reader.readAll().map { start + $0 + #"\z"# }
  }

  private mutating func readAll() -> String? {
    var result = ""
    var startsName = true
    while let byte = rest.popFirst() {
      var part: String?
      switch byte {
      case Self.star: part = readStars(startsName: startsName)
      case UInt8(ascii: "?"): part = "[^/]"
      case UInt8(ascii: "["): part = readSet()
      case Self.backslash: part = rest.popFirst().map(Self.literal)
      default: part = Self.literal(byte)
      }
      guard let part else { return nil }
      result += part
      startsName = byte == Self.slash || part == Self.anyFolders
    }
    return result
  }

  private static let anyFolders = "(?:.*/)?"

  /// Reads on after a star. Two or more that make up a whole name match across folders.
  private mutating func readStars(startsName: Bool) -> String {
    let areSeveral = rest.first == Self.star
    rest = rest.drop { $0 == Self.star }
    guard areSeveral, startsName, rest.isEmpty || rest.first == Self.slash else { return "[^/]*" }
    return rest.popFirst() == nil ? ".*" : Self.anyFolders
  }

  /// Reads on after `[`. A `]` in the first place is a member.
  private mutating func readSet() -> String? {
    let isNegated = rest.first == UInt8(ascii: "!") || rest.first == UInt8(ascii: "^")
    rest = rest.dropFirst(isNegated ? 1 : 0)
    var members = ""
    repeat {
      guard let member = readClass() ?? readByteOrRange(), !member.isEmpty else { return nil }
      members += member
    } while rest.first != Self.closingBracket
    rest.removeFirst()
    return "(?!/)[\(isNegated ? "^" : "")\(members)]"
  }

  /// Reads a class such as `[:digit:]`, if one comes next. The result is empty for an unknown name.
  private mutating func readClass() -> String? {
    guard rest.starts(with: "[:".utf8) else { return nil }
    let inside = rest.dropFirst(2).prefix { $0 != Self.closingBracket }
    guard inside.last == UInt8(ascii: ":") else { return nil }
    rest = rest[inside.endIndex...].dropFirst()
    let name = String(decoding: inside.dropLast(), as: UTF8.self)
    return Self.classNames.contains(name) ? "[:\(name):]" : ""
  }

  /// In git, a range that runs backwards holds only its first byte.
  private mutating func readByteOrRange() -> String? {
    guard let first = readMember() else { return nil }
    guard rest.first == UInt8(ascii: "-"), rest.dropFirst().first != Self.closingBracket else {
      return Self.literal(first)
    }
    rest.removeFirst()
    return readMember().map { "\(Self.literal(first))-\(Self.literal(max(first, $0)))" }
  }

  private mutating func readMember() -> UInt8? {
    let byte = rest.popFirst()
    return byte == Self.backslash ? rest.popFirst() : byte
  }

  private static func literal(_ byte: UInt8) -> String { #"\x{\#(String(byte, radix: 16))}"# }
}
