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
  /// In order, apart, and inside the range.
  private var runs: [Findings.Highlight] = []

  init(_ range: Range<Int>) { self.range = range }

  /// Takes time in proportion to the strokes, however long they are.
  mutating func paint(_ highlights: [Findings.Highlight]) {
    guard !highlights.isEmpty else { return }
    let new = highlights.sortedByStart(\.range.lowerBound)
    var sweep = Sweep(from: range.lowerBound)
    sweep.runs.reserveCapacity(runs.count + new.count + new.count / 4)
    var next = 0
    for highlight in new {
      while next < runs.count, runs[next].range.lowerBound < highlight.range.lowerBound {
        sweep.add(runs[next].range, runs[next].stroke)
        next += 1
      }
      sweep.add(highlight.range.clamped(to: range), highlight.stroke)
    }
    for run in runs[next...] { sweep.add(run.range, run.stroke) }
    sweep.advance(to: range.upperBound)
    runs = sweep.runs
  }

  func stroke(at offset: Int) -> Stroke {
    let index = runs.partitionPoint(where: { $0.range.upperBound > offset })
    return index < runs.count && runs[index].range.contains(offset) ? runs[index].stroke : Stroke(bits: 0)
  }

  var tokens: [Token] {
    var tokens: [Token] = []
    tokens.reserveCapacity(runs.count)
    for run in runs { tokens.add(run.range, run.stroke.kind) }
    return tokens
  }

  /// Turns strokes that come in the order of their starts into runs.
  private struct Sweep {
    var runs: [Findings.Highlight] = []
    private var offset: Int
    /// The strokes that may still show. Each is greater than the one before it, and ends sooner.
    private var open: [(end: Int, bits: UInt64)] = []

    init(from offset: Int) { self.offset = offset }

    mutating func add(_ range: Range<Int>, _ stroke: Stroke) {
      guard !range.isEmpty else { return }
      advance(to: range.lowerBound)
      var place = open.count
      while place > 0, open[place - 1].bits >= stroke.bits {
        guard open[place - 1].end < range.upperBound else { return }
        place -= 1
      }
      while place > 0, open[place - 1].end <= range.upperBound {
        place -= 1
        open.remove(at: place)
      }
      let entry = (end: range.upperBound, bits: stroke.bits)
      if place == open.count { open.append(entry) } else { open.insert(entry, at: place) }
    }

    mutating func advance(to target: Int) {
      while offset < target, let top = open.last {
        let end = min(top.end, target)
        runs.append(.init(range: offset..<end, stroke: Stroke(bits: top.bits)))
        offset = end
        if end == top.end { open.removeLast() }
      }
      offset = target
    }
  }
}
