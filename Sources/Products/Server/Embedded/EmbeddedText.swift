import Text
import Tokens

/// Code that lies in a host text, as a text of its own, with the map between the two.
///
/// The code is the host's ranges joined, without the indentation that all its lines share. So of the host
/// `>   a\n>     b\n`, with the ranges 2..<6 and 8..<14, the code is `a\n  b\n`, from the pieces 4..<6 and 10..<14.
struct EmbeddedText {
  /// A stretch that is the same in both texts.
  private struct Piece {
    var inHost: Range<Int>
    /// Where the piece starts in the code.
    let start: Int

    var inCode: Range<Int> { start..<start + inHost.count }
    var distance: Int { inHost.lowerBound - start }
  }

  let code: Rope
  /// The host's text when the code was taken from it. All offsets in the host count in this text.
  let host: Rope
  /// The host's ranges, with the shared indentation still in them.
  let ranges: [Range<Int>]
  /// The host's text from the first range to the last.
  let extent: Range<Int>
  private let pieces: [Piece]

  /// The result is nil if the ranges hold nothing.
  init?(_ found: RangeSet<Int>, in host: Rope) {
    let whole = found.ranges.map { host.scalars(covering: $0.clamped(to: host.all)) }
    let ranges = Array(RangeSet(whole).ranges)
    guard let first = ranges.first, let last = ranges.last else { return nil }
    let joined = ranges.flatMap(host.bytes)
    let indentation = Self.sharedIndentation(of: joined)

    var bytes: [UInt8] = []
    var pieces: [Piece] = []
    var leftToSkip = indentation
    for (offset, byte) in zip(ranges.joined(), joined) {
      if leftToSkip > 0, byte.isWhiteSpace, !byte.isLineEnd {
        leftToSkip -= 1
        continue
      }
      leftToSkip = byte.isLineEnd ? indentation : 0
      if let piece = pieces.last, piece.inHost.upperBound == offset {
        pieces[pieces.count - 1].inHost = piece.inHost.lowerBound..<offset + 1
      } else {
        pieces.append(Piece(inHost: offset..<offset + 1, start: bytes.count))
      }
      bytes.append(byte)
    }
    code = Rope(validUTF8: bytes)
    extent = first.hull(last)
    self.host = host
    self.ranges = ranges
    self.pieces = pieces
  }

  /// What the host has before each line of the code: indentation and the marks of quotations.
  var margin: String {
    let firstWord = code.bytes(in: code.all).firstIndex { !$0.isWhiteSpace } ?? 0
    let end = hostOffset(of: code.start(ofLine: code.line(at: firstWord)))
    let before = host.string(in: host.start(ofLine: host.line(at: end))..<end)
    return before.allSatisfy { $0.isWhitespace || $0 == ">" } ? before : ""
  }

  /// The place in the code of a cursor in the host. The result is nil outside the code, and in its margin.
  func codeOffset(of offset: Int) -> Int? {
    let index = pieces.partitionPoint { $0.inHost.lowerBound > offset } - 1
    guard index >= 0 else { return nil }
    let piece = pieces[index]
    let endsLine = host[offset - 1]?.isLineEnd == true && offset < host.count
    let isInside = piece.inHost.contains(offset) || (offset == piece.inHost.upperBound && !endsLine)
    return isInside ? offset - piece.distance : nil
  }

  /// The place in the host of an offset in the code. The start of a line lies after that line's margin.
  func hostOffset(of offset: Int) -> Int {
    offset + pieces[pieces.partitionPoint { $0.start > offset } - 1].distance
  }

  /// The code's tokens at their places in the host.
  func hostTokens(of tokens: [Token]) -> [Token] {
    var result: [Token] = []
    for piece in pieces { result.add(tokens, in: piece.inCode, shiftedBy: piece.distance) }
    return result
  }

  /// The length of the white space with which all lines start, apart from blank ones.
  private static func sharedIndentation(of bytes: [UInt8]) -> Int {
    var shared: ArraySlice<UInt8>?
    for line in bytes.split(whereSeparator: \.isLineEnd) {
      let indentation = line.prefix(while: \.isWhiteSpace)
      guard indentation.count < line.count else { continue }
      let agreed = zip(shared ?? indentation, indentation).prefix { $0 == $1 }
      shared = indentation.prefix(agreed.count)
    }
    return shared?.count ?? 0
  }
}
