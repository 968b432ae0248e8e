import Engine
import Text
import Tokens

/// The round, square and curly brackets of a document that are not in a string or a comment.
package struct Brackets {
  package struct Bracket: Equatable {
    package let offset: Int
    package let isOpening: Bool
    fileprivate let shape: Int
  }

  /// The text is searched in pieces of this size, and the depth at the start of each is kept.
  private static let pieceBytes = 1 << 12
  /// A partner is looked for this far, so that a bracket with none does not cost a pass over a huge text.
  private static let reach = 1 << 20
  private static let characters = Array("()[]{}".utf8)

  private let document: Document
  /// The depth at the start of each piece, as far as that is known.
  private var depths = [0]

  package init(_ document: Document) { self.document = document }

  package func all(in range: Range<Int>) -> [Bracket] {
    let range = range.clamped(to: document.text.all)
    document.publish(range)
    let tokens = document.tokens(in: range)
    return zip(range, document.text.bytes(in: range)).compactMap { offset, byte in
      guard let index = Self.characters.firstIndex(of: byte), !tokens.kind(at: offset).isText else { return nil }
      return Bracket(offset: offset, isOpening: index % 2 == 0, shape: index / 2)
    }
  }

  /// The pair to which the bracket after a position belongs, or else the one before it.
  package func pair(at offset: Int) -> (open: Int, close: Int)? {
    guard let bracket = all(in: offset..<offset + 1).first ?? all(in: offset - 1..<offset).first else { return nil }
    return pair(around: bracket.isOpening ? bracket.offset + 1 : bracket.offset)
  }

  /// The innermost pair with a position inside it. It is nil if there is none, or its two halves are of different shapes.
  package func pair(around offset: Int) -> (open: Int, close: Int)? {
    guard let open = unmatched(from: offset, .backward), let close = unmatched(from: offset, .forward),
      open.shape == close.shape
    else { return nil }
    return (open.offset, close.offset)
  }

  /// Each bracket with the number of pairs around it. Only the text since the last change before it is counted again.
  package mutating func withDepths(in range: Range<Int>) -> [(bracket: Bracket, depth: Int)] {
    func after(_ depth: Int, _ bracket: Bracket) -> Int { bracket.isOpening ? depth + 1 : max(0, depth - 1) }
    let piece = range.lowerBound / Self.pieceBytes
    while depths.count <= piece {
      let start = (depths.count - 1) * Self.pieceBytes
      depths.append(all(in: start..<start + Self.pieceBytes).reduce(depths[depths.count - 1], after))
    }
    var depth = depths[piece]
    return all(in: piece * Self.pieceBytes..<range.upperBound).compactMap { bracket in
      let before = depth
      depth = after(depth, bracket)
      return range.contains(bracket.offset) ? (bracket, min(before, depth)) : nil
    }
  }

  /// Forgets the depths after a place where the text or its colours have changed.
  package mutating func noteChange(from offset: Int) {
    depths.removeLast(max(0, depths.count - 1 - offset / Self.pieceBytes))
  }

  private func unmatched(from offset: Int, _ direction: Direction) -> Bracket? {
    var depth = 0
    let available = direction == .forward ? document.text.count - offset : offset
    for distance in stride(from: 0, to: min(Self.reach, available), by: Self.pieceBytes) {
      let start = direction == .forward ? offset + distance : offset - distance - Self.pieceBytes
      let brackets = all(in: start..<start + Self.pieceBytes)
      for bracket in direction == .forward ? brackets : brackets.reversed() {
        depth += bracket.isOpening == (direction == .forward) ? 1 : -1
        if depth < 0 { return bracket }
      }
    }
    return nil
  }
}
