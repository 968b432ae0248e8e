import Text

/// One edit of a worker's document.
struct TextChange {
  let edit: TextEdit
  let newBytes: [UInt8]
  let before: Rope
  let after: Rope
}

/// The tree of one stretch of a document.
protocol ShelvedTree: AnyObject {
  var range: Range<Int> { get }
  /// Takes an edit that lies before the range.
  func move(by distance: Int)
  /// Takes an edit that lies inside the range.
  func apply(_ change: TextChange, _ pass: Pass)
}

/// Keeps the trees of some stretches of a document that do not overlap. Any of them can be dropped and parsed again.
struct TreeShelf<Tree: ShelvedTree> {
  private struct Slot {
    let tree: Tree
    var lastUse: Int
    var wasEdited = false
  }

  /// A larger tree takes so long to parse that it is never dropped to save memory.
  private static var droppedByteLimit: Int { 1 << 20 }
  /// The user is likely to come back to a place that they have edited, so this many such trees outlast all others.
  private static var editedTreeLimit: Int { 16 }

  /// The slots, in the order of the text.
  private var slots: [Slot] = []
  private var uses = 0

  var byteCount: Int { slots.reduce(0) { $0 + $1.tree.range.count } }
  var editedTrees: [Tree] { slots.filter(\.wasEdited).map(\.tree) }

  /// Returns the tree of exactly this range.
  mutating func tree(of range: Range<Int>) -> Tree? {
    let index = slots.partitionPoint { $0.tree.range.lowerBound >= range.lowerBound }
    guard index < slots.count, slots[index].tree.range == range else { return nil }
    uses += 1
    slots[index].lastUse = uses
    return slots[index].tree
  }

  /// Adds a tree in place of any that it overlaps.
  mutating func insert(_ tree: Tree) {
    let first = slots.partitionPoint {
      $0.tree.range.upperBound > tree.range.lowerBound || $0.tree.range.lowerBound >= tree.range.lowerBound
    }
    let end = slots.partitionPoint { $0.tree.range.lowerBound >= max(tree.range.upperBound, tree.range.lowerBound + 1) }
    uses += 1
    slots.replaceSubrange(first..<max(first, end), with: [Slot(tree: tree, lastUse: uses)])
  }

  mutating func remove(in ranges: RangeSet<Int>) {
    guard !ranges.isEmpty else { return }
    slots.removeAll { slot in ranges.ranges.contains(where: slot.tree.range.overlaps) }
  }

  /// Passes an edit on to the tree that holds it, moves those after it, and drops those whose ends it crosses.
  /// Text that is put in between two trees goes to the second.
  mutating func apply(_ change: TextChange, _ pass: Pass) {
    let old = change.edit.old
    var index = slots.partitionPoint { $0.tree.range.upperBound >= old.lowerBound }
    while index < slots.count {
      let tree = slots[index].tree
      let range = tree.range
      let startsInside = old.lowerBound < range.upperBound || range.upperBound == change.before.count
      if range.encloses(old), startsInside {
        tree.apply(change, pass)
        uses += 1
        slots[index].lastUse = uses
        slots[index].wasEdited = true
      } else if old.upperBound <= range.lowerBound {
        tree.move(by: change.edit.growth)
      }
      let isCrossed = !range.encloses(old) && range.overlaps(old)
      let isEmptied = tree.range.isEmpty && change.after.count > 0
      if isCrossed || isEmptied { slots.remove(at: index) } else { index += 1 }
    }
  }

  /// Drops the trees that have been out of use for longest, until the rest cover about `limit` bytes. The latest stays.
  mutating func trim(to limit: Int, sparing isNeeded: (Tree) -> Bool = { _ in false }) {
    // Dropping a quarter more than is needed makes the sorting rare.
    guard byteCount > limit else { return }
    var excess = byteCount - limit + limit / 4
    let newestFirst = slots.sorted { $0.lastUse > $1.lastUse }
    let spared = Set(newestFirst.filter(\.wasEdited).prefix(Self.editedTreeLimit).map(\.lastUse))
    var dropped: Set<Int> = []
    for slot in newestFirst.dropFirst().reversed() where excess > 0 && !spared.contains(slot.lastUse) {
      guard slot.tree.range.count <= Self.droppedByteLimit, !isNeeded(slot.tree) else { continue }
      dropped.insert(slot.lastUse)
      excess -= slot.tree.range.count
    }
    slots.removeAll { dropped.contains($0.lastUse) }
  }
}
