/// What a subtree knows about its elements, such as how many line ends they hold.
@usableFromInline package protocol TreeSummary: Equatable, Sendable {
  static var zero: Self { get }
  static func + (left: Self, right: Self) -> Self
}

extension Int: TreeSummary {}

/// What a `SummaryTree` can hold.
@usableFromInline package protocol TreeElement: Sendable {
  associatedtype Summary: TreeSummary
  /// How many elements a leaf holds. An edit copies a leaf, and a search reads one.
  static var leafCapacity: Int { get }
  static func summarize(_ elements: ArraySlice<Self>) -> Summary
  /// Whether one leaf may end with `before` and the next begin with `after`.
  static func canSplit(_ before: Self, _ after: Self) -> Bool
}

extension TreeElement {
  @inlinable package static func canSplit(_ before: Self, _ after: Self) -> Bool { true }
}

/// A persistent B-tree: a sequence that is searched by its summaries and changed in O(log n).
///
/// Nodes never change, so a copy costs nothing and shares all that later edits leave alone.
/// Members are inlinable so that other modules get code specialised for their elements.
@usableFromInline package struct SummaryTree<Element: TreeElement>: Sendable {
  @usableFromInline package typealias Summary = Element.Summary

  /// A leaf, which has only elements, or an inner node, which has only children.
  @usableFromInline final class Node: Sendable {
    @usableFromInline let elements: [Element]
    @usableFromInline let children: [Node]
    @usableFromInline let count: Int
    @usableFromInline let summary: Summary

    @inlinable init(elements: ArraySlice<Element>) {
      self.elements = Array(elements)
      children = []
      count = elements.count
      summary = Element.summarize(elements)
    }

    @inlinable init(children: ArraySlice<Node>) {
      elements = []
      self.children = Array(children)
      count = children.reduce(0) { $0 + $1.count }
      summary = children.reduce(.zero) { $0 + $1.summary }
    }
  }

  /// A leaf's elements, with the count and summary of all that comes before them.
  @usableFromInline package struct Leaf {
    @usableFromInline package let elements: [Element]
    @usableFromInline package let start: Int
    @usableFromInline package let before: Summary

    @inlinable init(elements: [Element], start: Int, before: Summary) {
      self.elements = elements
      self.start = start
      self.before = before
    }
  }

  @usableFromInline var root: Node
  @usableFromInline let leafCapacity: Int
  /// The most children that a node has.
  @usableFromInline let fanOut: Int

  /// Tests pass a tiny `leafCapacity` and `fanOut` to get deep trees from little data.
  @inlinable package init(_ elements: [Element] = [], leafCapacity: Int = Element.leafCapacity, fanOut: Int = 16) {
    root = Node(elements: [])
    self.leafCapacity = leafCapacity
    self.fanOut = fanOut
    if !elements.isEmpty { replace(0..<0, with: elements) }
  }

  @inlinable package var count: Int { root.count }
  @inlinable package var summary: Summary { root.summary }

  /// The first leaf at whose end `isPast` holds for the count and summary so far, or else the last leaf.
  @inlinable package func firstLeaf(where isPast: (Int, Summary) -> Bool) -> Leaf {
    var node = root
    var start = 0
    var before = Summary.zero
    while !node.children.isEmpty {
      var index = 0
      while index < node.children.count - 1 {
        let end = start + node.children[index].count
        let through = before + node.children[index].summary
        if isPast(end, through) { break }
        start = end
        before = through
        index += 1
      }
      node = node.children[index]
    }
    return Leaf(elements: node.elements, start: start, before: before)
  }

  @inlinable package func leaf(at index: Int) -> Leaf {
    firstLeaf { end, _ in end > index }
  }

  @inlinable package subscript(index: Int) -> Element {
    let leaf = leaf(at: index)
    return leaf.elements[index - leaf.start]
  }

  /// The first element at whose end `isPast` holds, with the summary before it. The index is `count` if there is none.
  @inlinable package func firstIndex(where isPast: (Summary) -> Bool) -> (index: Int, before: Summary) {
    let leaf = firstLeaf { isPast($1) }
    var before = leaf.before
    for index in leaf.elements.indices {
      let through = before + Element.summarize(leaf.elements[index..<index + 1])
      if isPast(through) { return (leaf.start + index, before) }
      before = through
    }
    return (count, before)
  }

  @inlinable package func elements(in range: Range<Int>) -> [Element] {
    var result: [Element] = []
    result.reserveCapacity(range.count)
    while result.count < range.count {
      let next = range.lowerBound + result.count
      let leaf = leaf(at: next)
      let endInLeaf = min(leaf.elements.count, range.upperBound - leaf.start)
      result += leaf.elements[(next - leaf.start)..<endInLeaf]
    }
    return result
  }
}
