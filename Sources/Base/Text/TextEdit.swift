/// The shape of a replacement: which bytes went, and how many came.
package struct TextEdit: Equatable, Sendable {
  package var old: Range<Int>
  package var newLength: Int

  package init(old: Range<Int>, newLength: Int) {
    self.old = old
    self.newLength = newLength
  }

  package var new: Range<Int> { old.lowerBound..<old.lowerBound + newLength }
  package var growth: Int { newLength - old.count }

  /// Where a range is after the edit. If the edit touches it, it takes in the new text.
  package func stretch(_ range: Range<Int>) -> Range<Int> {
    if range.upperBound < old.lowerBound { return range }
    if range.lowerBound > old.upperBound { return range.shifted(by: growth) }
    return min(range.lowerBound, old.lowerBound)..<max(range.upperBound, old.upperBound) + growth
  }
}
