// The engine keeps documents coloured while they are edited. It knows no protocol and never waits.
//
// `Highlighter` is the entry point. Each `Document` has a `LayerStack`, which composes its colours, and a `Publisher`,
// which keeps what clients are shown. Around the documents stand four parts: `LayerPlanner` chooses a text's layers,
// `Scheduler` orders background work, `WorkerPool` runs the parses, and `RecoveryPolicy` decides what follows a failed
// one. `BatchHighlighter` colours whole texts once, with the same planner and policy.

import Languages
import Lexer
import Patterns
import Platform
import Syntax
import Text

/// Owns the open documents and decides what to work on. It belongs to one thread and never waits: its owner sleeps
/// on `watches` until `nextDeadline`, and then calls `exchangeWithWorkers` and `takeBackgroundStep`.
package final class Highlighter {
  /// About how long it takes to start a worker and load a language in it.
  private static let warmUpTime = Duration.milliseconds(12)

  package private(set) var limits: Limits
  package private(set) var processors: Processors?
  /// Whether untouched lines keep their last good colours while edits have a text broken.
  private var isSteady: Bool
  private let now: () -> Instant
  private let notices = Notices()
  private let planner: LayerPlanner
  private let pool: WorkerPool
  private let scheduler = Scheduler()
  private var recovery = RecoveryPolicy()
  private var documents: [DocumentID: Document] = [:]
  private var documentsOpened = 0

  package init(
    catalog: Catalog, limits: Limits = Limits(), isSteady: Bool = true, launch: @escaping WorkerLauncher,
    now: @escaping () -> Instant
  ) {
    self.limits = limits
    self.isSteady = isSteady
    self.now = now
    planner = LayerPlanner(catalog, limits: limits, notices: notices)
    pool = WorkerPool(launch: launch, now: now)
  }

  package var catalog: Catalog { planner.catalog }

  /// The budget for patterns that users write.
  package var searchBudget: SearchBudget { planner.searchBudget }

  /// Takes the messages for the user that have gathered since the last call.
  package func takeNotices() -> [String] { planner.takeNotices() }

  /// Sets what holds for documents that are opened or reconsidered from here on.
  package func configure(limits: Limits, processors: Processors?, isSteady: Bool) {
    self.limits = limits
    self.processors = processors
    planner.setLimits(limits)
    guard isSteady != self.isSteady else { return }
    self.isSteady = isSteady
    // A worker learns this setting when it opens a document, so each one is opened again.
    for document in documents.values where document.syntax != nil {
      restartSyntax(of: document)
      activate(document)
    }
  }

  // MARK: Documents

  /// Opens a document. A text with no language stays plain. `name` appears in notices.
  package func open(_ text: Rope, language: Language?, name: String, isLoading: Bool = false) -> Document {
    documentsOpened += 1
    let id = DocumentID(number: documentsOpened)
    let document = Document(
      id: id, name: name, language: language, in: catalog, text: text, isLoading: isLoading, now: now)
    documents[id] = document
    planner.reportBrokenDefinitions()
    chooseLayers(for: document)
    activate(document, isUrgent: false)
    return document
  }

  package func finishLoading(_ document: Document) {
    document.finishLoading()
    reconsiderLayers(of: document)
  }

  /// Brings a document in line with the present limits and processors.
  package func reconsiderLayers(of document: Document) {
    chooseLayers(for: document)
    activate(document)
  }

  package func close(_ document: Document) {
    dropSyntax(of: document)
    recovery.forget(document.id)
    scheduler.remove(document)
    documents[document.id] = nil
  }

  /// Edits a document. `range` must begin and end between scalars, and `bytes` must be valid UTF-8.
  package func replace(_ range: Range<Int>, with bytes: [UInt8], in document: Document) {
    guard !range.isEmpty || !bytes.isEmpty else { return }
    let oldSize = document.text.count
    document.replace(range, with: bytes)
    recovery.noteEdit(of: document.id)
    let inserted = bytes.indices.shifted(by: range.lowerBound)
    if planner.planMayDiffer(betweenSize: oldSize, and: document.text.count) || startsToNeedTree(document, in: inserted)
    {
      chooseLayers(for: document)
    }
    activate(document)
  }

  /// A document that has come to need its tree keeps it, since only a search of all the text could tell when to stop.
  private func startsToNeedTree(_ document: Document, in edited: Range<Int>) -> Bool {
    guard document.syntax?.parsing == .onDemand, let language = document.language else { return false }
    return planner.hasMarkThatNeedsTree(document.text, near: edited, in: language)
  }

  package func setViewport(_ ranges: RangeSet<Int>, of document: Document) {
    document.setViewport(ranges)
    activate(document)
  }

  /// Lays tokens from outside over limn's own. They move with the edits made since, and a token that an edit cut into
  /// is dropped.
  package func supply(_ supply: Supply, to document: Document) {
    document.supply(supply)
    activate(document)
  }

  package func removeLayer(_ id: LayerID, of document: Document) {
    if document.removeSuppliedLayer(id) { activate(document) }
  }

  // MARK: Requests

  /// Returns until when a request for a range should wait for the syntax layer, or nil if it should be answered now.
  /// The worker paints that range next.
  package func deadline(for range: Range<Int>, of document: Document) -> Instant? {
    retryIfDue(document)
    guard !document.isSyntaxCurrent(in: range) else { return nil }
    if range != document.text.all { document.wantSyntax(in: range) }
    pool.schedule(document, isUrgent: true)
    return expectedWait(for: range, of: document) <= limits.budget ? now() + limits.budget : nil
  }

  /// Asks the document's trees a question. `reply` gets nil if there is no tree. The answer's ranges count in the text
  /// as it is when the answer comes.
  package func ask(_ question: SyntaxQuestion, of document: Document, reply: @escaping (SyntaxAnswer?) -> Void) {
    guard document.syntax != nil else { return reply(nil) }
    document.ask(PendingQuestion(question: question, reply: reply))
    activate(document)
  }

  package func layerStatuses(of document: Document) -> [LayerStatus] {
    document.layerStatuses(
      syntaxHasFailed: recovery.isWaitingToRetry(document.id), failedGrammars: recovery.failedGrammars(of: document.id))
  }

  package var workerStatuses: [WorkerStatus] { pool.statuses }

  // MARK: Work

  /// Queues a document for background work, and for its worker if that has something to do.
  package func activate(_ document: Document, isUrgent: Bool = true) {
    scheduler.add(document)
    pool.schedule(document, isUrgent: isUrgent)
  }

  /// Does up to about a millisecond of lexing or publishing, and returns the document that it was for. Each document
  /// comes up after anything has happened to it. The result is nil if all that is left needs a worker.
  package func takeBackgroundStep() -> Document? {
    let time = now()
    return scheduler.takeStep { isParseLate(for: $0, at: time) }
  }

  /// Takes in what the workers have reported, replaces those that failed, and gives idle ones their next job.
  package func exchangeWithWorkers(isPaused: () -> Bool = { false }) {
    for id in recovery.editedSinceFailure {
      if let document = documents[id] { retryIfDue(document) }
    }
    pool.collect(handle)
    startJobs(isPaused: isPaused)
  }

  /// Gives idle workers their next job, unless `isPaused` says that the owner can take no more results.
  package func startJobs(isPaused: () -> Bool = { false }) {
    pool.startJobs(limits: limits, isPaused: isPaused, handle: handle) { document in
      document.startSyntaxJob(
        limits: limits, withoutGrammar: recovery.failedGrammars(of: document.id), isSteady: isSteady)
    }
  }

  package var watches: [Watch] { pool.watches }

  package var nextDeadline: Instant? {
    [scheduler.nextDeadline(budget: limits.budget), pool.nextDeadline, recovery.nextRetry].compactMap { $0 }.min()
  }

  // MARK: Layers

  private func chooseLayers(for document: Document) {
    guard let language = document.language else { return }
    document.setProcessors(processors)
    let plan = planner.plan(
      for: language, text: document.text, size: document.text.count, mayParse: !document.isLoading)
    if plan.hasLexer != document.hasLexer {
      document.setTokenizer(plan.hasLexer ? planner.tokenizer(for: language) : nil)
    }
    if plan.parsing != document.syntax?.parsing { dropSyntax(of: document) }
    if let parsing = plan.parsing, document.syntax == nil, !recovery.isWaitingToRetry(document.id) {
      document.addSyntax(parsing: parsing)
      pool.adopt(document)
    }
  }

  private func dropSyntax(of document: Document) {
    guard let unanswered = document.removeSyntax() else { return }
    pool.forget(document)
    for question in unanswered { question.reply(nil) }
  }

  /// A parse is late when it has used up the budget, or is expected to.
  private func isParseLate(for document: Document, at time: Instant) -> Bool {
    guard let since = document.syntax?.behindSince else { return false }
    return time >= since + limits.budget || expectedWait(for: 0..<0, of: document) > limits.budget
  }

  private func expectedWait(for range: Range<Int>, of document: Document) -> Duration {
    let parsing = document.syntax?.expectedWait(for: range) ?? .zero
    return parsing + (pool.isWarm(for: document) ? .zero : Self.warmUpTime)
  }

  // MARK: Results and failures

  private func handle(_ event: WorkerPool.Event) {
    switch event {
    case .notice(let text): notices.warnOnce(text)
    case .report(let report, let document, let time): accept(report, for: document, took: time)
    case .failure(let failure, let document, let grammar): recover(document, from: failure, in: grammar)
    }
  }

  private func accept(_ report: SyntaxReport, for document: Document, took time: Duration) {
    defer { activate(document, isUrgent: document.syntax?.isAwaited == true) }
    guard report.hasTree else {
      if let language = document.language { planner.noteUnusableGrammar(of: language) }
      return dropSyntax(of: document)
    }
    let replies = document.finishSyntaxJob(with: report, took: time)
    recovery.noteSuccess(of: document.id, isComplete: document.syntax?.hasWork == false)
    for reply in replies { reply() }
  }

  /// `injectedGrammar` is the injected language that was being parsed, if any.
  private func recover(_ document: Document, from failure: WorkerFailure, in injectedGrammar: String?) {
    guard let language = document.language?.name else { return }
    let decision = recovery.noteFailure(
      failure, of: document.id, language: language, injectedGrammar: injectedGrammar, now: now())
    if let grammar = decision.grammarToReport { notices.warn(failure.notice(grammar: grammar, on: document.name)) }
    switch decision.remedy {
    case .repeatJob: break
    case .parseWithoutGrammar: restartSyntax(of: document)
    case .dropSyntax: dropSyntax(of: document)
    }
    activate(document)
  }

  private func retryIfDue(_ document: Document) {
    guard recovery.takeRetry(of: document.id, now: now) else { return }
    if document.syntax != nil { restartSyntax(of: document) } else { chooseLayers(for: document) }
    activate(document)
  }

  private func restartSyntax(of document: Document) {
    document.restartSyntax()
    pool.discardRunningJob(of: document)
  }
}
