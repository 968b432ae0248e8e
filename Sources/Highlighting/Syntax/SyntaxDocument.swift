import Text
import Tokens
import TreeSitter

/// A worker's copy of one document: its text, its tree, and what is still to be painted.
final class SyntaxDocument {
  /// The least and the most that one walk paints. Small pieces stay in the processor's cache.
  private static let pieceBytes = (1 << 15)...(1 << 21)
  /// A long text is painted in about this many pieces. Some work is done again for each piece, such as gathering the
  /// parts of a combined injection.
  private static let piecesPerText = 16
  /// Each piece is reached from the root, so in a deep tree small ones would take quadratic time. A piece has at least
  /// this many bytes for each level of the one before it.
  private static let pieceBytesPerLevel = 8
  /// Dirty text up to this size is painted along with what is wanted, to save a round trip.
  private static let piggybackByteLimit = 1 << 14

  private let environment: TreeEnvironment
  private let root: LanguageTree
  private var text = Rope()
  /// The text that the last job left unpainted. During a job, its `Pass` has the dirty text.
  private var unpainted = RangeSet<Int>()
  /// How deep in the tree the last painting went.
  private var paintedDepth = 0
  /// This is nil if the colours of broken text are to depend on no earlier text.
  private var steady: SteadyColours?

  init(_ language: LoadedLanguage, in environment: TreeEnvironment, isSteady: Bool) {
    steady = isSteady ? SteadyColours() : nil
    self.environment = environment
    root = LanguageTree(language)
  }

  /// Applies a job's edits, parses, answers its questions and paints. Also returns the trees that were replaced.
  func run(_ job: SyntaxJob, tell: @escaping (WorkerMessage) -> Void) -> (report: SyntaxReport, discarded: [Tree]) {
    let pass = Pass(in: environment, language: root.language.name, dirty: unpainted) { tell(.parsing(language: $0)) }
    var edits = EditTrail(text)
    for replacement in job.replacements { edits.add(apply(replacement, pass), leadingTo: text) }
    let unpaintedBefore = pass.dirty
    root.update(TreeText(text), pass)
    if job.opening != nil {
      steady?.noteOpening(of: root, text)
    } else if !job.replacements.isEmpty {
      steady?.update(root: root, after: edits, unpainted: unpaintedBefore, pass)
    }
    var hasAskedForLexer = job.streams && root.hasError
    if hasAskedForLexer { tell(.needsLexer) }

    var report = SyntaxReport()
    report.answers = job.questions.map { Answerer(PlacedTree(root, TreeText(text), pass)).answer($0) }

    func deliver(_ painting: SyntaxReport.Painting) {
      guard job.streams else { return report.paintings.append(painting) }
      if !hasAskedForLexer, painting.tokens.contains(where: { $0.kind == .unknown }) {
        hasAskedForLexer = true
        tell(.needsLexer)
      }
      tell(.painted(painting))
    }
    paintDirtyText(within: RangeSet(job.wanted), budget: .max, pass, deliver)
    if pass.work.bytesPainted == 0 || pass.dirty.subtracting(heldText).byteCount <= Self.piggybackByteLimit {
      paintDirtyText(within: RangeSet(text.all), budget: job.budget, pass, deliver)
    }

    // Held text is painted in full when its hold ends, so what is dirty in it need not be remembered.
    unpainted = pass.dirty.subtracting(heldText)
    report.isHolding = steady?.isHolding == true
    report.dirty = Array(unpainted.coarsened(to: Pass.dirtyRangeLimit).ranges)
    report.work = pass.work
    report.notices = pass.notices.sorted()
    return (report, pass.discarded)
  }

  /// Paints all of the text from the present trees, without the scopes that were kept, and leaves nothing dirty.
  func repaint() -> (tokens: [Token], hasError: Bool) {
    let pass = Pass(in: environment, language: root.language.name, dirty: RangeSet())
    root.largeScopes.removeAll()
    root.fileScope.forgetDefinitions()
    unpainted = RangeSet()
    let tokens = paint(text.all, pass)
    return (tokens, Answerer(PlacedTree(root, TreeText(text), pass)).hasErrorInAnyTree())
  }

  private var heldText: RangeSet<Int> { steady?.heldText ?? RangeSet() }

  private func apply(_ replacement: SyntaxJob.Replacement, _ pass: Pass) -> TextEdit {
    let before = text
    let edit = TextEdit(old: replacement.range.clamped(to: before.all), newLength: replacement.bytes.count)
    text.replace(edit.old, with: replacement.bytes)
    pass.moveDirtyText(with: edit)
    steady?.apply(edit)
    root.apply(edit, before: TreeText(before), after: TreeText(text), pass)
    return edit
  }

  /// Paints about `budget` bytes of the dirty text in `area`, piece by piece.
  private func paintDirtyText(
    within area: RangeSet<Int>, budget: Int, _ pass: Pass, _ deliver: (SyntaxReport.Painting) -> Void
  ) {
    var remaining = budget
    // The dirty text is read again each time, as painting can find more in an injection that reaches beyond the piece.
    while remaining > 0, let next = nextDirtyRange(within: area, pass) {
      let piece = firstPiece(of: next, budget: remaining, pass)
      let range = text.scalars(covering: piece)
      deliver(.init(range: range, tokens: paint(range, pass)))
      let injectedErrors = pass.takeInjectedErrors()
      steady?.notePainting(of: range, in: text, injectedErrors: injectedErrors)
      pass.markClean(range.hull(piece))
      pass.count(bytesPainted: range.count)
      remaining -= piece.count
    }
  }

  private func nextDirtyRange(within area: RangeSet<Int>, _ pass: Pass) -> Range<Int>? {
    let paintable = pass.dirty.intersection(area).subtracting(heldText)
    // Joining ranges takes in the gaps between them, which may be held.
    return paintable.coarsened(to: Pass.dirtyRangeLimit).subtracting(heldText).ranges.first
  }

  /// The start of a dirty range that one walk should paint.
  private func firstPiece(of range: Range<Int>, budget: Int, _ pass: Pass) -> Range<Int> {
    let usualBytes = min(max(Self.pieceBytes.lowerBound, text.count / Self.piecesPerText), Self.pieceBytes.upperBound)
    let piece = range.prefix(max(min(budget, usualBytes), Self.pieceBytesPerLevel * paintedDepth))
    guard piece != range, budget > usualBytes else { return piece }
    let betterEnd = Painter(root, TreeText(text), pass).endOfPiece(near: piece.upperBound)
    let betterBytes = min(betterEnd - piece.lowerBound, Self.pieceBytes.upperBound)
    return range.prefix(max(piece.count, betterBytes))
  }

  private func paint(_ range: Range<Int>, _ pass: Pass) -> [Token] {
    let (tokens, depth) = Painter(root, TreeText(text), pass).paint(range)
    paintedDepth = depth
    return tokens
  }
}
