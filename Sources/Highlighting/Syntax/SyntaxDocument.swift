import Text
import Tokens
import TreeSitter

/// A worker's copy of one document: its text, its trees, and what is still to be painted.
final class SyntaxDocument {
  /// The least and the most that one walk paints. Small pieces stay in the processor's cache.
  private static let pieceBytes = (1 << 15)...(1 << 21)
  /// A long section is painted in about this many pieces. Some work is done again for each piece, such as gathering the
  /// parts of a combined injection.
  private static let piecesPerSection = 16
  /// Each piece is reached from the root, so in a deep tree small ones would take quadratic time. A piece has at least
  /// this many bytes for each level of the one before it.
  private static let pieceBytesPerLevel = 8
  /// Dirty text up to this size is painted along with what is wanted, to save a round trip.
  private static let piggybackByteLimit = 1 << 14
  /// Parsing a section takes about this many times as long as painting it, and counts so against a job's budget.
  private static let parsingCost = 4

  private let environment: TreeEnvironment
  private let row: SectionRow
  private let parts: PartReader
  /// Whether the trees give colours. If not, they are parsed only for questions.
  private let paints: Bool
  private var text: Rope
  /// The text that the last job left unpainted. During a job, its `Pass` has the dirty text.
  private var unpainted: RangeSet<Int>
  /// How deep in the tree the last painting went.
  private var paintedDepth = 0
  /// This is nil if the colours of broken text are to depend on no earlier text.
  private var steady: SteadyColours?

  init(_ text: Rope, language: LoadedLanguage, opening: SyntaxJob.Opening, in environment: TreeEnvironment) {
    self.text = text
    self.environment = environment
    paints = opening.parsing != .onDemand
    unpainted = paints ? RangeSet(text.all) : RangeSet()
    steady = opening.isSteady && paints ? SteadyColours() : nil
    row = SectionRow(language, leastBytes: opening.parsing.leastSectionBytes, text: text)
    parts = PartReader(row, sharesTrees: paints)
  }

  /// Applies a job's edits, parses, answers its questions and paints. Also returns the trees that were replaced.
  func run(_ job: SyntaxJob, tell: @escaping (WorkerMessage) -> Void) -> (report: SyntaxReport, discarded: [Tree]) {
    let pass = Pass(in: environment, language: row.language.name, dirty: unpainted) { tell(.parsing(language: $0)) }
    follow(job.replacements, pass)
    var report = SyntaxReport()
    report.answers = job.questions.map(DocumentAnswerer(parts, text, pass).answer)

    var hasAskedForLexer = !job.streams
    func askForLexer() {
      if !hasAskedForLexer { tell(.needsLexer) }
      hasAskedForLexer = true
    }
    func paint(_ range: Range<Int>, of tree: SectionTree) {
      if tree.tree.hasError { askForLexer() }
      let painting = SyntaxReport.Painting(range: range, tokens: self.paint(range, of: tree, pass))
      guard job.streams else { return report.paintings.append(painting) }
      if !hasAskedForLexer, painting.tokens.contains(where: { $0.kind == .unknown }) { askForLexer() }
      tell(.painted(painting))
    }
    paintDirtyText(within: RangeSet(job.wanted), budget: .max, pass, paint)
    if pass.work.bytesPainted == 0 || pass.dirty.subtracting(heldText).byteCount <= Self.piggybackByteLimit {
      paintDirtyText(within: RangeSet(text.all), budget: job.budget, pass, paint)
    }
    acceptErrorsOfNewTrees()

    // Held text is painted in full when its hold ends, so what is dirty in it need not be remembered.
    unpainted = pass.dirty.subtracting(heldText)
    report.isHolding = steady?.isHolding == true
    report.dirty = Array(unpainted.coarsened(to: Pass.dirtyRangeLimit).ranges)
    report.work = pass.work
    report.notices = pass.notices.sorted()
    return (report, pass.discarded)
  }

  /// Paints all of the text from the present trees, without the scopes that were kept, and leaves nothing dirty.
  func repaint() -> (tokens: [Token], sections: [Section], hasError: Bool) {
    let pass = Pass(in: environment, language: row.language.name, dirty: RangeSet())
    unpainted = RangeSet()
    let trees = row.trees(at: [text.all], in: text, pass)
    var tokens: [Token] = []
    for tree in trees {
      tree.tree.forgetScopes()
      tokens.add(paint(tree.range, of: tree, pass), in: tree.range)
    }
    return (tokens, trees.map(\.section), trees.contains { $0.hasErrorInAnyTree(pass) })
  }

  private var heldText: RangeSet<Int> { steady?.heldText ?? RangeSet() }

  /// Applies edits, parses what they changed, and starts or ends holds.
  private func follow(_ replacements: [SyntaxJob.Replacement], _ pass: Pass) {
    guard !replacements.isEmpty else { return }
    var edits = EditTrail(text)
    for replacement in replacements {
      let before = text
      let edit = TextEdit(old: replacement.range.clamped(to: before.all), newLength: replacement.bytes.count)
      text.replace(edit.old, with: replacement.bytes)
      let change = TextChange(edit: edit, newBytes: replacement.bytes, before: before, after: text)
      pass.moveDirtyText(with: edit)
      steady?.apply(edit)
      row.apply(change, pass)
      parts.apply(change, pass)
      edits.add(edit, leadingTo: text)
    }
    let unpaintedBefore = pass.dirty
    let recut = row.update(in: text, pass)
    steady?.update(row, after: edits, recut: recut, unpainted: unpaintedBefore, pass)
    if !paints { pass.markClean(text.all) }
  }

  /// A section that is parsed only to be painted had its errors before any edit.
  private func acceptErrorsOfNewTrees() {
    for tree in row.takeNewTrees() { steady?.acceptErrors(of: tree, in: text) }
  }

  /// Has `paint` paint about `budget` bytes of the dirty text in `area`, piece by piece.
  private func paintDirtyText(
    within area: RangeSet<Int>, budget: Int, _ pass: Pass, _ paint: (Range<Int>, SectionTree) -> Void
  ) {
    var remaining = budget
    // The dirty text is read again each time, as painting can find more in an injection that reaches beyond the piece.
    while remaining > 0, let next = nextDirtyRange(within: area, pass) {
      let parsesBefore = pass.work.parses
      let tree = row.tree(at: next.lowerBound, in: text, pass)
      let isNewSection = pass.work.parses > parsesBefore && tree.range != text.all
      let piece = firstPiece(of: next.clamped(to: tree.range), in: tree, budget: remaining, pass)
      let range = text.scalars(covering: piece)
      paint(range, tree)
      let injectedErrors = pass.takeInjectedErrors()
      steady?.notePainting(of: range, in: text, injectedErrors: injectedErrors)
      pass.markClean(range.hull(piece))
      pass.count(bytesPainted: range.count)
      remaining -= piece.count + (isNewSection ? Self.parsingCost * tree.range.count : 0)
      acceptErrorsOfNewTrees()
      row.dropFarTrees(pass)
    }
  }

  private func nextDirtyRange(within area: RangeSet<Int>, _ pass: Pass) -> Range<Int>? {
    let paintable = pass.dirty.intersection(area).subtracting(heldText)
    // Joining ranges takes in the gaps between them, which may be held.
    return paintable.coarsened(to: Pass.dirtyRangeLimit).subtracting(heldText).ranges.first
  }

  /// The start of a dirty range in one section that one walk should paint.
  private func firstPiece(of range: Range<Int>, in tree: SectionTree, budget: Int, _ pass: Pass) -> Range<Int> {
    let share = tree.range.count / Self.piecesPerSection
    let usualBytes = min(max(Self.pieceBytes.lowerBound, share), Self.pieceBytes.upperBound)
    let piece = range.prefix(max(min(budget, usualBytes), Self.pieceBytesPerLevel * paintedDepth))
    guard piece != range, budget > usualBytes else { return piece }
    let betterBytes = min(tree.endOfPiece(near: piece.upperBound, pass) - piece.lowerBound, Self.pieceBytes.upperBound)
    return range.prefix(max(piece.count, betterBytes))
  }

  private func paint(_ range: Range<Int>, of tree: SectionTree, _ pass: Pass) -> [Token] {
    let (tokens, depth) = tree.paint(range, pass)
    paintedDepth = depth
    return tokens
  }
}
