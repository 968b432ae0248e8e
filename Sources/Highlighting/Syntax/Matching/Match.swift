import TreeSitter

/// A captured node.
struct Capture {
  let slot: Int
  let node: Node
  let range: Range<Int>
  /// How many ancestors the node has. It is nil where tree-sitter did the matching, and is then worked out on demand.
  let depth: Int?
}

/// One way in which a pattern fits a tree.
struct Match {
  let pattern: Int
  let captures: [Capture]
}

/// Gives a meaning to what a walk finds. A walk is specialised for its consumer, so these calls are static.
protocol MatchConsumer {
  /// Takes a capture whose pattern's predicates hold. `match` is nil for a chain, which has no other captures.
  mutating func take(_ capture: Capture, in match: Match?, text: inout NearbyText)

  /// Whether the walk should go on to the children of the node that it has just matched.
  func entersNode(_ extent: Range<Int>, depth: Int) -> Bool
}

extension MatchConsumer {
  @inline(__always)
  func entersNode(_ extent: Range<Int>, depth: Int) -> Bool { true }
}

/// What the matcher has to know of how a consumer uses one slot.
struct SlotUse {
  /// How the captures of chains on one node compete.
  enum Rivalry {
    /// The capture is always handed over.
    case none
    /// The capture is left out if a stronger one has claimed the node.
    case yields
    /// The capture yields to stronger ones, and claims the node against weaker ones.
    case claims
  }

  /// Whether the consumer does anything with the slot's captures.
  var isUsed = true
  /// Whether an edit inside the captured node can change what the match means.
  var readsText = false
  /// Of the chains that fit one node, the stronger is tried first.
  var strength = 0
  var rivalry = Rivalry.none
}
