import Text
import TreeSitter

/// What one tree has around a position.
package struct NodeContext: Equatable, Sendable {
  package let language: String
  /// The innermost node with text on both sides of the position. New text there would go into that node.
  package let nodeType: String
  package let range: Range<Int>

  package init(language: String, nodeType: String, range: Range<Int>) {
    self.language = language
    self.nodeType = nodeType
    self.range = range
  }

  init(at offset: Int, in placed: PlacedTree) {
    let node = placed.tree.root?.descendants(holding: placed.inTree(offset - 1..<offset + 1)).last
    let range = node.map { placed.inDocument($0.range) } ?? placed.extent
    self.init(language: placed.tree.language.name, nodeType: node?.type ?? "", range: range)
  }
}

extension NodeContext: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.string(language)
    writer.string(nodeType)
    writer.range(range)
  }

  init(from reader: inout WireReader) throws {
    try self.init(language: reader.string(), nodeType: reader.string(), range: reader.range())
  }
}
