import CTreeSitter
import Text

package enum TreeDifference {
  /// Here the trees have other nodes, or the same ones with other types, fields or ends.
  case shape(Range<Int>)
  /// One node in both trees, under like ancestors, in which something was edited or differs.
  case rebuilt(old: Node, new: Node, field: Grammar.Field, parent: Node?)
}

/// Compares trees with the edited ones that they were parsed from.
///
/// `ts_tree_get_changed_ranges` steps over the same siblings, but it misses a node whose field changed, and guesses
/// that two nodes of one type and size are alike inside. This skips only subtrees that the trees really share, and
/// the siblings between two of those. If `SubtreeSharing` finds that it cannot recognise them, it skips nothing.
package final class TreeComparer {
  /// Whether shared subtrees can be recognised on this runtime. It is nil until a tree has settled that.
  private var recognisesSharing: Bool?

  package init(comparesEveryNode: Bool = false) { recognisesSharing = comparesEveryNode ? false : nil }

  /// `edited` is all text that has changed. Returns how many nodes were compared.
  package func forEachDifference(
    from old: Tree, to new: Tree, edited: RangeSet<Int>, _ report: (TreeDifference) -> Void
  ) -> Int {
    if recognisesSharing == nil { recognisesSharing = SubtreeSharing.isRecognised(tryingOn: new) }
    var comparison = Comparison(from: old, to: new, edited: edited, skipsShared: recognisesSharing == true)
    return comparison.run(report)
  }
}

/// Two cursors that go through an old and a new tree side by side.
private struct Comparison: ~Copyable {
  /// A pair of nodes whose children are being compared.
  private struct Parent {
    let old: Node
    let new: Node
    let field: Grammar.Field
    /// How many differences of shape had been reported when the pair was entered.
    let shapesBefore: Int
  }

  /// A leap is tried after this many shared siblings in a row, which suggest that the edit has been passed.
  private static let sharedRunBeforeLeap = 4
  /// Among no more children than this, stepping is as quick as leaping.
  private static let leapChildCount = 64
  /// A leap aims this many bytes before the next edit, since the parser rebuilds the nodes close to one.
  private static let leapMargin = 256
  /// The first try of a leap may land on the child that holds the edit, and the next on a comma, so it has several.
  private static let leapTries = 6
  /// Each further try aims this many bytes before the child on which the last one landed.
  private static let leapRetreat = 16

  private let edited: RangeSet<Int>
  private let skipsShared: Bool
  private var before: Cursor
  private var after: Cursor
  /// Whether the old tree's cursor stands on a node that is yet to be compared, and not past its last sibling.
  private var hasOld = true
  /// Whether the same holds for the new tree's cursor.
  private var hasNew = true
  private var parents: [Parent] = []
  private var sharedInARow = 0
  private var shapesReported = 0

  init(from old: Tree, to new: Tree, edited: RangeSet<Int>, skipsShared: Bool) {
    self.edited = edited
    self.skipsShared = skipsShared
    before = Cursor(old.root)
    after = Cursor(new.root)
  }

  /// Returns how many steps the comparison took.
  mutating func run(_ report: (TreeDifference) -> Void) -> Int {
    var steps = 0
    while true {
      steps += 1
      if hasOld, hasNew {
        compareNodes(report)
      } else if hasOld {
        passOldNode(report)
      } else if hasNew {
        passNewNode(report)
      } else if parents.isEmpty {
        return steps
      } else {
        finishParent(report)
        sharedInARow = 0
        hasOld = before.goToParent() && before.goToNextSibling()
        hasNew = after.goToParent() && after.goToNextSibling()
      }
    }
  }

  private mutating func compareNodes(_ report: (TreeDifference) -> Void) {
    let old = before.node
    let new = after.node
    let oldRange = old.range
    let newRange = new.range
    guard oldRange == newRange || oldRange.overlaps(newRange), old.hasSameType(as: new), before.field == after.field
    else {
      sharedInARow = 0
      return oldRange.upperBound <= newRange.upperBound ? passOldNode(report) : passNewNode(report)
    }

    if skipsShared, oldRange == newRange, SubtreeSharing.isShared(old, new) {
      if new.childCount > 0 {
        sharedInARow += 1
        if sharedInARow == Self.sharedRunBeforeLeap { leapIfWorthwhile(from: newRange) }
      }
    } else {
      sharedInARow = 0
      parents.append(Parent(old: old, new: new, field: after.field, shapesBefore: shapesReported))
      reportMovedEnd(from: oldRange.lowerBound, to: newRange.lowerBound, report)
      reportMovedEnd(from: oldRange.upperBound, to: newRange.upperBound, report)
      let oldHasChildren = before.goToFirstChild()
      let newHasChildren = after.goToFirstChild()
      if oldHasChildren, newHasChildren { return }
      if oldHasChildren { before.goToParent() }
      if newHasChildren { after.goToParent() }
      if oldHasChildren || newHasChildren { reportShape(oldRange.hull(newRange), report) }
      finishParent(report)
    }
    hasOld = before.goToNextSibling()
    hasNew = after.goToNextSibling()
  }

  /// Reports a node that only the old tree has, and steps past it.
  private mutating func passOldNode(_ report: (TreeDifference) -> Void) {
    reportShape(before.node.range, report)
    hasOld = before.goToNextSibling()
  }

  /// Reports a node that only the new tree has, and steps past it.
  private mutating func passNewNode(_ report: (TreeDifference) -> Void) {
    reportShape(after.node.range, report)
    hasNew = after.goToNextSibling()
  }

  private mutating func reportMovedEnd(from old: Int, to new: Int, _ report: (TreeDifference) -> Void) {
    if old != new { reportShape(min(old, new)..<max(old, new), report) }
  }

  private mutating func reportShape(_ range: Range<Int>, _ report: (TreeDifference) -> Void) {
    shapesReported += 1
    report(.shape(range))
  }

  /// The parser makes many nodes anew that come out the same, so a pair is reported only if it was edited or differs.
  private mutating func finishParent(_ report: (TreeDifference) -> Void) {
    guard let pair = parents.popLast() else { return }
    if !pair.old.wasEdited, shapesReported == pair.shapesBefore {
      // A missing token of a hidden type has no node, so it shows only in the flag of the node around it.
      guard pair.old.hasError != pair.new.hasError else { return }
      reportShape(pair.new.range, report)
    }
    report(.rebuilt(old: pair.old, new: pair.new, field: pair.field, parent: parents.last?.new))
  }

  /// Leaps towards the next edit if the cursors are in a wide node with no error. They stand on the subtree `here`.
  private mutating func leapIfWorthwhile(from here: Range<Int>) {
    guard let parent = parents.last, !parent.old.hasError, !parent.new.hasError,
      parent.new.childCount > Self.leapChildCount
    else { return }
    let nextEdit = edited.ranges.first { $0.upperBound > here.lowerBound }?.lowerBound ?? .max
    leap(from: here, towards: min(nextEdit, parent.old.range.upperBound, parent.new.range.upperBound))
  }

  /// Moves both cursors from one shared subtree to a later sibling that is shared too, shortly before `end`, if there
  /// is one. Between those, the parser has read the same text from the same state, with no error to recover from.
  private mutating func leap(from here: Range<Int>, towards end: Int) {
    var oldCursor = Cursor(copying: &before)
    var newCursor = Cursor(copying: &after)
    guard let oldStart = oldCursor.goToSibling(at: here.upperBound - 1),
      let newStart = newCursor.goToSibling(at: here.upperBound - 1)
    else { return }
    var target = end - Self.leapMargin
    for _ in 0..<Self.leapTries where target > here.upperBound {
      guard let oldIndex = oldCursor.goToSibling(at: target), let newIndex = newCursor.goToSibling(at: target) else {
        return
      }
      let old = oldCursor.node
      let new = newCursor.node
      let isSharedSubtree = old.range == new.range && SubtreeSharing.isShared(old, new) && new.childCount > 0
      let isEquallyFarAhead = oldIndex - oldStart == newIndex - newStart && newIndex > newStart
      if isSharedSubtree, isEquallyFarAhead, new.range.upperBound < end, old.hasSameType(as: new),
        oldCursor.field == newCursor.field
      {
        swap(&before, &oldCursor)
        swap(&after, &newCursor)
        return
      }
      target = min(target, old.range.lowerBound, new.range.lowerBound) - Self.leapRetreat
    }
  }
}

extension Node {
  fileprivate func hasSameType(as other: Node) -> Bool { ts_node_symbol(raw) == ts_node_symbol(other.raw) }
}
