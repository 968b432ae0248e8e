import Patterns
import Text
import Tokens

/// One state's rules as a single pattern, whose mark says which rule matched.
final class CompiledState {
  /// What most matches need of their rule. It holds no reference, so using it counts none.
  struct Action {
    let whole: LexerDefinition.Paint
    /// Where the paints of the rule's groups are in `groupPaints`.
    let groups: Range<Int>
    /// Whether the rule changes the stack of states, or holds back its queue.
    let hasMoves: Bool
    let joinsLines: Bool
    let keptGroup: Int?
    /// Whether the entered state takes a language or a count from the match.
    let capturesMore: Bool
  }

  /// The classes of byte at which different rules are tried, the most frequent first. Each ASCII byte is in one.
  private static let startClasses: [[UInt8]] = {
    let named = [" \t\n", "()[]{},;", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"].map { Array($0.utf8) }
    let others = (0..<firstNonASCIIByte).filter { byte in !named.contains { $0.contains(byte) } }
    return named + [others]
  }()
  private static let firstNonASCIIByte: UInt8 = 0x80
  /// With no more rules than this, trying them all costs too little to repay sorting them by their first byte.
  private static let fewRules = 8

  /// The token of text that no rule colours.
  let kind: TokenKind
  let rules: [LexerDefinition.Rule]
  /// The action of each rule, at the rule's own index.
  let actions: [Action]
  let groupPaints: [LexerDefinition.Paint]
  /// Whether a pattern has `{{kept}}` in it, so that this compiled state serves only one kept text.
  let usesKeptText: Bool
  /// Whether the text that no rule matches goes to another language.
  let embeds: Bool
  /// The pattern of each rule, followed by a mark that holds the rule's index.
  private let alternatives: [String]
  private let budget: SearchBudget
  private let rewriter: ASCIIRewriter
  private lazy var general = rules.isEmpty ? nil : try? Pattern(Self.joined(alternatives), budget: budget)
  private lazy var tuned = makeTuned() ?? general

  init(_ state: LexerDefinition.State, kept: String, budget: SearchBudget, rewriter: ASCIIRewriter = ASCIIRewriter()) {
    kind = state.kind
    rules = state.rules
    embeds = state.guest != nil
    self.budget = budget
    self.rewriter = rewriter

    var paints: [LexerDefinition.Paint] = []
    actions = rules.map { rule in
      let start = paints.count
      paints += rule.groups
      return Action(
        whole: rule.whole, groups: start..<paints.count, hasMoves: !rule.moves.isEmpty || rule.joinsLines,
        joinsLines: rule.joinsLines, keptGroup: rule.keptGroup,
        capturesMore: rule.languageGroup != nil || !rule.countedGroups.isEmpty)
    }
    groupPaints = paints

    let sources = rules.map { $0.pattern(withKeptText: kept) }
    usesKeptText = !sources.elementsEqual(rules.map(\.pattern))
    alternatives = sources.enumerated().map { index, source in "(?:\(source))(*:\(index))" }
  }

  /// Returns the joined pattern, or nil if the state has no rules or they cannot be joined.
  ///
  /// The pattern that is tuned for ASCII gives the same matches there in half the time, since it needs none of
  /// Unicode's tables, but it takes longer to make.
  func pattern(tunedForASCII: Bool) -> Pattern? { tunedForASCII ? tuned : general }

  /// Joins patterns in a `(?|` group, in which each alternative numbers its own groups from 1.
  private static func joined(_ alternatives: [String]) -> String { "(?|\(alternatives.joined(separator: "|")))" }

  private func makeTuned() -> Pattern? {
    let narrowed = alternatives.map(rewriter.rewrite)
    return bytePattern(sortedByStart(narrowed) ?? Self.joined(narrowed))
  }

  /// Compiles a pattern that sees bytes. It returns nil for a source with a letter beyond ASCII, which would be several
  /// bytes, of which a quantifier would take only the last.
  private func bytePattern(_ source: String) -> Pattern? {
    guard !rules.isEmpty, source.utf8.allSatisfy({ $0 < Self.firstNonASCIIByte }) else { return nil }
    return try? Pattern(source, unicode: false, budget: budget)
  }

  /// Returns a joined pattern that tries only the rules that can start with the byte at hand, or nil if there is no use
  /// for one. Left to itself, PCRE2 tries every alternative at every place.
  private func sortedByStart(_ alternatives: [String]) -> String? {
    guard rules.count > Self.fewRules else { return nil }
    let patterns = alternatives.compactMap(bytePattern)
    guard patterns.count == alternatives.count else { return nil }
    let branches = Self.startClasses.compactMap { bytes -> String? in
      let fitting = alternatives.indices.filter { patterns[$0].mayStart(withAnyOf: bytes) }.map { alternatives[$0] }
      guard !fitting.isEmpty else { return nil }
      let byteSet = bytes.map { "\\x{\(String($0, radix: 16))}" }.joined()
      return "(?=[\(byteSet)])" + Self.joined(fitting)
    }
    return Self.joined(branches)
  }
}
