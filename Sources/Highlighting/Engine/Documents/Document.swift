import Languages
import Lexer
import Platform
import Scopes
import Syntax
import Text
import Tokens

/// A text, its layers, and the colours that clients are shown. It tells its `Publisher` of each change in its
/// `LayerStack`, and decides what is published next. Other modules read it, and change it through its `Highlighter`.
package final class Document {
  /// Counts of the work done for a document, by which tests see that it stays in proportion to an edit.
  package struct Work: Equatable {
    package let bytesLexed: Int
    package let bytesPublished: Int
    package let syntax: SyntaxWork
  }

  /// One step of background work lexes this much, or publishes twice as much. Either takes about a millisecond.
  private static let stepBytes = 1 << 15
  /// An answer about the whole text waits for this many steps, which is enough to finish most files.
  private static let stepsBeforeWholeAnswer = 8
  /// The search for a token's ends first looks this far, which is enough for all but strings and comments.
  private static let usualTokenBytes = 64

  package let id: DocumentID
  /// The name by which notices refer to the document.
  package let name: String
  package let language: Language?
  package private(set) var text: Rope
  /// What the client has on its screen.
  package private(set) var viewport = RangeSet<Int>()
  /// Whether more text is still to come. The document is not parsed until all is there.
  package private(set) var isLoading: Bool
  private let catalog: Catalog
  private let now: () -> Instant
  private var stack: LayerStack
  private var publisher: Publisher

  init(
    id: DocumentID, name: String, language: Language?, in catalog: Catalog, text: Rope, isLoading: Bool,
    now: @escaping () -> Instant
  ) {
    self.id = id
    self.name = name
    self.language = language
    self.catalog = catalog
    self.text = text
    self.isLoading = isLoading
    self.now = now
    stack = LayerStack(for: language)
    publisher = Publisher(length: text.count)
  }

  // MARK: State

  package var traits: LanguageTraits { language.map(catalog.traits) ?? LanguageTraits() }

  /// The layers that are colouring the text, from the lowest.
  package var layers: [LayerID] { stack.ids }

  package var work: Work {
    Work(
      bytesLexed: stack.lexer?.bytesLexed ?? 0, bytesPublished: publisher.bytesPublished,
      syntax: syntax?.work ?? SyntaxWork())
  }

  /// Whether every layer is current for the whole text or has given up, and all is published.
  package var isSettled: Bool { stack.lexer?.frontier == nil && syntax?.hasWork != true && publisher.isAllPublished }

  /// Whether the syntax layer has no more to say about a range.
  package func isSyntaxCurrent(in range: Range<Int>) -> Bool { syntax?.isCurrent(in: range) ?? true }

  /// Whether what is published for a range will stay until the next edit.
  package func isFinal(in range: Range<Int>) -> Bool {
    let isLexed = (stack.lexer?.frontier ?? .max) >= range.upperBound
    return isLexed && isSyntaxCurrent(in: range) && publisher.isPublished(range)
  }

  var hasLexer: Bool { stack.lexer != nil }
  var syntax: SyntaxLayer? { stack.syntax }

  func layerStatuses(syntaxHasFailed: Bool, failedGrammars: [String]) -> [LayerStatus] {
    LayerStatus.all(of: stack, syntaxHasFailed: syntaxHasFailed, failedGrammars: failedGrammars)
  }

  // MARK: Shown colours

  /// The shown tokens, cut to a range.
  package func tokens(in range: Range<Int>) -> [Token] { publisher.shownTokens(in: range) }

  /// The scopes of the lines around a range that has been published, or nil if the language has no TextMate grammar.
  package func scopedTokens(in range: Range<Int>) -> [ScopedToken]? {
    stack.lexer?.scopedTokens(in: range, of: text)?.underTree(of: language)
  }

  /// The shown tokens that overlap a range, whole, each with the layer that it comes from.
  package func attributedTokens(in range: Range<Int>) -> [(token: Token, layer: LayerID)] {
    var around = range
    while true {
      around = around.widened(by: max(Self.usualTokenBytes, around.count)).clamped(to: text.all)
      let tokens = tokens(in: around).filter { $0.range.overlaps(range) }
      let firstMayBeCut = around.lowerBound > 0 && tokens.first?.range.lowerBound == around.lowerBound
      let lastMayBeCut = around.upperBound < text.count && tokens.last?.range.upperBound == around.upperBound
      guard !firstMayBeCut, !lastMayBeCut else { continue }
      let attribution = Attribution(stack, in: around, hasLanguage: language != nil)
      return tokens.map { ($0, attribution.layer(of: $0)) }
    }
  }

  /// The bytes whose shown colour has changed since the last call. New text always counts.
  package func takeChanges() -> RangeSet<Int> { publisher.takeChanges() }

  /// What a processor proposes for the text that ends where the user has just typed.
  package func proposedReplacement(endingAt offset: Int) -> Replacement? {
    let number = text.line(at: offset)
    let line = text.start(ofLine: number)..<text.end(ofLine: number)
    guard line.count < Processors.lineByteLimit else { return nil }
    publish(line)
    return stack.proposedReplacement(endingAt: offset, inLine: line, of: text)
  }

  // MARK: Publishing

  /// Shows the best that the layers have for a range now.
  package func publish(_ range: Range<Int>) {
    lex(range, stopsAtAgreement: false)
    publisher.publish(range) { stack.composedTokens(covering: $0, of: text) }
  }

  /// Publishes what an answer about the whole text needs. The rest keeps its shifted colours until its turn comes.
  package func publishForWholeAnswer() {
    for range in publisher.urgentRanges(with: viewport).ranges { publish(range) }
    for _ in 0..<Self.stepsBeforeWholeAnswer {
      guard takeStep(isParseLate: false, lexesAhead: syntax?.isBehind != true) else { break }
    }
    if syntax != nil, isSyntaxCurrent(in: text.all), stack.lexer?.frontier == nil { publish(text.all) }
  }

  /// Does one step of background work, in the viewport first. Returns false if there is nothing to do until the worker
  /// reports.
  func takeStep(isParseLate: Bool, lexesAhead: Bool = true) -> Bool {
    let ready = rangesReadyToPublish(isParseLate: isParseLate)
    let frontier = stack.lexer?.frontier
    let visible = ready.intersection(viewport)
    let next = visible.isEmpty ? ready.intersection(RangeSet(0..<(frontier ?? .max))) : visible
    if !next.isEmpty {
      for range in next.prefix(2 * Self.stepBytes).ranges { publish(range) }
    } else if let frontier, lexesAhead {
      lex(frontier..<frontier + Self.stepBytes / (stack.lexer?.costPerByte ?? 1), stopsAtAgreement: true)
    } else {
      if isSettled { publisher.noteSettled() }
      return false
    }
    return true
  }

  /// Nothing that a running parse could change is shown, unless the parse is late and the user is looking there.
  private func rangesReadyToPublish(isParseLate: Bool) -> RangeSet<Int> {
    guard syntax?.isBehind == true else { return publisher.unpublishedParts(outside: syntax?.stale ?? RangeSet()) }
    return isParseLate ? publisher.unpublishedParts(of: publisher.urgentRanges(with: viewport)) : RangeSet()
  }

  private func lex(_ range: Range<Int>, stopsAtAgreement: Bool) {
    publisher.invalidate(stack.lex(range, of: text, stopsAtAgreement: stopsAtAgreement, now: now))
  }

  // MARK: Changes by the highlighter

  func replace(_ range: Range<Int>, with bytes: [UInt8]) {
    let edit = TextEdit(old: range, newLength: bytes.count)
    text.replace(range, with: bytes)
    viewport.apply(edit)
    publisher.noteEdit(edit)
    publisher.invalidate(stack.apply(edit, in: text, now: now()))
  }

  func finishLoading() { isLoading = false }

  func setViewport(_ ranges: RangeSet<Int>) { viewport = ranges }

  func setTokenizer(_ tokenizer: (any Tokenizer)?) { publisher.invalidate(stack.setTokenizer(tokenizer, for: text)) }

  func setProcessors(_ processors: Processors?) { publisher.invalidate(stack.setProcessors(processors, for: text)) }

  func supply(_ supply: Supply) { publisher.invalidate(stack.supply(supply, for: text)) }

  /// Returns whether there was such a layer.
  func removeSuppliedLayer(_ id: LayerID) -> Bool {
    guard let changed = stack.removeSupplied(id, for: text) else { return false }
    publisher.invalidate(changed)
    return true
  }

  // MARK: The syntax layer and its worker

  func addSyntax(parsing: Parsing) { stack.addSyntax(for: text, parsing: parsing, now: now()) }

  /// Returns the questions that are left without an answer, or nil if there was no syntax layer.
  func removeSyntax() -> [PendingQuestion]? {
    guard let unanswered = syntax?.questions else { return nil }
    publisher.invalidate(stack.removeSyntax(for: text))
    return unanswered
  }

  func wantSyntax(in range: Range<Int>) { stack.updateSyntax { $0.want(range) } }

  func ask(_ question: PendingQuestion) { stack.updateSyntax { $0.ask(question) } }

  func restartSyntax() { stack.updateSyntax { $0.restart(now: now()) } }

  func noteWorkerLost() { stack.updateSyntax { $0.noteWorkerLost() } }

  func startSyntaxJob(limits: Limits, withoutGrammar: [String], isSteady: Bool) -> SyntaxJob? {
    guard let language else { return nil }
    let opening = SyntaxJob.Opening(
      language: language.name, withoutGrammar: withoutGrammar, limits: limits.forSyntax, isSteady: isSteady)
    return stack.updateSyntax { $0.startJob(for: id, opening: opening, text: text, viewport: viewport) }
  }

  /// Takes in a worker's report, and returns a call for each question that has its answer.
  func finishSyntaxJob(with report: SyntaxReport, took time: Duration) -> [() -> Void] {
    guard let (changed, replies) = stack.updateSyntax({ $0.finishJob(with: report, took: time) }) else { return [] }
    publisher.invalidate(changed)
    return replies
  }
}
