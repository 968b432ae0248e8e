import Platform

/// Decides what follows when a worker fails on a document. It only keeps state: its caller carries out the decisions,
/// and tells it the time.
///
/// 1. One crash may be chance, such as a killed worker, so the job is repeated at once.
/// 2. After a second crash or a time-out, an injected language that was being parsed loses its grammar in that
///    document. If the document's own grammar failed, the document loses its syntax layer.
/// 3. All grammars get a new try once the text has changed: at once after the first failure, and later after each
///    further one.
package struct RecoveryPolicy {
  package enum Remedy: Equatable {
    case repeatJob
    /// Parse the document again, without the grammars that `failedGrammars(of:)` names.
    case parseWithoutGrammar
    case dropSyntax
  }

  package struct Decision: Equatable {
    package let remedy: Remedy
    /// The grammar that the user should hear of. Each is reported once, until the document has been parsed in full.
    package let grammarToReport: String?
  }

  private struct RetryState {
    var failures = 0
    /// When the failed grammars may be tried again. It is nil while a try is under way.
    var retryAt: Instant?
    var isOnSecondTry = false
    var failedInjectedGrammars: Set<String> = []
    var reportedGrammars: Set<String> = []
  }

  /// The wait before a retry is this time, doubled for each earlier failure.
  private static let baseDelay = Duration.milliseconds(250)
  /// The wait stops growing at about a minute.
  private static let doublingLimit = 8

  private var states: [DocumentID: RetryState] = [:]
  /// The documents that wait for a retry, and whose text has changed since the failure.
  package private(set) var editedSinceFailure: Set<DocumentID> = []

  package init() {}

  package var nextRetry: Instant? { editedSinceFailure.compactMap { states[$0]?.retryAt }.min() }

  package func isWaitingToRetry(_ document: DocumentID) -> Bool { states[document]?.retryAt != nil }

  /// The injected languages that a document is to be parsed without, sorted.
  package func failedGrammars(of document: DocumentID) -> [String] {
    states[document]?.failedInjectedGrammars.sorted() ?? []
  }

  /// `injectedGrammar` is the injected language that the worker was parsing, if any.
  package mutating func noteFailure(
    _ failure: WorkerFailure, of document: DocumentID, language: String, injectedGrammar: String?, now: Instant
  ) -> Decision {
    var state = states[document] ?? RetryState()
    defer { states[document] = state }
    if case .crashed = failure, !state.isOnSecondTry {
      state.isOnSecondTry = true
      return Decision(remedy: .repeatJob, grammarToReport: nil)
    }
    state.retryAt = now + Self.delay(afterFailures: state.failures)
    state.failures += 1
    state.isOnSecondTry = false
    editedSinceFailure.remove(document)

    let culprit = injectedGrammar ?? language
    let grammarToReport = state.reportedGrammars.insert(culprit).inserted ? culprit : nil
    if culprit != language, state.failedInjectedGrammars.insert(culprit).inserted {
      return Decision(remedy: .parseWithoutGrammar, grammarToReport: grammarToReport)
    }
    state.failedInjectedGrammars = []
    return Decision(remedy: .dropSyntax, grammarToReport: grammarToReport)
  }

  /// Records that a job ended with a report. `isComplete` says that the worker has nothing left to do for the document.
  package mutating func noteSuccess(of document: DocumentID, isComplete: Bool) {
    guard let state = states[document] else { return }
    states[document]?.isOnSecondTry = false
    if isComplete, state.failedInjectedGrammars.isEmpty { forget(document) }
  }

  package mutating func noteEdit(of document: DocumentID) {
    if isWaitingToRetry(document) { editedSinceFailure.insert(document) }
  }

  /// Returns true once when a retry is due. The caller then parses the document afresh, with all grammars.
  package mutating func takeRetry(of document: DocumentID, now: () -> Instant) -> Bool {
    guard editedSinceFailure.contains(document), let time = states[document]?.retryAt, time <= now() else {
      return false
    }
    editedSinceFailure.remove(document)
    states[document]?.retryAt = nil
    states[document]?.failedInjectedGrammars = []
    return true
  }

  package mutating func forget(_ document: DocumentID) {
    states[document] = nil
    editedSinceFailure.remove(document)
  }

  private static func delay(afterFailures failures: Int) -> Duration {
    failures == 0 ? .zero : baseDelay * (1 << min(failures, doublingLimit))
  }
}
