import CTreeSitter
import Text

extension Tree {
  package enum Difference {
    /// Here the trees have other nodes, or the same ones with other types, fields or ends.
    case shape(Range<Int>)
    /// One node in both trees, under like ancestors, in which something was edited or differs.
    case rebuilt(old: Node, new: Node, field: Grammar.Field, parent: Node?)
  }

  /// Compares this tree with the edited one that it was parsed from.
  ///
  /// `ts_tree_get_changed_ranges` steps over the same siblings, but it misses a node whose field changed, and guesses
  /// that two nodes of one type and size are alike inside. This skips only subtrees that the trees really share, and
  /// the siblings between two of those. `edited` is all text that has changed. Returns how many nodes it compared.
  package func forEachDifference(from old: Tree, edited: RangeSet<Int>, _ report: (Difference) -> Void) -> Int {
    var before = Cursor(old.root)
    var after = Cursor(root)
    // Whether each cursor stands on a node that is yet to be compared, and not past its last sibling.
    var (hasOld, hasNew) = (true, true)
    var parents: [(old: Node, new: Node, field: Grammar.Field, shapesBefore: Int)] = []
    var (compared, sharedInARow, shapes) = (0, 0, 0)
    func reportShape(_ range: Range<Int>) {
      shapes += 1
      report(.shape(range))
    }
    // The parser makes many nodes anew that come out the same.
    func leaveParent() -> Bool {
      guard let (old, new, field, shapesBefore) = parents.popLast() else { return false }
      if old.wasEdited || shapes > shapesBefore {
        report(.rebuilt(old: old, new: new, field: field, parent: parents.last?.new))
      }
      return true
    }
    while true {
      compared += 1
      guard hasOld, hasNew else {
        if hasOld {
          reportShape(before.node.range)
          hasOld = before.goToNextSibling()
        } else if hasNew {
          reportShape(after.node.range)
          hasNew = after.goToNextSibling()
        } else {
          guard leaveParent() else { return compared }
          sharedInARow = 0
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
        sharedInARow = 0
        if oldRange.upperBound <= newRange.upperBound {
          reportShape(oldRange)
          hasOld = before.goToNextSibling()
        } else {
          reportShape(newRange)
          hasNew = after.goToNextSibling()
        }
        continue
      }

      if oldRange != newRange || !limn_node_is_shared(oldNode.raw, newNode.raw) {
        sharedInARow = 0
        parents.append((oldNode, newNode, after.field, shapes))
        for (one, other) in [(oldRange.lowerBound, newRange.lowerBound), (oldRange.upperBound, newRange.upperBound)]
        where one != other {
          reportShape(min(one, other)..<max(one, other))
        }
        let (oldHasChildren, newHasChildren) = (before.goToFirstChild(), after.goToFirstChild())
        if oldHasChildren, newHasChildren { continue }
        if oldHasChildren { before.goToParent() }
        if newHasChildren { after.goToParent() }
        if oldHasChildren || newHasChildren { reportShape(oldRange.hull(newRange)) }
        _ = leaveParent()
      } else if newNode.childCount > 0 {
        sharedInARow += 1
        if sharedInARow == 4, let parent = parents.last, !parent.old.hasError, !parent.new.hasError {
          let nextEdit = edited.ranges.first { $0.upperBound > newRange.lowerBound }?.lowerBound ?? .max
          let end = min(nextEdit, parent.old.range.upperBound, parent.new.range.upperBound)
          if parent.new.childCount > 64 { Self.leap(&before, &after, towards: end) }
        }
      }
      (hasOld, hasNew) = (before.goToNextSibling(), after.goToNextSibling())
    }
  }

  /// Moves both cursors from one shared subtree to a later sibling that is shared too, shortly before `end`, if there
  /// is one. Between those, the parser has read the same text from the same state, with no error to recover from.
  private static func leap(_ before: inout Cursor, _ after: inout Cursor, towards end: Int) {
    let here = after.node.range
    var old = Cursor(copying: &before)
    var new = Cursor(copying: &after)
    guard let oldStart = old.goToSibling(at: here.upperBound - 1),
      let newStart = new.goToSibling(at: here.upperBound - 1)
    else { return }
    // The first try may land on the child that holds the edit, and the next on a comma.
    var target = end - 256
    for _ in 0..<6 where target > here.upperBound {
      guard let oldIndex = old.goToSibling(at: target), let newIndex = new.goToSibling(at: target) else { return }
      let (oldNode, newNode) = (old.node, new.node)
      if oldNode.range == newNode.range, newNode.range.upperBound < end, limn_node_is_shared(oldNode.raw, newNode.raw),
        newNode.childCount > 0, oldIndex - oldStart == newIndex - newStart, newIndex > newStart,
        ts_node_symbol(oldNode.raw) == ts_node_symbol(newNode.raw), old.field == new.field
      {
        swap(&before, &old)
        swap(&after, &new)
        return
      }
      target = min(target, oldNode.range.lowerBound, newNode.range.lowerBound) - 16
    }
  }
}
