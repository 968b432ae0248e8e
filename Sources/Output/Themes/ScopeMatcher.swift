import Scopes

/// Works out the style of scope stacks as VS Code does, and remembers each.
///
/// A stack has the style of its parent, with what the best rule for its innermost scope sets laid over it.
/// VS Code knows no exclusions. Here, a rule with one counts as absent for every stack that the exclusion matches.
struct ScopeMatcher {
  private struct Match {
    var settings = RuleSettings()
    /// The rules with an exclusion that had a say. A scope that is pushed later may yet exclude one of them.
    var exclusiveRules: [ScopeRules.Rule] = []
  }

  /// What the theme has for one scope.
  private struct ScopeEntry {
    let rules: [ScopeRules.Rule]
    let exclusiveRules: [ScopeRules.Rule]
    /// The ranking, by the numbers of the rules that are excluded.
    var rankings: [[Int]: [ScopeRules.Candidate]] = [:]
  }

  private let rules: ScopeRules
  private var entries: [String: ScopeEntry] = [:]
  private var matches: [ScopeStack: Match] = [:]

  init(_ rules: ScopeRules) { self.rules = rules }

  mutating func style(of stack: ScopeStack) -> Style {
    var unknown: [ScopeStack] = []
    var match = Match()
    for level in sequence(first: stack, next: \.parent) {
      if let known = matches[level] {
        match = known
        break
      }
      unknown.append(level)
    }
    for level in unknown.reversed() {
      match = self.match(level, after: match)
      matches[level] = match
    }
    return match.settings.style
  }

  /// Returns the match of a stack, given that of its parent.
  private mutating func match(_ stack: ScopeStack, after parentMatch: Match) -> Match {
    guard parentMatch.exclusiveRules.contains(where: { $0.selector.excludes(stack) }) else {
      return adding(stack, to: parentMatch, within: stack)
    }
    // The parent's style comes from a rule that does not hold here, so all levels are matched again without it.
    let levels = sequence(first: stack, next: \.parent).reversed()
    return levels.reduce(Match()) { adding($1, to: $0, within: stack) }
  }

  /// Lays the best rule for the innermost scope of `level` over a match. Exclusions are tested on the `whole` stack.
  private mutating func adding(_ level: ScopeStack, to match: Match, within whole: ScopeStack) -> Match {
    var match = match
    var entry = entries[level.scope] ?? makeEntry(for: level.scope)
    var excluded: [Int] = []
    for rule in entry.exclusiveRules where ThemeSelector.parents(rule.selector.parents, enclose: level) {
      if rule.selector.excludes(whole) {
        excluded.append(rule.number)
      } else if !match.exclusiveRules.contains(where: { $0.number == rule.number }) {
        match.exclusiveRules.append(rule)
      }
    }
    if entry.rankings[excluded] == nil {
      let numbers = Set(excluded)
      entry.rankings[excluded] = ScopeRules.ranking(of: entry.rules.filter { !numbers.contains($0.number) })
      entries[level.scope] = entry
    }
    if let best = entry.rankings[excluded]?.first(where: { ThemeSelector.parents($0.parents, enclose: level) }) {
      match.settings = best.settings.over(match.settings)
    }
    return match
  }

  private func makeEntry(for scope: String) -> ScopeEntry {
    let rules = rules.rules(for: scope)
    return ScopeEntry(rules: rules, exclusiveRules: rules.filter { !$0.selector.exclusions.isEmpty })
  }
}
