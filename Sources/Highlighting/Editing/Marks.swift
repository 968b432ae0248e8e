import Text

/// About the square root of the most marks that an editor sets. That balances the number of blocks against their size.
package let usualMarkBlockSize = 256

/// Ranges that move with edits. They are kept in blocks of neighbours, and a block that an edit does not touch moves as
/// one, so an edit among 100,000 marks looks at a few hundred things.
package final class Marks<Payload> {
  package struct Mark {
    package let id: String
    package var range: Range<Int>
    /// Whether text that is typed at an end becomes part of it.
    package var growsAtStart: Bool
    package var growsAtEnd: Bool
    package var payload: Payload

    package init(id: String, range: Range<Int>, growsAtStart: Bool = false, growsAtEnd: Bool = false, payload: Payload)
    {
      self.id = id
      self.range = range
      self.growsAtStart = growsAtStart
      self.growsAtEnd = growsAtEnd
      self.payload = payload
    }

    /// The mark after an edit. It is nil if the edit deletes all of its text, or for an empty mark the text on both sides.
    fileprivate func moved(by edit: TextEdit) -> Mark? {
      guard !edit.old.encloses(range.isEmpty ? range.widened(by: 1) : range) else { return nil }
      let replacesText = !edit.old.isEmpty
      // An empty mark at an end of replaced text stays on its side of the new text.
      let keepsItsSide = replacesText && range.isEmpty
      func move(_ offset: Int, staysBefore: Bool) -> Int {
        if offset < edit.old.lowerBound || (keepsItsSide && offset == edit.old.lowerBound) { return offset }
        if offset > edit.old.upperBound || (keepsItsSide && offset == edit.old.upperBound) {
          return offset + edit.growth
        }
        return staysBefore ? edit.new.lowerBound : edit.new.upperBound
      }
      // Text that replaces the mark's own first or last text stays inside it.
      let replacesStart = replacesText && range.lowerBound == edit.old.lowerBound
      let replacesEnd = replacesText && range.upperBound == edit.old.upperBound
      let start = move(range.lowerBound, staysBefore: growsAtStart || replacesStart)
      let end = move(range.upperBound, staysBefore: !growsAtEnd && !replacesEnd)
      var moved = self
      moved.range = min(start, end)..<end
      return moved
    }

    fileprivate func shifted(by distance: Int) -> Mark {
      var shifted = self
      shifted.range = range.shifted(by: distance)
      return shifted
    }
  }

  /// Neighbouring marks that can be shifted together in constant time.
  private final class Block {
    /// A range that holds all the marks.
    private(set) var extent = 0..<0
    /// The marks, whose true ranges are these shifted by `shift`.
    private var stored: [Mark] = []
    private var shift = 0

    init(_ marks: [Mark]) { replaceAll(with: marks) }

    var count: Int { stored.count }
    var marks: [Mark] { stored.map { $0.shifted(by: shift) } }

    subscript(id: String) -> Mark? { stored.first { $0.id == id }?.shifted(by: shift) }

    func add(_ mark: Mark) {
      extent = stored.isEmpty ? mark.range : extent.hull(mark.range)
      stored.append(mark.shifted(by: -shift))
    }

    func remove(_ id: String) -> Mark? {
      stored.firstIndex { $0.id == id }.map { stored.remove(at: $0).shifted(by: shift) }
    }

    func move(by distance: Int) {
      shift += distance
      extent = extent.shifted(by: distance)
    }

    func replaceAll(with marks: [Mark]) {
      stored = marks
      shift = 0
      extent = marks.reduce(marks.first?.range ?? 0..<0) { $0.hull($1.range) }
    }
  }

  private let blockSize: Int
  private var blocks: [Block] = []
  /// The block of each mark, by the mark's id.
  private var homes: [String: Block] = [:]

  package init(blockSize: Int = usualMarkBlockSize) { self.blockSize = blockSize }

  package var count: Int { homes.count }

  package subscript(id: String) -> Mark? { homes[id]?[id] }

  /// The marks that touch a range, sorted by start and then by id.
  package func touching(_ range: Range<Int>) -> [Mark] {
    blocks.filter { $0.extent.touches(range) }.flatMap(\.marks).filter { $0.range.touches(range) }
      .sorted { ($0.range.lowerBound, $0.id) < ($1.range.lowerBound, $1.id) }
  }

  /// Adds a mark, and returns the mark that had its id.
  @discardableResult
  package func set(_ mark: Mark) -> Mark? {
    let old = remove(mark.id)
    if blocks.isEmpty { blocks.append(Block([])) }
    let index = blocks.lastIndex { $0.extent.lowerBound <= mark.range.lowerBound } ?? 0
    blocks[index].add(mark)
    homes[mark.id] = blocks[index]
    if blocks[index].count > 2 * blockSize { splitBlock(at: index) }
    return old
  }

  @discardableResult
  package func remove(_ id: String) -> Mark? {
    guard let block = homes.removeValue(forKey: id) else { return nil }
    defer { if block.count == 0 { blocks.removeAll { $0 === block } } }
    return block.remove(id)
  }

  /// Moves the marks, and removes and returns those whose text is gone.
  package func apply(_ edit: TextEdit) -> [Mark] {
    var deleted: [Mark] = []
    for block in blocks where block.extent.upperBound >= edit.old.lowerBound {
      guard block.extent.lowerBound <= edit.old.upperBound else {
        block.move(by: edit.growth)
        continue
      }
      var kept: [Mark] = []
      for mark in block.marks {
        if let moved = mark.moved(by: edit) { kept.append(moved) } else { deleted.append(mark) }
      }
      block.replaceAll(with: kept)
    }
    for mark in deleted { homes[mark.id] = nil }
    if !deleted.isEmpty { blocks.removeAll { $0.count == 0 } }
    return deleted
  }

  private func splitBlock(at index: Int) {
    let sorted = blocks[index].marks.sorted { $0.range.lowerBound < $1.range.lowerBound }
    let second = Block(Array(sorted[blockSize...]))
    blocks[index].replaceAll(with: Array(sorted[..<blockSize]))
    for mark in sorted[blockSize...] { homes[mark.id] = second }
    blocks.insert(second, at: index + 1)
  }
}
