import Text
import TreeSitter

/// The large scopes of one tree with all their definitions. With these, painting a part of a scope need not walk all of
/// it, and a changed definition makes dirty only the places where its name is written.
final class LargeScopeCache {
  /// Scopes from this size on are kept. Smaller ones are quicker to walk and to paint again than to look after.
  private static let largeByteCount = 4096
  /// Each changed name costs a search of its scope. Past this many, all of the scope is made dirty instead.
  private static let searchedNameLimit = 16

  private var scopes: [Scope] = []
  /// The definitions that edits have touched since the last parse.
  private var touched = RangeSet<Int>()
  /// How those were spelled before the edits, by their fingerprints.
  private var oldSpellings: [UInt64: [UInt8]] = [:]

  /// The ranges of the scopes that are known.
  var ranges: Set<Range<Int>> { Set(scopes.map(\.range)) }

  func scope(at range: Range<Int>) -> Scope? { scopes.first { $0.range == range } }

  /// Replaces what is known inside `range` with the large ones of the scopes that a walk of that range met.
  func keepLarge(of found: [Scope], inside range: Range<Int>) {
    scopes.removeAll { range.encloses($0.range) }
    scopes += found.filter { $0.range.count >= Self.largeByteCount && range.encloses($0.range) }
  }

  /// Moves the scopes with an edit, and drops those whose ends it touches.
  func apply(_ edit: TextEdit, before: TreeText) {
    scopes.removeAll { $0.range.touches(edit.old) && !$0.range.encloses(edit.old.widened(by: 1)) }
    for index in scopes.indices {
      for definition in scopes[index].definitions(touchedBy: edit) {
        touched.insert(contentsOf: definition.range.widened(by: 1))
        guard oldSpellings[definition.fingerprint] == nil else { continue }
        oldSpellings[definition.fingerprint] = before.rope.bytes(in: definition.range.shifted(by: before.origin))
      }
      scopes[index].apply(edit)
    }
    touched.apply(edit)
  }

  /// Reads the definitions in the changed text of a new tree. Returns the text whose colours their changes can reach,
  /// in the scopes that are still known.
  func update(changed: RangeSet<Int>, in tree: ParsedTree, _ text: TreeText, _ pass: Pass) -> RangeSet<Int> {
    let reread = changed.union(touched).coarsened(to: Pass.dirtyRangeLimit)
    var reached = RangeSet<Int>()
    var spellings: [Range<Int>: Set<[UInt8]>] = [:]
    for place in reread.ranges where scopes.contains(where: { $0.range.touches(place) }) {
      let findings = tree.findings(in: place, text, pass)
      let area = findings.definitions.reduce(place) { $0.hull($1.range) }
      let found = Scope.all(in: findings, canvas: Canvas(area, findings.highlights))
      for index in scopes.indices.reversed() where scopes[index].range.touches(place) {
        let range = scopes[index].range
        guard let present = found.first(where: { $0.range == range }) else {
          scopes.remove(at: index)
          reached.insert(contentsOf: range)
          continue
        }
        for definition in scopes[index].replaceDefinitions(touching: place, withThoseOf: present) {
          let written = { text.rope.bytes(in: definition.range.shifted(by: text.origin)) }
          spellings[range, default: []].insert(oldSpellings[definition.fingerprint] ?? written())
        }
      }
    }
    for (range, names) in spellings {
      let isSearched = names.count <= Self.searchedNameLimit
      reached.formUnion(isSearched ? FileScope.places(of: Array(names), in: range, text) : RangeSet(range))
    }
    touched = RangeSet()
    oldSpellings = [:]
    removeScopes(withEndsIn: changed)
    return reached
  }

  func removeAll() {
    scopes = []
    touched = RangeSet()
    oldSpellings = [:]
  }

  /// A scope whose end has changed may be another node now, with other definitions.
  private func removeScopes(withEndsIn changed: RangeSet<Int>) {
    scopes.removeAll { scope in
      changed.ranges.contains { $0.touches(scope.range) && !scope.range.encloses($0.widened(by: 1)) }
    }
  }
}
