import Languages
import Text
import Tokens
import TreeSitter

/// The inside of a worker: mirrors of documents with their trees. It knows no clock, thread or pipe.
package final class SyntaxService {
  private final class Mirror {
    var text = Rope()
    let root: Layer
    let pass: Pass

    init(root: Layer, pass: Pass) { (self.root, self.pass) = (root, pass) }
  }

  /// The most that one walk paints. Small pieces stay in the cache, but a scope that one cuts is walked twice.
  private static let pieceBytes = (plain: 1 << 15, withScopes: 1 << 19)
  /// Dirty text up to this size is painted along with what is wanted, to save a round trip.
  private static let trifle = 1 << 14

  private let library: LanguageLibrary
  private var mirrors: [Int: Mirror] = [:]
  private var discarded: [Tree] = []

  /// With `allNative`, tree-sitter matches every pattern; tests hold limn's own matching equal to that.
  package init(_ catalog: Catalog, allNative: Bool = false) { library = LanguageLibrary(catalog, allNative: allNative) }

  /// `tell` gets the messages that come before the report.
  package func run(_ job: SyntaxJob, tell: @escaping (WorkerMessage) -> Void = { _ in }) -> SyntaxReport {
    tidy()
    for document in job.closed { mirrors[document] = nil }
    if let opening = job.opening { mirrors[job.document] = open(opening) }
    var report = SyntaxReport(hasTree: false)
    if let mirror = mirrors[job.document] {
      let pass = mirror.pass
      (pass.work, pass.onParse, pass.lastParsed) = (
        SyntaxWork(), { tell(.parsing(language: $0)) }, mirror.root.language.name
      )
      for replacement in job.replacements { apply(replacement, to: mirror) }
      mirror.root.update(TreeText(mirror.text), pass)
      var hasTold = job.opening == nil
      func check(_ showsLexer: @autoclosure () -> Bool) {
        guard !hasTold, showsLexer() else { return }
        hasTold = true
        tell(.needsLexer)
      }
      check(mirror.root.tree?.root.hasError == true)

      report.answers = job.questions.map { mirror.root.answer($0, TreeText(mirror.text), pass) }
      let wanted = RangeSet(job.wanted)
      report.paintings = paint(mirror, within: wanted, budget: .max) { tokens in
        check(tokens.contains { $0.kind == .unknown })
      }
      if report.paintings.isEmpty || pass.dirty.byteCount <= Self.trifle {
        report.paintings += paint(mirror, within: RangeSet(mirror.text.all), budget: job.budget) { _ in }
      }
      (report.hasTree, report.work, report.notices) = (true, pass.work, pass.notices.sorted())
      report.dirty = Array(pass.dirty.coarsened(to: 64).ranges)
      (pass.notices, discarded, pass.discarded) = ([], pass.discarded, [])
    }
    report.notices += library.takeNotices()
    return report
  }

  /// Frees what the last job replaced, which need not hold up its report.
  package func tidy() { discarded = [] }

  /// A document's tokens painted anew from its present trees, which is what all its paintings must add up to.
  package func repainted(_ document: Int) -> (tokens: [Token], hasError: Bool)? {
    guard let mirror = mirrors[document] else { return nil }
    mirror.root.largeScopes = []
    defer { mirror.pass.dirty = RangeSet() }
    let text = TreeText(mirror.text)
    return (mirror.root.tokens(in: mirror.text.all, text, mirror.pass), mirror.root.hasError(text, mirror.pass))
  }

  private func open(_ opening: SyntaxJob.Opening) -> Mirror? {
    guard let language = library.catalog.usableDefinition(opening.language).map(library.load), language.syntax != nil
    else { return nil }
    library.budget.steps = opening.limits.regexSteps
    let pass = Pass(
      library: library, injectionDepthLimit: opening.limits.injectionDepth, withoutGrammar: Set(opening.withoutGrammar))
    return Mirror(root: Layer(language), pass: pass)
  }

  private func apply(_ replacement: SyntaxJob.Replacement, to mirror: Mirror) {
    let before = mirror.text
    let edit = TextEdit(old: replacement.range.clamped(to: before.all), newLength: replacement.bytes.count)
    mirror.text.replace(edit.old, with: replacement.bytes)
    mirror.pass.dirty.apply(edit)
    mirror.root.apply(edit, before: TreeText(before), after: TreeText(mirror.text), mirror.pass)
  }

  private func paint(_ mirror: Mirror, within area: RangeSet<Int>, budget: Int, onPiece: ([Token]) -> Void)
    -> [SyntaxReport.Painting]
  {
    let (text, pass) = (mirror.text, mirror.pass)
    var paintings: [SyntaxReport.Painting] = []
    var remaining = budget
    let hasScopes = mirror.root.language.syntax?.query.hasLocals == true
    let pieceBytes = hasScopes ? Self.pieceBytes.withScopes : Self.pieceBytes.plain
    // Painting can find more to paint, in an injection that reaches beyond the range.
    while remaining > 0, let next = pass.dirty.intersection(area).coarsened(to: 64).ranges.first {
      // Each piece is reached from the root, so in a deep tree small ones would take quadratic time.
      let part = next.prefix(max(min(remaining, pieceBytes), 8 * mirror.root.paintedDepth))
      let range = text.scalars(covering: part)
      let tokens = mirror.root.tokens(in: range, TreeText(text), pass)
      paintings.append(.init(range: range, tokens: tokens))
      onPiece(tokens)
      pass.dirty.remove(contentsOf: range.hull(part))
      pass.work.bytesPainted += range.count
      remaining -= part.count
    }
    return paintings
  }
}
