import Text
import TreeSitter

/// The pieces of all combined injections in one tree, in order. To parse any piece takes all that combine with it.
struct CombinedPieces {
  private var pieces: [Findings.Injection] = []

  /// The injection with the ranges of all pieces that combine with this one.
  func whole(of piece: Findings.Injection) -> Findings.Injection {
    let ranges = Array(RangeSet(pieces.filter(piece.combines).flatMap(\.ranges)).ranges)
    let extent = ranges.reduce(piece.extent) { $0.hull($1) }
    return Findings.Injection(pattern: piece.pattern, language: piece.language, extent: extent, ranges: ranges)
  }

  mutating func apply(_ edit: TextEdit) {
    for index in pieces.indices.reversed() {
      guard pieces[index].extent.upperBound >= edit.old.lowerBound else { break }
      pieces[index] = pieces[index].stretched(by: edit)
    }
  }

  /// Finds the pieces in the dirty text again. If they are not the ones that were there, all pieces become dirty.
  mutating func update(in dirty: inout RangeSet<Int>, of tree: ParsedTree, _ text: TreeText, _ pass: Pass) {
    let old = pieces
    for range in dirty.ranges {
      pieces.removeAll { $0.extent.touches(range) }
      pieces += tree.findings(in: range, text, pass).injections.filter { tree.query.injections[$0.pattern].isCombined }
    }
    pieces.sort(by: Findings.Injection.outerFirst)
    if pieces != old { dirty.formUnion(RangeSet((old + pieces).map(\.extent))) }
  }
}

extension Findings.Injection {
  /// Whether two pieces of combined injections are parsed as one text.
  func combines(with other: Self) -> Bool { pattern == other.pattern && language == other.language }
}
