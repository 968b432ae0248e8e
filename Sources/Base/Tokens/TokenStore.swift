import Text

/// A token kind for every byte of a document, as runs in a tree, so that an edit shifts all later ones in O(log n).
package struct TokenStore: Sendable {
  /// A token with the plain text before it, which is its gap, in four bytes. Longer stretches take several runs.
  struct Run: TreeElement {
    static let longestGap = 0x7F
    static let longestAfterGap = 0xFF
    static let longest = 0x7FFF

    private static let hasGapBit = 0x8000
    private static let gapShift = 8

    /// The gap and the length. If `hasGapBit` is set, seven bits of gap and eight of length follow it. Otherwise all
    /// fifteen are length.
    private let sizes: UInt16
    let kind: TokenKind

    init(gap: Int, length: Int, _ kind: TokenKind) {
      sizes = UInt16(gap == 0 ? length : Self.hasGapBit | gap << Self.gapShift | length)
      self.kind = kind
    }

    private var hasGap: Bool { sizes >= Self.hasGapBit }
    var gap: Int { hasGap ? Int(sizes >> Self.gapShift) & Self.longestGap : 0 }
    var length: Int { Int(sizes) & (hasGap ? Self.longestAfterGap : Self.longest) }

    static var leafCapacity: Int { 192 }
    static func summarize(_ runs: ArraySlice<Run>) -> Int { runs.reduce(0) { $0 + $1.gap + $1.length } }
  }

  private var runs = SummaryTree<Run>()

  package init(length: Int, filling kind: TokenKind = .unknown) {
    splice(0..<0, with: [Token(0..<length, kind)], covering: 0..<length)
  }

  package var length: Int { runs.summary }

  /// About how much memory the store takes.
  package var memoryBytes: Int { runs.count * MemoryLayout<Run>.stride }

  package func tokens(in range: Range<Int>) -> [Token] {
    var result: [Token] = []
    var offset = range.lowerBound
    while offset < min(range.upperBound, length) {
      let leaf = runs.firstLeaf { [offset] in $1 > offset }
      offset = leaf.before
      for run in leaf.elements where offset < range.upperBound {
        let end = offset + run.gap + run.length
        if end > range.lowerBound { result.add((end - run.length..<end).clamped(to: range), run.kind) }
        offset = end
      }
    }
    return result
  }

  /// Makes `tokens`, which lie inside `range`, all that is there. Returns the bytes whose kind changed.
  @discardableResult
  package mutating func paint(_ range: Range<Int>, with tokens: [Token]) -> [Range<Int>] {
    let changes = tokens.differences(from: self.tokens(in: range))
    if !changes.isEmpty { splice(range, with: tokens, covering: range) }
    return changes
  }

  /// Shifts the tokens. New text gets `kind`, or else continues the token before it, as it does while typing a word.
  package mutating func apply(_ edit: TextEdit, filling kind: TokenKind? = nil) {
    let before = max(0, edit.old.lowerBound - 1)
    let kind = kind ?? tokens(in: before..<before + 1).kind(at: before)
    splice(edit.old, with: [Token(edit.new, kind)], covering: edit.new)
  }

  /// Replaces the bytes `old` by the bytes `new`, which start at the same place and are coloured by `tokens`.
  private mutating func splice(_ old: Range<Int>, with tokens: [Token], covering new: Range<Int>) {
    // The runs on both sides are rebuilt too, so that equal neighbours join and edits leave no splinters.
    let first = runs.firstIndex { $0 >= old.lowerBound }
    let last = runs.firstIndex { $0 > old.upperBound }
    let end = last.before + (last.index < runs.count ? Run.summarize([runs[last.index]]) : 0)
    let growth = new.count - old.count
    var all = self.tokens(in: first.before..<old.lowerBound)
    all.reserveCapacity(tokens.count + 2)
    for token in tokens { all.add(token.range, token.kind) }
    for token in self.tokens(in: old.upperBound..<end) { all.add(token.range.shifted(by: growth), token.kind) }
    let replaced = first.index..<min(last.index + 1, runs.count)
    runs.replace(replaced, with: Self.runs(of: all, covering: first.before..<end + growth))
  }

  private static func runs(of tokens: [Token], covering range: Range<Int>) -> [Run] {
    var result: [Run] = []
    var offset = range.lowerBound
    result.reserveCapacity(tokens.count + 1)
    func add(_ length: Int, _ kind: TokenKind) {
      for start in stride(from: 0, to: length, by: Run.longest) {
        result.append(Run(gap: 0, length: min(length - start, Run.longest), kind))
      }
    }
    for token in tokens {
      let gap = token.range.lowerBound - offset
      if gap <= Run.longestGap, token.range.count <= Run.longestAfterGap {
        result.append(Run(gap: gap, length: token.range.count, token.kind))
      } else {
        add(gap, .plain)
        add(token.range.count, token.kind)
      }
      offset = token.range.upperBound
    }
    add(range.upperBound - offset, .plain)
    return result
  }
}
