import Languages
import Text
import TreeSitter

/// Finds where plain text is written for people: in a language of prose, and in the nodes that a definition names.
enum ProseFinder {
  /// The result lies inside `range`, and leaves out the code that is embedded there.
  static func prose(in range: Range<Int>, of placed: PlacedTree) -> RangeSet<Int> {
    var prose = placed.tree.language.isProse ? area(of: placed) : RangeSet()
    if let root = placed.tree.root, case let types = placed.tree.language.traits.proseNodeTypes, !types.isEmpty {
      root.visitDescendants(touching: placed.inTree(range)) { node in
        if types.contains(node.type) { prose.insert(contentsOf: placed.inDocument(node.range)) }
      }
    }
    for part in placed.tree.unknownInjections(in: placed.inTree(range), placed.text, placed.pass).flatMap(\.ranges) {
      prose.remove(contentsOf: placed.inDocument(part))
    }
    placed.forEachInjected(in: range) { inner in
      // A language that no files are written in, such as Markdown's inline part, only refines its host.
      if inner.tree.language.hasFiles {
        for part in area(of: inner).ranges { prose.remove(contentsOf: part) }
      }
      for part in Self.prose(in: range, of: inner).ranges { prose.insert(contentsOf: part) }
    }
    return prose.intersection(RangeSet(range))
  }

  private static func area(of placed: PlacedTree) -> RangeSet<Int> {
    RangeSet(placed.tree.ranges?.map(placed.inDocument) ?? [placed.extent])
  }
}
