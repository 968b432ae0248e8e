import CTreeSitter

/// Recognises a subtree that two trees share, and checks that this works on the runtime at hand.
///
/// tree-sitter has no call for that, so `limn_node_is_shared` compares a private word: the one in which a parent holds
/// a child. It is the address of the subtree, or all of a small leaf, with the flag that an edit sets.
///
/// The check needs no parse, so it runs no grammar's code. A copy of a tree shares all of it, and an edit of the copy
/// clones just the nodes that it marks as edited. So the public interface tells what the answers have to be:
///
/// 1. An unedited node is shared with its original, though another tree or a cloned parent holds it.
/// 2. An edited node is not, even a small leaf that has kept its type and size.
/// 3. Two clones of one parent are not shared with each other, although they are alike in all but their addresses.
package enum SubtreeSharing {
  /// The check looks for leaves among about this many first nodes, so that its cost does not grow with the text.
  private static let searchedNodeCount = 256
  /// The check edits this many leaves. It takes the shortest, which are the likeliest to be held in the word itself.
  private static let editedLeafCount = 8

  /// Whether two nodes are one subtree. The answer means something only on a runtime that passes the check.
  package static func isShared(_ left: Node, _ right: Node) -> Bool { limn_node_is_shared(left.raw, right.raw) }

  /// Whether `isShared` gives the right answers for copies of a freshly parsed tree, which stays as it is.
  /// Returns nil if the tree has no leaf to edit, and so proves nothing.
  package static func isRecognised(tryingOn tree: Tree, by isShared: (Node, Node) -> Bool = isShared) -> Bool? {
    let leaves = shortLeaves(of: tree)
    guard let end = leaves.map(\.range.upperBound).max() else { return nil }
    guard (leaves + [tree.root]).allSatisfy({ limn_node_id_is_address($0.raw) }) else { return false }

    let copy = Tree(ts_tree_copy(tree.handle))
    let twin = Tree(ts_tree_copy(tree.handle))
    return withExtendedLifetime((tree, copy, twin)) {
      guard isShared(tree.root, copy.root) else { return false }
      for leaf in leaves {
        retype(leaf, in: copy)
        retype(leaf, in: twin)
      }
      return answersAreRight(original: tree, copy: copy, twin: twin, upTo: end, isShared)
    }
  }

  private static func shortLeaves(of tree: Tree) -> [Node] {
    var leaves: [Node] = []
    var cursor = Cursor(tree.root)
    var visited = 0
    while visited < searchedNodeCount || leaves.isEmpty, cursor.goToNextNode(descending: true) {
      visited += 1
      let node = cursor.node
      if node.childCount == 0, !node.range.isEmpty { leaves.append(node) }
    }
    return Array(leaves.sorted { $0.range.count < $1.range.count }.prefix(editedLeafCount))
  }

  /// Tells a tree that a leaf's text was replaced with text of the same size.
  private static func retype(_ leaf: Node, in tree: Tree) {
    let endByte = ts_node_end_byte(leaf.raw)
    let endPoint = ts_node_end_point(leaf.raw)
    var edit = TSInputEdit(
      start_byte: ts_node_start_byte(leaf.raw), old_end_byte: endByte, new_end_byte: endByte,
      start_point: ts_node_start_point(leaf.raw), old_end_point: endPoint, new_end_point: endPoint)
    ts_tree_edit(tree.handle, &edit)
  }

  /// Goes through a tree and two equally edited copies side by side, into the edited nodes, until it is past `end`.
  private static func answersAreRight(
    original: Tree, copy: Tree, twin: Tree, upTo end: Int, _ isShared: (Node, Node) -> Bool
  ) -> Bool {
    var inOriginal = Cursor(original.root)
    var inCopy = Cursor(copy.root)
    var inTwin = Cursor(twin.root)
    var hasMetEditedLeaf = false
    while true {
      let node = inCopy.node
      let wasEdited = node.wasEdited
      guard isShared(inOriginal.node, node) == !wasEdited else { return false }
      if wasEdited, node.childCount > 0, isShared(node, inTwin.node) { return false }
      if wasEdited, node.childCount == 0 { hasMetEditedLeaf = true }
      guard node.range.lowerBound < end, inCopy.goToNextNode(descending: wasEdited) else { return hasMetEditedLeaf }
      guard inOriginal.goToNextNode(descending: wasEdited), inTwin.goToNextNode(descending: wasEdited) else {
        return false
      }
    }
  }
}
