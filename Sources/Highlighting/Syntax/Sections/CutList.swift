import Text

/// A part of a text that is parsed alone, between the texts that stand in for the wrappers around it.
package struct Section: Equatable, Sendable {
  package var range: Range<Int>
  package let opening: [UInt8]
  package let closing: [UInt8]

  /// A section that needs no wrappers.
  package init(_ range: Range<Int>) { self.init(range, opening: [], closing: []) }

  init(_ range: Range<Int>, opening: [UInt8], closing: [UInt8]) {
    self.range = range
    self.opening = opening
    self.closing = closing
  }

  /// What to add to an offset in the wrapped text to get one in the document.
  package var shift: Int { range.lowerBound - opening.count }

  /// Returns the text that the parser gets.
  package func wrappedBytes(in text: Rope) -> [UInt8] {
    let bytes = text.bytesForParser(in: range)
    return opening.isEmpty && closing.isEmpty ? bytes : opening + bytes + closing
  }
}

/// The cuts of one text, found as far as they are asked for, and kept right under edits. They depend on the text alone.
package struct CutList {
  /// A place from which skimming can go on.
  private struct Checkpoint {
    var offset: Int
    let state: Skimmer.State
    /// Whether an edit lies between this checkpoint and the next.
    var isDamaged = false
  }

  /// The least size of a section. A keystroke far from the last one parses a whole section, so they are small.
  package static let usualSectionBytes = 2048
  /// Checkpoints are this many least sections apart.
  private static let checkpointFactor = 2
  /// If this many old checkpoints in a row no longer hold, all later cuts are dropped, and found again when needed.
  private static let mismatchLimit = 64

  private let patterns: SectionPatterns
  private let leastBytes: Int
  private var cuts: [Cut] = []
  private var checkpoints: [Checkpoint]
  /// How far the text has been skimmed.
  private var reach = 0

  package init(_ patterns: SectionPatterns, leastBytes: Int) {
    self.patterns = patterns
    self.leastBytes = leastBytes
    checkpoints = [Checkpoint(offset: 0, state: Skimmer.State())]
  }

  /// A text of up to this many times a section's least size is parsed whole, which is quick enough.
  private static let wholeTextFactor = 8

  /// Whether a text of this length can have a cut at all.
  package static func mayCut(length: Int, leastBytes: Int) -> Bool { length > wholeTextFactor * leastBytes }

  // MARK: Reading

  /// Returns the section that holds the byte at an offset. The end of the text belongs to the last one.
  package mutating func section(at offset: Int, in text: Rope) -> Section {
    skim(text) { $0.offset > offset }
    let next = cuts.partitionPoint { $0.offset > offset }
    let start = next > 0 ? cuts[next - 1] : nil
    let end = next < cuts.count ? cuts[next] : nil
    return Section(
      (start?.offset ?? 0)..<(end?.offset ?? text.count),
      opening: (start?.wrappers ?? []).flatMap { (patterns.wrappers[$0].opening + "\n").utf8 },
      closing: (end?.wrappers ?? []).reversed().flatMap { (patterns.wrappers[$0].closing + "\n").utf8 })
  }

  /// Returns the run of sections around an offset that no node reaches out of.
  mutating func part(at offset: Int, in text: Rope) -> Range<Int> {
    skim(text) { $0.offset > offset }
    let next = cuts.partitionPoint { $0.offset > offset }
    if !cuts[next...].contains(where: \.startsPart) { skim(text) { $0.offset > offset && $0.startsPart } }
    let start = cuts[..<next].last(where: \.startsPart)?.offset ?? 0
    return start..<(cuts[next...].first(where: \.startsPart)?.offset ?? text.count)
  }

  /// Skims on until the last cut passes a test, or to the end of the text.
  private mutating func skim(_ text: Rope, until isEnough: (Cut) -> Bool) {
    guard reach < text.count, cuts.last.map(isEnough) != true else { return }
    var skimmer = skimmer(from: checkpoints[checkpoints.count - 1], in: text)
    var isDone = false
    while skimmer.offset < text.count, !isDone {
      let known = skimmer.cuts.count
      skimmer.skim(to: skimmer.offset + Self.checkpointFactor * leastBytes)
      checkpoints.append(Checkpoint(offset: skimmer.offset, state: skimmer.state))
      isDone = skimmer.cuts[known...].contains(where: isEnough)
    }
    cuts += skimmer.cuts
    reach = skimmer.offset
  }

  private func skimmer(from start: Checkpoint, in text: Rope) -> Skimmer {
    Skimmer(text, from: start.offset, state: start.state, patterns: patterns, leastBytes: leastBytes)
  }

  // MARK: Following edits

  /// Moves the cuts with an edit. Before they are read again, `repair` must be called.
  mutating func apply(_ edit: TextEdit) {
    let firstSeeing = edit.old.lowerBound - SkimWindow.lookAheadBytes
    guard firstSeeing < reach else { return }
    reach = edit.old.lowerBound > reach ? reach : max(reach + edit.growth, edit.new.upperBound)

    let firstStale = max(1, checkpoints.partitionPoint { $0.offset > firstSeeing })
    let firstKept = max(firstStale, checkpoints.partitionPoint { $0.offset > edit.old.upperBound })
    for index in firstKept..<checkpoints.count { checkpoints[index].offset += edit.growth }
    checkpoints.removeSubrange(firstStale..<firstKept)
    checkpoints[firstStale - 1].isDamaged = true

    let firstInside = cuts.partitionPoint { $0.offset > edit.old.lowerBound }
    let firstAfter = max(firstInside, cuts.partitionPoint { $0.offset >= edit.old.upperBound })
    for index in firstAfter..<cuts.count { cuts[index].offset += edit.growth }
    cuts.removeSubrange(firstInside..<firstAfter)
  }

  /// Skims the edited text again, and returns the text whose sections have other ends or wrappers now.
  mutating func repair(in text: Rope) -> RangeSet<Int> {
    var recut = RangeSet<Int>()
    var searched = 0
    while let index = checkpoints[searched...].firstIndex(where: \.isDamaged) {
      let start = checkpoints[index].offset
      let reachBefore = reach
      let (found, agreement) = skimAgain(from: index, in: text)
      let first = cuts.partitionPoint { $0.offset >= start }
      let end = agreement.map { offset in cuts.partitionPoint { $0.offset >= offset } } ?? cuts.count
      if let changed = replaceCuts(first..<end, with: found, textLength: text.count) {
        recut.insert(contentsOf: changed)
      }
      if reach < reachBefore { recut.insert(contentsOf: (cuts.last?.offset ?? 0)..<text.count) }
      searched = index
    }
    return recut
  }

  /// Replaces the checkpoints from a damaged one on. Returns the cuts on the way, and the offset from which the old
  /// cuts still hold, if there is one.
  private mutating func skimAgain(from damaged: Int, in text: Rope) -> (cuts: [Cut], agreement: Int?) {
    checkpoints[damaged].isDamaged = false
    var skimmer = skimmer(from: checkpoints[damaged], in: text)
    var fresh: [Checkpoint] = []
    var kept = damaged + 1
    var mismatches = 0
    var givesUp = false
    while skimmer.offset < min(reach, text.count), !givesUp {
      let cutsBefore = skimmer.cuts.count
      let spacing = Self.checkpointFactor * leastBytes
      let nextOld = kept < checkpoints.count ? checkpoints[kept].offset : .max
      let target = nextOld - skimmer.offset < 2 * spacing ? nextOld : skimmer.offset + spacing
      skimmer.skim(to: max(target, skimmer.offset + 1))
      while kept < checkpoints.count, checkpoints[kept].offset <= skimmer.offset {
        if checkpoints[kept].offset == skimmer.offset, checkpoints[kept].state == skimmer.state {
          checkpoints.replaceSubrange(damaged + 1..<kept, with: fresh)
          return (skimmer.cuts, skimmer.offset)
        }
        // A further edit is reason enough for the next checkpoints to differ.
        mismatches = checkpoints[kept].isDamaged ? 0 : mismatches + 1
        kept += 1
      }
      fresh.append(Checkpoint(offset: skimmer.offset, state: skimmer.state))
      // Stopping anywhere but at a cut would cost the section there its tree, which may be the whole text's.
      givesUp = mismatches >= Self.mismatchLimit && skimmer.cuts.count > cutsBefore
    }
    checkpoints.replaceSubrange((damaged + 1)..., with: fresh)
    reach = checkpoints[checkpoints.count - 1].offset
    return (skimmer.cuts, nil)
  }

  /// Returns the text from the last cut before any that changed to the first after them, or nil if none changed.
  private mutating func replaceCuts(_ old: Range<Int>, with new: [Cut], textLength: Int) -> Range<Int>? {
    guard !cuts[old].elementsEqual(new) else { return nil }
    let equalStart = zip(cuts[old], new).prefix { $0 == $1 }.count
    let equalEnd = zip(cuts[old].dropFirst(equalStart).reversed(), new.dropFirst(equalStart).reversed())
      .prefix { $0 == $1 }.count
    let start = cuts[..<(old.lowerBound + equalStart)].last?.offset ?? 0
    let end = cuts[(old.upperBound - equalEnd)...].first?.offset ?? textLength
    cuts.replaceSubrange(old, with: new)
    return start..<max(start, end)
  }
}
