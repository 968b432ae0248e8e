import Patterns
import Text
import Tokens

/// One state's rules as a single pattern, whose mark says which rule matched.
final class CompiledState {
  /// What most matches need of their rule, with no reference to count.
  struct Action {
    let whole: LexerDefinition.Paint
    /// In `groups`.
    let groups: Range<Int>
    let moves: Bool
    let keptGroup: Int?
  }

  /// The kinds of byte at which different rules are tried, the most frequent first. All of ASCII is in one.
  private static let starts: [[UInt8]] = {
    let named = [" \t\n", "()[]{},;", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"].map { Array($0.utf8) }
    return named + [(0..<0x80).filter { byte in !named.contains { $0.contains(byte) } }]
  }()

  let kind: TokenKind
  let rules: [LexerDefinition.Rule]
  let actions: [Action]
  let groups: [LexerDefinition.Paint]
  let usesKeptText: Bool
  private let alternatives: [String]
  private let budget: SearchBudget
  private lazy var general = rules.isEmpty ? nil : try? Pattern(Self.joined(alternatives), budget: budget)
  private lazy var tuned = bytePattern(sortedByStart() ?? Self.joined(alternatives)) ?? general

  init(_ state: LexerDefinition.State, kept: String, budget: SearchBudget) {
    (kind, rules, self.budget) = (state.kind, state.rules, budget)
    var groups: [LexerDefinition.Paint] = []
    actions = rules.map { rule in
      defer { groups += rule.groups }
      return Action(
        whole: rule.whole, groups: rule.groups.indices.shifted(by: groups.count), moves: !rule.moves.isEmpty,
        keptGroup: rule.keptGroup)
    }
    self.groups = groups
    let sources = rules.map { Self.source(of: $0, kept: kept) }
    usesKeptText = !sources.elementsEqual(rules.map(\.pattern))
    alternatives = sources.enumerated().map { "(?:\($1))(*:\($0))" }
  }

  /// Nil if the state has no rules, or they cannot be joined. The one that is tuned for ASCII gives the same matches
  /// there in half the time, since it needs none of Unicode's tables, but it takes longer to make.
  func pattern(tunedForASCII: Bool) -> Pattern? { tunedForASCII ? tuned : general }

  static func source(of rule: LexerDefinition.Rule, kept: String) -> String {
    rule.pattern.replacingPlaceholders { _ in "(?:\(Pattern.escape(kept)))" }
  }

  /// In a `(?|` group, each alternative numbers its own groups from 1.
  private static func joined(_ alternatives: [String]) -> String { "(?|\(alternatives.joined(separator: "|")))" }

  /// As bytes, a letter beyond ASCII would be several, of which a quantifier would take only the last.
  private func bytePattern(_ source: String) -> Pattern? {
    rules.isEmpty || source.utf8.contains { $0 >= 0x80 } ? nil : try? Pattern(source, unicode: false, budget: budget)
  }

  /// PCRE2 tries every alternative at every place. This has it try only those that can start there.
  private func sortedByStart() -> String? {
    guard rules.count > 8 else { return nil }
    let patterns = alternatives.compactMap(bytePattern)
    guard patterns.count == alternatives.count else { return nil }
    return Self.joined(
      Self.starts.compactMap { bytes in
        let fitting = zip(alternatives, patterns).filter { $1.mayStart(withAnyOf: bytes) }.map(\.0)
        let set = bytes.map { "\\x{\(String($0, radix: 16))}" }.joined()
        return fitting.isEmpty ? nil : "(?=[\(set)])" + Self.joined(fitting)
      })
  }
}
