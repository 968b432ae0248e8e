import Text

/// A document as a row of sections, each of which is parsed when it is first needed. A small text, or one in a language
/// that is never cut, is a row of one.
final class SectionRow {
  /// Trees take about twenty times their text, so far ones are dropped once all cover this much.
  private static let keptBytes = 1 << 20
  /// After an edit, this much of the text whose cuts have changed is parsed at once, to see whether it is broken.
  private static let eagerRecutBytes = 32 << 10

  let language: LoadedLanguage
  /// The least size of a section, or nil if the text is never cut.
  private let leastBytes: Int?
  /// This is nil while the text is too short to be cut.
  private var cuts: CutList?
  private var trees = TreeShelf<SectionTree>()
  /// The text that is new since the last `update`, widened so that a deletion leaves a trace.
  private var edited = RangeSet<Int>()
  /// The trees that have been parsed from scratch since `takeNewTrees` was last called.
  private var newTrees: [SectionTree] = []

  init(_ language: LoadedLanguage, leastBytes: Int?, text: Rope) {
    self.language = language
    self.leastBytes = leastBytes
    cuts = makeCutList(for: text)
  }

  func section(at offset: Int, in text: Rope) -> Section { cuts?.section(at: offset, in: text) ?? Section(text.all) }

  /// Returns the run of sections around an offset that no node reaches out of.
  func part(at offset: Int, in text: Rope) -> Range<Int> { cuts?.part(at: offset, in: text) ?? text.all }

  /// Returns the parsed tree of the section that holds an offset. If it had none, all of the section becomes dirty.
  func tree(at offset: Int, in text: Rope, _ pass: Pass) -> SectionTree {
    let section = section(at: offset, in: text)
    if let known = keptTree(of: section) { return known }
    let tree = SectionTree(section, of: text, language: language)
    tree.update(pass)
    trees.insert(tree)
    newTrees.append(tree)
    return tree
  }

  /// Returns the parsed trees of all sections that hold any of some places. An empty place lies in the section after it.
  func trees(at places: some Sequence<Range<Int>>, in text: Rope, _ pass: Pass) -> [SectionTree] {
    var found: [SectionTree] = []
    for place in places.sorted(by: Range.outerFirst) {
      var offset = max(place.lowerBound, found.last?.range.upperBound ?? 0)
      while offset < max(place.upperBound, place.lowerBound + 1), found.last?.range.upperBound != text.count {
        let tree = tree(at: offset, in: text, pass)
        found.append(tree)
        offset = tree.range.upperBound
      }
    }
    return found
  }

  func takeNewTrees() -> [SectionTree] {
    defer { newTrees = [] }
    return newTrees
  }

  func apply(_ change: TextChange, _ pass: Pass) {
    cuts?.apply(change.edit)
    trees.apply(change, pass)
    edited.apply(change.edit)
    edited.insert(contentsOf: change.edit.new.widened(by: 1))
  }

  /// Follows the edits since the last call: finds the cuts anew, parses the trees that are kept, and marks what is dirty.
  /// Returns the start of each stretch whose cuts have changed.
  func update(in text: Rope, _ pass: Pass) -> [Range<Int>] {
    guard !edited.isEmpty else { return [] }
    let recut = repairCuts(in: text)
    trees.remove(in: recut)
    for range in recut.ranges { pass.markDirty(range) }
    for tree in trees.editedTrees { tree.update(pass) }

    // Without the old tree, nothing tells how far an edit reaches in its section.
    for place in edited.ranges.map({ $0.clamped(to: text.all) }) {
      var dirty = RangeSet(place)
      for offset in [place.lowerBound, max(place.lowerBound, place.upperBound - 1)] {
        let section = section(at: offset, in: text)
        if keptTree(of: section) == nil { dirty.insert(contentsOf: section.range) }
      }
      for range in dirty.ranges { pass.markDirty(range) }
    }
    edited = RangeSet()
    return recut.ranges.map { $0.prefix(Self.eagerRecutBytes) }
  }

  /// Drops far trees. One that has dirty text stays, since parsing it again would make all of its section dirty.
  func dropFarTrees(_ pass: Pass) {
    trees.trim(to: Self.keptBytes) { !pass.dirty.isDisjoint(RangeSet($0.range)) }
  }

  private func keptTree(of section: Section) -> SectionTree? {
    trees.tree(of: section.range).flatMap { $0.section == section ? $0 : nil }
  }

  private func repairCuts(in text: Rope) -> RangeSet<Int> {
    let wasLong = cuts != nil
    let isLong = leastBytes.map { CutList.mayCut(length: text.count, leastBytes: $0) } ?? false
    if wasLong, isLong { return cuts?.repair(in: text) ?? RangeSet() }
    cuts = makeCutList(for: text)
    return wasLong || cuts != nil ? RangeSet(text.all) : RangeSet()
  }

  private func makeCutList(for text: Rope) -> CutList? {
    guard let leastBytes, CutList.mayCut(length: text.count, leastBytes: leastBytes) else { return nil }
    return language.sectionPatterns.map { CutList($0, leastBytes: leastBytes) }
  }
}
