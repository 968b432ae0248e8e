import Languages
import Patterns
import Resources
import Tokens

/// A definition with its patterns compiled, each state's on first use. It belongs to one thread.
package final class LexerMachine {
  /// One state's rules as a single pattern, whose mark says which rule matched.
  final class CompiledState {
    let kind: TokenKind
    let rules: [LexerDefinition.Rule]
    let pattern: Pattern?

    init(_ state: LexerDefinition.State, kept: String) {
      (kind, rules) = (state.kind, state.rules)
      let alternatives = rules.enumerated().map { "(?:\(Self.source(of: $1, kept: kept)))(*:\($0))" }
      // In a `(?|` group, each alternative numbers its own groups from 1.
      pattern = rules.isEmpty ? nil : try? Pattern("(?|\(alternatives.joined(separator: "|")))")
    }

    static func source(of rule: LexerDefinition.Rule, kept: String) -> String {
      rule.pattern.replacingPlaceholders { _ in "(?:\(Pattern.escape(kept)))" }
    }
  }

  private struct Key: Hashable {
    let state: Int
    let kept: String
  }

  package let definition: LexerDefinition
  private var compiled: [Key: CompiledState] = [:]

  package init(_ language: Language, in catalog: Catalog) throws(Problem) {
    definition = try LexerDefinition(language, in: catalog)
    if !language.isBuiltIn { try validate() }
  }

  /// Compiles every rule, to find mistakes before the text does. Tests do this for the built-in definitions.
  package func validate() throws(Problem) {
    for state in definition.states {
      let needsOwnCheck = CompiledState(state, kept: "x").pattern == nil
      for rule in state.rules {
        let lastGroup = max(rule.keptGroup ?? 0, rule.groups.last?.group ?? 0)
        guard needsOwnCheck || lastGroup > 0 else { continue }
        let pattern: Pattern
        do { pattern = try Pattern(CompiledState.source(of: rule, kept: "x")) } catch {
          throw rule.origin.problem("bad pattern: \(error)")
        }
        guard lastGroup <= pattern.groupCount else {
          throw rule.origin.problem("the pattern has no group \(lastGroup)")
        }
      }
      if needsOwnCheck, let first = state.rules.first {
        throw first.origin.problem("this state's patterns cannot be joined: they are too large, or share a group name")
      }
    }
  }

  func state(_ number: Int, kept: String) -> CompiledState {
    if let known = compiled[Key(state: number, kept: kept)] { return known }
    // Every prefix of a heredoc's delimiter gets a pattern while it is typed.
    if compiled.count > 1024 { compiled.removeAll() }
    let state = CompiledState(definition.states[number], kept: kept)
    compiled[Key(state: number, kept: kept)] = state
    return state
  }
}
