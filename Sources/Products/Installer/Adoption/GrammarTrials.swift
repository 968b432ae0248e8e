import Platform
import Resources

/// Tries adopted languages, each in a process of its own, so that a grammar that crashes or hangs costs only itself.
struct GrammarTrials {
  private struct Trial {
    let language: String
    let child: ChildProcess
    let deadline: Instant
    var output: [UInt8] = []
  }

  /// The grammars folder that has the adoption.
  let folder: String
  let timeLimit: Duration

  /// Returns for each language why it failed, or else why patterns of its queries are left out.
  func run(_ languages: [String]) throws(SystemError) -> [String: Result<[String], Problem>] {
    var waiting = languages[...]
    var running: [Trial] = []
    var results: [String: Result<[String], Problem>] = [:]
    while !waiting.isEmpty || !running.isEmpty {
      while running.count < ThisProcess.coreCount, let language = waiting.popFirst() {
        let child = try ChildProcess(
          [ThisProcess.ownImage, "try-adopted", "--", folder, language], capturesOutput: true)
        running.append(Trial(language: language, child: child, deadline: currentInstant() + timeLimit))
      }
      _ = Watch.wait(for: running.map { Watch($0.child.channel, reading: true) }, until: running.first?.deadline)
      for index in running.indices { results[running[index].language] = poll(&running[index]) }
      running.removeAll { results[$0.language] != nil }
    }
    return results
  }

  /// Returns nil while the trial goes on. The child's output ends only when the child does.
  private func poll(_ trial: inout Trial) -> Result<[String], Problem>? {
    let hasEnded: Bool
    do { hasEnded = try trial.child.channel.read(into: &trial.output) == 0 } catch { hasEnded = true }
    guard hasEnded || currentInstant() >= trial.deadline else { return nil }
    let ending = trial.child.kill()
    guard hasEnded else { return .failure(Problem("its grammar did not answer in \(timeLimit.components.seconds) s")) }
    let lines = String(decoding: trial.output, as: UTF8.self).split(separator: "\n").map(String.init)
    if ending == .exited(0) { return .success(lines) }
    if ending == .exited(1), let reason = lines.last { return .failure(Problem(reason)) }
    return .failure(Problem("its grammar crashed: \(ending)"))
  }
}
