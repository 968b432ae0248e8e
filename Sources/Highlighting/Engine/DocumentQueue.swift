/// Documents in the order in which they came, each at most once. No operation depends on how many there are.
struct DocumentQueue {
  private var order: [Int] = []
  private var head = 0
  private var members: [Int: Document] = [:]

  var isEmpty: Bool { members.isEmpty }
  var first: Document? { head < order.count ? members[order[head]] : nil }

  mutating func add(_ document: Document) {
    if members.updateValue(document, forKey: document.number) == nil { order.append(document.number) }
  }

  mutating func remove(_ document: Document) {
    guard members.removeValue(forKey: document.number) != nil else { return }
    while head < order.count, members[order[head]] == nil { head += 1 }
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
