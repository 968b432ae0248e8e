import Resources
import Text
import TreeSitter

/// Looks up a query's node types in a grammar. tree-sitter's own look-up is a linear search, so answers are kept.
struct GrammarNames {
  let grammar: Grammar
  private var named: [String: Grammar.Symbol?] = [:]
  private var anonymous: [String: Grammar.Symbol?] = [:]

  init(grammar: Grammar) { self.grammar = grammar }

  /// The step's symbol. It is 0 for a step that names no type, and nil for a type that the grammar lacks.
  mutating func symbol(of kind: QueryPattern.Step.Kind) -> Grammar.Symbol? {
    func find(_ name: String, in known: inout [String: Grammar.Symbol?], isNamed: Bool) -> Grammar.Symbol? {
      if let symbol = known[name] { return symbol }
      let symbol = grammar.symbol(name, isNamed: isNamed)
      known[name] = .some(symbol)
      return symbol
    }
    return switch kind {
    case .named(let name): find(name, in: &named, isNamed: true)
    case .anonymous(let text): find(text, in: &anonymous, isNamed: false)
    default: 0
    }
  }

  /// The first field, node or token in the pattern that the grammar lacks.
  mutating func firstUnknown(in pattern: QueryPattern) -> Problem? {
    let cure = pattern.isLenient ? "" : " Mend the pattern, or put the comment '; optional' before it."
    return pattern.root.firstResult { step in
      let fields = step.field.map { [$0] + step.absentFields } ?? step.absentFields
      for field in fields where grammar.field(field) == nil {
        return pattern.problem("the grammar has no field '\(field)'.\(cure)", line: step.line)
      }
      guard symbol(of: step.kind) == nil else { return nil }
      if case .named(let name) = step.kind {
        let hint = pattern.isOptional || pattern.isLenient ? "" : suggestion(for: name, among: grammar.nodeNames)
        return pattern.problem("the grammar has no node '\(name)'.\(hint)\(cure)", line: step.line)
      } else if case .anonymous(let text) = step.kind {
        return pattern.problem("the grammar has no token \(text.debugDescription).\(cure)", line: step.line)
      }
      return nil
    }
  }
}
