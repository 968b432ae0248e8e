import Platform
import Syntax
import Text
import Tokens

/// The front's side of one document's syntax layer: the tokens that a worker sent, and how far they can be trusted.
struct SyntaxLayer {
  struct Question {
    var question: SyntaxQuestion
    let reply: (SyntaxAnswer?) -> Void
  }

  /// A first parse and query, to judge by before there is a measurement.
  private static let timePerByte = Duration.nanoseconds(150)
  private static let jobBytes = 1 << 18
  /// Each can walk the whole tree, and they share one job's time limit.
  private static let jobQuestions = 4

  private(set) var store: TokenStore
  /// What the worker has yet to paint.
  private(set) var stale: RangeSet<Int>
  /// Where the lexer has seen an edit change things that the shifted tokens do not know of yet.
  private(set) var distrusted = RangeSet<Int>()
  /// Since when the tree has been older than the text; nil while it is not.
  private(set) var behindSince: Instant?
  private(set) var work = SyntaxWork()
  private(set) var recentReparses: [Duration] = []
  /// How long the worker's jobs took, from their start to their report.
  private(set) var time = (total: Duration.zero, last: Duration.zero)
  var questions: [Question] = []
  private(set) var withoutGrammar: Set<String> = []
  /// Whether the worker has the document.
  private var isMirrored = false
  /// The edits since the last job went out.
  private var unsent = EditMap()
  private var running: (isReparse: Bool, questionCount: Int, textLength: Int)?

  init(length: Int, now: Instant) {
    (store, stale, behindSince) = (TokenStore(length: length), RangeSet(0..<length), now)
  }

  var isBehind: Bool { behindSince != nil }
  var hasWork: Bool { isBehind || !stale.isEmpty || !questions.isEmpty }

  /// How long it may take until `range` is painted for the current text.
  func expectedWait(for range: Range<Int>) -> Duration {
    let painting = Self.timePerByte / 3 * stale.intersection(RangeSet(range)).byteCount
    guard isBehind else { return painting }
    guard isMirrored, running?.isReparse != false || !recentReparses.isEmpty else {
      return Self.timePerByte * store.length
    }
    let reparse =
      recentReparses.isEmpty
      ? Self.timePerByte / 50 * store.length : recentReparses.sorted()[(recentReparses.count - 1) / 2]
    return painting + reparse
  }

  /// `text` is the text after the edit.
  mutating func apply(_ edit: TextEdit, in text: Rope, now: Instant) {
    // Typed text continues the token before it, unless the lexer objects. Pasted text has no claim to.
    store.apply(edit, filling: edit.newLength > 32 ? .unknown : nil)
    stale.apply(edit)
    distrusted.apply(edit)
    for index in questions.indices { questions[index].question = questions[index].question.moved(by: edit) }
    behindSince = behindSince ?? now
    // A CR just before the edit may have gained or lost its LF; see `Rope.bytesForParser`.
    let extra = text[edit.old.lowerBound - 1] == .carriageReturn ? 1 : 0
    unsent.append(TextEdit(old: edit.old.lowerBound - extra..<edit.old.upperBound, newLength: edit.newLength + extra))
  }

  mutating func noteLexerChange(in range: Range<Int>) {
    guard isBehind else { return }
    distrusted.insert(contentsOf: range)
    distrusted = distrusted.coarsened(to: 64)
  }

  /// With unknown wherever the lexer is to show.
  func tokens(in range: Range<Int>) -> [Token] {
    let stored = store.tokens(in: range)
    guard !distrusted.isEmpty else { return stored }
    var (result, offset): ([Token], Int) = ([], range.lowerBound)
    for gap in distrusted.intersection(RangeSet(range)).ranges {
      result.add(stored, in: offset..<gap.lowerBound)
      result.add(gap, .unknown)
      offset = gap.upperBound
    }
    result.add(stored, in: offset..<range.upperBound)
    return result
  }

  /// One job catches up with all edits so far.
  mutating func startJob(for document: Int, opening: SyntaxJob.Opening, text: Rope, wanted: RangeSet<Int>) -> SyntaxJob
  {
    var job = SyntaxJob(document: document)
    if isMirrored {
      job.replacements = unsent.edits.map { .init(range: $0.old, bytes: text.bytesForParser(in: $0.new)) }
    } else {
      job.opening = opening
      job.replacements = [.init(range: 0..<0, bytes: text.bytesForParser(in: text.all))]
    }
    (job.wanted, job.budget) = (Array(wanted.prefix(Self.jobBytes).ranges), Self.jobBytes)
    job.questions = questions.prefix(Self.jobQuestions).map(\.question)
    running = (isMirrored && !unsent.isEmpty, job.questions.count, text.count)
    (isMirrored, unsent) = (true, EditMap())
    return job
  }

  /// Takes in a report, which may be about an older text. Returns where the layer's colours may have changed, and the
  /// questions that now have an answer.
  mutating func finishJob(with report: SyntaxReport, took time: Duration) -> (
    changed: RangeSet<Int>, replies: [() -> Void]
  ) {
    guard let job = running else { return (RangeSet(), []) }
    running = nil
    work += report.work
    self.time = (self.time.total + time, time)
    if job.isReparse { recentReparses = recentReparses.suffix(2) + [time] }

    var changed = RangeSet<Int>()
    // What later edits touched is left out here. The worker paints it when it gets those edits.
    for painting in report.paintings {
      for (old, distance) in unsent.survivors(of: painting.range.clamped(to: 0..<job.textLength)) {
        let changes = store.paint(
          old.shifted(by: distance), with: painting.tokens.clipped(to: old, shiftedBy: distance))
        if let first = changes.first, let last = changes.last { changed.insert(contentsOf: first.hull(last)) }
      }
    }
    stale = RangeSet(report.dirty.map { $0.clamped(to: 0..<job.textLength) })
    for edit in unsent.edits { stale.apply(edit) }
    guard unsent.isEmpty else { return (changed, []) }

    behindSince = nil
    changed.formUnion(distrusted.subtracting(stale))
    distrusted.formIntersection(stale)
    let replies = questions.prefix(job.questionCount).enumerated().map { index, asked in
      let facts = report.answers.dropFirst(index).first?.confined(toLength: job.textLength)
      return { asked.reply(facts) }
    }
    questions.removeFirst(replies.count)
    return (changed, replies)
  }

  /// Has the document parsed afresh. The tokens stay until then.
  mutating func restart(withoutGrammar: Set<String>, now: Instant) {
    workerWasLost()
    (self.withoutGrammar, behindSince) = (withoutGrammar, behindSince ?? now)
  }

  /// The tokens stay. The document is sent again when there is something to do for it.
  mutating func workerWasLost() { (isMirrored, running) = (false, nil) }
}

extension Rope {
  /// tree-sitter and its grammars know only LF as a line end, so they get one in place of each lone CR.
  func bytesForParser(in range: Range<Int>) -> [UInt8] {
    var bytes = bytes(in: range)
    for index in bytes.index(of: .carriageReturn, in: bytes.indices)..<bytes.count where bytes[index] == .carriageReturn
    {
      if (index + 1 < bytes.count ? bytes[index + 1] : self[range.upperBound]) != .lineFeed { bytes[index] = .lineFeed }
    }
    return bytes
  }
}
