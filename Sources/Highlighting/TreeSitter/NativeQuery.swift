import CTreeSitter

/// A query that tree-sitter itself compiles and runs. It knows nothing of predicates.
package final class NativeQuery {
  package struct Failure: Error {
    package let offset: Int
    package let reason: String
  }

  private let handle: OpaquePointer
  package let captureNames: [String]

  package init(_ source: [UInt8], grammar: Grammar) throws(Failure) {
    var offset: UInt32 = 0
    var error = TSQueryErrorNone
    let text = source.map(CChar.init(truncatingIfNeeded:)) + [0]
    guard let handle = ts_query_new(grammar.handle, text, UInt32(clamping: source.count), &offset, &error) else {
      let reason =
        switch error {
        case TSQueryErrorNodeType: "the grammar has no such node"
        case TSQueryErrorField: "the grammar has no such field"
        case TSQueryErrorCapture: "the pattern has no such capture"
        case TSQueryErrorStructure: "no tree of this grammar can match this pattern"
        default: "tree-sitter cannot read this pattern"
        }
      throw Failure(offset: Int(offset), reason: reason)
    }
    self.handle = handle
    captureNames = (0..<ts_query_capture_count(handle)).map { number in
      var length: UInt32 = 0
      let name = ts_query_capture_name_for_id(handle, number, &length)
      return String(decoding: UnsafeRawBufferPointer(start: name, count: Int(length)), as: UTF8.self)
    }
  }

  deinit { ts_query_delete(handle) }

  /// Where each pattern starts in the source.
  package var patternOffsets: [Int] {
    (0..<ts_query_pattern_count(handle)).map { Int(ts_query_start_byte_for_pattern(handle, $0)) }
  }

  /// Calls `body` with each match in a tree. With a `range`, the results depend on where it is cut.
  package func forEachMatch(
    in tree: Tree, range: Range<Int>? = nil, _ body: (_ pattern: Int, _ captures: [(name: Int, node: Node)]) -> Void
  ) {
    let cursor = ts_query_cursor_new()
    defer { ts_query_cursor_delete(cursor) }
    if let range {
      ts_query_cursor_set_byte_range(cursor, UInt32(clamping: range.lowerBound), UInt32(clamping: range.upperBound))
    }
    ts_query_cursor_exec(cursor, handle, tree.root.raw)
    var match = TSQueryMatch()
    while ts_query_cursor_next_match(cursor, &match) {
      let captures = UnsafeBufferPointer(start: match.captures, count: Int(match.capture_count))
      body(Int(match.pattern_index), captures.map { (Int($0.index), Node(raw: $0.node)) })
    }
  }
}
