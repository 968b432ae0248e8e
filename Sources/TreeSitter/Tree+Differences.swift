import CTreeSitter
import Text

extension Tree {
  package enum Difference {
    /// Here the trees have other nodes, or the same ones with other types, fields or ends.
    case shape(Range<Int>)
    /// One node in both trees, under like ancestors, that the parser made anew: something inside may differ.
    case rebuilt(old: Node, new: Node, field: Grammar.Field, parent: Node?)
  }

  /// Compares this tree with the edited one that it was parsed from.
  ///
  /// `ts_tree_get_changed_ranges` steps over the same siblings, but it misses a node whose field changed, and guesses
  /// that two nodes of one type and size are alike inside. This skips only subtrees that the trees really share.
  package func forEachDifference(from old: Tree, _ report: (Difference) -> Void) {
    var before = Cursor(old.root)
    var after = Cursor(root)
    // Whether each cursor stands on a node that is yet to be compared, and not past its last sibling.
    var (hasOld, hasNew) = (true, true)
    var parents: [Node] = []
    while true {
      guard hasOld, hasNew else {
        if hasOld {
          report(.shape(before.node.range))
          hasOld = before.goToNextSibling()
        } else if hasNew {
          report(.shape(after.node.range))
          hasNew = after.goToNextSibling()
        } else {
          guard parents.popLast() != nil else { return }
          hasOld = before.goToParent() && before.goToNextSibling()
          hasNew = after.goToParent() && after.goToNextSibling()
        }
        continue
      }

      let (oldNode, newNode) = (before.node, after.node)
      let (oldRange, newRange) = (oldNode.range, newNode.range)
      guard oldRange == newRange || oldRange.overlaps(newRange),
        ts_node_symbol(oldNode.raw) == ts_node_symbol(newNode.raw), before.field == after.field
      else {
        if oldRange.upperBound <= newRange.upperBound {
          report(.shape(oldRange))
          hasOld = before.goToNextSibling()
        } else {
          report(.shape(newRange))
          hasNew = after.goToNextSibling()
        }
        continue
      }

      if oldRange != newRange || !limn_node_is_shared(oldNode.raw, newNode.raw) {
        report(.rebuilt(old: oldNode, new: newNode, field: after.field, parent: parents.last))
        for (one, other) in [(oldRange.lowerBound, newRange.lowerBound), (oldRange.upperBound, newRange.upperBound)]
        where one != other {
          report(.shape(min(one, other)..<max(one, other)))
        }
        let (oldHasChildren, newHasChildren) = (before.goToFirstChild(), after.goToFirstChild())
        if oldHasChildren, newHasChildren {
          parents.append(newNode)
          continue
        }
        if oldHasChildren { before.goToParent() }
        if newHasChildren { after.goToParent() }
        if oldHasChildren || newHasChildren { report(.shape(oldRange.hull(newRange))) }
      }
      (hasOld, hasNew) = (before.goToNextSibling(), after.goToNextSibling())
    }
  }
}
