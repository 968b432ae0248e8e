/// Translates the patterns of Linguist's heuristics from Ruby's syntax to PCRE2's. They search many lines of bytes at
/// once, unlike those of TextMate grammars, which search one line of Unicode.
package enum RubyPattern {
  /// Returns one pattern that matches where any of `sources` does. It has no tab or line end in it.
  package static func translate(_ sources: [String]) -> String {
    // In Ruby, `^` and `$` always match at each line.
    "(?m)" + sources.map { "(?:\(translate($0)))" }.joined(separator: "|")
  }

  private static func translate(_ source: String) -> String {
    var rest = source[...]
    var result = ""
    while let character = rest.popFirst() {
      switch character {
      case "\\":
        result += rest.first == "h" ? "[[:xdigit:]]" : "\\" + rest.prefix(1)
        rest = rest.dropFirst()
      case "[":
        result += takeClass(&rest)
      case "(" where rest.first == "?":
        // Ruby's flag `m` lets a dot match a line end, as PCRE2's `s` does.
        let flags = rest.dropFirst().prefix { "imx-".contains($0) }
        result += "(?" + flags.map { $0 == "m" ? "s" : $0 }
        rest = rest.dropFirst(1 + flags.count)
      default:
        result += printable(character)
      }
    }
    return result
  }

  /// Takes a class whose `[` is already taken. PCRE2 has no `&&`, so `[a&&[^b]]` becomes `(?:(?=[^b])[a])`.
  private static func takeClass(_ rest: inout Substring) -> String {
    var members = ""
    var lookAheads = ""
    while let character = rest.popFirst(), character != "]" {
      if character == "\\" {
        members += rest.first == "h" ? "[:xdigit:]" : "\\" + rest.prefix(1)
        rest = rest.dropFirst()
      } else if character == "&", rest.hasPrefix("&[") {
        rest = rest.dropFirst(2)
        lookAheads += "(?=\(takeClass(&rest)))"
      } else if character == "[", rest.first == ":" {
        members += takeClass(&rest)
      } else {
        members += printable(character)
      }
    }
    return lookAheads.isEmpty ? "[\(members)]" : "(?:\(lookAheads)[\(members)])"
  }

  private static func printable(_ character: Character) -> String {
    character == "\n" ? #"\n"# : character == "\t" ? #"\t"# : String(character)
  }
}
