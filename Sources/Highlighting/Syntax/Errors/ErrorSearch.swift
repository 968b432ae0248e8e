import Text
import TreeSitter

/// Lists the errors of a tree. An error inside another counts too.
///
/// An error is an `ERROR` node, or the innermost node that says it has one. That is a missing token, or the node around a
/// missing token of a hidden type. A grammar can also give up and end its tree early, so the text after a tree with
/// errors is one as well.
enum ErrorSearch {
  /// Returns the errors in the order of their starts, the outer before the inner. Only the dirty text is searched, so
  /// `known` must be the errors of the tree before, moved with the edits.
  static func errors(below root: Node, in whole: Range<Int>, known: [Range<Int>], dirty: RangeSet<Int>) -> [Range<Int>]
  {
    guard root.hasError else { return [] }
    let searched = Array(dirty.ranges)
    var certain = Set(known.filter { error in !searched.contains(where: error.touches) })
    var possible: Set<Range<Int>> = []
    for node in searched.flatMap(root.faultyNodes(touching:)) {
      let range = node.range.clamped(to: whole)
      if node.isError { certain.insert(range) } else { possible.insert(range) }
    }
    let rest = min(root.range.upperBound, whole.upperBound)..<whole.upperBound
    if !rest.isEmpty { certain.insert(rest) }

    let all = certain.union(possible).sorted(by: Range.outerFirst)
    return all.indices.compactMap { index in
      let range = all[index]
      guard !certain.contains(range) else { return range }
      let later = all[(index + 1)...].lazy.prefix { $0.lowerBound <= range.upperBound }
      return later.contains(where: range.encloses) ? nil : range
    }
  }
}
