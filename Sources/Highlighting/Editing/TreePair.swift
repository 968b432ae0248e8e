import Engine
import Syntax
import Text
import Tokens

extension Document {
  /// A tag's name is looked through for this many bytes, to find the bracket before it.
  private static let tagNameByteLimit = 128

  /// Whether a position is at an angle bracket, a keyword or a tag's name. Elsewhere there is no need to wait for the
  /// tree's answer to `.pair(at:)`.
  package func mayHaveTreePair(at offset: Int) -> Bool {
    let around = (offset - 1..<offset + 1).clamped(to: text.all)
    if text.bytes(in: around).contains(where: "<>".utf8.contains) { return true }
    let before = text.bytes(in: offset - Self.tagNameByteLimit..<offset)
    if before.last(where: { !$0.isWordByte && !"/.:-$".utf8.contains($0) }) == UInt8(ascii: "<") { return true }
    publish(around)
    return tokens(in: around).contains { $0.kind.lineage.last == "keyword" }
  }
}

extension SyntaxAnswer {
  /// The two halves that the tree has found for `.pair(at:)`.
  package var halves: (open: Range<Int>, close: Range<Int>)? {
    guard case .pair(let halves) = self, halves.count == 2 else { return nil }
    return (halves[0], halves[1])
  }
}
