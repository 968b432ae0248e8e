import Languages
import Resources
import Text
import TreeSitter

/// A query that is run on demand, such as a language's `indents.scm`. It gives captures no meaning: the service that
/// asked reads their names and properties.
final class StructureQuery {
  /// tree-sitter cuts a repetition at the ends of the range that it searches, so it searches this much more on each side.
  private static let nativeMargin = 1 << 12

  let matcher: Query
  /// The capture name of each of the matcher's slots.
  private let names: [String]
  /// What `#set!` says in each of the matcher's patterns.
  private let properties: [[String: String]]

  /// Returns nil if the language has no such query. With `allNative`, tree-sitter matches every pattern.
  init?(_ kind: QueryKind, of language: String, grammar: Grammar, catalog: Catalog, allNative: Bool = false)
    throws(Problem)
  {
    let patterns = try QueryFiles(kind.rawValue, of: language, in: catalog).patterns
    guard !patterns.isEmpty else { return nil }
    var compiler = QueryCompiler(grammar: grammar, allNative: allNative)
    var names: [String] = []
    var properties: [[String: String]] = []
    for pattern in patterns {
      if kind == .outline { try SymbolFinder.validate(pattern) }
      if kind == .textobjects { try TextObjectFinder.validate(pattern) }
      guard let meaning = try compiler.add(pattern, meaning: { StructurePattern(names: $0.names) }) else { continue }
      names += meaning.names
      properties.append(meaning.properties)
    }
    matcher = try compiler.finish()
    self.names = names
    self.properties = properties
  }

  /// Whether any pattern has a `#set!` with this key.
  func sets(_ key: String) -> Bool { properties.contains { $0[key] != nil } }

  /// The matches with a capture that touches `range`, each with all its captures, in no particular order. Offsets count
  /// from the tree's origin.
  func matches(in tree: Tree, range: Range<Int>, _ text: TreeText, _ pass: Pass) -> [StructureMatch] {
    let native = matcher.nativeMatches(in: tree, range: range.widened(by: Self.nativeMargin))
    let (recorder, counts) = matcher.match(
      in: tree, nativeMatches: native, text: text, range: range, consumer: MatchRecorder(range: range))
    pass.count(nodesVisited: counts.nodesVisited)
    return recorder.matches.map { captures in
      let pattern = matcher.tables.slots[captures[0].slot].pattern
      return StructureMatch(
        pattern: pattern, captures: captures.map { .init(name: names[$0.slot], node: $0.node, range: $0.range) },
        properties: properties[pattern])
    }
  }
}

/// One way in which a pattern of a `StructureQuery` fits a tree. Its nodes are valid until the tree is edited.
struct StructureMatch {
  struct Capture {
    let name: String
    let node: Node
    let range: Range<Int>
  }

  /// The pattern's number. A later pattern has a higher one.
  let pattern: Int
  /// There is at least one.
  let captures: [Capture]
  /// The keys of the pattern's `#set!` directives with their values. A key that has no value has the empty string.
  let properties: [String: String]

  /// The text from the first node with this capture name to the last, or nil if there is none.
  func range(of name: String) -> Range<Int>? {
    captures.reduce(nil) { joined, capture in
      capture.name == name ? joined?.hull(capture.range) ?? capture.range : joined
    }
  }
}

private struct StructurePattern: PatternMeaning {
  let names: [String]
  var properties: [String: String] = [:]

  var slotUses: [SlotUse] { names.map { _ in SlotUse() } }

  mutating func apply(_ directive: QueryPattern.Call) -> Bool {
    guard directive.name == "set!" else { return false }
    let words = directive.texts
    if let key = words.first { properties[key] = words.dropFirst().first ?? "" }
    return true
  }
}

/// Keeps the captures of each match.
private struct MatchRecorder: MatchConsumer {
  let range: Range<Int>
  var matches: [[Capture]] = []

  mutating func take(_ capture: Capture, in match: Match?, text: inout NearbyText) {
    guard let match else { return matches.append([capture]) }
    // A walk hands a match over once for each capture that touches the range.
    let first = match.captures.first { $0.range.touches(range) }
    if first?.slot == capture.slot, first?.range == capture.range { matches.append(match.captures) }
  }
}
