import Languages
import Resources
import Text

/// Finds the symbols of an outline with each language's `outline.scm`.
struct SymbolFinder {
  private static let capturePrefix = "definition."
  private static let levelKey = "outline.level"
  private static let outermostKey = "outline.outermost"
  /// A heading's node need not hold its section, so headings are looked for this far on each side of a range.
  private static let headingReach = 1 << 15

  private let placed: PlacedTree

  /// The symbols that touch a range, in a tree and in those inside it. Returns nil if no query has a say there.
  static func symbols(touching range: Range<Int>, in root: PlacedTree) -> [DefinedSymbol]? {
    let found = root.fromEachTree(in: range.widened(by: 1)) { Self(placed: $0).symbols(touching: range) }
    return found.isEmpty && root.query(.outline) == nil ? nil : found
  }

  /// Throws if a pattern names a kind of symbol that there is not, or a level that is no number.
  static func validate(_ pattern: QueryPattern) throws(Problem) {
    for capture in pattern.root.allCaptures where capture.hasPrefix(capturePrefix) && kind(of: capture) == nil {
      let hint = suggestion(for: capture, among: SymbolKind.allCases.map { capturePrefix + $0.rawValue })
      throw pattern.problem("@\(capture) names none of LSP's kinds of symbol.\(hint)")
    }
    for call in pattern.calls where call.texts.first == levelKey && call.texts.last.flatMap({ Int($0) }) == nil {
      throw pattern.problem("\(levelKey) takes a whole number", line: call.line)
    }
  }

  private static func kind(of capture: String) -> SymbolKind? {
    capture.hasPrefix(capturePrefix) ? SymbolKind(rawValue: String(capture.dropFirst(capturePrefix.count))) : nil
  }

  private func symbols(touching range: Range<Int>) -> [DefinedSymbol] {
    let searched = range.widened(by: placed.query(.outline)?.sets(Self.levelKey) == true ? Self.headingReach : 0)
    let matches = (placed.matches(.outline, in: searched) ?? []).filter {
      placed.tree.depth == 0 || $0.properties[Self.outermostKey] == nil
    }
    // A name belongs to one symbol, and the later pattern says to which.
    var byName: [Range<Int>: (symbol: DefinedSymbol, level: Int?)] = [:]
    for match in matches.sorted(by: { $0.pattern < $1.pattern }) {
      guard let symbol = symbol(of: match) else { continue }
      byName[symbol.name] = (symbol, match.properties[Self.levelKey].flatMap { Int($0) })
    }
    let found = byName.values.sorted { $0.symbol.name.lowerBound < $1.symbol.name.lowerBound }
    let headings = found.compactMap { entry in entry.level.map { (symbol: entry.symbol, level: $0) } }
    let sections = DefinedSymbol.sections(of: headings, in: placed.text.rope) {
      $0.range.upperBound > searched.upperBound ? $0.range.upperBound : placed.extent.upperBound
    }
    return (found.filter { $0.level == nil }.map(\.symbol) + sections).filter { $0.range.touches(range) }
  }

  private func symbol(of match: StructureMatch) -> DefinedSymbol? {
    let rope = placed.text.rope
    for capture in match.captures {
      guard let kind = Self.kind(of: capture.name), let whole = match.range(of: capture.name) else { continue }
      let range = rope.withoutLineEnd(placed.inDocument(whole))
      let name =
        match.range(of: "name").map { rope.withoutLineEnd(placed.inDocument($0)) }
        ?? range.clamped(to: 0..<rope.end(ofLine: rope.line(at: range.lowerBound)))
      // The parser makes up an empty name where one is missing.
      return name.isEmpty ? nil : DefinedSymbol(range: range, name: name, kind: kind)
    }
    return nil
  }
}
