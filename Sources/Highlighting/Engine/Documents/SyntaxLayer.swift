import Platform
import Syntax
import Text
import Tokens

/// A question that waits for a worker, and who gets the answer.
struct PendingQuestion {
  let question: SyntaxQuestion
  let reply: (SyntaxAnswer?) -> Void
}

/// The front's side of one document's syntax layer: the tokens that a worker sent, and how far they can be trusted.
struct SyntaxLayer {
  /// What has to be remembered of the running job to understand its report.
  private struct RunningJob {
    let isReparse: Bool
    let questionCount: Int
    let textLength: Int
  }

  /// One job paints about this much, so that the next edit does not wait long for the worker.
  private static let jobByteLimit = 1 << 18
  /// Each question can walk the whole tree, and all in a job share its time limit.
  private static let jobQuestionLimit = 4
  /// Each edit shifts every range, so past this count the nearest ranges are joined.
  private static let wantedRangeLimit = 8

  let parsing: Parsing
  private(set) var store: TokenStore
  /// What the worker has yet to paint.
  private(set) var stale: RangeSet<Int>
  /// Since when the tree has been older than the text. It is nil while the tree is up to date.
  private(set) var behindSince: Instant?
  private(set) var questions: [PendingQuestion] = []
  private(set) var work = SyntaxWork()
  private(set) var times = JobTimes()
  /// Whether edits have the text broken, so that the worker leaves untouched lines with their last good tokens.
  private var isHolding = false
  private var lexerOverride = LexerOverride()
  /// What the worker has painted since the last edit. These tokens are for the present text, so the lexer cannot know
  /// better, even if it gets there later.
  private var paintedSinceEdit = RangeSet<Int>()
  /// The ranges that requests wait for. The next job paints them first.
  private var wanted = RangeSet<Int>()
  /// Whether the worker has a copy of the document.
  private var isMirrored = false
  /// The edits since the last job went out.
  private var unsent = EditMap()
  private var running: RunningJob?

  init(length: Int, parsing: Parsing, now: Instant) {
    self.parsing = parsing
    store = TokenStore(length: length)
    stale = parsing == .onDemand ? RangeSet() : RangeSet(0..<length)
    markBehind(now: now)
  }

  var isBehind: Bool { behindSince != nil }
  var hasWork: Bool { isBehind || !stale.isEmpty || !questions.isEmpty }
  /// Whether some tokens may be older than the text, so that the layer has to hear of the lexer's changes.
  var watchesLexer: Bool { isBehind || isHolding }
  /// Whether an edit or a request is waiting for the worker.
  var isAwaited: Bool { isBehind || !questions.isEmpty || !wanted.isEmpty }

  /// Whether the layer has no more to say about a range.
  func isCurrent(in range: Range<Int>) -> Bool { !isBehind && stale.isDisjoint(RangeSet(range)) }

  /// How long it may take until `range` is painted for the current text.
  func expectedWait(for range: Range<Int>) -> Duration {
    let painting = times.expectedPainting(ofBytes: stale.intersection(RangeSet(range)).byteCount)
    guard isBehind else { return painting }
    let isInFirstJobs = running?.isReparse == false && !times.hasTimedReparse
    guard isMirrored, !isInFirstJobs else { return times.expectedFirstJob(ofBytes: store.length) }
    return painting + times.expectedReparse(ofBytes: store.length)
  }

  /// The layer's tokens, with the kind `unknown` wherever the lexer is to show.
  func tokens(in range: Range<Int>, lexed: TokenStore?) -> [Token] {
    lexerOverride.applied(to: store.tokens(in: range), in: range, lexed: lexed)
  }

  /// `text` is the text after the edit.
  mutating func apply(_ edit: TextEdit, in text: Rope, now: Instant) {
    // Typed text has its neighbour's colour until it is painted, which never happens if the tree gives no colours.
    store.apply(edit, filling: edit.isTyped && parsing != .onDemand ? nil : .unknown)
    stale.apply(edit)
    lexerOverride.apply(edit)
    paintedSinceEdit = RangeSet()
    wanted.apply(edit)
    questions = questions.map { PendingQuestion(question: $0.question.moved(by: edit), reply: $0.reply) }
    markBehind(now: now)
    // A CR just before the edit may have gained or lost its LF, which changes the byte that the parser gets for it.
    let extra = text[edit.old.lowerBound - 1] == .carriageReturn ? 1 : 0
    // The next job sends the whole text to a worker that lacks it, so until then no edit need be kept.
    guard isMirrored else { return }
    unsent.append(TextEdit(old: edit.old.lowerBound - extra..<edit.old.upperBound, newLength: edit.newLength + extra))
  }

  /// `before` is the lexer's store from before the change.
  mutating func noteLexerChange(in range: Range<Int>, before: TokenStore) {
    let outdated = RangeSet(range).subtracting(paintedSinceEdit)
    if !outdated.isEmpty { lexerOverride.noteChange(in: outdated, before: before) }
  }

  mutating func want(_ range: Range<Int>) {
    wanted = wanted.union(RangeSet(range)).coarsened(to: Self.wantedRangeLimit)
  }

  mutating func ask(_ question: PendingQuestion) { questions.append(question) }

  /// Makes the next job, which catches up with all edits so far. `opening` is sent only if the worker lacks the document.
  mutating func startJob(for document: DocumentID, opening: SyntaxJob.Opening, text: Rope, viewport: RangeSet<Int>)
    -> SyntaxJob
  {
    var job = SyntaxJob(document: document.number)
    if isMirrored {
      job.replacements = unsent.edits.map { .init(range: $0.old, bytes: text.bytesForParser(in: $0.new)) }
    } else {
      job.opening = opening
      job.opening?.parsing = parsing
      job.replacements = [.init(range: 0..<0, bytes: text.bytesForParser(in: text.all))]
    }
    job.wanted = Array(wanted.union(viewport).prefix(Self.jobByteLimit).ranges)
    job.budget = Self.jobByteLimit
    job.questions = questions.prefix(Self.jobQuestionLimit).map(\.question)
    running = RunningJob(
      isReparse: isMirrored && !unsent.isEmpty, questionCount: job.questions.count, textLength: text.count)
    isMirrored = true
    unsent = EditMap()
    wanted = RangeSet()
    return job
  }

  /// Takes in a report, which may be about an older text. Returns where the layer's colours may have changed, and a
  /// call for each question that has its answer.
  mutating func finishJob(with report: SyntaxReport, took time: Duration) -> (
    changed: RangeSet<Int>, replies: [() -> Void]
  ) {
    guard let job = running.take() else { return (RangeSet(), []) }
    work += report.work
    times.record(time, isReparse: job.isReparse)

    isHolding = report.isHolding
    var changed = paint(report.paintings, textLength: job.textLength)
    stale = RangeSet(report.dirty.map { $0.clamped(to: 0..<job.textLength) })
    for edit in unsent.edits { stale.apply(edit) }
    // Answers about an older text are of no use, so their questions go out again with the next job.
    guard unsent.isEmpty else { return (changed, []) }

    behindSince = nil
    if isHolding { paintedSinceEdit.formUnion(RangeSet(report.paintings.map(\.range))) }
    let upToDate = isHolding ? paintedSinceEdit : RangeSet(0..<store.length).subtracting(stale)
    changed.formUnion(lexerOverride.end(in: upToDate))
    let replies = questions.prefix(job.questionCount).enumerated().map { index, asked in
      let answer = report.answers.dropFirst(index).first?.confined(toLength: job.textLength)
      return { asked.reply(answer) }
    }
    questions.removeFirst(replies.count)
    return (changed, replies)
  }

  /// Has the document parsed afresh. The tokens stay until then.
  mutating func restart(now: Instant) {
    noteWorkerLost()
    markBehind(now: now)
  }

  /// The tokens stay. The document is sent again when there is something to do for it.
  mutating func noteWorkerLost() {
    isMirrored = false
    running = nil
  }

  /// A layer that is parsed on demand has no colours that could be late.
  private mutating func markBehind(now: Instant) {
    if parsing != .onDemand { behindSince = behindSince ?? now }
  }

  /// Leaves out what later edits touched. The worker paints that when it gets those edits.
  private mutating func paint(_ paintings: [SyntaxReport.Painting], textLength: Int) -> RangeSet<Int> {
    var changed = RangeSet<Int>()
    for painting in paintings {
      for (old, distance) in unsent.survivors(of: painting.range.clamped(to: 0..<textLength)) {
        let tokens = painting.tokens.clipped(to: old, shiftedBy: distance)
        let changes = store.paint(old.shifted(by: distance), with: tokens)
        if let first = changes.first, let last = changes.last { changed.insert(contentsOf: first.hull(last)) }
      }
    }
    return changed
  }
}
