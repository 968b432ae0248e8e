import Text
import Tokens

/// A scope of local names, with the definitions that it owns.
struct Scope {
  private(set) var range: Range<Int>
  /// The definitions, sorted by fingerprint and then by visibility. Their offsets count from the scope's start, so
  /// moving the scope costs nothing.
  private(set) var definitions: [Findings.Definition] = []

  init(range: Range<Int>) { self.range = range }

  /// The scopes that a walk met, with outer ones before those inside them. Each definition takes the colour that it
  /// has on the canvas.
  static func all(in findings: Findings, canvas: Canvas? = nil) -> [Scope] {
    distribute(findings, canvas: canvas).scopes
  }

  /// The definitions that a walk met, and that belong to none of its scopes.
  static func fileLevelDefinitions(in findings: Findings, canvas: Canvas? = nil) -> [Findings.Definition] {
    distribute(findings, canvas: canvas).rest
  }

  private static func distribute(_ findings: Findings, canvas: Canvas?) -> (
    scopes: [Scope], rest: [Findings.Definition]
  ) {
    var rest: [Findings.Definition] = []
    var scopes: [Scope] = []
    for range in findings.scopes.sorted(by: { Range.outerFirst($0, $1) }) where scopes.last?.range != range {
      scopes.append(Scope(range: range))
    }
    var sweep = ScopeSweep()
    for var definition in findings.definitions.sortedByStart(\.range.lowerBound) {
      sweep.move(to: definition.range, in: scopes)
      let level = sweep.open.count - (definition.belongsToParentScope ? 2 : 1)
      if definition.kind == .plain { definition.kind = canvas?.stroke(at: definition.range.lowerBound).kind ?? .plain }
      guard level >= 0 else {
        rest.append(definition)
        continue
      }
      let owner = sweep.open[level]
      let start = scopes[owner].range.lowerBound
      definition.range = definition.range.shifted(by: -start)
      definition.visibleFrom? -= start
      scopes[owner].definitions.append(definition)
    }
    for index in scopes.indices where scopes[index].definitions.count > 1 {
      scopes[index].definitions.sort { $0.sortKey < $1.sortKey }
    }
    return (scopes, rest)
  }

  func definition(of fingerprint: UInt64, at offset: Int) -> Findings.Definition? {
    definitions.definition(of: fingerprint, at: offset - range.lowerBound)
  }

  /// The definitions whose name or point of visibility an edit touches. Their offsets count from the tree's origin.
  func definitions(touchedBy edit: TextEdit) -> [Findings.Definition] {
    guard range.touches(edit.old) else { return [] }
    let place = edit.old.shifted(by: -range.lowerBound)
    return definitions.filter { definition in
      definition.range.touches(place) || definition.visibleFrom.map { place.touches($0..<$0) } == true
    }.map(inTree)
  }

  /// Moves the scope with an edit that touches neither of its ends.
  mutating func apply(_ edit: TextEdit) {
    defer { range = edit.stretch(range) }
    guard range.touches(edit.old) else { return }
    let inner = TextEdit(old: edit.old.shifted(by: -range.lowerBound), newLength: edit.newLength)
    for index in definitions.indices {
      definitions[index].range = inner.stretch(definitions[index].range)
      definitions[index].visibleFrom = definitions[index].visibleFrom.map { inner.stretch($0..<$0).lowerBound }
    }
  }

  /// Takes the definitions at a place from a new walk of that place. Returns those that only one of the two scopes has,
  /// with offsets that count from the tree's origin.
  mutating func replaceDefinitions(touching place: Range<Int>, withThoseOf present: Scope) -> [Findings.Definition] {
    let place = place.shifted(by: -range.lowerBound)
    let old = Set(definitions.filter { $0.range.touches(place) })
    let new = Set(present.definitions.filter { $0.range.touches(place) })
    guard old != new else { return [] }
    definitions = (definitions.filter { !$0.range.touches(place) } + new).sorted { $0.sortKey < $1.sortKey }
    return old.symmetricDifference(new).map(inTree)
  }

  private func inTree(_ definition: Findings.Definition) -> Findings.Definition {
    var moved = definition
    moved.range = definition.range.shifted(by: range.lowerBound)
    moved.visibleFrom? += range.lowerBound
    return moved
  }
}

extension Findings.Definition {
  /// Among the definitions of one name, the hoisted ones come first, in the order of the text.
  var sortKey: (UInt64, Int, Int) { (fingerprint, visibleFrom ?? -1, range.lowerBound) }
}

// These need the definitions to be in the order of their `sortKey`.
extension [Findings.Definition] {
  func definitions(of fingerprint: UInt64) -> ArraySlice<Element> {
    self[partitionPoint(where: { $0.fingerprint >= fingerprint })...].prefix { $0.fingerprint == fingerprint }
  }

  /// The last definition of the name that is visible at `offset`, or else the first hoisted one.
  func definition(of fingerprint: UInt64, at offset: Int) -> Element? {
    let first = partitionPoint(where: { $0.fingerprint >= fingerprint })
    guard first < count, self[first].fingerprint == fingerprint else { return nil }
    let pastVisible = partitionPoint(where: { $0.sortKey > (fingerprint, offset, .max) })
    guard pastVisible > first else { return nil }
    let lastVisible = self[pastVisible - 1]
    return lastVisible.visibleFrom == nil ? self[first] : lastVisible
  }
}

/// Tracks the scopes around a place that only moves forwards.
struct ScopeSweep {
  /// The indices of the scopes around the place, the outermost first.
  private(set) var open: [Int] = []
  private var next = 0

  mutating func move(to place: Range<Int>, in scopes: [Scope]) {
    while true {
      while let last = open.last, scopes[last].range.upperBound < place.upperBound { open.removeLast() }
      guard next < scopes.count, scopes[next].range.lowerBound <= place.lowerBound else { return }
      open.append(next)
      next += 1
    }
  }
}
