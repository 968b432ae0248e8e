import Platform

/// How many results for each thread may wait for their turn. This bounds memory when one item is slow.
private let waitingResultsPerThread = 4

/// How far a pipeline has come. Its threads share it.
private struct PipelineState<Output> {
  private let waitingLimit: Int
  /// The number of items is known once they have run out.
  private var itemCount: Int?
  /// How often a thread has gone to take an item.
  private var claimed = 0
  private var delivered = 0
  private var finished: [Int: Output] = [:]

  init(waitingLimit: Int) { self.waitingLimit = waitingLimit }

  var mayClaim: Bool { itemCount != nil || claimed < delivered + waitingLimit }
  var mayDeliver: Bool { finished[delivered] != nil || delivered == itemCount }

  /// Returns whether there may be another item.
  mutating func claim() -> Bool {
    claimed += 1
    return itemCount == nil
  }

  mutating func finish(_ index: Int, with output: Output) { finished[index] = output }

  /// Returns nil after the last output.
  mutating func deliver() -> Output? {
    guard let output = finished.removeValue(forKey: delivered) else { return nil }
    delivered += 1
    return output
  }

  mutating func end(after count: Int) { itemCount = itemCount ?? count }
}

/// Works on items in several threads, and hands over the results in order. One thread at a time asks for the next item.
///
/// `makeWorker` runs once in each thread, so a worker's state needs no lock. An error from `deliver` stops all threads.
package func processInOrder<Items: IteratorProtocol, Output: Sendable>(
  _ items: consuming Items, threads: Int, makeWorker: @escaping @Sendable () -> (Items.Element, Int) -> Output,
  deliver: (Output) throws -> Void
) throws where Items: SendableMetatype {
  let source = Monitor((items: consume items, taken: 0))
  @Sendable func take() -> (item: Items.Element?, index: Int) {
    source.update { source in
      guard let item = source.items.next() else { return (nil, source.taken) }
      source.taken += 1
      return (item, source.taken - 1)
    }
  }
  guard threads > 1 else {
    let work = makeWorker()
    while case (let item?, let index) = take() { try deliver(work(item, index)) }
    return
  }

  let state = Monitor(PipelineState<Output>(waitingLimit: waitingResultsPerThread * threads))
  defer { state.update { $0.end(after: 0) } }
  for _ in 0..<threads {
    try startThread {
      // A thread that starts after the last item must not take a worker, which the caller may be using again.
      lazy var work = makeWorker()
      while state.update(when: { $0.mayClaim }, { $0.claim() }) {
        let (item, index) = take()
        guard let item else { return state.update { $0.end(after: index) } }
        let output = work(item, index)
        state.update { $0.finish(index, with: output) }
      }
    }
  }
  while let output = state.update(when: { $0.mayDeliver }, { $0.deliver() }) { try deliver(output) }
}
