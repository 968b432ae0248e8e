import JSON

/// A VS Code theme's `semanticTokenColors`, which are styles for the tokens of language servers.
struct SemanticRules: Sendable {
  /// A selector such as `variable.readonly:rust`, with what it sets.
  private struct Rule {
    let type: String
    let modifiers: [String]
    let language: String?
    let foreground: Color?
    /// Whether each emphasis is on or off, for those that the rule sets.
    let emphasis: [Style.Emphasis: Bool]
  }

  /// What a selector scores in VS Code for its type, for each modifier, and for its language.
  private enum Score {
    static let type = 100
    static let modifier = 100
    static let language = 10
  }

  /// No language server that comes with VS Code gives tokens in these languages, so only a rule that names one applies.
  private static let languagesWithoutServers: Set<String> = [
    "css", "diff", "dotenv", "git-commit", "html", "ini", "json", "jsonc", "markdown", "xml", "yaml",
  ]

  private let rules: [Rule]

  /// Reads the members of `semanticTokenColors`. Colours with alpha are blended over `background`.
  init(_ members: [JSON.Member], over background: Color) {
    rules = members.compactMap { member in
      let halves = member.name.split(separator: ":", maxSplits: 1)
      guard let words = halves.first?.split(separator: ".").map(String.init), let type = words.first else { return nil }
      let settings = RuleSettings(
        member.value.string == nil ? member.value : ["foreground": member.value], over: background)
      var emphasis: [Style.Emphasis: Bool] = [:]
      for flag in Style.Emphasis.allCases {
        if case .bool(let isOn) = member.value[flag.rawValue] { emphasis[flag] = isOn }
        if let fontStyle = settings.emphasis { emphasis[flag] = fontStyle.contains(flag) }
      }
      return Rule(
        type: type, modifiers: Array(words.dropFirst()), language: halves.dropFirst().first.map(String.init),
        foreground: settings.foreground, emphasis: emphasis)
    }
  }

  /// Lays the rules that match a token over the style that its scopes give. For each attribute, the rule with the
  /// highest score counts, and among those the last.
  func applied(to style: Style, for token: NameScopes.SemanticClass, in language: String?) -> Style {
    var foreground = style.foreground
    var emphasis = style.emphasis
    let matches = rules.compactMap { rule in Self.score(of: rule, for: token, in: language).map { (rule, score: $0) } }
    for (rule, _) in matches.sorted(by: { $0.score < $1.score }) {
      foreground = rule.foreground ?? foreground
      for (flag, isOn) in rule.emphasis {
        if isOn { emphasis.insert(flag) } else { emphasis.remove(flag) }
      }
    }
    return Style(foreground: foreground, emphasis: emphasis)
  }

  private static func score(of rule: Rule, for token: NameScopes.SemanticClass, in language: String?) -> Int? {
    guard rule.modifiers.allSatisfy(token.modifiers.contains) else { return nil }
    var score = Score.modifier * rule.modifiers.count
    if rule.language != nil {
      guard rule.language == language else { return nil }
      score += Score.language
    } else if let language, languagesWithoutServers.contains(language) {
      return nil
    }
    guard rule.type != "*" else { return score }
    return token.types.firstIndex(of: rule.type).map { score + Score.type - $0 }
  }
}
