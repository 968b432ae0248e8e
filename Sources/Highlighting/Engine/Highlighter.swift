import Languages
import Lexer
import Patterns
import Platform
import Syntax
import Text

/// Owns the open documents and decides what to work on. It belongs to one thread and never waits: its owner sleeps
/// on `watches` until `nextDeadline`, and then calls `exchangeWithWorkers` and `takeBackgroundStep`.
package final class Highlighter {
  /// About what it takes to start a worker and load a language in it.
  private static let warmUpTime = Duration.milliseconds(12)

  package private(set) var limits: Limits { didSet { sources.budget.steps = limits.regexSteps } }
  /// For documents that are opened or reconsidered from now on.
  package private(set) var processors: Processors?
  let sources: LayerSources
  let now: () -> Instant
  let launch: WorkerLauncher
  /// Large documents have a worker of their own, so that their parses do not hold up small ones. A small one whose
  /// parse does not end goes to the side.
  let (smallLane, largeLane, sideLanes) = (Lane(), Lane(), [Lane(), Lane(), Lane()])
  let lanes: [Lane]
  /// The documents whose grammar has failed, and whose text has changed since.
  var retrying: [Int: Document] = [:]
  /// The documents that may have something to lex or publish, and those that will when their parse is late.
  private var stepping = DocumentQueue()
  private var awaitingParse = DocumentQueue()
  private var lastNumber = 0

  package init(
    catalog: Catalog, limits: Limits = Limits(), launch: @escaping WorkerLauncher, now: @escaping () -> Instant
  ) {
    (sources, self.limits, self.launch, self.now) = (LayerSources(catalog, limits: limits), limits, launch, now)
    lanes = [smallLane, largeLane] + sideLanes
  }

  package var catalog: Catalog { sources.catalog }

  /// For patterns that users write.
  package var searchBudget: SearchBudget { sources.budget }

  package func traits(of language: Language) -> LanguageTraits {
    var traits = LanguageTraits()
    traits.comments = sources.lexer(for: language)?.definition.comments ?? []
    traits.identifier = sources.lexer(for: language)?.definition.identifier
    return traits
  }

  /// Sets what holds for documents that are opened or reconsidered from now on.
  package func configure(limits: Limits, processors: Processors?) {
    self.limits = limits
    self.processors = processors
  }

  /// What users should be told, each thing once.
  package func takeNotices() -> [String] { sources.takeNotices() }

  /// A text with no language stays plain.
  package func open(_ text: Rope, language: Language?, name: String, isLoading: Bool = false) -> Document {
    lastNumber += 1
    let document = Document(number: lastNumber, name: name, language: language, text: text, now: now)
    document.isLoading = isLoading
    for problem in catalog.problems { sources.say(problem.description) }
    chooseLayers(for: document)
    document.traits = language.map(traits) ?? LanguageTraits()
    activate(document, isUrgent: false)
    return document
  }

  package func finishLoading(_ document: Document) {
    document.isLoading = false
    reconsiderLayers(of: document)
  }

  /// After a change of the limits.
  package func reconsiderLayers(of document: Document) {
    chooseLayers(for: document)
    activate(document)
  }

  package func close(_ document: Document) {
    dropSyntax(of: document)
    (document.setback, retrying[document.number]) = (nil, nil)
    stepping.remove(document)
    awaitingParse.remove(document)
  }

  /// `range` must begin and end between scalars, and `bytes` be valid UTF-8.
  package func replace(_ range: Range<Int>, with bytes: [UInt8], in document: Document) {
    guard !range.isEmpty || !bytes.isEmpty else { return }
    let oldSize = document.text.count
    document.replace(range, with: bytes)
    if document.setback?.isDueForRetry == true { retrying[document.number] = document }
    if [limits.lexerBytes, limits.syntaxBytes].contains(where: { (oldSize > $0) != (document.text.count > $0) }) {
      chooseLayers(for: document)
    }
    activate(document)
  }

  package func setViewport(_ ranges: RangeSet<Int>, of document: Document) {
    document.viewport = ranges
    activate(document)
  }

  /// Until when a request for a range should wait for the syntax layer; nil if it should be answered now.
  package func deadline(for range: Range<Int>, of document: Document) -> Instant? {
    retryIfDue(document)
    guard !document.isSyntaxCurrent(in: range) else { return nil }
    if range != document.text.all { document.wanted = document.wanted.union(RangeSet(range)).coarsened(to: 8) }
    document.lane?.schedule(document, isUrgent: true)
    return expectedWait(for: range, of: document) <= limits.budget ? now() + limits.budget : nil
  }

  /// Asks the tree. `reply` gets nil if the document has none, and ranges in the text as it is by then.
  package func ask(_ question: SyntaxQuestion, of document: Document, reply: @escaping (SyntaxAnswer?) -> Void) {
    guard document.syntax != nil else { return reply(nil) }
    document.syntax?.questions.append(.init(question: question, reply: reply))
    activate(document)
  }

  /// Does up to about a millisecond of lexing or publishing, and returns the document that it was for. Each document
  /// comes up after anything has happened to it. Nil if all is done that can be done without the workers.
  package func takeBackgroundStep() -> Document? {
    let now = now()
    while let document = awaitingParse.first, document.syntax?.isBehind != true || isLate(document, at: now) {
      awaitingParse.remove(document)
      stepping.add(document)
    }
    guard let document = stepping.take() else { return nil }
    let isLate = isLate(document, at: now)
    if document.takeStep(isLate: isLate) {
      stepping.add(document)
    } else if document.syntax?.isBehind == true, !isLate {
      awaitingParse.add(document)
    }
    return document
  }

  package var watches: [Watch] { lanes.compactMap { $0.worker?.watch } }

  package var nextDeadline: Instant? {
    let budget = awaitingParse.first.map { ($0.syntax?.behindSince ?? .zero) + limits.budget }
    return ([budget, stallDeadline] + lanes.map(\.job?.deadline) + retrying.values.map(\.setback?.retryAt))
      .compactMap { $0 }.min()
  }

  /// Has the document looked at, by its worker too.
  package func activate(_ document: Document, isUrgent: Bool = true) {
    stepping.add(document)
    document.lane?.schedule(document, isUrgent: isUrgent)
  }

  func chooseLayers(for document: Document) {
    guard let language = document.language else { return }
    if document.processors !== processors {
      document.processors = processors
      document.markUnpublished(RangeSet(document.text.all))
    }
    let size = document.text.count
    let hasLexer = sources.fits(size, within: limits.lexerBytes, named: "lexerBytes", layer: "lexer")
    if hasLexer != (document.lexer != nil) {
      document.lexer = (hasLexer ? sources.lexer(for: language) : nil).map { IncrementalLexer($0, length: size) }
      document.markUnpublished(RangeSet(document.text.all))
    }
    if document.isLoading || !sources.hasSyntax(language)
      || !sources.fits(size, within: limits.syntaxBytes, named: "syntaxBytes", layer: "syntax")
    {
      dropSyntax(of: document)
    } else if document.syntax == nil, document.setback?.retryAt == nil {
      document.syntax = SyntaxLayer(length: size, now: now())
      (size > 1 << 20 ? largeLane : smallLane).adopt(document)
    }
  }

  func dropSyntax(of document: Document) {
    guard let syntax = document.syntax else { return }
    document.syntax = nil
    document.markUnpublished(RangeSet(document.text.all))
    document.lane?.forget(document)
    for question in syntax.questions { question.reply(nil) }
  }

  private func isLate(_ document: Document, at now: Instant) -> Bool {
    guard let since = document.syntax?.behindSince else { return false }
    return now >= since + limits.budget || expectedWait(for: 0..<0, of: document) > limits.budget
  }

  private func expectedWait(for range: Range<Int>, of document: Document) -> Duration {
    let isWarm = document.lane?.languages.contains(document.language?.name ?? "") == true
    return (document.syntax?.expectedWait(for: range) ?? .zero) + (isWarm ? .zero : Self.warmUpTime)
  }
}
