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

  /// Without `launch`, there is only the lexer.
  package init(catalog: Catalog, limits: Limits = Limits(), launch: WorkerLauncher?, worker: (any SyntaxWorker)? = nil) {
    self.worker = worker
    (sources, self.limits, self.launch) = (LayerSources(catalog, limits: limits), limits, launch)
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
    analyse(text, language: language, name: name, questions: []).tokens
  }

  /// Also gives the syntax layer's own tokens, and its answers; both are nil if the text has no tree.
  package func analyse(
    _ text: Rope, language: Language, name: String, questions: [SyntaxQuestion]
  ) -> (tokens: [Token], parsed: [Token]?, answers: [[SyntaxFact]]?) {
    for problem in sources.catalog.problems { sources.say(problem.description) }
    var known: [Token]?
    func lexed(upTo end: Int = .max) -> [Token] {
      guard sources.fits(text.count, within: limits.lexerBytes, named: "lexerBytes", layer: "lexer") else { return [] }
      known = known ?? sources.lexer(for: language)?.tokens(of: text, upTo: end)
      return known ?? []
    }
    guard launch != nil, sources.hasSyntax(language),
      sources.fits(text.count, within: limits.syntaxBytes, named: "syntaxBytes", layer: "syntax"),
      let report = parse(text, language: language, name: name, questions: questions, meanwhile: { _ = lexed() })
    else { return (lexed(), nil, nil) }

    var parsed: [Token] = []
    for painting in report.paintings {
      let range = painting.range.clamped(to: text.all)
      if parsed.isEmpty, range == painting.range {
        parsed = painting.tokens
        if report.paintings.count > 1 { parsed.reserveCapacity(report.paintings.reduce(0) { $0 + $1.tokens.count }) }
      } else if range.lowerBound >= parsed.last?.range.upperBound ?? 0 {
        parsed.add(painting.tokens, in: range)
      } else {
        let covered = Array(parsed[parsed.firstIndex(endingAfter: range.lowerBound)...])
        parsed.removeLast(covered.count)
        parsed.add(covered, in: 0..<range.lowerBound)
        parsed.add(painting.tokens, in: range)
        parsed.add(covered, in: range.upperBound..<text.count)
      }
    }
    let lastUnknown = parsed.last { $0.kind == .unknown }
    return (lastUnknown.map { parsed.overlaid(on: lexed(upTo: $0.range.upperBound)) } ?? parsed, parsed, report.answers)
  }

  private func parse(_ text: Rope, language: Language, name: String, questions: [SyntaxQuestion], meanwhile: () -> Void)
    -> SyntaxReport?
  {
    var job = SyntaxJob(document: 1)
    job.opening = .init(language: language.name, limits: limits.forSyntax)
    job.replacements = [.init(range: 0..<0, bytes: text.bytesForParser(in: text.all))]
    (job.wanted, job.questions) = ([text.all], questions)
    while true {
      var culprit = language.name
      do {
        let report = try run(
          job, timeLimit: limits.parseTime(forBytes: text.count), culprit: &culprit, meanwhile: meanwhile)
        for notice in report.notices { sources.say(notice) }
        if !report.hasTree { sources.unusable.insert(language.name) }
        return report.hasTree ? report : nil
      } catch {
        worker = nil
        sources.warn(error.notice(grammar: culprit, on: name))
        guard culprit != language.name, job.opening?.withoutGrammar.contains(culprit) == false else { return nil }
        job.opening?.withoutGrammar.append(culprit)
      }
    }
  }

  private func run(_ job: SyntaxJob, timeLimit: Duration, culprit: inout String, meanwhile: () -> Void)
    throws(WorkerFailure) -> SyntaxReport
  {
    if worker == nil { worker = try launch?(limits) }
    guard let worker else { throw .cannotStart("there is no worker") }
    var deadline = currentInstant() + timeLimit
    worker.start(job)
    while true {
      switch try worker.poll() {
      case .report(let report): return report
      case .parsing(let language): culprit = language
      case .needsLexer:
        let start = currentInstant()
        meanwhile()
        deadline += currentInstant() - start
        continue
      case nil: _ = Watch.wait(for: [worker.watch].compactMap { $0 }, until: deadline)
      }
      guard currentInstant() < deadline else { throw .timedOut(timeLimit) }
    }
  }
}
