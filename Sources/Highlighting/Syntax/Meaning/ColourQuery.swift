import Languages
import Resources
import TreeSitter

/// A language's highlights, injections and locals: one `Query` for all three, and what its slots and patterns mean.
final class ColourQuery {
  let matcher: Query
  /// The meaning of each of the matcher's slots.
  let slots: [SlotMeaning]
  /// The injection settings of each of the matcher's patterns.
  let injections: [InjectionSettings]
  let reservedWords: ReservedWords
  /// Why patterns of adopted queries were left out.
  let leftOut: [Problem]
  /// Notes on regexes that may not mean what their writer thought.
  let doubts: [Problem]
  let hasLocals: Bool
  let hasInjections: Bool
  let hasCombinedInjections: Bool

  /// Loads the grammar and compiles the queries. Returns nil if the language has no grammar, or it is not installed.
  /// With `allNative`, tree-sitter matches every pattern.
  init?(_ language: Language, catalog: Catalog, allNative: Bool = false) throws(Problem) {
    guard let name = language.grammar, let path = catalog.grammarPath(name) else { return nil }
    let grammar: Grammar
    do { grammar = try Grammar(name: name, path: path) } catch { throw Problem(error.description) }

    let reservedWords = ReservedWords(language.reservedWords)
    var compiler = QueryCompiler(grammar: grammar, allNative: allNative)
    var slots: [SlotMeaning] = []
    var injections: [InjectionSettings] = []
    var leftOut: [Problem] = []
    var doubts: [Problem] = []
    for kind in QueryKind.colours {
      let files = try QueryFiles(kind.rawValue, of: language.name, in: catalog)
      if kind == .highlights, files.patterns.isEmpty {
        throw Problem("it has a grammar, but no pattern in highlights.scm")
      }
      leftOut += files.leftOut
      doubts += files.doubts
      for pattern in files.patterns {
        // A user's pattern means just what it says, unless the user has named reserved words too.
        let guardsNames = pattern.file.isBuiltIn || language.hasUsersReservedWords
        let meaning = try compiler.add(pattern) {
          ColourPattern(
            pattern, number: injections.count, slots: $0, kind: kind, precedence: files.precedence, grammar: grammar,
            reservedWords: guardsNames ? reservedWords : nil)
        }
        guard let meaning else { continue }
        slots += meaning.slots
        injections.append(meaning.injection)
      }
    }
    matcher = try compiler.finish()
    self.reservedWords = reservedWords
    self.leftOut = leftOut + matcher.leftOut
    self.doubts = doubts
    self.slots = slots
    self.injections = injections
    hasLocals = slots.contains { $0.role == .definition }
    hasInjections = slots.contains { $0.role == .injectionContent }
    hasCombinedInjections = injections.contains { $0.isCombined }
  }

  /// The pattern whose highlight laid this stroke.
  func pattern(of stroke: Canvas.Stroke) -> Query.Pattern? {
    slots.first { $0.rank == stroke.rank && ($0.role == .highlight(stroke.kind) || $0.yieldsReservedWords) }.map {
      matcher.patterns[$0.pattern]
    }
  }
}
