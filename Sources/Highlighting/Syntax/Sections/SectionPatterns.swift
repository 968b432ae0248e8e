import Languages
import Patterns
import Resources

/// A language's rules for sections, compiled. They belong to one thread.
package final class SectionPatterns {
  let style: ParsingRules.Style
  let wrappers: [ParsingRules.Wrapper]
  /// The mark of a match of this pattern is an index into `meanings`.
  let passage: Pattern
  let meanings: [ParsingRules.Passage]
  /// The mark of a match of this pattern is an index into `wrappers`. It and the next two match only where they start.
  let head: Pattern?
  let start: Pattern?
  let partStart: Pattern?

  /// The result is nil if the rules allow no cuts.
  package init?(_ rules: ParsingRules) throws(Problem) {
    // One step of a pattern can be one escape of a string, and a string can be as long as the text.
    let budget = SearchBudget(steps: Int(Int32.max))
    func compile(_ choices: [(pattern: String, mark: Int)], isAnchored: Bool = true) throws(Problem) -> Pattern? {
      guard !choices.isEmpty else { return nil }
      let source = choices.map { "(?:\($0.pattern))(*:\($0.mark))" }.joined(separator: "|")
      do { return try Pattern(isAnchored ? "\\G(?:\(source))" : source, unicode: false, budget: budget) } catch {
        throw Problem("bad pattern: \(error)", in: ParsingRules.fileName)
      }
    }
    guard let style = rules.style,
      let passage = try compile(rules.passages.enumerated().map { ($1.pattern, $0) }, isAnchored: false)
    else { return nil }
    self.style = style
    self.passage = passage
    wrappers = rules.wrappers
    meanings = rules.passages.map(\.meaning)
    head = try compile(rules.heads.map { ($0.pattern, $0.wrapper) })
    start = try compile(rules.starts.map { ($0, 0) })
    partStart = try compile(rules.partStarts.map { ($0, 0) })
  }
}
