import Languages
import Platform
import Syntax
import Text
import Tokens

/// Has one worker parse and paint texts that will not be edited, and waits for it. It recovers from a worker's failure
/// as a `Highlighter` does.
final class BatchParser {
  /// One text for the worker, which parses it whole.
  struct Request {
    let bytes: [UInt8]
    /// The part to paint.
    let wanted: Range<Int>
    var questions: [SyntaxQuestion] = []
    /// Makes the lexer's tokens, to fill in where the tree has none. Without it, those places have the kind `unknown`.
    var lex: (() -> [Token])?
  }

  /// What a worker made of one text.
  struct Parse {
    var tokens: [Token] = []
    var answers: [SyntaxAnswer] = []
  }

  /// The worker holds one text at a time, so all texts have the same id.
  private static let documentID = DocumentID(number: 1)
  /// Source code has about one token in this many bytes.
  private static let bytesPerToken = 4

  private let planner: LayerPlanner
  private let notices: Notices
  private let limits: Limits
  private let launch: WorkerLauncher
  private var worker: (any SyntaxWorker)?
  /// What has failed on the present file, which may come in many calls.
  private var recovery = RecoveryPolicy()
  private var hasGivenUp = false

  init(
    planner: LayerPlanner, notices: Notices, limits: Limits, launch: @escaping WorkerLauncher,
    worker: (any SyntaxWorker)?
  ) {
    self.planner = planner
    self.notices = notices
    self.limits = limits
    self.launch = launch
    self.worker = worker
  }

  func warmUp() { worker = worker ?? (try? launch(limits)) }

  func dismissWorker() { worker?.dismiss() }

  /// Forgets what has failed on the last file.
  func startFile() {
    recovery = RecoveryPolicy()
    hasGivenUp = false
  }

  /// Returns one parse for each request, or nil if the file has no tree. `name` appears in notices.
  func parse(_ requests: [Request], language: Language, name: String) -> [Parse]? {
    var parses: [Parse?] = []
    while parses.count < requests.count, !hasGivenUp {
      var injectedGrammar: String?
      do throws(WorkerFailure) {
        let worker = try runningWorker()
        // All jobs go out at once, so that the worker never waits for the next.
        for request in requests[parses.count...] { worker.start(job(for: request, language: language)) }
        for request in requests[parses.count...] {
          injectedGrammar = nil
          parses.append(try receive(request, in: language, from: worker, injectedGrammar: &injectedGrammar))
        }
      } catch {
        worker = nil
        let decision = recovery.noteFailure(
          error, of: Self.documentID, language: language.name, injectedGrammar: injectedGrammar, now: currentInstant())
        if let grammar = decision.grammarToReport { notices.warn(error.notice(grammar: grammar, on: name)) }
        hasGivenUp = decision.remedy == .dropSyntax
      }
    }
    let trees = parses.compactMap { $0 }
    if trees.count < parses.count { planner.noteUnusableGrammar(of: language) }
    return trees.count == requests.count ? trees : nil
  }

  private func runningWorker() throws(WorkerFailure) -> any SyntaxWorker {
    if let worker { return worker }
    let started = try launch(limits)
    worker = started
    return started
  }

  private func job(for request: Request, language: Language) -> SyntaxJob {
    var job = SyntaxJob(document: Self.documentID.number)
    let withoutGrammar = recovery.failedGrammars(of: Self.documentID)
    job.opening = .init(language: language.name, withoutGrammar: withoutGrammar, limits: limits.forSyntax)
    job.replacements = [.init(range: 0..<0, bytes: request.bytes)]
    job.wanted = [request.wanted]
    job.questions = request.questions
    job.streams = true
    return job
  }

  /// Reads one job's messages up to its report. The lexer runs as soon as it is known to show, while the worker paints.
  /// That time does not count against the worker, which may be waiting for it. The result is nil if there is no tree.
  private func receive(
    _ request: Request, in language: Language, from worker: any SyntaxWorker, injectedGrammar: inout String?
  )
    throws(WorkerFailure) -> Parse?
  {
    let timeLimit = limits.parseTime(forBytes: request.bytes.count)
    var deadline = currentInstant() + timeLimit
    var parse = Parse()
    parse.tokens.reserveCapacity(request.wanted.count / Self.bytesPerToken)
    lazy var lexed = request.lex?()
    while true {
      let message = try worker.poll()
      let start = currentInstant()
      if case .report(let report) = message {
        for notice in report.notices { notices.warnOnce(notice) }
        parse.answers = report.answers
        if language.adoption != nil, let lexed { parse.tokens = parse.tokens.yielding(to: lexed).overlaid(on: lexed) }
        return report.hasTree ? parse : nil
      }
      guard start < deadline else { throw .timedOut(timeLimit) }
      switch message {
      case .parsing(let language): injectedGrammar = language
      case .needsLexer: _ = lexed
      case .painted(let piece):
        let tokens =
          request.lex == nil || language.adoption != nil ? piece.tokens : piece.tokens.overlaid(on: lexed ?? [])
        parse.tokens.cover(piece.range.clamped(to: request.bytes.indices), with: tokens)
      case .report, nil:
        _ = Watch.wait(for: [worker.watch].compactMap { $0 }, until: deadline)
        continue
      }
      deadline += currentInstant() - start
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
