import Text
import TreeSitter

/// The trees with which one document answers questions about its structure. There is one for each part, which is a run
/// of sections that no node reaches out of, so a class that is cut for its colours is whole here.
final class PartReader {
  /// An editor that has asked about the whole text will ask again after each edit, so the trees of this much are kept.
  private static let keptBytes = 4 << 20

  private let row: SectionRow
  /// Whether the row's own trees are kept up to date, so that a text in one section needs no second tree.
  private let sharesTrees: Bool
  private var trees = TreeShelf<PartTree>()

  init(_ row: SectionRow, sharesTrees: Bool) {
    self.row = row
    self.sharesTrees = sharesTrees
  }

  func apply(_ change: TextChange, _ pass: Pass) { trees.apply(change, pass) }

  /// Returns the parts that touch a range, in order.
  func parts(touching range: Range<Int>, in text: Rope) -> [Range<Int>] {
    var parts = [row.part(at: max(0, min(range.lowerBound, text.count) - 1), in: text)]
    while let end = parts.last?.upperBound, end <= range.upperBound, end < text.count {
      parts.append(row.part(at: end, in: text))
    }
    return parts
  }

  /// Returns the text from the start of the part that holds a range's start to the end of the one that holds its end.
  func span(around range: Range<Int>, in text: Rope) -> Range<Int> {
    row.part(at: range.lowerBound, in: text).hull(row.part(at: range.upperBound, in: text))
  }

  /// Calls `body` with the tree of one or more whole parts. A tree that `isPassing` is kept only if there is room, so
  /// that a walk through a huge text does not push out the trees that are being edited.
  func read<Value>(
    _ span: Range<Int>, of text: Rope, isPassing: Bool = false, _ pass: Pass, _ body: (PlacedTree) -> Value
  ) -> Value {
    if sharesTrees, span == text.all, row.section(at: 0, in: text).range == span {
      return body(PlacedTree(row.tree(at: 0, in: text, pass).tree, TreeText(text), pass))
    }
    let known = trees.tree(of: span)
    let tree = known ?? PartTree(span, language: row.language)
    if known == nil, !isPassing || trees.byteCount + span.count <= Self.keptBytes {
      trees.insert(tree)
      trees.trim(to: Self.keptBytes)
    }
    // These trees have coloured nothing, so their changes make nothing dirty.
    return pass.within(Section(0..<0)) { body(tree.placed(in: text, pass)) }
  }
}
