import TreeSitter

/// Matches the shapes that are no chains, by backtracking over children with tree-sitter's rules for order and anchors.
/// One search serves many nodes, and allocates only for a match.
struct ShapeSearch: ~Copyable {
  private struct Candidate {
    let node: Node
    let symbol: Grammar.Symbol
    let field: Grammar.Field
    /// The part of `candidates` with the children that have been read, from the first on.
    var children = 0..<0
    var hasAllChildren = false
  }

  /// A step's present place: its candidate, and which child of its parent that is.
  private struct Place {
    var candidate = 0
    var index = 0
    /// How often the search has got as far as this step.
    var arrivals = 0
  }

  /// How many children are read at first. An anchored step seldom looks past these, however many there are.
  private static let firstChildren = 8

  private var cursor: Cursor
  private var candidates: [Candidate] = []
  private var places: [Place] = []
  private var found: [Match] = []
  /// The shape that is being searched for.
  private var shape = MatchTables.Search(steps: 0..<0, pattern: 0)
  private var rootDepth = 0

  init(in tree: Tree) { cursor = Cursor(tree.root) }

  /// The matches whose root is `node`, without regard to their predicates.
  mutating func matches(of tables: borrowing MatchTables, at node: Node, field: Grammar.Field, depth: Int) -> [Match] {
    let root = Candidate(node: node, symbol: node.symbol(errorSymbol: tables.errorSymbol), field: field)
    candidates.removeAll(keepingCapacity: true)
    candidates.append(root)
    rootDepth = depth
    // The first round takes the shapes with a wildcard at their root, and the second those of the node's type.
    for round in 0..<2 {
      let symbol = round == 0 ? 0 : Int(root.symbol)
      for index in tables.searches[symbol].indices {
        shape = tables.searches[symbol][index]
        while places.count <= shape.steps.count { places.append(Place()) }
        if fits(root, tables.steps[shape.steps.lowerBound], tables) { place(step: 1, tables) }
      }
    }
    guard !found.isEmpty else { return [] }
    defer { found = [] }
    return found
  }

  /// Tries each place for a step, with the earlier ones placed.
  private mutating func place(step number: Int, _ tables: borrowing MatchTables) {
    places[number].arrivals += 1
    guard number < shape.steps.count else { return addMatch(tables) }
    let step = tables.steps[shape.steps.lowerBound + number]
    let parent = places[step.parent].candidate
    var index = 0
    var followsAnyNode = false
    if let previous = step.previous {
      let test = tables.steps[shape.steps.lowerBound + previous].test
      index = places[previous].index + 1
      followsAnyNode = test.symbol == 0 && !test.needsName
    }
    while let child = child(index, of: parent, tables) {
      let candidate = candidates[child]
      if fits(candidate, step, tables), !step.isLast || !hasNamedChild(parent, from: index + 1, tables) {
        places[number].candidate = child
        places[number].index = index
        let arrivals = places[step.end].arrivals
        place(step: number + 1, tables)
        if step.needsOnlyOnePlace, places[step.end].arrivals != arrivals { return }
      }
      // An anchor lets anonymous nodes come between, unless the step before it would match those too.
      if step.isAnchored, followsAnyNode || tables.traits[Int(candidate.symbol)].contains(.named) { return }
      index += 1
    }
  }

  @inline(__always)
  private func fits(_ candidate: Candidate, _ step: MatchTables.Step, _ tables: borrowing MatchTables) -> Bool {
    guard step.test.accepts(candidate.symbol, traits: tables.traits),
      step.test.field == 0 || step.test.field == candidate.field
    else { return false }
    for index in step.absentFields where candidate.node.hasChild(inField: tables.absentFields[index]) { return false }
    return true
  }

  private mutating func addMatch(_ tables: borrowing MatchTables) {
    var captures: [Capture] = []
    for number in 0..<shape.steps.count {
      let step = tables.steps[shape.steps.lowerBound + number]
      let node = candidates[places[number].candidate].node
      for index in step.slots {
        captures.append(
          Capture(slot: tables.stepSlots[index], node: node, range: node.range, depth: rootDepth + step.depth))
      }
    }
    found.append(Match(pattern: shape.pattern, captures: captures))
  }

  private mutating func hasNamedChild(_ parent: Int, from start: Int, _ tables: borrowing MatchTables) -> Bool {
    var index = start
    while let child = child(index, of: parent, tables) {
      if tables.traits[Int(candidates[child].symbol)].contains(.named) { return true }
      index += 1
    }
    return false
  }

  /// The candidate that is a parent's child at `index`, or nil past the last child.
  @inline(__always)
  private mutating func child(_ index: Int, of parent: Int, _ tables: borrowing MatchTables) -> Int? {
    if index >= candidates[parent].children.count, !candidates[parent].hasAllChildren {
      readChildren(of: parent, limit: index < Self.firstChildren ? Self.firstChildren : .max, tables)
    }
    let children = candidates[parent].children
    return index < children.count ? children.lowerBound + index : nil
  }

  private mutating func readChildren(of parent: Int, limit: Int, _ tables: borrowing MatchTables) {
    let start = candidates.count
    cursor.reset(to: candidates[parent].node)
    var hasMore = cursor.goToFirstChild()
    while hasMore, candidates.count - start < limit {
      let node = cursor.node
      let symbol = node.symbol(errorSymbol: tables.errorSymbol)
      let field = tables.traits[Int(symbol)].contains(.isSoughtByField) ? cursor.field : 0
      candidates.append(Candidate(node: node, symbol: symbol, field: field))
      hasMore = cursor.goToNextSibling()
    }
    candidates[parent].children = start..<candidates.count
    candidates[parent].hasAllChildren = !hasMore
  }
}
