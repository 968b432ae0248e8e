import Languages
import Text
import TreeSitter

/// Finds the pairs that only a tree can tell: angle brackets, the names of an element's two tags, and keywords.
struct PairFinder {
  private typealias Pair = (open: Node, close: Node)

  /// A half lies at most this many levels below its construct, as `b` does in the tag name `a.b`.
  private static let depthLimit = 4

  private let openersByCloser: [String: Set<String>]
  private let openers: Set<String>

  /// The two halves of the pair that has the byte after a position, or else the one before it. It is empty if there
  /// is no such pair.
  static func halves(at offset: Int, in document: PlacedTree) -> [Range<Int>] {
    for byte in [offset, offset - 1] where byte >= 0 {
      for placed in document.trees(at: byte).reversed() {
        guard let root = placed.tree.root else { continue }
        let finder = PairFinder(placed.tree.language.traits)
        if let pair = finder.pair(holding: placed.inTree(byte..<byte + 1), below: root) {
          return [pair.open.range, pair.close.range].map(placed.inDocument)
        }
      }
    }
    return []
  }

  private init(_ traits: LanguageTraits) {
    openersByCloser = traits.openersByClosingKeyword
    openers = Set(openersByCloser.values.joined())
  }

  private func pair(holding byte: Range<Int>, below root: Node) -> Pair? {
    // The root is no construct, and may have very many children.
    for node in root.descendants(holding: byte).dropFirst().dropLast().suffix(Self.depthLimit).reversed() {
      let children = node.children
      let pairs = [
        Self.angles(among: children), Self.tagNames(among: children), keywords(among: children),
        secondOpener(at: byte, among: children),
      ]
      for case let pair? in pairs {
        guard !pair.open.isMissing, !pair.close.isMissing else { continue }
        if pair.open.range.encloses(byte) || pair.close.range.encloses(byte) { return pair }
      }
    }
    return nil
  }

  /// A comparison never ends with its operator, so a node that ends with `>` is a list of types or a tag.
  private static func angles(among children: [Node]) -> Pair? {
    guard let close = children.last, close.isToken(">") || close.isToken("/>"),
      let open = children.first(where: { $0.isToken("<") || $0.isToken("</") })
    else { return nil }
    return (open, close)
  }

  private static func tagNames(among children: [Node]) -> Pair? {
    guard children.count > 1, let start = children.first?.children, let end = children.last?.children,
      start.first?.isToken("<") == true, end.first?.isToken("</") == true,
      let open = start.first(where: \.isNamed), let close = end.first(where: \.isNamed)
    else { return nil }
    return (open, close)
  }

  /// A construct's first keyword can be in its head, and its last in its body, if that has no pair of its own.
  private func keywords(among children: [Node]) -> Pair? {
    guard !openers.isEmpty, let first = children.first, let last = children.last else { return nil }
    if let pair = directKeywords(among: children) { return pair }
    let head = first.children
    let body = last.children
    let outerHead = directKeywords(among: head) == nil ? head.prefix(1) : []
    let outerTail = directKeywords(among: body) == nil ? body.suffix(1) : []
    return directKeywords(among: outerHead + children + outerTail)
  }

  /// In `for … do … end`, the end leads back to one of two openers. The other leads to the end too.
  private func secondOpener(at byte: Range<Int>, among children: [Node]) -> Pair? {
    guard let index = children.firstIndex(where: { $0.range.encloses(byte) }), openers.contains(children[index].type),
      children[index].firstChild == nil, let last = children.last
    else { return nil }
    // An opener in the middle is a modifier, as in `a if begin … end`, unless the end is its sibling.
    let end = index == 0 ? last.children.last ?? last : last
    return directKeywords(among: [children[index], end])
  }

  private func directKeywords(among nodes: [Node]) -> Pair? {
    // SQL's grammar gives its keywords names, so any leaf can be one.
    let tokens = nodes.filter { $0.firstChild == nil }
    guard let index = tokens.firstIndex(where: { openers.contains($0.type) }) else { return nil }
    let opener = tokens[index].type
    let close = tokens.dropFirst(index + 1).last { openersByCloser[$0.type]?.contains(opener) == true }
    return close.map { (tokens[index], $0) }
  }
}

extension Node {
  fileprivate func isToken(_ text: String) -> Bool { !isNamed && type == text }
}
