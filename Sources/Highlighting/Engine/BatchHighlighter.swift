import Languages
import Lexer
import Platform
import Syntax
import Text
import Tokens

/// Colours whole texts that will not be edited. It has the same layers as a `Highlighter`, but keeps no stores, runs
/// the lexer only if it will show, and waits for its worker. It belongs to one thread.
package final class BatchHighlighter {
  private let sources: LayerSources
  private let limits: Limits
  private let launch: WorkerLauncher?
  private var worker: (any SyntaxWorker)?

  /// Without `launch`, there is only the lexer. `worker` is one that runs already.
  package init(
    catalog: Catalog, limits: Limits = Limits(), launch: WorkerLauncher?, worker: (any SyntaxWorker)? = nil
  ) {
    (sources, self.limits, self.launch, self.worker) = (LayerSources(catalog, limits: limits), limits, launch, worker)
  }

  /// What users should be told, each thing once.
  package func takeNotices() -> [String] { sources.takeNotices() }

  /// Starts the worker ahead of need, so that it gets ready while the first text is read.
  package func warmUp() { worker = worker ?? (try? launch?(limits)) }

  /// After the last text. Freeing a large tree takes a while, and that can go on beside the caller's work.
  package func dismissWorker() { worker?.dismiss() }

  package func lexer(for language: Language) -> LexerMachine? { sources.lexer(for: language) }

  /// `name` is for notices.
  package func tokens(of text: Rope, language: Language, name: String) -> [Token] {
    lazy var lexed = lex(text, as: language)
    let parsed = parse(text, language: language, name: name, questions: [], prepare: { _ = lexed }) {
      $0.overlaid(on: lexed)
    }
    return parsed?.tokens ?? lexed
  }

  /// Also gives the syntax layer's own tokens, and its answers; both are nil if the text has no tree.
  package func analyse(
    _ text: Rope, language: Language, name: String, questions: [SyntaxQuestion]
  ) -> (tokens: [Token], parsed: [Token]?, answers: [SyntaxAnswer]?) {
    let parsed = parse(text, language: language, name: name, questions: questions, prepare: {}) { $0 }
    let lexed = lex(text, as: language)
    return (parsed?.tokens.overlaid(on: lexed) ?? lexed, parsed?.tokens, parsed?.answers)
  }

  private func lex(_ text: Rope, as language: Language) -> [Token] {
    guard sources.fits(text.count, within: limits.lexerBytes, named: "lexerBytes", layer: "lexer") else { return [] }
    return sources.lexer(for: language)?.tokens(of: text) ?? []
  }

  /// Each piece goes through `finish` while the worker paints the next. `prepare` is called if the lexer will show.
  private func parse(
    _ text: Rope, language: Language, name: String, questions: [SyntaxQuestion], prepare: () -> Void,
    finish: ([Token]) -> [Token]
  ) -> (tokens: [Token], answers: [SyntaxAnswer])? {
    for problem in sources.catalog.problems { sources.say(problem.description) }
    guard launch != nil, sources.hasSyntax(language),
      sources.fits(text.count, within: limits.syntaxBytes, named: "syntaxBytes", layer: "syntax")
    else { return nil }
    var job = SyntaxJob(document: 1)
    job.opening = .init(language: language.name, limits: limits.forSyntax)
    job.replacements = [.init(range: 0..<0, bytes: text.bytesForParser(in: text.all))]
    (job.wanted, job.questions, job.streams) = ([text.all], questions, true)
    while true {
      var (culprit, tokens): (String, [Token]) = (language.name, [])
      tokens.reserveCapacity(text.count / 4)
      do {
        let report = try run(job, timeLimit: limits.parseTime(forBytes: text.count)) { message in
          switch message {
          case .parsing(let language): culprit = language
          case .needsLexer: prepare()
          case .painted(let painting): tokens.cover(painting.range.clamped(to: text.all), with: finish(painting.tokens))
          case .report: break
          }
        }
        for notice in report.notices { sources.say(notice) }
        if !report.hasTree { sources.unusable.insert(language.name) }
        return report.hasTree ? (tokens, report.answers) : nil
      } catch {
        worker = nil
        sources.warn(error.notice(grammar: culprit, on: name))
        guard culprit != language.name, job.opening?.withoutGrammar.contains(culprit) == false else { return nil }
        job.opening?.withoutGrammar.append(culprit)
      }
    }
  }

  /// The time that `take` needs does not count, since the worker may be waiting for it.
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
  /// Quick for a range that is at or near the end.
  fileprivate mutating func cover(_ range: Range<Int>, with tokens: [Token]) {
    let covered = Array(self[firstIndex(endingAfter: range.lowerBound)...])
    removeLast(covered.count)
    add(covered, in: 0..<range.lowerBound)
    add(tokens, in: range)
    add(covered, in: range.upperBound..<Int.max)
  }
}
