import Languages
import Resources
import Tokens

/// What a strict look at a language's queries finds. It loads the grammar into this process.
package struct QueryCheck {
  package let grammarABI: Int
  package let warnings: [Problem]
  /// Patterns that tree-sitter has to run over the whole tree after each edit.
  package let slowPatterns: [Problem]
  package let tokenKinds: Set<TokenKind>

  /// Nil if the language has no grammar, or it is not installed.
  /// With `findsImpossiblePatterns`, tree-sitter analyses each pattern too, which can take a second.
  package init?(_ language: Language, catalog: Catalog, findsImpossiblePatterns: Bool) throws(Problem) {
    guard let query = try Query(language, catalog: catalog) else { return nil }
    if findsImpossiblePatterns { _ = try Query(language, catalog: catalog, allNative: true) }
    (grammarABI, warnings) = (query.grammar.abi, query.warnings)
    slowPatterns = (query.native?.patterns ?? []).map { query.patterns[$0.number].origin }.map {
      Problem("this pattern is matched against the whole tree after each edit", in: $0.path, line: $0.line)
    }
    tokenKinds = Set(query.tables.slots.compactMap { if case .highlight(let kind) = $0.role { kind } else { nil } })
  }
}
