import Languages
import Lexer
import Platform
import Scopes
import Syntax
import Text
import Tokens

/// Colours whole texts that will not be edited. It plans layers and recovers from failures as a `Highlighter` does, but
/// it keeps no stores, runs the lexer only if its tokens will show, and waits for its worker. It belongs to one thread.
package final class BatchHighlighter {
  /// A text's tokens, with what its trees said.
  package struct Analysis {
    package let tokens: [Token]
    /// The syntax layer's own tokens. They are nil if the text has no tree.
    package let parsed: [Token]?
    /// One answer for each question, or none if the text has no tree.
    package let answers: [SyntaxAnswer]
  }

  /// What a worker made of one text.
  private struct Parse {
    var tokens: [Token] = []
    var answers: [SyntaxAnswer] = []
  }

  /// The worker holds one text at a time, so all texts have the same id.
  private static let documentID = DocumentID(number: 1)
  /// Source code has about one token in this many bytes.
  private static let bytesPerToken = 4

  private let notices = Notices()
  private let planner: LayerPlanner
  private let limits: Limits
  private let launch: WorkerLauncher?
  private var worker: (any SyntaxWorker)?

  /// Without `launch`, there is only the lexer. `worker` is a worker that runs already.
  package init(
    catalog: Catalog, limits: Limits = Limits(), launch: WorkerLauncher?, worker: (any SyntaxWorker)? = nil
  ) {
    planner = LayerPlanner(catalog, limits: limits, notices: notices)
    self.limits = limits
    self.launch = launch
    self.worker = worker
  }

  /// Takes the messages for the user that have gathered since the last call.
  package func takeNotices() -> [String] { planner.takeNotices() }

  /// Starts the worker ahead of need, so that it gets ready while the first text is read.
  package func warmUp() { worker = worker ?? (try? launch?(limits)) }

  /// Lets the worker end after the last text. Freeing a large tree takes a while, and can go on beside the caller's work.
  package func dismissWorker() { worker?.dismiss() }

  package func tokenizer(for language: Language) -> (any Tokenizer)? { planner.tokenizer(for: language) }

  /// The scopes of a text, or nil if no TextMate grammar colours it.
  package func scopedTokens(of text: Rope, language: Language) -> [ScopedToken]? {
    guard language.scopeName != nil, plan(for: text, language: language).hasLexer else { return nil }
    return planner.tokenizer(for: language)?.scopedTokens(of: text)?.underTree(of: language)
  }

  /// The tokens of a text. `name` appears in notices. `scopes` spares a second scan, if the caller has them.
  package func tokens(of text: Rope, language: Language, name: String, scopes: [ScopedToken]? = nil) -> [Token] {
    let plan = plan(for: text, language: language)
    lazy var lexed = scopes?.tokens ?? lex(text, as: language, plan: plan)
    guard plan.hasSyntax else { return lexed }
    if language.adoption != nil {
      let parse = parse(text, language: language, name: name, questions: [], prepareLexer: {}) { $0 }
      return parse?.tokens.yielding(to: lexed).overlaid(on: lexed) ?? lexed
    }
    let parse = parse(text, language: language, name: name, questions: [], prepareLexer: { _ = lexed }) {
      $0.overlaid(on: lexed)
    }
    return parse?.tokens ?? lexed
  }

  package func analyse(_ text: Rope, language: Language, name: String, questions: [SyntaxQuestion]) -> Analysis {
    let plan = plan(for: text, language: language)
    let parse =
      plan.hasSyntax ? parse(text, language: language, name: name, questions: questions, prepareLexer: {}) { $0 } : nil
    let lexed = lex(text, as: language, plan: plan)
    let parsed = language.adoption == nil ? parse?.tokens : parse?.tokens.yielding(to: lexed)
    return Analysis(
      tokens: parsed?.overlaid(on: lexed) ?? lexed, parsed: parsed, answers: parse?.answers ?? [])
  }

  private func plan(for text: Rope, language: Language) -> LayerPlan {
    planner.reportBrokenDefinitions()
    return planner.plan(for: language, size: text.count, mayParse: launch != nil)
  }

  private func lex(_ text: Rope, as language: Language, plan: LayerPlan) -> [Token] {
    plan.hasLexer ? planner.tokenizer(for: language)?.tokens(of: text) ?? [] : []
  }

  /// Has the worker parse and paint a text. Each piece goes through `finish` while the worker paints the next one, and
  /// `prepareLexer` is called as soon as it is known that the lexer will show. The result is nil if there is no tree.
  private func parse(
    _ text: Rope, language: Language, name: String, questions: [SyntaxQuestion], prepareLexer: () -> Void,
    finish: ([Token]) -> [Token]
  ) -> Parse? {
    var job = SyntaxJob(document: Self.documentID.number)
    job.replacements = [.init(range: 0..<0, bytes: text.bytesForParser(in: text.all))]
    job.wanted = [text.all]
    job.questions = questions
    job.streams = true
    var recovery = RecoveryPolicy()
    while true {
      let withoutGrammar = recovery.failedGrammars(of: Self.documentID)
      job.opening = .init(language: language.name, withoutGrammar: withoutGrammar, limits: limits.forSyntax)
      var injectedGrammar: String?
      var parse = Parse()
      parse.tokens.reserveCapacity(text.count / Self.bytesPerToken)
      do {
        let report = try run(job, timeLimit: limits.parseTime(forBytes: text.count)) { message in
          switch message {
          case .parsing(let language): injectedGrammar = language
          case .needsLexer: prepareLexer()
          case .painted(let piece): parse.tokens.cover(piece.range.clamped(to: text.all), with: finish(piece.tokens))
          case .report: break
          }
        }
        for notice in report.notices { notices.warnOnce(notice) }
        if !report.hasTree { planner.noteUnusableGrammar(of: language) }
        parse.answers = report.answers
        return report.hasTree ? parse : nil
      } catch {
        worker = nil
        let decision = recovery.noteFailure(
          error, of: Self.documentID, language: language.name, injectedGrammar: injectedGrammar, now: currentInstant())
        if let grammar = decision.grammarToReport { notices.warn(error.notice(grammar: grammar, on: name)) }
        if decision.remedy == .dropSyntax { return nil }
      }
    }
  }

  /// Runs a job to its report. The time that `take` needs does not count, since the worker may be waiting for it.
  private func run(_ job: SyntaxJob, timeLimit: Duration, take: (WorkerMessage) -> Void) throws(WorkerFailure)
    -> SyntaxReport
  {
    if worker == nil { worker = try launch?(limits) }
    guard let worker else { throw .cannotStart("there is no worker") }
    var deadline = currentInstant() + timeLimit
    worker.start(job)
    while true {
      let isInTime = currentInstant() < deadline
      switch try worker.poll() {
      case .report(let report): return report
      case let message? where isInTime:
        let start = currentInstant()
        take(message)
        deadline += currentInstant() - start
      case nil where isInTime: _ = Watch.wait(for: [worker.watch].compactMap { $0 }, until: deadline)
      default: throw .timedOut(timeLimit)
      }
    }
  }
}

extension [Token] {
  /// Replaces the tokens in a range. This is quick for a range at or near the end.
  fileprivate mutating func cover(_ range: Range<Int>, with tokens: [Token]) {
    let covered = Array(self[firstIndex(endingAfter: range.lowerBound)...])
    removeLast(covered.count)
    add(covered, in: 0..<range.lowerBound)
    add(tokens, in: range)
    add(covered, in: range.upperBound..<Int.max)
  }
}
