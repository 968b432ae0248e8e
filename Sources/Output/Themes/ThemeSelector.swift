import Scopes

/// A theme's selector with no alternatives left in it, such as `source.js meta.tag > string - comment`.
struct ThemeSelector: Sendable {
  private typealias Condition = ScopeSelector.Condition

  /// One way to meet a condition: a path, from the outside in, and what must not match.
  private struct Term {
    var path: [String] = []
    var exclusions: [Condition] = []
  }

  static let childMark = Condition.childMark
  /// The most selectors that groups in a row, as in `(a | b) (c | d)`, are multiplied out to. Any more are dropped.
  private static let productLimit = 256
  /// The most groups, paths and exclusions in a row. Each is copied for all that follow it, so a longer row is dropped.
  private static let rowLimit = 64

  /// The scope to which the rule gives its style.
  let scope: String
  /// The scopes that must enclose it, from the inside out, with any child marks among them.
  let parents: [String]
  let exclusions: [ScopeSelector.Condition]

  /// Returns a selector for each alternative in a text. One that only excludes names no scope, and is left out.
  static func all(in text: String) -> [ThemeSelector] {
    ScopeSelector(text, dialect: .theme).alternatives.flatMap { terms(of: $0.condition) }.compactMap { term in
      term.path.last.map {
        ThemeSelector(scope: $0, parents: term.path.dropLast().reversed(), exclusions: term.exclusions)
      }
    }
  }

  /// Whether the scopes around the innermost one of a stack include some parents.
  /// As in VS Code, each parent takes the nearest scope that fits, and that choice is never revised.
  static func parents(_ parents: [String], enclose stack: ScopeStack) -> Bool {
    var level = stack.parent
    var mustBeNext = false
    for parent in parents {
      guard parent != childMark else {
        mustBeNext = true
        continue
      }
      while !mustBeNext, let skipped = level, !skipped.scope.isScope(within: parent) { level = skipped.parent }
      guard let found = level, found.scope.isScope(within: parent) else { return false }
      level = found.parent
      mustBeNext = false
    }
    return !mustBeNext
  }

  func excludes(_ stack: ScopeStack) -> Bool {
    let names = stack.names
    return exclusions.contains { $0.matches(names) }
  }

  private static func terms(of condition: Condition) -> [Term] {
    switch condition {
    case .path(let names): [Term(path: names)]
    case .not(let excluded): [Term(exclusions: [excluded])]
    case .any(let choices): choices.flatMap(terms)
    case .all(let parts): parts.count > rowLimit ? [] : parts.map(terms).reduce([Term()], product)
    }
  }

  private static func product(_ outer: [Term], _ inner: [Term]) -> [Term] {
    var terms: [Term] = []
    for first in outer {
      for second in inner.prefix(productLimit - terms.count) {
        terms.append(Term(path: first.path + second.path, exclusions: first.exclusions + second.exclusions))
      }
    }
    return terms
  }
}
