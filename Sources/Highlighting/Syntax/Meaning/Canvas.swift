import Text
import Tokens

/// Resolves overlapping captures. Each byte keeps the greatest stroke laid on it, so order does not matter, and a byte
/// gets the same colour in whatever range it is painted.
struct Canvas {
  /// A token kind with its claim to show. From the top bits down, a stroke holds the priority, the depth of the node,
  /// the rank of the pattern and the kind, so comparing the bits decides which stroke wins.
  struct Stroke: Equatable {
    private static let priorityShift: UInt64 = 52
    private static let depthShift: UInt64 = 32
    private static let rankShift: UInt64 = 16

    fileprivate let bits: UInt64

    init(_ kind: TokenKind, priority: Int, depth: Int, rank: Int) {
      let priorityBits = UInt64(priority) << Self.priorityShift
      let depthBits = UInt64(min(depth, depthLimit)) << Self.depthShift
      bits = priorityBits | depthBits | UInt64(rank) << Self.rankShift | UInt64(kind.rawValue)
    }

    /// Makes a stroke that wins over every capture of the outer tree, and over the injections earlier in `order`.
    init(injected kind: TokenKind, order: Int) { self.init(kind, priority: priorityLimit + 1, depth: order, rank: 0) }

    fileprivate init(bits: UInt64) { self.bits = bits }

    var kind: TokenKind { TokenKind(rawValue: UInt16(truncatingIfNeeded: bits)) }
    var rank: Int { Int(bits >> Self.rankShift) & rankLimit }
  }

  /// The priority of a highlight that sets none, as in Neovim.
  static let defaultPriority = 100
  /// The greatest priority, depth and rank. Each fits its part of a stroke's bits, with room for injections to go
  /// one priority higher.
  static let priorityLimit = 2000
  static let depthLimit = (1 << 20) - 1
  static let rankLimit = 0xFFFF

  let range: Range<Int>
  /// The runs of the many first strokes. They are in order, do not overlap, and lie inside the range.
  private let base: [Findings.Highlight]
  /// The runs of the few later strokes, in the same form. They are kept apart so that `base` need not be made again.
  private var later: [Findings.Highlight] = []

  /// Takes time in proportion to the strokes, however long they are.
  init(_ range: Range<Int>, _ highlights: [Findings.Highlight]) {
    self.range = range
    base = Sweep.runs(of: highlights.sortedByStart(\.range.lowerBound), over: [], in: range)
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
    var offset = range.lowerBound
    var baseIndex = 0
    var laterIndex = 0
    while offset < range.upperBound {
      let below = stretch(of: base, &baseIndex, at: offset)
      let above = stretch(of: later, &laterIndex, at: offset)
      let end = min(below.end, above.end)
      tokens.add(offset..<end, Stroke(bits: max(below.bits, above.bits)).kind)
      offset = end
    }
    return tokens
  }

  /// Turns strokes that come in the order of their starts into runs.
  private struct Sweep {
    typealias Highlight = Findings.Highlight

    private struct OpenStroke {
      let end: Int
      let bits: UInt64
    }

    private var runs: [Findings.Highlight] = []
    private var offset: Int
    /// The strokes that may still show. Each is greater than the one before it, and ends sooner.
    private var open: [OpenStroke] = []

    static func runs(of sorted: [Highlight], over old: [Highlight], in range: Range<Int>) -> [Highlight] {
      var sweep = Sweep(offset: range.lowerBound)
      var next = 0
      // A stroke inside another cuts that in two, so there are somewhat more runs than strokes.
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
      // The new stroke goes below the greater ones, and never shows if one of those lasts as long.
      while place > 0, open[place - 1].bits >= stroke.bits {
        guard open[place - 1].end < range.upperBound else { return }
        place -= 1
      }
      // Lesser strokes that end no later than the new one cannot show again.
      while place > 0, open[place - 1].end <= range.upperBound {
        place -= 1
        open.remove(at: place)
      }
      let entry = OpenStroke(end: range.upperBound, bits: stroke.bits)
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
