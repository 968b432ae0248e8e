extension Array {
  /// The first index at which `isPast` holds, or else the count. It must hold for all later elements too.
  @inlinable package func partitionPoint(where isPast: (Element) -> Bool) -> Int {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if isPast(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }

  /// A stable sort for elements that are nearly in order, as those are that the walk of a tree finds.
  @inlinable @inline(__always) package func sortedByStart(_ start: (Element) -> Int) -> [Element] {
    // Insertion sort is quadratic at worst, so past this many moves for each element the general sort takes over.
    let movesPerElement = 4
    var result = self
    var moves = 0
    for index in indices.dropFirst() where start(result[index]) < start(result[index - 1]) {
      var place = index
      while place > 0, start(result[place]) < start(result[place - 1]) {
        result.swapAt(place, place - 1)
        place -= 1
      }
      moves += index - place
      if moves > movesPerElement * count { return result.sorted { start($0) < start($1) } }
    }
    return result
  }
}
