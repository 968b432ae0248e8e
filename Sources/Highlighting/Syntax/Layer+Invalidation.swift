import Text
import TreeSitter

extension Layer {
  /// Adds to the edited text all that the queries could now colour differently.
  ///
  /// A chain looks only at a node's ancestors and its own text, so it is covered by the places where the trees differ
  /// in shape, and by edited nodes whose text it reads. Other patterns are matched in both trees at each rebuilt node,
  /// because a match that broke exists only in the old one. Last, a definition in all this takes its scope along.
  func widen(
    _ dirty: inout RangeSet<Int>, comparing tree: Tree, with old: Tree, _ query: Query, _ text: TreeText, _ pass: Pass
  ) {
    var changed = Array(dirty.ranges)
    var search = ShapeSearch(in: tree)
    pass.work.nodesCompared += tree.forEachDifference(from: old, edited: dirty) { difference in
      switch difference {
      case .shape(let range): changed.append(range.isEmpty ? range.widened(by: 1) : range)
      case .rebuilt(let oldNode, let newNode, let field, let parent):
        let symbol = newNode.symbol(errorSymbol: query.tables.errorSymbol)
        if oldNode.wasEdited || oldNode.range != newNode.range,
          query.tables.readsText(
            of: symbol, field: field, parent: parent?.symbol(errorSymbol: query.tables.errorSymbol) ?? 0)
        {
          changed.append(oldNode.range.hull(newNode.range))
        }
        if query.tables.traits[Int(symbol)].contains(.rootsSearch) {
          changed += query.capturesThatDiffer(
            search.matches(of: query.tables, at: oldNode, field: field, depth: 0),
            search.matches(of: query.tables, at: newNode, field: field, depth: 0))
        }
      }
    }
    let oldNativeMatches = query.nativeMatches(in: old)
    changed += query.capturesThatDiffer(oldNativeMatches, nativeMatches)
    dirty = RangeSet(changed).coarsened(to: 64)

    guard query.hasLocals || query.hasInjections else { return }
    for range in dirty.ranges {
      let after = findings(in: range, text, pass)
      // An injection that the change only borders on has to be looked at too, and painting any of it sees to that.
      for parts in after.injections.map(\.ranges) where !parts.contains(where: range.overlaps) {
        dirty.insert(contentsOf: parts.first?.prefix(1) ?? 0..<0)
      }
      guard query.hasLocals else { continue }
      let before = Walk.findings(
        of: query, in: old, native: oldNativeMatches, text: text, range: range, checksPredicates: false)
      pass.work.nodesVisited += before.nodesVisited
      for scope in Scopes(before).all + Scopes(after).all where !scope.definitions.isEmpty {
        dirty.insert(contentsOf: scope.range)
      }
    }
    largeScopes.removeAll { scope in
      dirty.ranges.contains { $0.touches(scope.range) && !scope.range.encloses($0.widened(by: 1)) }
    }
  }

  /// Finds the pieces in the dirty text again. If they are not the ones that were there, all pieces are dirty.
  func updateCombinedPieces(in dirty: inout RangeSet<Int>, _ query: Query, _ text: TreeText, _ pass: Pass) {
    let old = combinedPieces
    for range in dirty.ranges {
      combinedPieces.removeAll { $0.extent.touches(range) }
      combinedPieces += findings(in: range, text, pass).injections.filter {
        query.patterns[$0.pattern].injection.isCombined
      }
    }
    combinedPieces.sort(by: Findings.Injection.outerFirst)
    if combinedPieces != old { dirty.formUnion(RangeSet((old + combinedPieces).map(\.extent))) }
  }
}

extension Query {
  private struct Signature: Hashable {
    let slots: [Int]
    let ranges: [Range<Int>]
    /// Below the root of the search. A capture that moves between two nodes of one extent can change who wins.
    let depths: [Int?]

    init(_ match: Match) {
      (slots, ranges, depths) = (match.captures.map(\.slot), match.captures.map(\.range), match.captures.map(\.depth))
    }
  }

  /// The captures of the matches that only one tree has, or that read edited text.
  fileprivate func capturesThatDiffer(_ old: [Match], _ new: [Match]) -> [Range<Int>] {
    guard !old.isEmpty || !new.isEmpty else { return [] }
    let readEditedText = old.filter { $0.captures.contains { tables.slots[$0.slot].readsText && $0.node.wasEdited } }
    let (before, after) = (old.map(Signature.init), new.map(Signature.init))
    guard before != after || !readEditedText.isEmpty else { return [] }
    return Set(before).symmetricDifference(after)
      .union(readEditedText.map(Signature.init))
      .flatMap { zip($0.slots, $0.ranges) }
      .compactMap { slot, range in tables.slots[slot].role == .unused ? nil : range }
  }
}
