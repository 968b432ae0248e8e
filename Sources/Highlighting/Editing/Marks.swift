import Text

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
      (self.id, self.range, self.growsAtStart, self.growsAtEnd, self.payload) = (
        id, range, growsAtStart, growsAtEnd, payload
      )
    }

    /// Nil if the edit deletes all of its text, or for an empty mark the text on both sides.
    fileprivate func range(after edit: TextEdit) -> Range<Int>? {
      guard !edit.old.encloses(range.isEmpty ? range.widened(by: 1) : range) else { return nil }
      func move(_ offset: Int, staysBefore: Bool) -> Int {
        if offset < edit.old.lowerBound || (offset == edit.old.lowerBound && !edit.old.isEmpty && range.isEmpty) {
          return offset
        }
        if offset > edit.old.upperBound || (offset == edit.old.upperBound && !edit.old.isEmpty && range.isEmpty) {
          return offset + edit.growth
        }
        return staysBefore ? edit.new.lowerBound : edit.new.upperBound
      }
      // What replaces its own first or last text stays inside it.
      let start = move(
        range.lowerBound, staysBefore: growsAtStart || (range.lowerBound == edit.old.lowerBound && !edit.old.isEmpty))
      let end = move(
        range.upperBound, staysBefore: !growsAtEnd && !(range.upperBound == edit.old.upperBound && !edit.old.isEmpty))
      return min(start, end)..<end
    }
  }

  private final class Block {
    /// Their ranges are to be shifted by `shift`.
    var marks: [Mark] = []
    var shift = 0
    var extent = 0..<0

    func settle() {
      for index in marks.indices { marks[index].range = marks[index].range.shifted(by: shift) }
      (shift, extent) = (0, marks.reduce(marks.first?.range ?? 0..<0) { $0.hull($1.range) })
    }

    func placed(_ mark: Mark) -> Mark {
      var mark = mark
      mark.range = mark.range.shifted(by: shift)
      return mark
    }
  }

  private let blockSize: Int
  private var blocks: [Block] = []
  private var homes: [String: Block] = [:]

  package init(blockSize: Int = 256) { self.blockSize = blockSize }

  package var count: Int { homes.count }

  package subscript(id: String) -> Mark? {
    homes[id].flatMap { block in block.marks.first { $0.id == id }.map(block.placed) }
  }

  /// By start, then by id.
  package func touching(_ range: Range<Int>) -> [Mark] {
    blocks.filter { $0.extent.touches(range) }.flatMap { $0.marks.map($0.placed) }.filter { $0.range.touches(range) }
      .sorted { ($0.range.lowerBound, $0.id) < ($1.range.lowerBound, $1.id) }
  }

  /// Returns the mark that had its id.
  @discardableResult
  package func set(_ mark: Mark) -> Mark? {
    let old = remove(mark.id)
    if blocks.isEmpty { blocks.append(Block()) }
    let index = blocks.lastIndex { $0.extent.lowerBound <= mark.range.lowerBound } ?? 0
    let block = blocks[index]
    block.extent = block.marks.isEmpty ? mark.range : block.extent.hull(mark.range)
    block.marks.append(mark)
    block.marks[block.marks.count - 1].range = mark.range.shifted(by: -block.shift)
    homes[mark.id] = block
    guard block.marks.count > 2 * blockSize else { return old }

    let second = Block()
    block.marks.sort { $0.range.lowerBound < $1.range.lowerBound }
    (second.marks, second.shift) = (Array(block.marks[blockSize...]), block.shift)
    block.marks.removeSubrange(blockSize...)
    for part in [block, second] { part.settle() }
    for moved in second.marks { homes[moved.id] = second }
    blocks.insert(second, at: index + 1)
    return old
  }

  @discardableResult
  package func remove(_ id: String) -> Mark? {
    guard let block = homes.removeValue(forKey: id), let index = block.marks.firstIndex(where: { $0.id == id }) else {
      return nil
    }
    defer { if block.marks.isEmpty { blocks.removeAll { $0 === block } } }
    return block.placed(block.marks.remove(at: index))
  }

  /// Moves the marks, and removes and returns those whose text is gone.
  package func apply(_ edit: TextEdit) -> [Mark] {
    var deleted: [Mark] = []
    for block in blocks where block.extent.upperBound >= edit.old.lowerBound {
      guard block.extent.lowerBound <= edit.old.upperBound else {
        (block.shift, block.extent) = (block.shift + edit.growth, block.extent.shifted(by: edit.growth))
        continue
      }
      block.marks = block.marks.map(block.placed).compactMap { mark in
        guard let range = mark.range(after: edit) else {
          deleted.append(mark)
          return nil
        }
        var moved = mark
        moved.range = range
        return moved
      }
      block.shift = 0
      block.settle()
    }
    for mark in deleted { homes[mark.id] = nil }
    if !deleted.isEmpty { blocks.removeAll(where: \.marks.isEmpty) }
    return deleted
  }
}
