import Scopes
import Text

/// Makes and keeps the `RuleTable` of each context. A context is an open rule, with the injections that its scopes meet.
final class Contexts {
  private struct Injection {
    let selector: ScopeSelector.Alternative
    let rule: Rule
  }

  /// Rules that include the same things share a table.
  private struct Contents: Hashable {
    let grammar: Int
    let children: [PackedRule.Reference]
    let injections: Int32
  }

  private let book: RuleBook
  /// All injections, in the order in which they are tried.
  private let injections: [Injection]
  /// The sets of injections that have been met, as indices into `injections`. The first is empty.
  private var sets: [[Int]] = [[]]
  private var setNumbers: [[Int]: Int32] = [[]: 0]
  private var tablesByRule = FingerprintTable<RuleTable>()
  private var tablesByContents: [Contents: RuleTable] = [:]

  init(_ book: RuleBook) {
    self.book = book
    let all = book.injections().flatMap { selector, rule in
      ScopeSelector(selector, dialect: .injection).alternatives.map { Injection(selector: $0, rule: rule) }
    }
    injections = all.sorted { $0.selector.priority.rawValue < $1.selector.priority.rawValue }
  }

  var hasInjections: Bool { !injections.isEmpty }

  /// Returns the number of the set of injections that a stack of scopes meets.
  func injectionSet(for scopes: [String]) -> Int32 {
    let set = injections.indices.filter { injections[$0].selector.condition.matches(scopes) }
    if let known = setNumbers[set] { return known }
    setNumbers[set] = Int32(sets.count)
    sets.append(set)
    return Int32(sets.count - 1)
  }

  @inline(__always)
  func table(of rule: Int32, injections set: Int32) -> RuleTable {
    tablesByRule[pairKey(rule, set)] ?? makeTable(of: book[rule], injections: set)
  }

  private func makeTable(of rule: Rule, injections set: Int32) -> RuleTable {
    let contents = Contents(grammar: rule.grammar, children: rule.children, injections: set)
    // A rule with `match` is a context only as a capture, and then holds itself.
    let isShared = rule.kind != .match && rule.kind != .mistake
    let table = (isShared ? tablesByContents[contents] : nil) ?? collect(rule, with: sets[Int(set)])
    if isShared { tablesByContents[contents] = table }
    tablesByRule.set(pairKey(rule.number, set), to: table)
    return table
  }

  private func collect(_ rule: Rule, with set: [Int]) -> RuleTable {
    func injected(left: Bool) -> [Rule] {
      let met = set.map { injections[$0] }.filter { ($0.selector.priority == .left) == left }
      return met.flatMap { book.patternRules(in: $0.rule) }
    }
    return RuleTable(before: injected(left: true), own: book.patternRules(in: rule), after: injected(left: false))
  }
}

/// Returns a key for a `FingerprintTable` that no other pair has. An odd factor spreads the bits and loses none.
@inline(__always)
func pairKey(_ first: Int32, _ second: Int32) -> UInt64 {
  (UInt64(UInt32(bitPattern: first)) << 32 | UInt64(UInt32(bitPattern: second))) &* 0x9E37_79B9_7F4A_7C15
}
