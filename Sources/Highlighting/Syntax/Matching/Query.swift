import Resources
import TreeSitter

/// Patterns compiled so that one walk of a tree matches them all. `QueryCompiler` makes it; only its caches change.
///
/// A query knows patterns, captures and slots, but not what they mean: it hands its matches to a `MatchConsumer`.
/// A slot is one capture name of one pattern. Patterns and slots are numbered in the order in which they were added.
///
/// With its choices written out, a pattern is a set of plain shapes. A chain is matched from its innermost node up,
/// against the walk's stack. Any other shape is searched for from its root down. What only tree-sitter can match goes
/// to `NativePatterns`.
final class Query {
  struct Pattern {
    /// The file and the line at which the pattern is written.
    let path: String
    let line: Int
    let predicates: [Predicate]
  }

  let grammar: Grammar
  let patterns: [Pattern]
  let tables: MatchTables
  let warnings: [Problem]
  /// Why patterns that are lenient were left out.
  let leftOut: [Problem]
  private let native: NativePatterns?
  private var candidates: CandidateCache
  private var verdicts = VerdictCache()

  init(
    grammar: Grammar, patterns: [Pattern], tables: MatchTables, native: NativePatterns?, warnings: [Problem],
    leftOut: [Problem]
  ) {
    self.leftOut = leftOut
    self.grammar = grammar
    self.patterns = patterns
    self.tables = tables
    self.native = native
    self.warnings = warnings
    candidates = CandidateCache(symbolCount: grammar.symbolCount)
  }

  /// The patterns that tree-sitter has to run over the whole tree after each edit.
  var nativePatterns: [Pattern] { native?.patternNumbers.map { patterns[$0] } ?? [] }

  /// The matches of the patterns that tree-sitter runs, without regard to their predicates. They hold nodes, so they
  /// are valid until the tree is edited.
  func nativeMatches(in tree: Tree, range: Range<Int>? = nil) -> [Match] {
    native?.matches(in: tree, range: range) ?? []
  }

  /// Hands `consumer` each capture that touches `range`, and returns it.
  ///
  /// `nativeMatches` must be those of `tree`. Without `checksPredicates`, every predicate counts as true. That is for a
  /// tree that was edited but not parsed again, whose text is gone.
  func match<Consumer: MatchConsumer>(
    in tree: Tree, nativeMatches: [Match], text: TreeText, range: Range<Int>, checksPredicates: Bool = true,
    consumer: consuming Consumer
  ) -> (consumer: Consumer, counts: WalkCounts) {
    var walk = Walk(self, tree: tree, text: text, range: range, checksPredicates: checksPredicates, consumer: consumer)
    walk.run(from: tree.root, candidates: &candidates, verdicts: &verdicts)
    for match in nativeMatches { walk.accept(match) }
    return (walk.consumer, walk.counts)
  }

  /// Whether a chain may read the text of a node with this type, field and type of parent. `parent` is 0 at the root.
  func chainReadsText(of symbol: Grammar.Symbol, field: Grammar.Field, parent: Grammar.Symbol) -> Bool {
    candidates.indices(for: symbol, parent: parent, in: tables).contains { index in
      let chain = candidates[index]
      let wantedField = tables.chainTests[chain.tests.lowerBound].field
      return tables.slots[chain.slot].use.readsText && (wantedField == 0 || wantedField == field)
    }
  }
}
