import Languages
import Patterns
import Resources

/// Compiles a lexer's rules one by one, so that a mistake is found before a text reaches it, and is told with its line.
struct RuleValidator {
  /// This part of a search passes over escapes and character classes, in which nothing has its usual meaning.
  private static let skippingLiterals =
    #"(?:\\Q.*?(?:\\E|$)|\\[^g]|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*+\])(*SKIP)(*FAIL)"#
  /// These verbs would end or redirect the search of a state's joined pattern.
  private static let backtrackingVerb = #"\(\*(?:ACCEPT|COMMIT|PRUNE|SKIP|THEN|MARK|:)"#
  /// In a state's joined pattern, such a call could reach a group of another rule.
  private static let groupCall = #"\(\?(?:[-+]?\d|[R&]|P>)|\\g[<']"#
  /// Kept text is escaped, so any text will do to check a pattern that uses it.
  private static let sampleKeptText = "x"

  private let budget: SearchBudget
  private let unjoinable = try? Pattern([skippingLiterals, backtrackingVerb, groupCall].joined(separator: "|"))
  /// The patterns that have been checked. An included rule comes up again in each state that has it.
  private var checkedPatterns: Set<String> = []

  init(budget: SearchBudget) { self.budget = budget }

  mutating func validate(_ state: LexerDefinition.State) throws(Problem) {
    for rule in state.rules { try validate(rule) }
    guard let firstRule = state.rules.first else { return }
    let compiled = CompiledState(state, kept: Self.sampleKeptText, budget: budget)
    guard compiled.pattern(tunedForASCII: false) != nil else {
      throw firstRule.origin.problem(
        "this state's patterns cannot be joined: they are too large, name their groups, or end in a comment")
    }
  }

  private mutating func validate(_ rule: LexerDefinition.Rule) throws(Problem) {
    let lastGroup = max(rule.capturedGroups.max() ?? 0, rule.groups.last?.group ?? 0)
    let isNew = checkedPatterns.insert(rule.pattern).inserted
    guard isNew || lastGroup > 0 else { return }

    let source = rule.pattern(withKeptText: Self.sampleKeptText)
    let pattern: Pattern
    do { pattern = try Pattern(source) } catch { throw rule.origin.problem("bad pattern: \(error)") }
    guard lastGroup <= pattern.groupCount else { throw rule.origin.problem("the pattern has no group \(lastGroup)") }
    guard unjoinable?.matches(Array(source.utf8)[...]) != true else {
      throw rule.origin.problem("a rule cannot use backtracking verbs or call a group; use a state for nesting")
    }
  }
}
