import Patterns
import Resources
import Text
import TreeSitter

/// A condition on one capture of a match.
struct Predicate {
  enum Test {
    case oneOf(FingerprintTable<[[UInt8]]>)
    case sameText(slot: Int)
    case contains([[UInt8]])
    case matches(Pattern)
    case hasType(Set<Grammar.Symbol>)
    case hasParent(Set<Grammar.Symbol>)
    case hasAncestor(Set<Grammar.Symbol>)
  }

  let slot: Int
  let test: Test
  let isNegated: Bool
  /// Of a repeated capture, one node is enough.
  let needsOnlyOne: Bool

  /// The slots whose text decides this predicate.
  var slotsRead: [Int] {
    switch test {
    case .oneOf, .contains, .matches: [slot]
    case .sameText(let other): [slot, other]
    case .hasType, .hasParent, .hasAncestor: []
    }
  }

  /// Nil if limn does not know the predicate.
  init?(_ call: QueryPattern.Call, of pattern: QueryPattern, slots: [String: Int], grammar: Grammar) throws(Problem) {
    var name = call.name[...]
    func drop(_ prefix: String) -> Bool {
      guard name.hasPrefix(prefix), name != "any-of?" else { return false }
      name = name.dropFirst(prefix.count)
      return true
    }
    // Neovim's `not-any-eq?` says that none is equal; tree-sitter's `any-not-eq?`, that one is not.
    let negatesAll = drop("not-")
    needsOnlyOne = drop("any-") && !negatesAll
    isNegated = drop("not-") != negatesAll
    guard
      ["eq?", "any-of?", "contains?", "match?", "lua-match?", "kind-eq?", "has-parent?", "has-ancestor?"].contains(name)
    else { return nil }

    func problem(_ message: String) -> Problem { pattern.problem("#\(call.name) \(message)", line: call.line) }
    func slot(of capture: String) throws(Problem) -> Int {
      guard let slot = slots[capture] else { throw problem("names @\(capture), which this pattern does not capture") }
      return slot
    }
    guard case .capture(let capture) = call.arguments.first, call.arguments.count > 1 else {
      throw problem("takes a capture, and then what to compare it with")
    }
    self.slot = try slot(of: capture)
    if name == "eq?", call.arguments.count == 2, case .capture(let other) = call.arguments[1] {
      test = .sameText(slot: try slot(of: other))
      return
    }
    let texts = call.arguments.compactMap { if case .text(let text) = $0 { text } else { nil } }
    guard texts.count == call.arguments.count - 1 else { throw problem("takes strings after its capture") }
    var symbols: Set<Grammar.Symbol> {
      Set(texts.flatMap { [grammar.symbol($0, isNamed: true), grammar.symbol($0, isNamed: false)] }.compactMap { $0 })
    }
    switch name {
    case "eq?", "any-of?":
      var words = FingerprintTable<[[UInt8]]>()
      for word in texts.map({ Array($0.utf8) }) {
        words.set(word.fingerprint, to: (words[word.fingerprint] ?? []) + [word])
      }
      test = .oneOf(words)
    case "contains?": test = .contains(texts.map { Array($0.utf8) })
    case "kind-eq?": test = .hasType(symbols)
    case "has-parent?": test = .hasParent(symbols)
    case "has-ancestor?": test = .hasAncestor(symbols)
    default:
      do {
        test = .matches(name == "match?" ? try Pattern(Self.withoutVimFlags(texts[0])) : try Pattern(lua: texts[0]))
      } catch {
        throw problem("has a bad pattern: \(error)")
      }
    }
  }

  /// Neovim's `#match?` is Vim's "very magic" syntax, which is PCRE2's in all that queries use but these flags.
  private static func withoutVimFlags(_ source: String) -> String {
    var rest = source[...]
    while rest.hasPrefix(#"\v"#) { rest = rest.dropFirst(2) }
    return rest.hasPrefix(#"\c"#) ? "(?i)" + rest.dropFirst(2) : String(rest)
  }
}
