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

  /// Calls `body` with each part of a range that is shown as one kind. The ranges must come in the text's order.
  ///
  /// A part has no scopes where a higher layer, such as a language server, has replaced the grammar's name.
  @inline(__always)
  package mutating func forEachRun(in range: Range<Int>, of kind: TokenKind, _ body: (Range<Int>, ScopeStack?) -> Void)
  {
    var offset = range.lowerBound
    while offset < range.upperBound {
      while cursor < scoped.count, scoped[cursor].range.upperBound <= offset { cursor += 1 }
      guard cursor < scoped.count else { return body(offset..<range.upperBound, nil) }
      let token = scoped[cursor]
      let isInside = token.range.lowerBound <= offset
      let end = min(range.upperBound, isInside ? token.range.upperBound : token.range.lowerBound)
      body(offset..<end, isInside && token.kind == kind ? token.scopes : nil)
      offset = end
    }
  }
}
