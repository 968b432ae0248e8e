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
  /// Each is in order, apart, and inside the range. The few later strokes are kept apart from the many first ones.
  private let base: [Findings.Highlight]
  private var later: [Findings.Highlight] = []

  /// Takes time in proportion to the strokes, however long they are.
  init(_ range: Range<Int>, _ highlights: [Findings.Highlight]) {
    (self.range, base) = (range, Sweep.runs(of: highlights.sortedByStart(\.range.lowerBound), over: [], in: range))
  }

  mutating func paint(_ highlights: [Findings.Highlight]) {
    guard !highlights.isEmpty else { return }
    later = Sweep.runs(of: highlights.sortedByStart(\.range.lowerBound), over: later, in: range)
  }

  func stroke(at offset: Int) -> Stroke {
    func bits(in runs: [Findings.Highlight]) -> UInt64 {
      let index = runs.partitionPoint { $0.range.upperBound > offset }
      return index < runs.count && runs[index].range.contains(offset) ? runs[index].stroke.bits : 0
    }
    return Stroke(bits: max(bits(in: base), bits(in: later)))
  }

  var tokens: [Token] {
    /// The stroke at `offset`, and where that stops being so.
    @inline(__always)
    func stretch(of runs: [Findings.Highlight], _ index: inout Int, at offset: Int) -> (bits: UInt64, end: Int) {
      if index < runs.count, runs[index].range.upperBound <= offset { index += 1 }
      guard index < runs.count else { return (0, range.upperBound) }
      let run = runs[index]
      return run.range.lowerBound > offset ? (0, run.range.lowerBound) : (run.stroke.bits, run.range.upperBound)
    }
    var tokens: [Token] = []
    tokens.reserveCapacity(base.count + later.count)
    var (offset, baseIndex, laterIndex) = (range.lowerBound, 0, 0)
    while offset < range.upperBound {
      let (below, above) = (stretch(of: base, &baseIndex, at: offset), stretch(of: later, &laterIndex, at: offset))
      let end = min(below.end, above.end)
      tokens.add(offset..<end, Stroke(bits: max(below.bits, above.bits)).kind)
      offset = end
    }
    return tokens
  }

  /// Turns strokes that come in the order of their starts into runs.
  private struct Sweep {
    private var runs: [Findings.Highlight] = []
    private var offset: Int
    /// The strokes that may still show. Each is greater than the one before it, and ends sooner.
    private var open: [(end: Int, bits: UInt64)] = []

    static func runs(of sorted: [Findings.Highlight], over old: [Findings.Highlight], in range: Range<Int>) -> [Findings
      .Highlight]
    {
      var (sweep, next) = (Sweep(offset: range.lowerBound), 0)
      sweep.runs.reserveCapacity(old.count + sorted.count + sorted.count / 4)
      for highlight in sorted {
        while next < old.count, old[next].range.lowerBound < highlight.range.lowerBound {
          sweep.add(old[next].range, old[next].stroke)
          next += 1
        }
        sweep.add(highlight.range.clamped(to: range), highlight.stroke)
      }
      for run in old[next...] { sweep.add(run.range, run.stroke) }
      sweep.advance(to: range.upperBound)
      return sweep.runs
    }

    private mutating func add(_ range: Range<Int>, _ stroke: Stroke) {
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

    private mutating func advance(to target: Int) {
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
