import CTreeSitter

/// A node of a `Tree`, valid while that tree lives and is not edited.
@usableFromInline package struct Node {
  @usableFromInline let raw: TSNode

  @inlinable init(raw: TSNode) { self.raw = raw }

  @inlinable package var range: Range<Int> {
    let start = Int(ts_node_start_byte(raw))
    return start..<max(start, Int(ts_node_end_byte(raw)))
  }

  /// The node's type as an index into tables. `errorSymbol` must be the grammar's.
  @inlinable package func symbol(errorSymbol: UInt16) -> UInt16 { min(ts_node_symbol(raw), errorSymbol) }

  package var type: String { ts_node_type(raw).map { String(cString: $0) } ?? "" }
  var childCount: Int { Int(ts_node_child_count(raw)) }
  package var isNamed: Bool { ts_node_is_named(raw) }
  package var isMissing: Bool { ts_node_is_missing(raw) }
  package var isError: Bool { ts_node_symbol(raw) == .max }
  package var hasError: Bool { ts_node_has_error(raw) }
  /// Whether an edit touched the node, or text that the parser looked at to make it.
  package var wasEdited: Bool { ts_node_has_changes(raw) }

  package func hasChild(inField field: Grammar.Field) -> Bool {
    !ts_node_is_null(ts_node_child_by_field_id(raw, field))
  }

  /// The nodes above this one, from the parent up. Each step searches from the root, so walks keep their own stack.
  package var ancestors: [Node] {
    sequence(first: ts_node_parent(raw), next: ts_node_parent).prefix { !ts_node_is_null($0) }.map(Node.init)
  }
}

/// Walks a tree below one node.
@usableFromInline package struct Cursor: ~Copyable {
  @usableFromInline var raw: TSTreeCursor

  package init(_ node: Node) { raw = ts_tree_cursor_new(node.raw) }

  init(copying other: inout Cursor) { raw = ts_tree_cursor_copy(&other.raw) }

  deinit {
    var raw = raw
    ts_tree_cursor_delete(&raw)
  }

  @inlinable package var node: Node { mutating get { Node(raw: ts_tree_cursor_current_node(&raw)) } }
  /// The field that the current node has in its parent, or 0 for none.
  @inlinable package var field: UInt16 { mutating get { ts_tree_cursor_current_field_id(&raw) } }

  @inlinable package mutating func goToFirstChild() -> Bool { ts_tree_cursor_goto_first_child(&raw) }
  @inlinable package mutating func goToNextSibling() -> Bool { ts_tree_cursor_goto_next_sibling(&raw) }
  @discardableResult @inlinable package mutating func goToParent() -> Bool { ts_tree_cursor_goto_parent(&raw) }

  /// Starts again below another node, and keeps its memory.
  @inlinable package mutating func reset(to node: Node) { ts_tree_cursor_reset(&raw, node.raw) }

  /// Goes to the next node in the order of the text, which is the first child only with `descending`.
  mutating func goToNextNode(descending: Bool) -> Bool {
    if descending, goToFirstChild() { return true }
    while !goToNextSibling() {
      guard goToParent() else { return false }
    }
    return true
  }

  /// Goes to the first sibling that ends after `offset`, and gives its index. After nil, the cursor is of no more use.
  mutating func goToSibling(at offset: Int) -> Int? {
    let index = goToParent() ? ts_tree_cursor_goto_first_child_for_byte(&raw, UInt32(clamping: offset)) : -1
    return index < 0 ? nil : Int(index)
  }

  /// Goes to a child with none before it that reaches `offset`, skipping the others in logarithmic time.
  package mutating func goToChild(near offset: Int) -> Bool {
    // The search gives up when it runs into a hidden node whose visible children all end earlier.
    (offset > 0 && ts_tree_cursor_goto_first_child_for_byte(&raw, UInt32(clamping: offset - 1)) >= 0)
      || goToFirstChild()
  }
}

extension Node {
  /// Tells a node from the others of its tree.
  package struct ID: Hashable {
    fileprivate let address: Int
  }

  package var id: ID { ID(address: Int(bitPattern: raw.id)) }

  /// The lines of the node's start and end, counted from the tree's origin.
  package var rows: ClosedRange<Int> {
    let first = Int(ts_node_start_point(raw).row)
    return first...max(first, Int(ts_node_end_point(raw).row))
  }

  package var spansLines: Bool { ts_node_end_point(raw).row > ts_node_start_point(raw).row }

  /// Visits the nodes below this one in the order of the text. `visit` says whether to go into a node.
  package func visitDescendants(_ visit: (Node) -> Bool) {
    var cursor = Cursor(self)
    var descends = true
    while cursor.goToNextNode(descending: descends) { descends = visit(cursor.node) }
  }

  /// Visits the nodes below this one that touch `range`, in the order of the text.
  package func visitDescendants(touching range: Range<Int>, _ visit: (Node) -> Void) {
    var cursor = Cursor(self)
    var hasNode = cursor.goToChild(near: range.lowerBound)
    while hasNode, cursor.node.range.lowerBound <= range.upperBound {
      let touches = cursor.node.range.touches(range)
      if touches { visit(cursor.node) }
      hasNode = (touches && cursor.goToChild(near: range.lowerBound)) || cursor.goToNextNode(descending: false)
    }
  }

  package var firstChild: Node? { childCount == 0 ? nil : Node(raw: ts_node_child(raw, 0)) }

  package var children: [Node] {
    var cursor = Cursor(self)
    guard cursor.goToFirstChild() else { return [] }
    var children = [cursor.node]
    while cursor.goToNextSibling() { children.append(cursor.node) }
    return children
  }

  /// This node and those below it that touch `range`, and that are or hold an error.
  package func faultyNodes(touching range: Range<Int>) -> [Node] {
    var nodes: [Node] = []
    var cursor = Cursor(self)
    while cursor.node.range.lowerBound <= range.upperBound {
      let node = cursor.node
      if node.hasError, node.range.touches(range) {
        nodes.append(node)
        if node.range.lowerBound < range.lowerBound ? cursor.goToChild(near: range.lowerBound) : cursor.goToFirstChild()
        {
          continue
        }
      }
      guard cursor.goToNextNode(descending: false) else { break }
    }
    return nodes
  }

  /// This node and those below it that hold all of `range`, the outermost first.
  package func descendants(holding range: Range<Int>) -> [Node] {
    var result = [self]
    var cursor = Cursor(self)
    while cursor.goToChild(near: range.lowerBound) {
      while cursor.node.range.upperBound < max(range.upperBound, range.lowerBound + 1) {
        guard cursor.goToNextSibling() else { return result }
      }
      guard cursor.node.range.lowerBound <= range.lowerBound else { break }
      result.append(cursor.node)
    }
    return result
  }
}
