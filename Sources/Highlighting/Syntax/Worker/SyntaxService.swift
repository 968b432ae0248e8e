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

  /// What one walk paints. Small pieces stay in the cache.
  private static let pieceBytes = (least: 1 << 15, most: 1 << 21)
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
      var needsLexer = job.streams && mirror.root.tree?.root.hasError == true
      if needsLexer { tell(.needsLexer) }

      report.answers = job.questions.map { mirror.root.answer($0, TreeText(mirror.text), pass) }
      func deliver(_ painting: SyntaxReport.Painting) {
        guard job.streams else { return report.paintings.append(painting) }
        if !needsLexer, painting.tokens.contains(where: { $0.kind == .unknown }) {
          needsLexer = true
          tell(.needsLexer)
        }
        tell(.painted(painting))
      }
      paint(mirror, within: RangeSet(job.wanted), budget: .max, deliver)
      if pass.work.bytesPainted == 0 || pass.dirty.byteCount <= Self.trifle {
        paint(mirror, within: RangeSet(mirror.text.all), budget: job.budget, deliver)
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

  private func paint(
    _ mirror: Mirror, within area: RangeSet<Int>, budget: Int, _ deliver: (SyntaxReport.Painting) -> Void
  ) {
    let (text, pass) = (mirror.text, mirror.pass)
    var remaining = budget
    // Some work is done again for each piece, such as gathering the parts of a combined injection.
    let pieceBytes = min(max(Self.pieceBytes.least, text.count / 16), Self.pieceBytes.most)
    // Painting can find more to paint, in an injection that reaches beyond the range.
    while remaining > 0, let next = pass.dirty.intersection(area).coarsened(to: 64).ranges.first {
      // Each piece is reached from the root, so in a deep tree small ones would take quadratic time.
      var part = next.prefix(max(min(remaining, pieceBytes), 8 * mirror.root.paintedDepth))
      if part != next, remaining > pieceBytes {
        let end = mirror.root.endOfPiece(near: part.upperBound, TreeText(text), pass)
        part = next.prefix(max(part.count, min(end - part.lowerBound, Self.pieceBytes.most)))
      }
      let range = text.scalars(covering: part)
      deliver(.init(range: range, tokens: mirror.root.tokens(in: range, TreeText(text), pass)))
      pass.dirty.remove(contentsOf: range.hull(part))
      pass.work.bytesPainted += range.count
      remaining -= part.count
    }
  }
}
