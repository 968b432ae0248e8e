import Patterns
import Resources
import Text
import TreeSitter

/// A condition on one capture of a match.
struct Predicate {
  enum Test {
    case oneOf(FingerprintTable<[[UInt8]]>)
    case sameText(slot: Int)
    case sameLine(slot: Int)
    case oneLine
    case contains([[UInt8]])
    case matches(Pattern)
    case hasType(Set<Grammar.Symbol>)
    case hasParent(Set<Grammar.Symbol>)
    case hasAncestor(Set<Grammar.Symbol>)
  }

  /// The predicates' names without the prefixes `not-` and `any-`.
  private static let knownNames: [Substring] = [
    "eq?", "any-of?", "contains?", "match?", "lua-match?", "kind-eq?", "has-parent?", "has-ancestor?",
    "same-line?", "one-line?",
  ]

  let slot: Int
  let test: Test
  let isNegated: Bool
  /// Whether it is enough that one node of a repeated capture passes.
  let needsOnlyOne: Bool

  /// The slots whose text decides this predicate.
  var slotsRead: [Int] {
    switch test {
    case .oneOf, .oneLine, .contains, .matches: [slot]
    case .sameText(let other), .sameLine(let other): [slot, other]
    case .hasType, .hasParent, .hasAncestor: []
    }
  }

  /// Returns nil if the call is no predicate that limn knows.
  init?(_ call: QueryPattern.Call, of pattern: QueryPattern, slots: PatternSlots, grammar: Grammar) throws(Problem) {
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
    guard Self.knownNames.contains(name) else { return nil }

    func problem(_ message: String) -> Problem { pattern.problem("#\(call.name) \(message)", line: call.line) }
    if name == "one-line?" {
      guard call.arguments.count == 1, case .capture(let capture) = call.arguments[0] else {
        throw problem("takes one capture")
      }
      self.slot = try slots.slot(of: capture, namedBy: call, in: pattern)
      test = .oneLine
      return
    }
    guard case .capture(let capture) = call.arguments.first, call.arguments.count > 1 else {
      throw problem("takes a capture, and then what to compare it with")
    }
    self.slot = try slots.slot(of: capture, namedBy: call, in: pattern)
    if name == "eq?", call.arguments.count == 2, case .capture(let other) = call.arguments[1] {
      test = .sameText(slot: try slots.slot(of: other, namedBy: call, in: pattern))
      return
    }
    if name == "same-line?" {
      guard call.arguments.count == 2, case .capture(let other) = call.arguments[1] else {
        throw problem("takes two captures")
      }
      test = .sameLine(slot: try slots.slot(of: other, namedBy: call, in: pattern))
      return
    }
    let texts = call.texts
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

  /// Whether the predicate holds for the nodes that a match has in its slot.
  func holds(for match: Match, text: NearbyText, path: NodePath) -> Bool {
    let subjects = match.captures.filter { $0.slot == slot }
    let passed = subjects.count { passes($0, in: match, text: text, path: path) != isNegated }
    return passed >= (needsOnlyOne ? min(1, subjects.count) : subjects.count)
  }

  /// Whether the predicate holds for a chain's one capture.
  func holds(for capture: Capture, text: NearbyText, path: NodePath) -> Bool {
    passes(capture, in: nil, text: text, path: path) != isNegated
  }

  private func passes(_ capture: Capture, in match: Match?, text: NearbyText, path: NodePath) -> Bool {
    switch test {
    case .oneOf(let words):
      let bytes = text.bytes(in: capture.range)
      return words[bytes.fingerprint]?.contains { $0.elementsEqual(bytes) } ?? false
    case .sameText(let slot):
      let other = match?.captures.first { $0.slot == slot } ?? capture
      return text.bytes(in: capture.range) == text.bytes(in: other.range)
    case .sameLine(let slot):
      // As in Helix, the predicate and its negation both hold if the other capture has no node.
      guard let other = match?.captures.first(where: { $0.slot == slot }) else { return !isNegated }
      return capture.node.rows.lowerBound == other.node.rows.lowerBound
    case .oneLine: return !capture.node.spansLines
    case .contains(let parts):
      let bytes = text.bytes(in: capture.range)
      return parts.contains { part in bytes.indices.contains { bytes[$0...].starts(with: part) } }
    case .matches(let pattern): return pattern.matches(text.bytes(in: capture.range))
    case .hasType(let symbols): return symbols.contains(capture.node.symbol(errorSymbol: path.errorSymbol))
    case .hasParent(let symbols): return path.hasAncestor(of: capture, among: symbols, within: 1)
    case .hasAncestor(let symbols): return path.hasAncestor(of: capture, among: symbols, within: .max)
    }
  }

  /// Neovim's `#match?` is Vim's "very magic" syntax, which is PCRE2's in all that queries use but these flags.
  private static func withoutVimFlags(_ source: String) -> String {
    var rest = source[...]
    while rest.hasPrefix(#"\v"#) { rest = rest.dropFirst(2) }
    return rest.hasPrefix(#"\c"#) ? "(?i)" + rest.dropFirst(2) : String(rest)
  }
}
