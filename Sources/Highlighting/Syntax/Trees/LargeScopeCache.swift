import Text

/// The large scopes of one tree with all their definitions, so that painting a part of one need not walk all of it.
final class LargeScopeCache {
  /// Scopes from this size on are kept. Smaller ones are quicker to walk again than to look after.
  private static let largeByteCount = 4096

  private var scopes: [Scope] = []

  /// The ranges of the scopes that are known.
  var ranges: Set<Range<Int>> { Set(scopes.map(\.range)) }

  func scope(at range: Range<Int>) -> Scope? { scopes.first { $0.range == range } }

  /// Replaces what is known inside `range` with the large ones of the scopes that a walk of that range met.
  func keepLarge(of found: [Scope], inside range: Range<Int>) {
    scopes.removeAll { range.encloses($0.range) }
    scopes += found.filter { $0.range.count >= Self.largeByteCount && range.encloses($0.range) }
  }

  /// Moves the scopes with an edit, and drops those whose definitions it may have changed.
  func apply(_ edit: TextEdit) {
    for index in scopes.indices.reversed() where !scopes[index].apply(edit) { scopes.remove(at: index) }
  }

  /// Drops the scopes that have an end in or next to dirty text. A changed definition makes all of its scope dirty, so
  /// dirty text that lies strictly inside a scope leaves it valid.
  func removeScopes(withEndsIn dirty: RangeSet<Int>) {
    scopes.removeAll { scope in
      dirty.ranges.contains { $0.touches(scope.range) && !scope.range.encloses($0.widened(by: 1)) }
    }
  }

  func removeAll() { scopes = [] }
}
