import TreeSitter

/// A captured node.
struct Capture {
  let slot: Int
  let node: Node
  let range: Range<Int>
  /// Nil where tree-sitter did the matching; it is then worked out if it is needed.
  let depth: Int?
}

struct Match {
  let pattern: Int
  let captures: [Capture]
}

extension MatchTables {
  /// The matches whose root is `node`, of the shapes that are no chains. Predicates are not looked at.
  func search(at node: Node, field: Grammar.Field, depth: Int) -> [Match] {
    let root = ShapeSearch.Candidate(node: node, symbol: node.symbol(errorSymbol: errorSymbol), field: field)
    let search = ShapeSearch(traits: traits)
    for symbol in [0, Int(root.symbol)] {
      for (shape, pattern) in searches[symbol] {
        search.match(shape, at: root, depth: depth) {
          search.matches.append(Match(pattern: pattern, captures: search.captures))
        }
      }
    }
    return search.matches
  }
}

extension Query {
  /// The matches of the patterns that tree-sitter runs. Predicates are not looked at.
  func nativeMatches(in tree: Tree) -> [Match] {
    guard let native else { return [] }
    var matches: [Match] = []
    native.query.forEachMatch(in: tree) { number, nodes in
      let (pattern, slots) = native.patterns[number]
      let captures = nodes.compactMap { name, node in
        slots[name].map { Capture(slot: $0, node: node, range: node.range, depth: nil) }
      }
      matches.append(Match(pattern: pattern, captures: captures))
    }
    return matches
  }
}

/// Backtracking over children, with tree-sitter's rules for order and anchors.
private final class ShapeSearch {
  /// A node, with as many of its children as have been asked for.
  final class Candidate {
    let node: Node
    let symbol: Grammar.Symbol
    let field: Grammar.Field
    private var children: [Candidate] = []
    private var cursor: Cursor?
    private var isExhausted = false

    init(node: Node, symbol: Grammar.Symbol, field: Grammar.Field) {
      (self.node, self.symbol, self.field) = (node, symbol, field)
    }

    func child(_ index: Int, errorSymbol: Grammar.Symbol) -> Candidate? {
      while index >= children.count, !isExhausted {
        if children.isEmpty { cursor = Cursor(node) }
        let moved = children.isEmpty ? cursor?.goToFirstChild() : cursor?.goToNextSibling()
        guard moved == true, let node = cursor?.node, let field = cursor?.field else {
          isExhausted = true
          break
        }
        children.append(Candidate(node: node, symbol: node.symbol(errorSymbol: errorSymbol), field: field))
      }
      return index < children.count ? children[index] : nil
    }
  }

  var captures: [Capture] = []
  var matches: [Match] = []
  private let traits: [Query.Traits]
  private let errorSymbol: Grammar.Symbol

  init(traits: [Query.Traits]) { (self.traits, errorSymbol) = (traits, Grammar.Symbol(clamping: traits.count - 1)) }

  /// Calls `found` for each way in which the shape fits the node, with `captures` filled in.
  func match(_ shape: Query.Shape, at candidate: Candidate, depth: Int, found: () -> Void) {
    guard shape.test.accepts(candidate.symbol, traits: traits),
      shape.test.field == 0 || shape.test.field == candidate.field,
      !shape.absentFields.contains(where: candidate.node.hasChild)
    else { return }
    for slot in shape.slots {
      captures.append(Capture(slot: slot, node: candidate.node, range: candidate.node.range, depth: depth))
    }
    match(childrenOf: shape, from: 0, in: candidate, from: 0, depth: depth + 1, found: found)
    captures.removeLast(shape.slots.count)
  }

  private func match(
    childrenOf parent: Query.Shape, from step: Int, in node: Candidate, from start: Int, depth: Int, found: () -> Void
  ) {
    guard step < parent.children.count else { return found() }
    let shape = parent.children[step]
    let followsAnyNode =
      step > 0 && parent.children[step - 1].test.symbol == 0 && !parent.children[step - 1].test.needsName
    var (index, hasMatched) = (start, false)
    while let child = node.child(index, errorSymbol: errorSymbol) {
      index += 1
      if !shape.isLast || !hasNamedChild(node, from: index) {
        match(shape, at: child, depth: depth) {
          hasMatched = true
          match(childrenOf: parent, from: step + 1, in: node, from: index, depth: depth, found: found)
        }
      }
      if shape.isAnchored, followsAnyNode || isNamed(child) { break }
      // A later place for a step that captures nothing could only repeat these matches.
      if hasMatched, !shape.capturesAnything, parent.children.dropFirst(step + 1).first?.isAnchored != true { break }
    }
  }

  private func isNamed(_ candidate: Candidate) -> Bool { traits[Int(candidate.symbol)].contains(.named) }

  private func hasNamedChild(_ node: Candidate, from start: Int) -> Bool {
    var index = start
    while let child = node.child(index, errorSymbol: errorSymbol) {
      if isNamed(child) { return true }
      index += 1
    }
    return false
  }
}
