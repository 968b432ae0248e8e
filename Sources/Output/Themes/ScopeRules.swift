/// The rules of another editor's theme, with VS Code's order of preference among them.
struct ScopeRules: Sendable {
  /// One selector with its settings.
  struct Rule {
    /// The rule's place in the theme.
    let number: Int
    let selector: ThemeSelector
    let settings: RuleSettings
  }

  /// The rules for one scope that need the same parents, merged into one.
  struct Candidate {
    let parents: [String]
    /// The length of the longest scope among the rules. All are prefixes of one scope, so longer is more specific.
    var scopeLength = 0
    var settings = RuleSettings()
  }

  private let rulesByScope: [String: [Rule]]
  /// The bytes of the longest scope that has a rule. A grammar can copy any text into a scope, so one may be far longer.
  private let longestScopeLength: Int

  /// Colours with alpha are blended over `background`.
  init(_ source: [TextMateTheme.Rule], over background: Color) {
    var rules: [Rule] = []
    for rule in source {
      let settings = RuleSettings(rule.settings, over: background)
      for selector in rule.selectorLists.flatMap(ThemeSelector.all) {
        rules.append(Rule(number: rules.count, selector: selector, settings: settings))
      }
    }
    rulesByScope = Dictionary(grouping: rules, by: \.selector.scope)
    longestScopeLength = rulesByScope.keys.map(\.utf8.count).max() ?? 0
  }

  /// Returns the rules for a scope and for its prefixes, in the order in which VS Code merges them: shorter scopes
  /// first, then by their parents, and then as they are written.
  func rules(for scope: String) -> [Rule] {
    let dots = scope.utf8.indices.prefix(longestScopeLength + 1).filter { scope.utf8[$0] == UInt8(ascii: ".") }
    let ends = dots + [scope.endIndex]
    return ends.flatMap { end in
      rulesByScope[String(scope[..<end]), default: []].sorted { one, other in
        let parents = one.selector.parents
        let otherParents = other.selector.parents
        guard parents.count == otherParents.count else { return parents.count < otherParents.count }
        return parents.lexicographicallyPrecedes(otherParents)
      }
    }
  }

  /// Merges the result of `rules(for:)` into candidates, with the best first.
  ///
  /// A rule takes what it leaves unset from earlier rules with the same parents. The first rule with certain parents
  /// takes it from the earlier rules that have none.
  static func ranking(of rules: [Rule]) -> [Candidate] {
    var candidates = [Candidate(parents: [])]
    var indexByParents: [[String]: Int] = [[]: 0]
    for rule in rules {
      let parents = rule.selector.parents
      let index = indexByParents[parents] ?? candidates.count
      if index == candidates.count {
        indexByParents[parents] = index
        candidates.append(Candidate(parents: parents, settings: candidates[0].settings))
      }
      candidates[index].scopeLength = rule.selector.scope.utf8.count
      candidates[index].settings = rule.settings.over(candidates[index].settings)
    }
    return candidates.sorted(by: isMoreSpecific)
  }

  /// The longer scope wins, then the longer parent from the inside out, and then the greater number of parents.
  private static func isMoreSpecific(_ one: Candidate, than other: Candidate) -> Bool {
    guard one.scopeLength == other.scopeLength else { return one.scopeLength > other.scopeLength }
    func lengths(_ candidate: Candidate) -> [Int] {
      candidate.parents.filter { $0 != ThemeSelector.childMark }.map(\.utf8.count)
    }
    for (length, otherLength) in zip(lengths(one), lengths(other)) where length != otherLength {
      return length > otherLength
    }
    return one.parents.count > other.parents.count
  }
}
