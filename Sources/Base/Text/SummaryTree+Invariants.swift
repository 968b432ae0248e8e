extension SummaryTree {
  /// What is wrong with the tree's shape, if anything.
  package var brokenInvariant: String? {
    var leafDepths: Set<Int> = []
    var previous: Element?

    func check(_ node: Node, depth: Int) -> String? {
      guard node.children.isEmpty else {
        let allowed = (depth == 0 ? 2 : fanOut / 2)...fanOut
        guard allowed.contains(node.children.count) else { return "a node has \(node.children.count) children" }
        return node.children.compactMap { check($0, depth: depth + 1) }.first
      }
      leafDepths.insert(depth)
      // A split moves on by at most three elements, the rest of a scalar, to find a place that `canSplit` allows.
      let slack = 3
      let fewest = depth == 0 ? 0 : max(1, leafCapacity / 2 - slack)
      let allowed = fewest...(leafCapacity + slack)
      guard allowed.contains(node.count) else { return "a leaf has \(node.count) elements" }
      if let previous, let first = node.elements.first, !Element.canSplit(previous, first) {
        return "two leaves split a unit"
      }
      previous = node.elements.last
      return nil
    }
    return check(root, depth: 0) ?? (leafDepths.count > 1 ? "leaves lie at different depths" : nil)
  }

  /// How many nodes this tree does not share with `other`: the cost of the edits between the two.
  package func nodeCount(notSharedWith other: Self) -> Int {
    func identities(under node: Node) -> [ObjectIdentifier] {
      [ObjectIdentifier(node)] + node.children.flatMap(identities)
    }
    return Set(identities(under: root)).subtracting(identities(under: other.root)).count
  }
}
