/// Many edits as one: the stretches in which an old text and a new one differ.
package struct EditMap: Sendable {
  package struct Hunk: Equatable, Sendable {
    package var old: Range<Int>
    package var new: Range<Int>
  }

  /// Past this many hunks the nearest two are joined, so a flood of edits takes linear time and bounded room.
  private static let hunkLimit = 64

  /// The stretches that differ. They are in order, and no two touch.
  package private(set) var hunks: [Hunk] = []

  package init() {}

  package var isEmpty: Bool { hunks.isEmpty }

  /// The hunks as edits to apply one after another, from the first.
  package var edits: [TextEdit] {
    hunks.map { TextEdit(old: $0.new.lowerBound..<$0.new.lowerBound + $0.old.count, newLength: $0.new.count) }
  }

  /// Adds an edit of the new text.
  ///
  /// With the hunk 2..<3 → 2..<6, deleting 5..<8 touches it and covers 2..<8 of the new text. No hunk comes before,
  /// so that starts at 2 in the old text; the text has grown by 3 at its end, so it ends at 5. The result is
  /// 2..<5 → 2..<5.
  package mutating func append(_ edit: TextEdit) {
    let first = hunks.firstIndex { $0.new.upperBound >= edit.old.lowerBound } ?? hunks.count
    let end = hunks[first...].firstIndex { $0.new.lowerBound > edit.old.upperBound } ?? hunks.count
    let covered = hunks[first..<end].reduce(edit.old) { $0.hull($1.new) }
    let oldStart = covered.lowerBound - growth(before: first)
    let oldEnd = covered.upperBound - growth(before: end)
    let joined = Hunk(old: oldStart..<oldEnd, new: covered.lowerBound..<covered.upperBound + edit.growth)
    for index in end..<hunks.count { hunks[index].new = hunks[index].new.shifted(by: edit.growth) }
    hunks.replaceSubrange(first..<end, with: [joined])
    if hunks.count > Self.hunkLimit { joinNearestHunks() }
  }

  /// The parts of an old range that no edit touched, each with how far it has moved.
  package func survivors(of range: Range<Int>) -> [(old: Range<Int>, distance: Int)] {
    (0...hunks.count).compactMap { index in
      let start = index == 0 ? 0 : hunks[index - 1].old.upperBound
      let end = index == hunks.count ? Int.max : hunks[index].old.lowerBound
      let part = range.clamped(to: start..<end)
      return part.isEmpty ? nil : (part, growth(before: index))
    }
  }

  /// How many bytes the hunks before this one have added to the text.
  private func growth(before index: Int) -> Int {
    index == 0 ? 0 : hunks[index - 1].new.upperBound - hunks[index - 1].old.upperBound
  }

  private mutating func joinNearestHunks() {
    func gap(before index: Int) -> Int { hunks[index].old.lowerBound - hunks[index - 1].old.upperBound }
    guard let index = hunks.indices.dropFirst().min(by: { gap(before: $0) < gap(before: $1) }) else { return }
    let second = hunks.remove(at: index)
    hunks[index - 1] = Hunk(old: hunks[index - 1].old.hull(second.old), new: hunks[index - 1].new.hull(second.new))
  }
}
