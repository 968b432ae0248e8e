// Text holds a document's bytes, and converts between the ways to name a place in them. It knows no colours.
//
// `SummaryTree` is a persistent B-tree. A `Rope` is such a tree of bytes, whose summaries (`TextMetrics`) turn offsets
// into `Position`s and back. A `TextEdit` is the shape of one change, and an `EditMap` that of many. `DecodedText`
// makes valid UTF-8 of any file. The rest are tools for hot loops over bytes, such as `ByteBuffer` and `RopeReader`.

/// Valid UTF-8 text in a persistent tree. Offsets are in bytes.
package struct Rope: Sendable {
  package private(set) var tree: SummaryTree<UInt8>

  package init(tree: SummaryTree<UInt8>) { self.tree = tree }
  package init(validUTF8 bytes: [UInt8]) { tree = SummaryTree(bytes) }
  package init(_ string: String = "") { self.init(validUTF8: Array(string.utf8)) }

  package var count: Int { tree.count }
  package var all: Range<Int> { 0..<count }
  package var lineCount: Int { tree.summary.lineEnds + 1 }

  package subscript(offset: Int) -> UInt8? { all.contains(offset) ? tree[offset] : nil }

  package func bytes(in range: Range<Int>) -> [UInt8] { tree.elements(in: range.clamped(to: all)) }
  package func string(in range: Range<Int>) -> String { String(decoding: bytes(in: range), as: UTF8.self) }

  /// The stored chunk that holds `offset`, and where it starts. Nothing is copied.
  package func chunk(at offset: Int) -> (bytes: [UInt8], start: Int) {
    let leaf = tree.leaf(at: offset)
    return (leaf.elements, leaf.start)
  }

  /// Replaces a range, which must begin and end between scalars. `bytes` must be valid UTF-8.
  package mutating func replace(_ range: Range<Int>, with bytes: [UInt8]) {
    tree.replace(range, with: bytes)
  }

  /// The nearest offset at or before `offset` that is inside neither a scalar nor a CRLF.
  package func boundary(atOrBefore offset: Int) -> Int {
    guard offset > 0, offset < count else { return min(max(0, offset), count) }
    let (bytes, start) = chunk(at: offset)
    var index = offset - start
    while index > 0, !UInt8.canSplit(bytes[index - 1], bytes[index]) { index -= 1 }
    return start + index
  }

  /// The smallest range around `range` that splits no scalar.
  package func scalars(covering range: Range<Int>) -> Range<Int> {
    let range = range.clamped(to: all)
    var start = range.lowerBound
    var end = range.upperBound
    while self[start]?.isContinuation == true { start -= 1 }
    while self[end]?.isContinuation == true { end += 1 }
    return start..<end
  }

  /// The one replacement that turns this text into `new`: all but what the two share at either end.
  package func difference(to new: [UInt8]) -> (range: Range<Int>, bytes: [UInt8]) {
    let old = bytes(in: all)
    let shorter = min(old.count, new.count)
    // Each shared end is found byte by byte, and then shortened to whole scalars.
    var prefix = 0
    while prefix < shorter, old[prefix] == new[prefix] { prefix += 1 }
    while prefix > 0, prefix < old.count, old[prefix].isContinuation { prefix -= 1 }
    var suffix = 0
    while suffix < shorter - prefix, old[old.count - 1 - suffix] == new[new.count - 1 - suffix] { suffix += 1 }
    while suffix > 0, old[old.count - suffix].isContinuation { suffix -= 1 }
    return (prefix..<old.count - suffix, Array(new[prefix..<new.count - suffix]))
  }
}
