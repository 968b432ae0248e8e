/// A rule of a loaded grammar, ready for scanning. Its `RuleBook` owns it.
final class Rule {
  struct Capture {
    let group: Int
    let name: ScopeTemplate?
    let contentName: ScopeTemplate?
    /// The number, in its grammar, of the rule with which the group's text is scanned again.
    let rule: Int?
  }

  /// A pattern, with what its groups mean.
  struct Marker {
    let pattern: RulePattern
    let captures: [Capture]
  }

  /// The rule's number in its book.
  let number: Int32
  /// The number of its grammar in the book.
  let grammar: Int
  let kind: PackedRule.Kind
  let origin: RuleOrigin
  let name: ScopeTemplate?
  let contentName: ScopeTemplate?
  let opening: Marker?
  let closing: Marker?
  /// Whether the closing pattern refers to groups of the opening one.
  let closesOnCapturedText: Bool
  let children: [PackedRule.Reference]
  /// What is wrong with a rule of the kind `mistake`.
  let mistake: String?

  /// `template` numbers the scope names.
  init(
    _ packed: PackedRule, number: Int32, grammar: Int, of owner: PackedGrammar,
    template: (ArraySlice<UInt8>) -> ScopeTemplate?
  ) {
    let origin = RuleOrigin(path: owner.path, place: packed.place, isShipped: owner.isShipped)
    func marker(_ packed: PackedRule.Marker) -> Marker {
      let captures = packed.captures.map {
        Capture(group: $0.group, name: template($0.name), contentName: template($0.contentName), rule: $0.rule)
      }
      return Marker(pattern: RulePattern(packed.translation, origin: origin), captures: captures)
    }
    self.number = number
    self.grammar = grammar
    self.origin = origin
    kind = packed.kind
    name = template(packed.name)
    contentName = template(packed.contentName)
    opening = packed.opening.map(marker)
    closing = packed.closing.map(marker)
    closesOnCapturedText = packed.closing.map { CapturedText.isReferred(toIn: $0.translation.original) } ?? false
    children = packed.children
    mistake = packed.kind == .mistake ? String(decoding: packed.name, as: UTF8.self) : nil
  }
}

/// A rule's `name` or `contentName`: scopes separated by spaces, which may hold the text of groups.
struct ScopeTemplate {
  /// The number by which a `ScopeTable` remembers this name.
  let number: Int32
  let refersToGroups: Bool
}
