import Platform

/// Works on items in several threads, and hands over the results in order. At most four per thread wait their turn.
///
/// `makeWorker` runs once in each thread, so a worker's state needs no lock. An error from `deliver` stops it all.
package func processInOrder<Item: Sendable, Output: Sendable>(
  _ items: [Item], threads: Int, makeWorker: @escaping @Sendable () -> (Item, Int) -> Output,
  deliver: (Output) throws -> Void
) throws {
  guard min(threads, items.count) > 1 else {
    let work = makeWorker()
    for (index, item) in items.enumerated() { try deliver(work(item, index)) }
    return
  }
  let progress = Monitor((taken: 0, delivered: 0, finished: [Int: Output]()))
  defer { progress.update { $0.taken = items.count } }
  for _ in 0..<min(threads, items.count) {
    try startThread {
      let work = makeWorker()
      while true {
        let index = progress.update(when: { $0.taken >= items.count || $0.taken < $0.delivered + 4 * threads }) {
          state in
          state.taken += 1
          return state.taken - 1
        }
        guard index < items.count else { return }
        let output = work(items[index], index)
        progress.update { $0.finished[index] = output }
      }
    }
  }
  for index in items.indices {
    let output = progress.update(when: { $0.finished[index] != nil }) { state in
      state.delivered += 1
      return state.finished.removeValue(forKey: index)
    }
    try output.map(deliver)
  }
}
