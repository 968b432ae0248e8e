/// A condition on a stack of scopes, such as `source.js string, text.html - (comment | string)`.
///
/// Any text is a selector. As in VS Code, stray characters are ignored, and reading ends where it cannot go on.
package struct ScopeSelector: Sendable {
  package enum Dialect: Sendable {
    /// A grammar's selector, as VS Code reads it: `|` counts only in parentheses, and names are of word characters.
    case injection
    /// A theme's selector: `|` counts everywhere, a name may hold `+` or `#`, and a path may hold `>`.
    case theme
  }

  /// Whether an injection's rules come before a grammar's own (`L:`), after them, or after all others (`R:`).
  package enum Priority: Int, Sendable {
    case left, usual, right
  }

  package indirect enum Condition: Equatable, Sendable {
    /// These scopes are in the stack in this order. The name `>` between two says that nothing lies between them.
    case path([String])
    case not(Condition)
    case all([Condition])
    case any([Condition])
  }

  /// One of the parts that commas separate.
  package struct Alternative: Sendable {
    package let priority: Priority
    package let condition: Condition
  }

  package let alternatives: [Alternative]

  package init(_ text: String, dialect: Dialect) {
    var parser = SelectorParser(text, dialect: dialect)
    alternatives = parser.alternatives()
  }

  /// Whether a stack, given from its root on, meets any alternative.
  package func matches(_ scopes: [String]) -> Bool { alternatives.contains { $0.condition.matches(scopes) } }
}

extension ScopeSelector.Condition {
  /// The name that stands in a path between a scope and its direct child.
  package static let childMark = ">"

  /// Whether a stack, given from its root on, meets the condition.
  package func matches(_ scopes: [String]) -> Bool {
    switch self {
    case .path(let names): Self.path(names, isIn: scopes[...])
    case .not(let condition): !condition.matches(scopes)
    case .all(let conditions): conditions.allSatisfy { $0.matches(scopes) }
    case .any(let conditions): conditions.contains { $0.matches(scopes) }
    }
  }

  private static func path(_ names: [String], isIn scopes: ArraySlice<String>) -> Bool {
    var rest = scopes
    var names = names[...]
    while let first = names.popFirst() {
      // Names that are joined by `>` are looked for as one run.
      var run = [first]
      while names.first == childMark, let child = names.dropFirst().first {
        run.append(child)
        names.removeFirst(2)
      }
      let start = rest.indices.first { index in
        rest.endIndex - index >= run.count && zip(rest[index...], run).allSatisfy { $0.isScope(within: $1) }
      }
      guard let start else { return false }
      rest = rest[(start + run.count)...]
    }
    return true
  }
}
