import JSON

/// What a rule in another editor's theme sets. An attribute that is nil comes from elsewhere.
struct RuleSettings: Sendable {
  var foreground: Color?
  /// An empty set, which is written `"fontStyle": ""`, turns all emphasis off.
  var emphasis: Set<Style.Emphasis>?

  var style: Style { Style(foreground: foreground, emphasis: emphasis ?? []) }

  /// Returns these settings, with those of `other` where these have none.
  func over(_ other: RuleSettings) -> RuleSettings {
    RuleSettings(foreground: foreground ?? other.foreground, emphasis: emphasis ?? other.emphasis)
  }
}

extension RuleSettings {
  /// Reads a rule's `settings`. As in VS Code, a token has no background, and a value that makes no sense is ignored.
  init(_ json: JSON, over background: Color) {
    foreground = json["foreground"]?.string.flatMap { $0.hasPrefix("#") ? Color($0, over: background) : nil }
    emphasis = json["fontStyle"]?.string.map { text in
      Set(text.split(separator: " ").compactMap { Style.Emphasis(rawValue: String($0)) })
    }
  }
}
