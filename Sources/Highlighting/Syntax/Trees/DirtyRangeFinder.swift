import Text
import TreeSitter

/// Finds all text that the queries could colour differently after a parse.
///
/// A chain looks only at a node's ancestors and its own text, so it is covered by the places where the trees differ
/// in shape, and by edited nodes whose text it reads. Other patterns are matched in both trees at each rebuilt node,
/// because a match that broke exists only in the old one. Last, a definition in all this takes its scope along,
/// or in a large scope the places where its name is written.
struct DirtyRangeFinder {
  /// What tells one match from another across two trees.
  private struct Signature: Hashable {
    let slots: [Int]
    let ranges: [Range<Int>]
    /// The depths below the root of the search. A capture that moves between two nodes of one extent can change which
    /// highlight wins.
    let depths: [Int?]

    init(_ match: Match) {
      slots = match.captures.map(\.slot)
      ranges = match.captures.map(\.range)
      depths = match.captures.map(\.depth)
    }
  }

  /// The tree that was told of the edits, and from which `new` was parsed.
  let old: ParsedTree
  let new: ParsedTree
  let largeScopes: LargeScopeCache
  let text: TreeText
  let pass: Pass

  /// The edited text, and all else that is dirty because of it.
  func dirtyText(afterEditing edited: RangeSet<Int>) -> RangeSet<Int> {
    var changed = Array(edited.ranges)
    changed += treeDifferences(edited: edited)
    changed += capturesThatDiffer(old.nativeMatches, new.nativeMatches)
    var dirty = RangeSet(changed).coarsened(to: Pass.dirtyRangeLimit)
    if new.query.hasLocals || new.query.hasInjections {
      let uses = largeScopes.update(changed: dirty, in: new, text, pass)
      for range in dirty.ranges { addInjectionsAndScopes(around: range, to: &dirty) }
      dirty.formUnion(uses)
    }
    return dirty
  }

  /// The places where the trees differ in a way that a chain or a search can see.
  private func treeDifferences(edited: RangeSet<Int>) -> [Range<Int>] {
    let matcher = new.query.matcher
    let tables = matcher.tables
    var search = ShapeSearch(in: new.tree)
    var changed: [Range<Int>] = []
    let compared = pass.environment.comparer.forEachDifference(from: old.tree, to: new.tree, edited: edited) {
      switch $0 {
      case .shape(let range): changed.append(range.isEmpty ? range.widened(by: 1) : range)
      case .rebuilt(let oldNode, let newNode, let field, let parent):
        let symbol = newNode.symbol(errorSymbol: tables.errorSymbol)
        let parentSymbol = parent?.symbol(errorSymbol: tables.errorSymbol) ?? 0
        let textMayDiffer = oldNode.wasEdited || oldNode.range != newNode.range
        if textMayDiffer, matcher.chainReadsText(of: symbol, field: field, parent: parentSymbol) {
          changed.append(oldNode.range.hull(newNode.range))
        }
        if tables.traits[Int(symbol)].contains(.rootsSearch) {
          let oldMatches = search.matches(of: tables, at: oldNode, field: field, depth: 0)
          let newMatches = search.matches(of: tables, at: newNode, field: field, depth: 0)
          changed += capturesThatDiffer(oldMatches, newMatches)
        }
      }
    }
    pass.count(nodesCompared: compared)
    return changed
  }

  /// The captures of the matches that only one tree has, or that read edited text.
  private func capturesThatDiffer(_ oldMatches: [Match], _ newMatches: [Match]) -> [Range<Int>] {
    guard !oldMatches.isEmpty || !newMatches.isEmpty else { return [] }
    let slots = new.query.matcher.tables.slots
    let readEditedText = oldMatches.filter { match in
      match.captures.contains { slots[$0.slot].use.readsText && $0.node.wasEdited }
    }
    let before = oldMatches.map(Signature.init)
    let after = newMatches.map(Signature.init)
    guard before != after || !readEditedText.isEmpty else { return [] }
    let differing = Set(before).symmetricDifference(after).union(readEditedText.map(Signature.init))
    return differing.flatMap { zip($0.slots, $0.ranges) }.compactMap { slot, range in
      slots[slot].use.isUsed ? range : nil
    }
  }

  private func spansLines(_ range: Range<Int>) -> Bool {
    text.rope.line(at: text.origin + range.lowerBound) != text.rope.line(at: text.origin + range.upperBound)
  }

  /// Adds the injections that a dirty range borders on, and the scopes in which it defines or defined a name.
  private func addInjectionsAndScopes(around range: Range<Int>, to dirty: inout RangeSet<Int>) {
    let after = new.findings(in: range, text, pass)
    if after.injections.contains(where: { spansLines($0.extent) || new.query.injections[$0.pattern].isCombined }) {
      pass.noteEditedInjection()
    }
    // An injection that the change only borders on has to be looked at too, and painting any of it sees to that.
    for parts in after.injections.map(\.ranges) where !parts.contains(where: range.overlaps) {
      dirty.insert(contentsOf: parts.first?.prefix(1) ?? 0..<0)
    }
    guard new.query.hasLocals else { return }
    let before = old.findings(in: range, text, pass, checksPredicates: false)
    var scopes = (Scope.all(in: before) + Scope.all(in: after)).filter { !$0.definitions.isEmpty }.map(\.range)
    for definition in before.definitions where definition.range.isEmpty {
      scopes += possibleScopes(ofDeleted: definition, among: before.scopes)
    }
    for scope in scopes where largeScopes.scope(at: scope) == nil { dirty.insert(contentsOf: scope) }
  }

  /// A deleted definition has shrunk to a point, and so have the ends of scopes in the deleted text. The old tree cannot
  /// tell which of those scopes held it, so it may belong to any scope up to the first that surrounds the point.
  private func possibleScopes(ofDeleted definition: Findings.Definition, among scopes: [Range<Int>]) -> [Range<Int>] {
    let touching = scopes.filter(definition.range.touches)
    let surrounding = touching.filter { $0.encloses(definition.range.widened(by: 1)) }.sorted { $0.count < $1.count }
    let levels = definition.belongsToParentScope ? 2 : 1
    return surrounding.count < levels ? touching : [surrounding[levels - 1]]
  }
}
