// Owned handles on tree-sitter, and every difference between its runtimes. It does not know what a query means.
//
// A `Grammar` is a loaded library. A `Parser` makes a `Tree` of a `TreeText`, and `Node` and `Cursor` read it.
// `TreeComparer` finds where a tree differs from the one that it was parsed from, and `SubtreeSharing` checks the one
// assumption that this makes about tree-sitter's private layout. `NativeQuery` is tree-sitter's own matching, and
// `TreeAllocator` gives a worker's trees their memory.

import CTreeSitter
import Text

/// The text that a tree describes: a rope from some origin on. The tree counts bytes, rows and columns from there,
/// so that moving an injection leaves its tree alone. Every line end in the rope must hold an LF.
package struct TreeText {
  package let rope: Rope
  package let origin: Int

  package init(_ rope: Rope, origin: Int = 0) {
    self.rope = rope
    self.origin = origin
  }

  package func shifted(by distance: Int) -> Self { Self(rope, origin: origin + distance) }

  func point(at offset: Int) -> TSPoint {
    let line = rope.line(at: origin + offset)
    let column = origin + offset - max(origin, rope.start(ofLine: line))
    return TSPoint(row: UInt32(clamping: line - rope.line(at: origin)), column: UInt32(clamping: column))
  }
}

package final class Tree {
  let handle: OpaquePointer

  init(_ handle: OpaquePointer) { self.handle = handle }

  deinit { ts_tree_delete(handle) }

  package var root: Node { Node(raw: ts_tree_root_node(handle)) }

  /// Moves the nodes with an edit of the text, and marks those that it touches.
  package func apply(_ edit: TextEdit, before: TreeText, after: TreeText) {
    var raw = TSInputEdit(
      start_byte: UInt32(clamping: edit.old.lowerBound), old_end_byte: UInt32(clamping: edit.old.upperBound),
      new_end_byte: UInt32(clamping: edit.new.upperBound), start_point: before.point(at: edit.old.lowerBound),
      old_end_point: before.point(at: edit.old.upperBound), new_end_point: after.point(at: edit.new.upperBound))
    ts_tree_edit(handle, &raw)
  }
}

package final class Parser {
  /// Hands the rope to tree-sitter chunk by chunk, in a buffer that outlives each call.
  private final class Input {
    let text: TreeText
    private let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 2 * UInt8.leafCapacity)

    init(_ text: TreeText) { self.text = text }

    deinit { buffer.deallocate() }

    func read(at offset: Int, count: inout UInt32) -> UnsafePointer<CChar>? {
      let (bytes, start) = text.rope.chunk(at: text.origin + offset)
      let rest = bytes.dropFirst(text.origin + offset - start)
      count = UInt32(buffer.update(fromContentsOf: rest.prefix(buffer.count)))
      return UnsafeRawPointer(buffer.baseAddress)?.assumingMemoryBound(to: CChar.self)
    }
  }

  private let handle: OpaquePointer
  private let grammar: Grammar

  package init(_ grammar: Grammar) {
    handle = ts_parser_new()
    self.grammar = grammar
  }

  deinit { ts_parser_delete(handle) }

  /// Parses the sorted `ranges` of a text, or all of it for nil. `previous` must have been told of every edit.
  package func parse(_ text: TreeText, ranges: [Range<Int>]? = nil, previous: Tree? = nil) -> Tree? {
    // Old runtimes keep one scanner from parse to parse, and some scanners, such as PHP's, then remember a heredoc that
    // an earlier text left open. Setting the language makes a new scanner.
    ts_parser_set_language(handle, grammar.handle)
    let included = (ranges ?? []).map {
      TSRange(
        start_point: text.point(at: $0.lowerBound), end_point: text.point(at: $0.upperBound),
        start_byte: UInt32(clamping: $0.lowerBound), end_byte: UInt32(clamping: $0.upperBound))
    }
    guard ranges?.isEmpty != true, ts_parser_set_included_ranges(handle, included, UInt32(included.count)) else {
      return nil
    }
    let input = Input(text)
    return withExtendedLifetime(input) {
      let raw = limn_utf8_input(Unmanaged.passUnretained(input).toOpaque()) { payload, offset, _, count in
        guard let payload, let count else { return nil }
        return Unmanaged<Input>.fromOpaque(payload).takeUnretainedValue().read(at: Int(offset), count: &count.pointee)
      }
      return ts_parser_parse(handle, previous?.handle, raw).map(Tree.init)
    }
  }
}
