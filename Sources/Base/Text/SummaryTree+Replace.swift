extension SummaryTree {
  /// The subtrees on one side of a cut, by height. In each level the one nearest to the cut is last.
  @usableFromInline struct Flank {
    @usableFromInline var levels: [[Node]]
    @usableFromInline let isLeft: Bool

    /// The leaf at the cut, which is in none of the levels.
    @usableFromInline let leaf: Node
    @usableFromInline let leafStart: Int

    /// Cuts the tree at the leaf that holds `index`.
    @inlinable init(cutting root: Node, at index: Int, isLeft: Bool) {
      self.isLeft = isLeft
      var levels: [[Node]] = []
      var node = root
      var start = 0
      while !node.children.isEmpty {
        var child = 0
        while child < node.children.count - 1, start + node.children[child].count <= index {
          start += node.children[child].count
          child += 1
        }
        levels.append(isLeft ? Array(node.children[..<child]) : node.children[(child + 1)...].reversed())
        node = node.children[child]
      }
      levels.reverse()
      self.levels = levels
      leaf = node
      leafStart = start
    }

    /// Takes the nearest subtree of this height, opening a taller one if need be.
    @inlinable mutating func takeNearest(height: Int) -> Node? {
      guard height < levels.count else { return nil }
      if levels[height].isEmpty, let taller = takeNearest(height: height + 1) {
        levels[height] = isLeft ? taller.children : taller.children.reversed()
      }
      return levels[height].popLast()
    }
  }

  /// Cuts the tree open around `range`, and builds it up again level by level. A level that would be too thin borrows
  /// a neighbour first, so every node but the root stays at least about half full.
  @inlinable package mutating func replace(_ range: Range<Int>, with new: [Element]) {
    // Both seams lie inside the leaves that are rebuilt, so that `canSplit` is asked about them.
    var left = Flank(cutting: root, at: range.lowerBound - 1, isLeft: true)
    var right = Flank(cutting: root, at: range.upperBound, isLeft: false)

    var elements = Array(left.leaf.elements[..<(range.lowerBound - left.leafStart)])
    elements += new
    elements += right.leaf.elements[(range.upperBound - right.leafStart)...]
    if elements.count < leafCapacity / 2 {
      if let neighbour = left.takeNearest(height: 0) {
        elements = neighbour.elements + elements
      } else if let neighbour = right.takeNearest(height: 0) {
        elements += neighbour.elements
      }
    }

    var nodes = leaves(of: elements)
    var height = 0
    while height < left.levels.count || nodes.count > 1 {
      if height < left.levels.count { nodes = left.levels[height] + nodes + right.levels[height].reversed() }
      height += 1
      if nodes.count < fanOut / 2 {
        if let neighbour = left.takeNearest(height: height) {
          nodes = neighbour.children + nodes
        } else if let neighbour = right.takeNearest(height: height) {
          nodes += neighbour.children
        }
      }
      nodes = parents(of: nodes)
    }
    root = nodes[0]
    while root.children.count == 1 { root = root.children[0] }
  }

  /// Shares elements out evenly among as few leaves as hold them. There is always at least one leaf.
  @inlinable func leaves(of elements: [Element]) -> [Node] {
    let count = max(1, (elements.count + leafCapacity - 1) / leafCapacity)
    var start = 0
    return (1...count).compactMap { number in
      var end = max(start, elements.count * number / count)
      while end > 0, end < elements.count, !Element.canSplit(elements[end - 1], elements[end]) { end += 1 }
      defer { start = end }
      return end > start || number == 1 ? Node(elements: elements[start..<end]) : nil
    }
  }

  /// Shares nodes out evenly among as few parents as hold them.
  @inlinable func parents(of nodes: [Node]) -> [Node] {
    let count = (nodes.count + fanOut - 1) / fanOut
    return (0..<count).map { index in
      let start = nodes.count * index / count
      let end = nodes.count * (index + 1) / count
      return Node(children: nodes[start..<end])
    }
  }
}
