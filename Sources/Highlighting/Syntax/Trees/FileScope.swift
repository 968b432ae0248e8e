import Text
import Tokens
import TreeSitter

/// The scope around a whole tree, which owns the definitions that no other scope does.
///
/// An edit to a definition makes all of an ordinary scope dirty. This one is too large for that. It looks for changed
/// definitions in the dirty text only, and makes dirty just the places where a changed name is written.
final class FileScope {
  /// Why a name was looked up.
  struct Purpose: OptionSet {
    let rawValue: UInt8

    /// A reference takes its definition's colour.
    static let colour = Self(rawValue: 1)
    /// A highlight depends on whether the name is defined at all.
    static let condition = Self(rawValue: 2)
  }

  /// Each changed name costs a search of the text. Past this many, all of the text is made dirty instead.
  private static let searchedNameLimit = 16

  /// The definitions in the order of `Definition.sortKey`. This is nil until a name is first looked up.
  private var definitions: [Findings.Definition]?
  /// The bytes of each defined name, which an edit may take out of the text.
  private var spellings: [UInt64: [UInt8]] = [:]
  /// Why each name has been looked up. A name that is being typed has not been, and so needs no search.
  private var purposes = FingerprintTable<Purpose>()
  /// The definitions that an edit has touched at the place from which they are visible.
  private var unsure = RangeSet<Int>()
  /// Whether all of the tree's painted text was painted with this scope. An injected tree may have had forerunners.
  private let hasSeenAllPainting: Bool

  init(hasSeenAllPainting: Bool) { self.hasSeenAllPainting = hasSeenAllPainting }

  /// The definition that a name refers to. The first call walks what lies outside all scopes.
  func definition(
    of name: Findings.Name, for purpose: Purpose, in tree: LanguageTree, _ text: TreeText, _ pass: Pass
  ) -> Findings.Definition? {
    if definitions == nil { load(from: tree, text, pass) }
    let found = definitions?.definition(of: name.fingerprint, at: name.range.lowerBound)
    let known = purposes[name.fingerprint] ?? []
    if !known.contains(purpose), found?.range != name.range { purposes.set(name.fingerprint, to: known.union(purpose)) }
    return found
  }

  func forgetDefinitions() {
    definitions = nil
    spellings = [:]
  }

  func apply(_ edit: TextEdit) {
    unsure.apply(edit)
    guard var moved = definitions.take() else { return }
    for index in moved.indices {
      moved[index].range = edit.stretch(moved[index].range)
      guard let start = moved[index].visibleFrom else { continue }
      moved[index].visibleFrom = edit.stretch(start..<start).lowerBound
      if edit.old.touches(start..<start) { unsure.insert(contentsOf: moved[index].range) }
    }
    definitions = moved
  }

  /// Reads the definitions in the dirty text of a new tree, and returns the text whose colours their changes can reach.
  func update(dirty: RangeSet<Int>, in tree: LanguageTree, _ text: TreeText, _ pass: Pass) -> RangeSet<Int> {
    let whole = tree.extent(in: text)
    let ranges = Array(dirty.union(unsure).coarsened(to: Pass.dirtyRangeLimit).ranges)
    unsure = RangeSet()
    guard let before = definitions else {
      if hasSeenAllPainting { return RangeSet() }
      load(from: tree, text, pass)
      return RangeSet(whole)
    }
    func isReread(_ definition: Findings.Definition) -> Bool {
      let index = ranges.partitionPoint { $0.upperBound >= definition.range.lowerBound }
      return index < ranges.count && ranges[index].touches(definition.range)
    }
    let old = Set(before.filter(isReread))
    let new = Set(ranges.flatMap { tree.fileLevelDefinitions(in: $0, text, pass) })
    guard old != new else { return RangeSet() }

    let after = (before.filter { !isReread($0) } + new).sorted { $0.sortKey < $1.sortKey }
    definitions = after
    noteSpellings(of: new, in: text)
    let changed = Set(old.symmetricDifference(new).map(\.fingerprint))
    defer {
      for name in changed where after.definitions(of: name).isEmpty { spellings[name] = nil }
    }

    var reached = RangeSet<Int>()
    var searched: [[UInt8]] = []
    for name in changed {
      let present = after.definitions(of: name)
      let passesColour =
        present.contains(where: \.passesColour) || before.definitions(of: name).contains(where: \.passesColour)
      let used = hasSeenAllPainting ? purposes[name] ?? [] : [.colour, .condition]
      if used.contains(.condition) || (passesColour && used.contains(.colour)) {
        searched.append(spellings[name] ?? [])
      } else if passesColour {
        // A hoisted definition is also a reference, which another definition of its name can take over.
        for definition in present { reached.insert(contentsOf: definition.range) }
      }
    }
    guard searched.count <= Self.searchedNameLimit else { return RangeSet(whole) }
    return reached.union(Self.places(of: searched, in: whole, text))
  }

  /// The places where any of some names is written, other than as a part of a longer name.
  static func places(of names: [[UInt8]], in extent: Range<Int>, _ text: TreeText) -> RangeSet<Int> {
    guard !names.isEmpty else { return RangeSet() }
    let bytes = text.rope.bytes(in: extent.shifted(by: text.origin))
    func continuesName(_ byte: UInt8) -> Bool { byte.isWordByte && byte < 0x80 }
    var places = RangeSet<Int>()
    for name in names {
      guard let first = name.first, let last = name.last else { continue }
      var found: [Range<Int>] = []
      var start = bytes.index(of: first, in: bytes.indices)
      while start + name.count <= bytes.count {
        let place = start..<start + name.count
        start = bytes.index(of: first, in: start + 1..<bytes.count)
        guard bytes[place].elementsEqual(name) else { continue }
        if last.isWordByte, place.upperBound < bytes.count, continuesName(bytes[place.upperBound]) { continue }
        // A name can follow a number with no space between them.
        let wordStart = (bytes[..<place.lowerBound].lastIndex { !continuesName($0) } ?? -1) + 1
        if first.isWordByte, wordStart < place.lowerBound, !bytes[wordStart].isDigit { continue }
        found.append(place.shifted(by: extent.lowerBound))
      }
      places.formUnion(RangeSet(found))
    }
    return places
  }

  private func load(from tree: LanguageTree, _ text: TreeText, _ pass: Pass) {
    let found = Set(tree.fileLevelDefinitions(in: tree.extent(in: text), text, pass))
    definitions = found.sorted { $0.sortKey < $1.sortKey }
    noteSpellings(of: found, in: text)
  }

  private func noteSpellings(of found: Set<Findings.Definition>, in text: TreeText) {
    for definition in found where spellings[definition.fingerprint] == nil {
      spellings[definition.fingerprint] = text.rope.bytes(in: definition.range.shifted(by: text.origin))
    }
  }
}

extension Findings.Definition {
  /// Whether the definition can change the colour of a reference.
  fileprivate var passesColour: Bool { kind != .plain && kind != .unknown && !(isBuiltIn && kind == Painter.variable) }
}
