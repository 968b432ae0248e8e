/// How one layer of a document is doing, for diagnosis.
package struct LayerStatus {
  package enum State: String {
    /// It has nothing to do, or it has.
    case current, working
    /// Its grammar crashed or ran past a limit on this text.
    case failed
    /// The language has no such layer, or the text is too large for it or still loading.
    case absent
  }

  package let name: LayerID
  package var state: State
  /// What its tokens take in the front process.
  package var memoryBytes = 0
  package var totalTime: Duration?
  package var lastTime: Duration?
  /// Injected languages whose grammar has failed.
  package var withoutGrammar: [String] = []

  package init(name: LayerID, state: State, memoryBytes: Int = 0) {
    (self.name, self.state, self.memoryBytes) = (name, state, memoryBytes)
  }
}

extension Document {
  package var layerStatuses: [LayerStatus] {
    var lexed = LayerStatus(name: .lexer, state: .absent)
    if let lexer {
      lexed.state = lexer.frontier == nil ? .current : .working
      (lexed.memoryBytes, lexed.totalTime) = (lexer.store.memoryBytes, lexingTime)
    }
    var parsed = LayerStatus(name: .syntax, state: setback?.retryAt == nil ? .absent : .failed)
    if let syntax {
      (parsed.state, parsed.withoutGrammar) = (syntax.hasWork ? .working : .current, syntax.withoutGrammar.sorted())
      (parsed.memoryBytes, parsed.totalTime, parsed.lastTime) = (
        syntax.store.memoryBytes, syntax.time.total, syntax.time.last
      )
    }
    return [lexed, parsed]
      + supplied.map { LayerStatus(name: $0.name, state: .current, memoryBytes: $0.store.memoryBytes) }
  }
}

extension Highlighter {
  /// The workers that are running, each with the name of the document that it is busy with.
  package var workerStatuses: [(processID: Int32?, documentCount: Int, busyWith: String?)] {
    lanes.compactMap { lane in lane.worker.map { ($0.processID, lane.documents.count, lane.job?.document?.name) } }
  }
}
