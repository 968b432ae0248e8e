// The TextMate module runs TextMate grammars, with the results that VS Code gives.
//
// `Grammars` reads a grammar's file, and packs it into a `PackedGrammar`, which loads at no cost. While packing,
// `Patterns` translates each pattern from Oniguruma's dialect to PCRE2's, and works out its `StartFilter`.
//
// A `TextMateGrammar` is one language at work. Its `RuleBook` loads rules as they are reached, and `Contexts` puts those
// that are tried together into a `RuleTable`. A `Matcher` tries one pattern at one place, within the line's budget.
//
// Each text gets a `TextMateScanner`, which cuts it into lines for a `LineScanner`. That holds the text's states: stacks
// of open rules in a `FrameTable`, and stacks of scopes with their token kinds in a `ScopeTable`.

import Patterns
import Resources
import Tokens

/// A grammar with all that it includes. The texts in its language share it, on one thread.
package final class TextMateGrammar {
  /// Every kind of token that a grammar can give.
  package static var tokenKinds: Set<TokenKind> { ScopeKinds.builtIn.allKinds }

  private let book: RuleBook
  private let contexts: Contexts
  private let matcher: Matcher
  private let budget: SearchBudget

  /// `budget` sets how many steps a line may take, and collects what users should hear of bad rules.
  package init(_ grammar: PackedGrammar, source: any GrammarSource, budget: SearchBudget) {
    self.budget = budget
    book = RuleBook(grammar, source: source, notices: budget)
    contexts = Contexts(book)
    matcher = Matcher(budget)
  }

  package func makeScanner() -> TextMateScanner {
    TextMateScanner(LineScanner(book: book, contexts: contexts, matcher: matcher, notices: budget), notices: budget)
  }

  /// Returns what is wrong with the grammar's own rules, including those that no text has reached.
  package func mistakes() -> [Problem] {
    var problems: [Problem] = []
    for index in 0..<book.mainGrammar.ruleCount {
      guard let rule = book.rule(index, ofGrammar: 0) else { continue }
      if let mistake = rule.mistake { problems.append(rule.origin.problem(mistake)) }
      for case .missing(let name) in rule.children {
        problems.append(rule.origin.problem("it includes '\(name)', which the repository does not have"))
      }
      var patterns = [rule.opening?.pattern, rule.closing?.pattern].compactMap { $0 }
      if rule.closesOnCapturedText, let closing = patterns.popLast() {
        let source = CapturedText.pattern(closing.translation.original) { _ in [UInt8(ascii: "a")] }
        patterns.append(RulePattern(Translation(source), origin: rule.origin))
      }
      for pattern in patterns {
        do { try matcher.validate(pattern) } catch { problems.append(error) }
      }
    }
    return problems
  }
}
