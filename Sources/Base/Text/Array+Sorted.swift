extension Array {
  /// The first index at which `isPast` holds, as it must from there on; or else the count.
  @inlinable package func partitionPoint(where isPast: (Element) -> Bool) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if isPast(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }

  /// A stable sort for what a walk finds, which is in order but for a few that come early.
  @inlinable @inline(__always) package func sortedByStart(_ start: (Element) -> Int) -> [Element] {
    var (result, moves) = (self, 0)
    for index in indices.dropFirst() where start(result[index]) < start(result[index - 1]) {
      var place = index
      while place > 0, start(result[place]) < start(result[place - 1]) {
        result.swapAt(place, place - 1)
        place -= 1
      }
      moves += index - place
      if moves > 4 * count { return result.sorted { start($0) < start($1) } }
    }
    return result
  }
}
