import Platform

/// How many results for each thread may wait for their turn. This bounds memory when one item is slow.
private let waitingResultsPerThread = 4

/// How far a pipeline has come. Its threads share it.
private struct PipelineState<Output> {
  private let itemCount: Int
  private let waitingLimit: Int
  private var taken = 0
  private var delivered = 0
  private var finished: [Int: Output] = [:]

  init(itemCount: Int, waitingLimit: Int) {
    self.itemCount = itemCount
    self.waitingLimit = waitingLimit
  }

  var mayTake: Bool { taken >= itemCount || taken < delivered + waitingLimit }
  var mayDeliver: Bool { finished[delivered] != nil }

  /// Returns the index of the next item, or nil if there is none.
  mutating func take() -> Int? {
    guard taken < itemCount else { return nil }
    taken += 1
    return taken - 1
  }

  mutating func finish(_ index: Int, with output: Output) { finished[index] = output }

  mutating func deliver() -> Output? {
    defer { delivered += 1 }
    return finished.removeValue(forKey: delivered)
  }

  mutating func stop() { taken = itemCount }
}

/// Works on items in several threads, and hands over the results in order.
///
/// `makeWorker` runs once in each thread, so a worker's state needs no lock. An error from `deliver` stops all threads.
package func processInOrder<Item: Sendable, Output: Sendable>(
  _ items: [Item], threads: Int, makeWorker: @escaping @Sendable () -> (Item, Int) -> Output,
  deliver: (Output) throws -> Void
) throws {
  guard min(threads, items.count) > 1 else {
    let work = makeWorker()
    for (index, item) in items.enumerated() { try deliver(work(item, index)) }
    return
  }
  let state = Monitor(PipelineState<Output>(itemCount: items.count, waitingLimit: waitingResultsPerThread * threads))
  defer { state.update { $0.stop() } }
  for _ in 0..<min(threads, items.count) {
    try startThread {
      let work = makeWorker()
      while let index = state.update(when: { $0.mayTake }, { $0.take() }) {
        let output = work(items[index], index)
        state.update { $0.finish(index, with: output) }
      }
    }
  }
  for _ in items { try state.update(when: { $0.mayDeliver }, { $0.deliver() }).map(deliver) }
}
