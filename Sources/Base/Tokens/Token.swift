// Tokens holds colours. It knows no languages.
//
// A `TokenKind` is an interned name, such as `keyword.return`, and a `Token` gives one to a range of bytes. Arrays of
// tokens have one normal form, and can be overlaid, blended and compared. A `TokenStore` keeps one layer's colours for
// a whole document, and shifts them under edits.

import Text

/// A range of bytes with its colour.
@usableFromInline package struct Token: Equatable, Sendable {
  @usableFromInline package var range: Range<Int>
  @usableFromInline package var kind: TokenKind

  @inlinable package init(_ range: Range<Int>, _ kind: TokenKind) {
    self.range = range
    self.kind = kind
  }
}

/// Token arrays have one form: sorted, with no empty or plain tokens, and with equal neighbours joined.
/// So the same colours give the same array, in whatever pieces they were found.
extension [Token] {
  /// Adds a token that starts at or after the last one's end.
  @inlinable package mutating func add(_ range: Range<Int>, _ kind: TokenKind) {
    guard kind != .plain, !range.isEmpty else { return }
    if let last, last.kind == kind, last.range.upperBound == range.lowerBound {
      self[count - 1].range = last.range.lowerBound..<range.upperBound
    } else {
      append(Token(range, kind))
    }
  }

  /// Adds what lies in `range` of other tokens.
  package mutating func add(_ tokens: [Token], in range: Range<Int>, shiftedBy distance: Int = 0) {
    var index = tokens.firstIndex(endingAfter: range.lowerBound)
    while index < tokens.count, tokens[index].range.lowerBound < range.upperBound {
      add(tokens[index].range.clamped(to: range).shifted(by: distance), tokens[index].kind)
      index += 1
    }
  }

  /// Calls `body` with each token, and with each plain stretch of `range` around them. All must lie in `range`.
  @inlinable package func forEachStretch(in range: Range<Int>, _ body: (Range<Int>, TokenKind) -> Void) {
    var offset = range.lowerBound
    for token in self {
      if offset < token.range.lowerBound { body(offset..<token.range.lowerBound, .plain) }
      body(token.range, token.kind)
      offset = token.range.upperBound
    }
    if offset < range.upperBound { body(offset..<range.upperBound, .plain) }
  }

  package func clipped(to range: Range<Int>, shiftedBy distance: Int = 0) -> [Token] {
    var result: [Token] = []
    result.add(self, in: range, shiftedBy: distance)
    return result
  }

  /// Puts any tokens into the normal form. Where two overlap, the one that starts first wins.
  package func normalized(in range: Range<Int>) -> [Token] {
    var result: [Token] = []
    var start = range.lowerBound
    for token in sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) where token.kind != .unknown {
      let part = token.range.clamped(to: start..<range.upperBound)
      result.add(part, token.kind)
      start = part.upperBound
    }
    return result
  }

  package func firstIndex(endingAfter offset: Int) -> Int { partitionPoint(where: { $0.range.upperBound > offset }) }

  package func kind(at offset: Int) -> TokenKind {
    let index = firstIndex(endingAfter: offset)
    return index < count && self[index].range.contains(offset) ? self[index].kind : .plain
  }

  /// These tokens, with the ones below wherever these are unknown. `below` is evaluated only if it is needed.
  package func overlaid(on below: @autoclosure () -> [Token]) -> [Token] {
    guard contains(where: { $0.kind == .unknown }) else { return self }
    let below = below()
    var result: [Token] = []
    result.reserveCapacity(count)
    for token in self {
      if token.kind == .unknown { result.add(below, in: token.range) } else { result.add(token.range, token.kind) }
    }
    return result
  }

  /// These tokens, with the kind `unknown` in some ranges, so that the layer below shows there. The ranges must be in the
  /// order of their starts.
  package func withUnknown(in ranges: [Range<Int>]) -> [Token] {
    guard !ranges.isEmpty else { return self }
    var result: [Token] = []
    result.reserveCapacity(count + ranges.count)
    var offset = 0
    for range in ranges where range.upperBound > offset {
      if offset < range.lowerBound { result.add(self, in: offset..<range.lowerBound) }
      result.add(Swift.max(offset, range.lowerBound)..<range.upperBound, .unknown)
      offset = range.upperBound
    }
    result.add(self, in: offset..<Int.max)
    return result
  }

  /// The bytes to which the two arrays give different kinds.
  package func differences(from other: [Token]) -> [Range<Int>] { ranges(against: other, where: !=) }

  /// The bytes whose kinds in the two arrays pass a test. Bytes that are plain in both are left out.
  @inline(__always)
  package func ranges(against other: [Token], where passes: (TokenKind, TokenKind) -> Bool) -> [Range<Int>] {
    /// The kind at `offset`, and where that stops being so.
    func stretch(of tokens: [Token], _ index: inout Int, at offset: Int) -> (kind: TokenKind, end: Int) {
      while index < tokens.count, tokens[index].range.upperBound <= offset { index += 1 }
      guard index < tokens.count else { return (.plain, .max) }
      let token = tokens[index]
      return token.range.lowerBound > offset ? (.plain, token.range.lowerBound) : (token.kind, token.range.upperBound)
    }
    var result: [Range<Int>] = []
    var offset = 0
    var ourIndex = 0
    var theirIndex = 0
    while offset < .max {
      let ours = stretch(of: self, &ourIndex, at: offset)
      let theirs = stretch(of: other, &theirIndex, at: offset)
      let end = Swift.min(ours.end, theirs.end)
      if ours.kind != .plain || theirs.kind != .plain, passes(ours.kind, theirs.kind) {
        let continuesLast = result.last?.upperBound == offset
        let start = continuesLast ? result.removeLast().lowerBound : offset
        result.append(start..<end)
      }
      offset = end
    }
    return result
  }
}
