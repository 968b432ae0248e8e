import Batch
import Limn
import TestSupport
import Testing

/// `Tests/Tools/check_threads` runs these, and the library's, under ThreadSanitizer.
@Suite struct ThreadTests {
  @Test(arguments: [nil, Project.limn]) func manyTasksShareOneEngineAndOneDocument(worker: String?) async throws {
    let highlighter = try Highlighter(workerExecutable: worker)
    let (line, shared) = ("lambda p: p\n", highlighter.open("", language: "python"))
    shared.onInvalidation { [weak shared] in _ = shared?.takeInvalidatedRanges() }
    try await withThrowingTaskGroup(of: Void.self) { group in
      for _ in 0..<4 {
        group.addTask {
          for _ in 0..<10 {
            let own = highlighter.open("```py\n\(line)```\n", language: "markdown")
            try shared.replace(0..<0, with: line)
            shared.setVisibleRange(0..<5)
            _ = (shared.tokens(), shared.bracketPair(around: 0))
            #expect(await own.settledTokens().count { $0.name == "variable.parameter" } == 2)
          }
        }
      }
      try await group.waitForAll()
    }
    #expect(await shared.settledTokens().count { $0.name == "variable.parameter" } == 80)
    #expect(highlighter.takeWarnings() == [])
  }

  @Test func pipelineKeepsItsOrder() throws {
    var delivered: [Int] = []
    try processInOrder((0..<200).makeIterator(), threads: 4, makeWorker: { { item, _ in 2 * item } }) {
      delivered.append($0)
    }
    #expect(delivered == (0..<200).map { 2 * $0 })
  }
}
