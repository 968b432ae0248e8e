import TreeSitter

/// The types and fields of the nodes from a tree's root down to a walk's current node.
struct NodePath {
  private struct Frame {
    let symbol: Grammar.Symbol
    let field: Grammar.Field
  }

  let errorSymbol: Grammar.Symbol
  private var frames: [Frame] = []

  init(errorSymbol: Grammar.Symbol) { self.errorSymbol = errorSymbol }

  /// How many ancestors the current node has.
  var depth: Int { frames.count - 1 }
  /// The current node's field, if a pattern asks for it, and otherwise 0.
  var field: Grammar.Field { frames[depth].field }
  /// The type of the current node's parent, or 0 at the root.
  var parentSymbol: Grammar.Symbol { depth > 0 ? frames[depth - 1].symbol : 0 }

  @inline(__always)
  mutating func enter(_ symbol: Grammar.Symbol, field: Grammar.Field) {
    frames.append(Frame(symbol: symbol, field: field))
  }

  @inline(__always)
  mutating func leave() { frames.removeLast() }

  /// Whether a chain ends at the current node. The types of the node and its parent must be known to fit.
  @inline(__always)
  func fits(_ chain: MatchTables.Chain, in tables: borrowing MatchTables) -> Bool {
    guard chain.tests.count <= frames.count else { return false }
    for distance in 0..<chain.tests.count {
      let test = tables.chainTests[chain.tests.lowerBound + distance]
      let frame = frames[depth - distance]
      guard test.field == 0 || test.field == frame.field,
        distance < 2 || test.accepts(frame.symbol, traits: tables.traits)
      else { return false }
    }
    return true
  }

  /// Whether one of a captured node's nearest `levels` ancestors has one of these types. tree-sitter is asked only if
  /// the path does not hold those ancestors.
  func hasAncestor(of capture: Capture, among symbols: Set<Grammar.Symbol>, within levels: Int) -> Bool {
    guard let depth = capture.depth, depth <= frames.count else {
      return capture.node.ancestors.prefix(levels).contains { symbols.contains($0.symbol(errorSymbol: errorSymbol)) }
    }
    return frames[..<depth].suffix(levels).contains { symbols.contains($0.symbol) }
  }
}
