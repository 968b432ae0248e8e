import Engine
import Languages
import Platform

/// Runs an engine on a thread, and lets other threads in between its slices of work.
final class EngineLoop: Sendable {
  /// A document's side of things, touched only inside `withEngine`.
  final class Entry {
    let document: Engine.Document
    var invalidated = RangeSet<Int>()
    var onInvalidation: (@Sendable () -> Void)?
    var providers: [String: ProviderSlot] = [:]
    var waiting: [CheckedContinuation<Void, Never>] = []

    init(_ document: Engine.Document) { self.document = document }

    var isSettled: Bool { document.isSettled && providers.values.allSatisfy { $0.editsSince == nil } }
  }

  struct State {
    let highlighter: Engine.Highlighter
    var entries: [DocumentID: Entry] = [:]
    /// The documents that were used or worked on since the last turn.
    var touched: Set<DocumentID> = []
    var isStopped = false
  }

  private let state: Monitor<State>
  private let alarm: Alarm

  init(_ catalog: Catalog, workerExecutable: String?) throws {
    let alarm = try Alarm()
    var launch = WorkerThread.launcher(catalog: catalog, wake: alarm.ring)
    if let workerExecutable { launch = WorkerProcess.launcher(executable: workerExecutable, sources: catalog.sources) }
    (self.alarm, state) = (
      alarm, Monitor(State(highlighter: Engine.Highlighter(catalog: catalog, launch: launch, now: currentInstant)))
    )
    try startThread { [self] in
      ThisProcess.blockBrokenPipeSignalInThisThread()
      while turn() {}
    }
  }

  func withEngine<Result>(_ body: (inout State) -> Result) -> Result {
    defer { alarm.ring() }
    return state.update(body)
  }

  func stop() { withEngine { $0.isStopped = true } }

  /// False once stopped.
  private func turn() -> Bool {
    alarm.reset()
    var callbacks: [@Sendable () -> Void] = []
    let wait: (watches: [Watch], deadline: Instant?)? = state.update { state in
      guard !state.isStopped else { return nil }
      state.highlighter.exchangeWithWorkers()
      let stepped = state.highlighter.takeBackgroundStep()
      if let stepped { state.touched.insert(stepped.id) }
      defer { state.touched = [] }
      for entry in state.touched.compactMap({ state.entries[$0] }) {
        let changes = entry.document.takeChanges()
        if !changes.isEmpty, entry.invalidated.isEmpty, let callback = entry.onInvalidation {
          callbacks.append(callback)
        }
        entry.invalidated = entry.invalidated.union(changes).coarsened(to: 512)
        guard entry.isSettled else { continue }
        callbacks += entry.waiting.map { continuation in { continuation.resume() } }
        entry.waiting = []
      }
      return (state.highlighter.watches, stepped != nil ? .zero : state.highlighter.nextDeadline)
    }
    // Outside the lock, since they may call back in.
    for callback in callbacks { callback() }
    guard let wait else { return false }
    _ = Watch.wait(for: wait.watches + [alarm.watch], until: wait.deadline)
    return true
  }
}
