import Languages
import Patterns
import Resources
import Text
import Tokens

/// A forward to `makeTokenizer` and `Catalog.traits(of:)`, for callers that name a concrete type.
package final class LexerMachine: Tokenizer {
  package struct Definition {
    fileprivate let machine: LexerMachine

    package var comments: [LanguageTraits.Comment] { machine.catalog.traits(of: machine.language).comments }
    package var identifier: String? { machine.catalog.traits(of: machine.language).identifier }
    package var tokenKinds: Set<TokenKind> { machine.tokenKinds }
  }

  private let language: Language
  private let catalog: Catalog
  private let base: any Tokenizer

  package init(_ language: Language, in catalog: Catalog, budget: SearchBudget = SearchBudget()) throws(Problem) {
    self.language = language
    self.catalog = catalog
    base = try makeTokenizer(for: language, in: catalog, budget: budget)
  }

  package var definition: Definition { Definition(machine: self) }
  package var tokenKinds: Set<TokenKind> { base.tokenKinds }
  package func validate() throws(Problem) { try base.validate() }
  package func makeStateTable() -> any StateTable { base.makeStateTable() }
  package func tokens(of text: Rope) -> [Token] { base.tokens(of: text) }

  package func stepStarts(affectedBy edited: Range<Int>, in text: Rope) -> ClosedRange<Int> {
    base.stepStarts(affectedBy: edited, in: text)
  }

  package func possibleStepStart(atOrBefore offset: Int, in text: Rope) -> Int {
    base.possibleStepStart(atOrBefore: offset, in: text)
  }
}
