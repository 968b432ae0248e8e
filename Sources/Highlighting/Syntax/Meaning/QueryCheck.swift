import Languages
import Resources
import Tokens

/// What a strict look at a language's queries finds. It loads the grammar into this process.
package struct QueryCheck {
  package let grammarABI: Int
  /// The mistakes that cost only one pattern, or one of the queries for structure.
  package let warnings: [Problem]
  /// Patterns that tree-sitter has to run over the whole tree after each edit.
  package let slowPatterns: [Problem]
  /// Regexes that may not mean what their writer thought, and the patterns of adopted queries that are left out.
  package let notes: [Problem]
  package let tokenKinds: Set<TokenKind>

  /// Returns nil if the language has no grammar, or it is not installed.
  /// With `findsImpossiblePatterns`, tree-sitter analyses each pattern too, which can take a second.
  package init?(_ language: Language, catalog: Catalog, findsImpossiblePatterns: Bool) throws(Problem) {
    guard let query = try ColourQuery(language, catalog: catalog) else { return nil }
    if findsImpossiblePatterns { _ = try ColourQuery(language, catalog: catalog, allNative: true) }
    grammarABI = query.matcher.grammar.abi
    var warnings = query.matcher.warnings
    for kind in QueryKind.structure {
      do {
        let structure = try StructureQuery(
          kind, of: language.name, grammar: query.matcher.grammar, catalog: catalog, allNative: findsImpossiblePatterns)
        warnings += structure?.matcher.warnings ?? []
      } catch {
        warnings.append(error)
      }
    }
    self.warnings = warnings
    notes = query.doubts + query.leftOut
    slowPatterns = query.matcher.nativePatterns.map {
      Problem("this pattern is matched against the whole tree after each edit", in: $0.path, line: $0.line)
    }
    tokenKinds = Set(query.slots.compactMap { if case .highlight(let kind) = $0.role { kind } else { nil } })
  }
}
