extension Range<Int> {
  @inlinable package func shifted(by distance: Int) -> Self { (lowerBound + distance)..<(upperBound + distance) }

  @inlinable package func widened(by distance: Int) -> Self { (lowerBound - distance)..<(upperBound + distance) }

  /// Whether the ranges overlap or meet. Unlike in `overlaps`, an empty range counts too.
  @inlinable package func touches(_ other: Self) -> Bool {
    lowerBound <= other.upperBound && other.lowerBound <= upperBound
  }

  @inlinable package func encloses(_ other: Self) -> Bool {
    lowerBound <= other.lowerBound && other.upperBound <= upperBound
  }

  /// The smallest range that encloses both ranges.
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
