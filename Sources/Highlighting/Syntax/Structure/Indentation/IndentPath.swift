import Text
import TreeSitter

/// The nodes from a tree's root down to a place, each with the sum of the captures so far. The place only moves forward,
/// so visiting every line costs one walk of the tree, however deep that is.
struct IndentPath: ~Copyable {
  /// A node on the path. Its offsets and lines count in the document.
  struct Step {
    let node: Node
    let range: Range<Int>
    let line: Int
    /// Whether only white space stands before the node on its line.
    let startsLine: Bool
    let captures: [IndentCaptures.Capture]
    var sum: IndentSum
    /// The innermost `@opaque`, `@margin`, `@tab` or `@loose` that holds on the node's first line, and on its later ones.
    var exceptionOnLine: IndentCaptures.Kind?
    var exceptionBelow: IndentCaptures.Kind?

    func has(_ kind: IndentCaptures.Kind) -> Bool { captures.contains { $0.kind == kind } }

    func exception(onLine target: Int) -> IndentCaptures.Kind? { target > line ? exceptionBelow : exceptionOnLine }
  }

  /// The root is always there.
  private(set) var steps: [Step] = []
  private let tree: PlacedTree
  private let captures: IndentCaptures
  /// The line of the document that is the tree's row 0.
  let firstLine: Int
  /// The cursor is at the last step, or at one of its children.
  private var cursor: Cursor
  private var isAtChild = false

  init(_ tree: PlacedTree, root: Node, captures: IndentCaptures) {
    self.tree = tree
    self.captures = captures
    firstLine = tree.text.rope.line(at: tree.text.origin)
    cursor = Cursor(root)
    steps = [step(root, below: nil)]
  }

  var innermost: Step { steps[steps.count - 1] }

  /// Moves to the innermost node that holds a byte, and returns the steps that were left, the innermost first.
  @discardableResult
  mutating func move(to offset: Int) -> [Step] {
    var left: [Step] = []
    while steps.count > 1, innermost.range.upperBound <= offset {
      if isAtChild { cursor.goToParent() }
      isAtChild = true
      left.append(steps.removeLast())
    }
    let place = offset - tree.text.origin
    while isAtChild || cursor.goToChild(near: place) {
      isAtChild = true
      while cursor.node.range.upperBound <= place, cursor.goToNextSibling() {}
      let child = cursor.node
      guard child.range.contains(place) else { break }
      steps.append(step(child, below: innermost))
      isAtChild = false
    }
    return left
  }

  /// The child of the innermost node that comes after the place, if there is one.
  mutating func nextChild(after offset: Int) -> Step? {
    let child = cursor.node
    return isAtChild && tree.inDocument(child.range).lowerBound > offset ? step(child, below: innermost) : nil
  }

  private func step(_ node: Node, below parent: Step?) -> Step {
    let range = tree.inDocument(node.range)
    let line = firstLine + node.rows.lowerBound
    let startsLine =
      if let parent, parent.range.lowerBound == range.lowerBound { parent.startsLine } else {
        tree.text.rope.hasOnlyBlanks(before: range.lowerBound)
      }
    var step = Step(
      node: node, range: range, line: line, startsLine: startsLine, captures: captures[node],
      sum: parent?.sum ?? IndentSum(), exceptionOnLine: parent?.exception(onLine: line),
      exceptionBelow: parent?.exceptionBelow)
    step.sum.enterNode(on: line)
    for capture in step.captures {
      let onFirstLine = capture.coversFirstLine && startsLine
      step.sum.add(capture, onFirstLine: onFirstLine)
      guard [.opaque, .margin, .tab, .loose].contains(capture.kind) else { continue }
      step.exceptionBelow = capture.kind
      if onFirstLine { step.exceptionOnLine = capture.kind }
    }
    return step
  }
}
