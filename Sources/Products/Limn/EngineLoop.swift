import Engine
import Languages
import Platform
import Text

/// Runs an engine on a thread of its own, and lets other threads in between its steps of work.
final class EngineLoop: Sendable {
  /// What the thread does after a turn, outside the lock.
  private struct TurnEnd {
    let callbacks: [@Sendable () -> Void]
    let watches: [Watch]
    let deadline: Instant?
  }

  private struct State {
    let highlighter: Engine.Highlighter
    var sessions: [DocumentID: DocumentSession] = [:]
    /// The documents that were used or worked on since the last turn.
    var touched: Set<DocumentID> = []
    var isStopped = false
  }

  private let state: Monitor<State>
  private let alarm: Alarm

  init(_ catalog: Catalog, workerExecutable: String?, isSteady: Bool) throws {
    alarm = try Alarm()
    let launch =
      workerExecutable.map { WorkerProcess.launcher(executable: $0, sources: catalog.sources) }
      ?? WorkerThread.launcher(catalog: catalog, wake: alarm.ring)
    state = Monitor(
      State(highlighter: Engine.Highlighter(catalog: catalog, isSteady: isSteady, launch: launch, now: currentInstant)))
    try startThread { [self] in
      ThisProcess.blockBrokenPipeSignalInThisThread()
      while turn() {}
    }
  }

  /// Opens a document, and returns its id with the name of the language that it got.
  func open(_ text: Rope, language: String?, fileName: String?) -> (id: DocumentID, language: String?) {
    withState { state in
      let catalog = state.highlighter.catalog
      let found = language.flatMap(catalog.language(named:)) ?? catalog.detect(path: fileName, text: text)
      let document = state.highlighter.open(text, language: found, name: fileName ?? "a document")
      state.sessions[document.id] = DocumentSession(document, in: state.highlighter)
      return (document.id, found?.name)
    }
  }

  func close(_ id: DocumentID) {
    withState { state in
      if let session = state.sessions.removeValue(forKey: id) { state.highlighter.close(session.document) }
    }
  }

  /// Runs `body` inside the lock. The result is nil if the document is closed.
  func withSession<Result>(_ id: DocumentID, _ body: (DocumentSession) -> Result) -> Result? {
    withState { state in
      state.touched.insert(id)
      return state.sessions[id].map(body)
    }
  }

  func takeNotices() -> [String] { withState { $0.highlighter.takeNotices() } }

  func stop() { withState { $0.isStopped = true } }

  /// Runs `body` inside the lock, and then wakes the thread, since there may be new work.
  private func withState<Result>(_ body: (inout State) -> Result) -> Result {
    defer { alarm.ring() }
    return state.update(body)
  }

  /// Does one step of work, and sleeps if nothing is left. Returns false once the loop is stopped.
  private func turn() -> Bool {
    alarm.reset()
    let end: TurnEnd? = state.update { state in
      guard !state.isStopped else { return nil }
      state.highlighter.exchangeWithWorkers()
      let stepped = state.highlighter.takeBackgroundStep()
      if let stepped { state.touched.insert(stepped.id) }
      let callbacks = state.touched.compactMap { state.sessions[$0] }.flatMap { $0.takeDueCallbacks() }
      state.touched = []
      let deadline = stepped == nil ? state.highlighter.nextDeadline : .zero
      return TurnEnd(callbacks: callbacks, watches: state.highlighter.watches, deadline: deadline)
    }
    guard let end else { return false }
    // The callbacks run outside the lock, since they may call back in.
    for callback in end.callbacks { callback() }
    _ = Watch.wait(for: end.watches + [alarm.watch], until: end.deadline)
    return true
  }
}
