import Text

/// The scopes that a walk met, each with the definitions that it owns.
struct Scopes {
  struct Scope {
    var range: Range<Int>
    /// Sorted by fingerprint, then by visibility. Their offsets count from the scope's start, so it moves for free.
    var definitions: [Findings.Definition] = []

    /// The last definition of the name that is visible at `offset`, or else the first hoisted one.
    func definition(of fingerprint: UInt64, at offset: Int) -> Findings.Definition? {
      let start = definitions.partitionPoint(where: { $0.fingerprint >= fingerprint })
      guard start < definitions.count, definitions[start].fingerprint == fingerprint else { return nil }
      let pastVisible = definitions.partitionPoint(where: {
        ($0.fingerprint, $0.visibleFrom ?? -1) > (fingerprint, offset - range.lowerBound)
      })
      guard pastVisible > start else { return nil }
      return definitions[definitions[pastVisible - 1].visibleFrom == nil ? start : pastVisible - 1]
    }

    /// Moves the scope with the text. False if the edit may have changed what it defines.
    mutating func apply(_ edit: TextEdit) -> Bool {
      defer { range = edit.stretch(range) }
      guard range.touches(edit.old) else { return true }
      guard range.encloses(edit.old.widened(by: 1)) else { return false }
      let edit = TextEdit(old: edit.old.shifted(by: -range.lowerBound), newLength: edit.newLength)
      for (index, definition) in definitions.enumerated() {
        let visibility = definition.visibleFrom.map { $0..<$0 }
        if definition.range.touches(edit.old) || visibility?.touches(edit.old) == true { return false }
        definitions[index].range = edit.stretch(definition.range)
        definitions[index].visibleFrom = visibility.map { edit.stretch($0).lowerBound }
      }
      return true
    }
  }

  /// Outer scopes come before those inside them.
  var all: [Scope]

  /// Each definition takes the colour that it has on the canvas.
  init(_ findings: Findings, canvas: Canvas? = nil) {
    all = []
    for range in findings.scopes.sorted(by: { ($0.lowerBound, $1.upperBound) < ($1.lowerBound, $0.upperBound) })
    where all.last?.range != range {
      all.append(Scope(range: range))
    }
    var sweep = Sweep()
    for var definition in findings.definitions.sortedByStart(\.range.lowerBound) {
      sweep.move(to: definition.range, in: all)
      definition.kind = canvas?.stroke(at: definition.range.lowerBound).kind ?? .plain
      if case let level = sweep.open.count - (definition.belongsToParentScope ? 2 : 1), level >= 0 {
        let owner = sweep.open[level]
        definition.range = definition.range.shifted(by: -all[owner].range.lowerBound)
        definition.visibleFrom? -= all[owner].range.lowerBound
        all[owner].definitions.append(definition)
      }
    }
    for index in all.indices where all[index].definitions.count > 1 {
      all[index].definitions.sort { ($0.fingerprint, $0.visibleFrom ?? -1) < ($1.fingerprint, $1.visibleFrom ?? -1) }
    }
  }

  /// Tracks the scopes around a place that only moves forwards.
  struct Sweep {
    /// Indices of scopes, the outermost first.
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
}
