import Engine
import Platform
import Testing

@Suite struct RecoveryPolicyTests {
  private let document = DocumentID(number: 1)

  private func fail(
    _ policy: inout RecoveryPolicy, _ failure: WorkerFailure = .timedOut(.seconds(5)), in injected: String? = nil,
    at time: Instant = .zero
  ) -> (RecoveryPolicy.Remedy, String?) {
    let decision = policy.noteFailure(failure, of: document, language: "markdown", injectedGrammar: injected, now: time)
    return (decision.remedy, decision.grammarToReport)
  }

  private func retries(_ policy: inout RecoveryPolicy, at time: Instant) -> Bool {
    policy.takeRetry(of: document) { time }
  }

  @Test func crashGetsOneSilentSecondTry() {
    var policy = RecoveryPolicy()
    #expect(fail(&policy, .crashed("signal 9")) == (.repeatJob, nil))
    policy.noteSuccess(of: document, isComplete: false)
    #expect(fail(&policy, .crashed("signal 9")) == (.repeatJob, nil))
    #expect(fail(&policy, .crashed("signal 9")) == (.dropSyntax, "markdown"))
  }

  @Test func injectedGrammarsAreDroppedOneByOne() {
    var policy = RecoveryPolicy()
    #expect(fail(&policy, in: "lua") == (.parseWithoutGrammar, "lua"))
    #expect(fail(&policy, in: "c") == (.parseWithoutGrammar, "c"))
    policy.noteSuccess(of: document, isComplete: true)
    #expect(policy.failedGrammars(of: document) == ["c", "lua"])
    #expect(fail(&policy, in: "c") == (.dropSyntax, nil))
  }

  @Test func retryNeedsAnEditAndWaitsLongerEachTime() {
    var policy = RecoveryPolicy()
    let delays = [0, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 64_000].map { Duration.milliseconds($0) }
    for (failures, delay) in delays.enumerated() {
      #expect(fail(&policy) == (.dropSyntax, failures == 0 ? "markdown" : nil))
      #expect(policy.nextRetry == nil)
      #expect(!retries(&policy, at: .seconds(1000)))
      policy.noteEdit(of: document)
      #expect(policy.nextRetry == delay)
      #expect(!retries(&policy, at: delay - .milliseconds(1)))
      #expect(retries(&policy, at: delay))
      #expect(!policy.isWaitingToRetry(document))
    }
    policy.noteSuccess(of: document, isComplete: true)
    #expect(fail(&policy) == (.dropSyntax, "markdown"))
    policy.noteEdit(of: document)
    #expect(policy.nextRetry == .zero)
  }
}
