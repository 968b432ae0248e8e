/// The rules that are tried in one context, in order, with an index of where each may match.
///
/// For each field of a `Subject.Place` and each symbol, the index has a row with one bit per rule. Joining six rows
/// gives the few rules that are worth trying at a place, 64 rules at a time.
final class RuleTable {
  struct Entry {
    let rule: Rule
    let pattern: RulePattern
    let required: ASCIISet
  }

  private static let fieldCount = 6
  private static let wordLength = fieldCount * Subject.Place.symbolCount

  let entries: [Entry]
  /// The place of the context's own rules among the entries. Injections stand before and after them.
  let own: Range<Int>
  /// How many words of 64 bits a row has.
  let wordCount: Int
  /// The first word of every row, then the second, and so on.
  private let rows: [UInt64]

  init(before: [Rule], own: [Rule], after: [Rule]) {
    let entries = (before + own + after).compactMap { rule in
      rule.opening.map { Entry(rule: rule, pattern: $0.pattern, required: $0.pattern.translation.filter.required) }
    }
    self.entries = entries
    self.own = before.count..<before.count + own.count
    wordCount = (entries.count + UInt64.bitWidth - 1) / UInt64.bitWidth
    var rows: [UInt64] = []
    rows.reserveCapacity(wordCount * Self.wordLength)
    for start in stride(from: 0, to: entries.count, by: UInt64.bitWidth) {
      let sets = entries[start...].prefix(UInt64.bitWidth).map(\.pattern.translation.filter.symbolSets)
      for field in 0..<Self.fieldCount { Self.addRows(for: sets.map { $0[field] }, to: &rows) }
    }
    self.rows = rows
  }

  /// Returns one word of the bits of the rules whose filters pass a place, apart from their required characters.
  @inline(__always)
  func candidates(at place: Subject.Place, word: Int) -> UInt64 {
    func row(_ field: Int, _ symbol: UInt8) -> UInt64 {
      rows[word &* Self.wordLength &+ field &* Subject.Place.symbolCount &+ Int(symbol)]
    }
    let near = row(0, place.previous) & row(1, place.first)
    guard near != 0 else { return 0 }
    return near & row(2, place.second) & row(3, place.third) & row(4, place.fourth) & row(5, place.firstNonBlank)
  }

  /// Adds one field's rows for up to 64 sets. Most sets have nearly all symbols or nearly none, so only the
  /// exceptions are visited.
  private static func addRows(for sets: [ASCIISet], to rows: inout [UInt64]) {
    var large: UInt64 = 0
    for (bit, set) in sets.enumerated() where set.count > ASCIISet.size / 2 { large |= 1 << bit }
    let start = rows.count
    rows += repeatElement(large, count: ASCIISet.size)
    for (bit, set) in sets.enumerated() {
      var exceptions = set.count > ASCIISet.size / 2 ? ~set : set
      while let symbol = exceptions.first {
        rows[start + Int(symbol)] ^= 1 << bit
        exceptions = exceptions - ASCIISet(symbol)
      }
    }
    // A wide character passes every filter, and a place inside one passes none.
    rows.append(.max >> (UInt64.bitWidth - sets.count))
    rows.append(0)
  }
}
