import Engine
import Syntax
import Text

/// Lines that an editor can hide behind the first of them.
package struct Fold: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case comment, imports, region
  }

  package let lines: ClosedRange<Int>
  package let kind: Kind?
}

extension Document {
  /// The folds in the order of their first lines. Two of them are apart, or one holds the other.
  ///
  /// `answer` is the tree's to `.folds`. With no tree, the indented blocks take the place of its nodes.
  package func folds(from answer: SyntaxAnswer?) -> [Fold] {
    let blocks: [Fold] =
      switch answer {
      case .folds(let nodes): nodes.compactMap(fold)
      case nil: indentedBlocks.map { Fold(lines: $0, kind: nil) }
      default: []
      }
    return Self.nested(LineRuns(self, blocks: blocks).folds() + blocks)
  }

  /// Some nodes take in the blank lines after them, which stay in view.
  private func fold(of node: FoldableNode) -> Fold? {
    var end = node.range.upperBound
    while end > node.range.lowerBound, text[end - 1]?.isWhiteSpace == true { end -= 1 }
    let first = text.line(at: node.range.lowerBound)
    let last = text.line(at: end)
    return first < last ? Fold(lines: first...last, kind: node.type.hasSuffix("comment") ? .comment : nil) : nil
  }

  /// Keeps the longest fold of each line, and ends a fold above the line on which one starts that outlasts it. So
  /// `} finally {` belongs to the `finally`, and not to the `catch` before it.
  private static func nested(_ candidates: [Fold]) -> [Fold] {
    let ordered = candidates.sorted {
      ($0.lines.lowerBound, $1.lines.upperBound) < ($1.lines.lowerBound, $0.lines.upperBound)
    }
    var folds: [Fold] = []
    var open: [Int] = []
    for fold in ordered where fold.lines.lowerBound != folds.last?.lines.lowerBound {
      while let index = open.last, folds[index].lines.upperBound < fold.lines.upperBound {
        let earlier = folds[index]
        let end = min(earlier.lines.upperBound, fold.lines.lowerBound - 1)
        folds[index] = Fold(lines: earlier.lines.lowerBound...end, kind: earlier.kind)
        open.removeLast()
      }
      open.append(folds.count)
      folds.append(fold)
    }
    return folds.filter { $0.lines.count > 1 }
  }
}
