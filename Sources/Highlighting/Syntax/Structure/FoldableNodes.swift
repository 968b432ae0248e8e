import TreeSitter

extension FoldableNode {
  /// The types that grammars give to a body or to a row of items. Where no bracket or keyword opens such a node, it
  /// starts with its first item, and a fold of it would hide the other items behind that one.
  private static let bodyTypes: Set = [
    "block", "body_statement", "block_body", "then", "do", "statements", "statement_list", "indented_block",
    "indented_cases", "declarations", "imports", "import_list", "local_binds", "alternatives", "class_declarations",
    "instance_declarations", "document", "block_node", "block_mapping", "block_sequence", "list", "recipe", "content",
    "text", "raw_text", "jsx_text", "CharData", "code_fence_content", "string_content",
  ]

  /// The nodes of one tree that span lines and have a head, the outer before the inner.
  static func all(in placed: PlacedTree) -> [FoldableNode] {
    var folds: [FoldableNode] = []
    placed.tree.root?.visitDescendants { node in
      guard node.spansLines else { return false }
      let type = node.type
      let isHeadless = bodyTypes.contains(type) && node.firstChild?.isNamed != false
      if node.isNamed, !isHeadless { folds.append(FoldableNode(range: placed.inDocument(node.range), type: type)) }
      return true
    }
    return folds
  }
}
