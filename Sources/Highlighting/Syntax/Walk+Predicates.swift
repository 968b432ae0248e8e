import Text
import TreeSitter

extension Walk {
  /// For the current node, as a chain's one capture.
  mutating func holds(_ chain: Query.Chain, for capture: Capture) -> Bool {
    guard checksPredicates else { return true }
    guard case .onText(let bit) = chain.condition, capture.range.count <= 64 else {
      return predicatesHold(for: capture)
    }
    let fingerprint = name(at: capture.range).fingerprint
    if let known = tables.verdicts.verdict(bit, on: fingerprint) { return known }
    let verdict = predicatesHold(for: capture)
    tables.verdicts.remember(verdict, bit, on: fingerprint)
    return verdict
  }

  func predicatesHold(for match: Match) -> Bool {
    !checksPredicates
      || query.patterns[match.pattern].predicates.allSatisfy { predicate in
        let subjects = match.captures.filter { $0.slot == predicate.slot }
        let passed = subjects.count { passes($0, predicate.test, in: match) != predicate.isNegated }
        return passed >= (predicate.needsOnlyOne ? min(1, subjects.count) : subjects.count)
      }
  }

  private func predicatesHold(for capture: Capture) -> Bool {
    query.patterns[tables.slots[capture.slot].pattern].predicates.allSatisfy {
      passes(capture, $0.test, in: nil) != $0.isNegated
    }
  }

  private func passes(_ capture: Capture, _ test: Predicate.Test, in match: Match?) -> Bool {
    func hasAncestor(among symbols: Set<Grammar.Symbol>, within levels: Int) -> Bool {
      guard let depth = capture.depth, depth <= path.count else {
        return capture.node.ancestors.prefix(levels).contains {
          symbols.contains($0.symbol(errorSymbol: tables.errorSymbol))
        }
      }
      return path[..<depth].suffix(levels).contains { symbols.contains($0.symbol) }
    }
    switch test {
    case .oneOf(let words):
      let text = bytes(in: capture.range)
      return words[text.fingerprint]?.contains { $0.elementsEqual(text) } ?? false
    case .sameText(let slot):
      let other = match?.captures.first { $0.slot == slot } ?? capture
      return bytes(in: capture.range) == bytes(in: other.range)
    case .contains(let parts):
      let text = bytes(in: capture.range)
      return parts.contains { part in text.indices.contains { text[$0...].starts(with: part) } }
    case .matches(let pattern): return pattern.matches(bytes(in: capture.range))
    case .hasType(let symbols): return symbols.contains(capture.node.symbol(errorSymbol: tables.errorSymbol))
    case .hasParent(let symbols): return hasAncestor(among: symbols, within: 1)
    case .hasAncestor(let symbols): return hasAncestor(among: symbols, within: .max)
    }
  }
}

/// What text predicates said of recent names. A file repeats its names, and most predicates are about names.
struct VerdictCache {
  private struct Entry {
    var fingerprint: UInt64 = 0
    /// A bit per pattern.
    var known: UInt64 = 0
    var holds: UInt64 = 0
  }

  private static let size = 2048
  private var entries: [Entry] = []

  func verdict(_ bit: UInt64, on fingerprint: UInt64) -> Bool? {
    guard !entries.isEmpty else { return nil }
    let entry = entries[Self.index(of: fingerprint)]
    return entry.fingerprint == fingerprint && entry.known & bit != 0 ? entry.holds & bit != 0 : nil
  }

  mutating func remember(_ verdict: Bool, _ bit: UInt64, on fingerprint: UInt64) {
    if entries.isEmpty { entries = Array(repeating: Entry(), count: Self.size) }
    let index = Self.index(of: fingerprint)
    if entries[index].fingerprint != fingerprint { entries[index] = Entry(fingerprint: fingerprint) }
    entries[index].known |= bit
    if verdict { entries[index].holds |= bit }
  }

  private static func index(of fingerprint: UInt64) -> Int {
    Int(truncatingIfNeeded: fingerprint ^ fingerprint >> 32) & (size - 1)
  }
}
