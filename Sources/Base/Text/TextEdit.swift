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

extension Range<Int> {
  @inlinable package func shifted(by distance: Int) -> Self { (lowerBound + distance)..<(upperBound + distance) }

  @inlinable package func widened(by distance: Int) -> Self { (lowerBound - distance)..<(upperBound + distance) }

  /// Like `overlaps`, but ranges that only meet count too, and so do empty ones.
  @inlinable package func touches(_ other: Self) -> Bool {
    lowerBound <= other.upperBound && other.lowerBound <= upperBound
  }

  @inlinable package func encloses(_ other: Self) -> Bool {
    lowerBound <= other.lowerBound && other.upperBound <= upperBound
  }

  @inlinable package func hull(_ other: Self) -> Self {
    Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
  }
}

extension RangeSet<Int> {
  /// Moves the ranges with the text; see `TextEdit.stretch`.
  package mutating func apply(_ edit: TextEdit) {
    guard let last = ranges.last, last.upperBound >= edit.old.lowerBound else { return }
    self = RangeSet(ranges.map(edit.stretch))
  }

  package var byteCount: Int { ranges.reduce(0) { $0 + $1.count } }

  /// The first `limit` members.
  package func prefix(_ limit: Int) -> Self {
    var remaining = limit
    return RangeSet(
      ranges.compactMap { range in
        defer { remaining -= range.count }
        return remaining > 0 ? range.prefix(remaining) : nil
      })
  }

  /// A superset with at most `limit` ranges, made by closing the narrowest gaps.
  package func coarsened(to limit: Int) -> Self {
    guard ranges.count > limit else { return self }
    let gaps = zip(ranges, ranges.dropFirst()).map { $1.lowerBound - $0.upperBound }
    let widestClosed = gaps.sorted()[ranges.count - limit - 1]
    var result = [ranges[0]]
    for (gap, range) in zip(gaps, ranges.dropFirst()) {
      result.append(gap <= widestClosed ? result.removeLast().hull(range) : range)
    }
    return RangeSet(result)
  }
}
