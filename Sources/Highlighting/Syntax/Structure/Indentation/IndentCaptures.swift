import Text
import TreeSitter

/// What a language's `indents.scm` says about the nodes that touch a range.
struct IndentCaptures {
  /// The raw value is the capture's name. The first seven are Helix's.
  enum Kind: String {
    case indent, outdent, align, extend
    case indentAlways = "indent.always"
    case outdentAlways = "outdent.always"
    case preventExtension = "extend.prevent-once"
    case opaque, margin, tab, loose, layout, open, close
    case openAtEnd = "open.last"

    /// Whether the capture counts on the node's first line too, unless its pattern sets a scope.
    var coversFirstLine: Bool { [.outdent, .outdentAlways, .align, .margin].contains(self) }
  }

  struct Capture {
    let kind: Kind
    let coversFirstLine: Bool
    /// Where the `@anchor` of an `@align` starts in the document.
    let anchor: Int?
  }

  private var captures: [Node.ID: [Capture]] = [:]
  /// For each row of the tree, the start of its last `@open` or `@close`, and whether that opens.
  private var lastBlockWords: [Int: (start: Int, opens: Bool)] = [:]

  /// Returns nil if the tree has no usable query.
  init?(_ tree: PlacedTree, in range: Range<Int>) {
    guard let matches = tree.matches(.indents, in: range) else { return nil }
    for match in matches {
      let anchor = match.captures.first { $0.name == "anchor" }.map { tree.inDocument($0.range).lowerBound }
      let scopeIsAll = match.properties["scope"].map { $0 == "all" }
      for capture in match.captures {
        guard let kind = Kind(rawValue: capture.name), kind != .align || anchor != nil else { continue }
        if kind == .openAtEnd, !Self.endsLine(capture, in: tree) { continue }
        captures[capture.node.id, default: []].append(
          Capture(kind: kind, coversFirstLine: scopeIsAll ?? kind.coversFirstLine, anchor: anchor))
        if [.open, .openAtEnd, .close].contains(kind) { noteBlockWord(capture.node, opens: kind != .close) }
      }
    }
  }

  subscript(node: Node) -> [Capture] { captures[node.id] ?? [] }

  /// Whether the last word of a row that opens or closes a block opens one.
  func leavesBlockOpen(row: Int) -> Bool { lastBlockWords[row]?.opens ?? false }

  /// Whether only white space or a comment follows a node on its line.
  private static func endsLine(_ capture: StructureMatch.Capture, in tree: PlacedTree) -> Bool {
    let next = tree.text.rope.skippingBlanks(from: tree.inDocument(capture.range).upperBound)
    guard let byte = tree.text.rope[next], !byte.isLineEnd else { return true }
    // Only these bytes start comments, which spares most words a search of the tree.
    guard "#-/".utf8.contains(byte) else { return false }
    return tree.tree.root?.descendants(holding: tree.inTree(next..<next + 1)).contains(where: \.isComment) ?? false
  }

  /// A word that does both, as `else` does, leaves a block open. A word that the parser made up does not count.
  private mutating func noteBlockWord(_ node: Node, opens: Bool) {
    guard !node.isMissing else { return }
    let start = node.range.lowerBound
    if let last = lastBlockWords[node.rows.lowerBound], last.start > start || (last.start == start && last.opens) {
      return
    }
    lastBlockWords[node.rows.lowerBound] = (start, opens)
  }
}

extension Node {
  /// Grammars have no mark for comments, but they agree on the word.
  var isComment: Bool { type.lowercased().hasSuffix("comment") }
}
