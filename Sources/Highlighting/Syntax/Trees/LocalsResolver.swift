import Text
import TreeSitter

/// Resolves names, in the order of the text, against the scopes that one walk met.
///
/// Each name leads straight to the open scopes that define it, so the depth of nesting costs nothing.
struct LocalsResolver {
  /// A scope's claim to a name.
  private struct Binding {
    let fingerprint: UInt64
    /// The index in `levels` of the scope that defines the name.
    let level: Int
    /// The index in `bindings` of the claim further out that this one hides.
    let hidden: Int?
  }

  /// An open scope whose names are bound.
  private struct Level {
    let scope: Int
    let firstBinding: Int
    /// The outermost level that can be seen from this one.
    let floor: Int
  }

  /// The level of the `FileScope`, which lies around all others.
  private static let fileLevel = -1

  private var scopes: [Scope]
  /// Whether all of each scope's definitions are known. One that reaches outside the walk's range can have more.
  private var isComplete: [Bool]
  private let closedScopes: Set<Range<Int>>
  private var sweep = ScopeSweep()
  private var levels: [Level] = []
  private var bindings: [Binding] = []
  /// For each name, the index in `bindings` of its innermost claim.
  private var innermost = FingerprintTable<Int?>()
  private let tree: LanguageTree
  private let text: TreeText
  private let pass: Pass

  /// `findings` and `canvas` must be of one range of `tree`. The large scopes inside it are kept in the tree's cache.
  init(_ findings: Findings, canvas: Canvas, in tree: LanguageTree, _ text: TreeText, _ pass: Pass) {
    self.tree = tree
    self.text = text
    self.pass = pass
    scopes = Scope.all(in: findings, canvas: canvas)
    closedScopes = findings.closedScopes
    isComplete = scopes.map { canvas.range.encloses($0.range) }
    tree.largeScopes.keepLarge(of: scopes, inside: canvas.range)
  }

  /// Lets the next name come before those that have been resolved.
  mutating func rewind() { sweep = ScopeSweep() }

  /// The definition that a name refers to. The definition's range counts from the start of its scope, which is nil for
  /// the file's.
  mutating func resolve(_ name: Findings.Name, for purpose: FileScope.Purpose = .colour)
    -> (definition: Findings.Definition, scope: Range<Int>?)?
  {
    if let (definition, scope) = resolveInScopes(name) { return (definition, scope) }
    guard seesFileLevel, tree.language.hasFileLevelColours else { return nil }
    return tree.fileScope.definition(of: name, for: purpose, in: tree, text, pass).map { ($0, nil) }
  }

  /// Whether the name that was resolved last can see the definitions outside all scopes.
  var seesFileLevel: Bool { floor == Self.fileLevel }

  /// Does what `resolve` does, but leaves out the file's scope.
  mutating func resolveInScopes(_ name: Findings.Name) -> (definition: Findings.Definition, scope: Range<Int>)? {
    sweep.move(to: name.range, in: scopes)
    while let last = levels.last, levels.count > sweep.open.count || sweep.open[levels.count - 1] != last.scope {
      leaveScope()
    }
    // Scopes are entered from the outermost in, because one walk of that leaves the large scopes inside it known.
    while levels.count < sweep.open.count { enterScope(sweep.open[levels.count]) }

    var next = innermost[name.fingerprint] ?? nil
    while let binding = next.map({ bindings[$0] }), binding.level >= floor {
      let scope = levels[binding.level].scope
      if let found = scopes[scope].definition(of: name.fingerprint, at: name.range.lowerBound) {
        return (found, scopes[scope].range)
      }
      next = binding.hidden
    }
    return nil
  }

  private var floor: Int { levels.last?.floor ?? Self.fileLevel }

  private mutating func enterScope(_ index: Int) {
    let range = scopes[index].range
    if !isComplete[index] {
      scopes[index] = wholeScope(at: range)
      isComplete[index] = true
    }
    let level = levels.count
    let firstBinding = bindings.count
    let isClosed = !closedScopes.isEmpty && closedScopes.contains(range)
    levels.append(Level(scope: index, firstBinding: firstBinding, floor: isClosed ? level : floor))
    for definition in scopes[index].definitions {
      // The definitions of one name are next to each other, and share one binding.
      let name = definition.fingerprint
      guard bindings.count == firstBinding || bindings[bindings.count - 1].fingerprint != name else { continue }
      bindings.append(Binding(fingerprint: name, level: level, hidden: innermost[name] ?? nil))
      innermost.set(name, to: bindings.count - 1)
    }
  }

  private mutating func leaveScope() {
    let firstBinding = levels.removeLast().firstBinding
    while bindings.count > firstBinding {
      let binding = bindings.removeLast()
      innermost.set(binding.fingerprint, to: binding.hidden)
    }
  }

  /// A scope with all its definitions, from the cache or from a walk of all of it.
  private func wholeScope(at range: Range<Int>) -> Scope {
    if let known = tree.largeScopes.scope(at: range) { return known }
    let findings = tree.findings(in: range, text, pass)
    let found = Scope.all(in: findings, canvas: Canvas(range, findings.highlights))
    tree.largeScopes.keepLarge(of: found, inside: range)
    return found.first { $0.range == range } ?? Scope(range: range)
  }
}
