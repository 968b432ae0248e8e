import Text

/// A token kind for every byte of a document, as runs in a tree, so that an edit shifts all later ones in O(log n).
package struct TokenStore: Sendable {
  /// Four bytes. Longer stretches take several.
  struct Run: TreeElement {
    var length: UInt16
    var kind: TokenKind

    static var leafCapacity: Int { 128 }
    static func summarize(_ runs: ArraySlice<Run>) -> Int { runs.reduce(0) { $0 + Int($1.length) } }
  }

  private var runs = SummaryTree<Run>()

  package init(length: Int, filling kind: TokenKind = .unknown) {
    splice(0..<0, with: [Token(0..<length, kind)], covering: 0..<length)
  }

  package var length: Int { runs.summary }

  /// About how much memory it takes.
  package var memoryBytes: Int { runs.count * MemoryLayout<Run>.stride }

  package func tokens(in range: Range<Int>) -> [Token] {
    var result: [Token] = []
    var offset = range.lowerBound
    while offset < min(range.upperBound, length) {
      let leaf = runs.firstLeaf { [offset] in $1 > offset }
      offset = leaf.before
      for run in leaf.elements where offset < range.upperBound {
        let end = offset + Int(run.length)
        if end > range.lowerBound { result.add((offset..<end).clamped(to: range), run.kind) }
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

  private mutating func splice(_ old: Range<Int>, with tokens: [Token], covering new: Range<Int>) {
    var result: [Run] = []
    result.reserveCapacity(2 * tokens.count + 3)
    func add(_ length: Int, _ kind: TokenKind) {
      var remaining = length
      if remaining > 0, result.last?.kind == kind { remaining += Int(result.removeLast().length) }
      while remaining > 0 {
        result.append(Run(length: UInt16(clamping: remaining), kind: kind))
        remaining -= Int(UInt16.max)
      }
    }
    // The runs on both sides are rebuilt too, so that equal neighbours join and edits leave no splinters.
    let first = runs.firstIndex { $0 >= old.lowerBound }
    let last = runs.firstIndex { $0 > old.upperBound }
    if first.index < runs.count { add(old.lowerBound - first.before, runs[first.index].kind) }
    var offset = new.lowerBound
    for token in tokens {
      add(token.range.lowerBound - offset, .plain)
      add(token.range.count, token.kind)
      offset = token.range.upperBound
    }
    add(new.upperBound - offset, .plain)
    if last.index < runs.count {
      let run = runs[last.index]
      add(last.before + Int(run.length) - old.upperBound, run.kind)
    }
    runs.replace(first.index..<min(last.index + 1, runs.count), with: result)
  }
}
