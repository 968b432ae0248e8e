import Text
import Tokens

/// Resolves overlapping captures. Each byte keeps the greatest stroke laid on it, so order does not matter, and a byte
/// gets the same colour in whatever range it is painted.
struct Canvas {
  /// From the top bits down: priority, depth of the node, rank of the pattern, token kind.
  struct Stroke: Equatable {
    fileprivate let bits: UInt64

    init(_ kind: TokenKind, priority: Int, depth: Int, rank: Int) {
      bits = UInt64(priority) << 52 | UInt64(min(depth, depthLimit)) << 32 | UInt64(rank) << 16 | UInt64(kind.rawValue)
    }

    /// Above every capture of the layer itself, and above the injections that come earlier in `order`.
    init(injected kind: TokenKind, order: Int) { self.init(kind, priority: priorityLimit + 1, depth: order, rank: 0) }

    fileprivate init(bits: UInt64) { self.bits = bits }

    var kind: TokenKind { TokenKind(rawValue: UInt16(truncatingIfNeeded: bits)) }
    var rank: Int { Int(bits >> 16 & 0xFFFF) }
  }

  static let defaultPriority = 100
  static let priorityLimit = 2000
  static let depthLimit = (1 << 20) - 1
  static let rankLimit = 0xFFFF

  let range: Range<Int>
  private var cells: [UInt64]

  init(_ range: Range<Int>) {
    self.range = range
    cells = Array(repeating: 0, count: range.count)
  }

  mutating func paint(_ span: Range<Int>, _ stroke: Stroke) {
    let indices = span.clamped(to: range).shifted(by: -range.lowerBound)
    for index in indices { cells[index] = max(cells[index], stroke.bits) }
  }

  func stroke(at offset: Int) -> Stroke { Stroke(bits: range.contains(offset) ? cells[offset - range.lowerBound] : 0) }

  var tokens: [Token] {
    var tokens: [Token] = []
    var start = 0
    while start < cells.count {
      let bits = cells[start]
      var end = start + 1
      while end < cells.count, cells[end] == bits { end += 1 }
      tokens.add((start..<end).shifted(by: range.lowerBound), Stroke(bits: bits).kind)
      start = end
    }
    return tokens
  }
}
