import Languages
import Patterns
import Resources

/// A definition with its patterns compiled, each state's on first use. It belongs to one thread.
package final class LexerMachine {
  private struct Key: Hashable {
    let state: Int
    let kept: String
  }

  package let definition: LexerDefinition
  private var compiled: [Int: CompiledState] = [:]
  /// The states whose patterns hold the text that they kept.
  private var compiledWithKept: [Key: CompiledState] = [:]
  private let budget: SearchBudget
  /// In whole texts, of which many short ones are worth as much tuning as a long one.
  var bytesLexedWhole = 0

  package init(_ language: Language, in catalog: Catalog, budget: SearchBudget = SearchBudget()) throws(Problem) {
    self.budget = budget
    definition = try LexerDefinition(language, in: catalog)
    if !language.isBuiltIn { try validate() }
  }

  /// Compiles every rule, to find mistakes before the text does. Tests do this for the built-in definitions.
  package func validate() throws(Problem) {
    // What would end or redirect the joined search, or call a group of another rule. Escapes and classes are passed over.
    let unjoinable = try? Pattern(
      #"(?:\\Q.*?(?:\\E|$)|\\[^g]|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*+\])(*SKIP)(*FAIL)"#
        + #"|\(\*(?:ACCEPT|COMMIT|PRUNE|SKIP|THEN|MARK|:)|\(\?(?:[-+]?\d|[R&]|P>)|\\g[<']"#)
    var checked: Set<String> = []
    for state in definition.states {
      for rule in state.rules {
        let lastGroup = max(rule.keptGroup ?? 0, rule.groups.last?.group ?? 0)
        guard checked.insert(rule.pattern).inserted || lastGroup > 0 else { continue }
        let pattern: Pattern
        let source = CompiledState.source(of: rule, kept: "x")
        do { pattern = try Pattern(source) } catch { throw rule.origin.problem("bad pattern: \(error)") }
        guard lastGroup <= pattern.groupCount else {
          throw rule.origin.problem("the pattern has no group \(lastGroup)")
        }
        guard unjoinable?.matches(Array(source.utf8)[...]) != true else {
          throw rule.origin.problem("a rule cannot use backtracking verbs or call a group; use a state for nesting")
        }
      }
      if let first = state.rules.first,
        CompiledState(state, kept: "x", budget: budget).pattern(tunedForASCII: false) == nil
      {
        throw first.origin.problem(
          "this state's patterns cannot be joined: they are too large, name their groups, or end in a comment")
      }
    }
  }

  func state(_ number: Int, kept: String) -> CompiledState {
    if let known = compiled[number] ?? compiledWithKept[Key(state: number, kept: kept)] { return known }
    let state = CompiledState(definition.states[number], kept: kept, budget: budget)
    if state.usesKeptText {
      // Every prefix of a heredoc's delimiter gets a pattern while it is typed.
      if compiledWithKept.count >= 16 { compiledWithKept.removeAll() }
      compiledWithKept[Key(state: number, kept: kept)] = state
    } else {
      compiled[number] = state
    }
    return state
  }
}
