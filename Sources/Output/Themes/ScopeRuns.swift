import Scopes
import Text
import Tokens

/// Cuts the shown tokens of a text where the scopes of its TextMate grammar change.
package struct ScopeRuns {
  private let scoped: [ScopedToken]
  /// The first of `scoped` that can still overlap a range.
  private var cursor: Int

  package init(_ scoped: [ScopedToken], from offset: Int = 0) {
    self.scoped = scoped
    cursor = scoped.partitionPoint(where: { $0.range.upperBound > offset })
  }

  /// Calls `body` with each part of a range, and the scoped token that is there. The ranges must come in the text's order.
  @inline(__always)
  package mutating func forEachRun(in range: Range<Int>, _ body: (Range<Int>, ScopedToken?) -> Void) {
    var offset = range.lowerBound
    while offset < range.upperBound {
      while cursor < scoped.count, scoped[cursor].range.upperBound <= offset { cursor += 1 }
      guard cursor < scoped.count else { return body(offset..<range.upperBound, nil) }
      let token = scoped[cursor]
      let isInside = token.range.lowerBound <= offset
      let end = min(range.upperBound, isInside ? token.range.upperBound : token.range.lowerBound)
      body(offset..<end, isInside ? token : nil)
      offset = end
    }
  }
}
