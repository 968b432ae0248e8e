/// Documents in the order in which they came, each at most once. No operation depends on how many there are.
struct DocumentQueue {
  /// The ids in order. An id that is not among the members was removed, and is skipped when the head reaches it.
  private var order: [DocumentID] = []
  private var head = 0
  private var members: [DocumentID: Document] = [:]

  var isEmpty: Bool { members.isEmpty }
  var first: Document? { head < order.count ? members[order[head]] : nil }

  mutating func add(_ document: Document) {
    if members.updateValue(document, forKey: document.id) == nil { order.append(document.id) }
  }

  mutating func remove(_ document: Document) {
    guard members.removeValue(forKey: document.id) != nil else { return }
    while head < order.count, members[order[head]] == nil { head += 1 }
    // Dropping the passed ids only when they are half of all keeps the average cost constant.
    if 2 * head >= order.count {
      order.removeFirst(head)
      head = 0
    }
  }

  mutating func take() -> Document? {
    guard let first else { return nil }
    remove(first)
    return first
  }
}
