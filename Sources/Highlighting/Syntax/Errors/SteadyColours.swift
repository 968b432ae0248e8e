import Text
import TreeSitter

/// The holds of one document. An error in its own tree can hold any text. An error in an injected tree holds only that
/// injection.
struct SteadyColours {
  /// An error that is left behind may be valid code that the grammar cannot parse, so its hold ends after this many jobs
  /// elsewhere.
  private static let ownRestLimit = 256
  /// Injections are often fragments that never parse, so their holds end sooner.
  private static let injectedRestLimit = 16

  private var own = ColourHolds(restLimit: ownRestLimit)
  private var injected = ColourHolds(restLimit: injectedRestLimit)
  /// The `hiddenTexts` of the injections that the last edits left broken.
  private var hiddenTexts = RangeSet<Int>()

  var isHolding: Bool { own.isHolding || injected.isHolding }

  /// The text that must not be painted.
  var heldText: RangeSet<Int> { own.heldText.union(injected.heldText) }

  mutating func apply(_ edit: TextEdit) {
    own.apply(edit)
    injected.apply(edit)
    hiddenTexts.apply(edit)
  }

  /// Takes the errors that a section has now as given.
  mutating func acceptErrors(of tree: SectionTree, in text: Rope) { own.accept(tree.errors, in: tree.range, of: text) }

  /// Small injected trees are not kept, so their errors from before an edit are known only from paintings.
  mutating func notePainting(of range: Range<Int>, in text: Rope, injectedErrors: [Range<Int>]) {
    injected.accept(injectedErrors, in: range, of: text)
  }

  /// Updates the holds after `row` has followed a job's edits, and marks as dirty the text whose hold has ended.
  /// `recut` is text whose sections have changed, and `unpainted` is what was dirty before the edits.
  mutating func update(
    _ row: SectionRow, after edits: EditTrail, recut: [Range<Int>], unpainted: RangeSet<Int>, _ pass: Pass
  ) {
    let text = edits.text
    let places = Array(edits.sites.union(own.sites).ranges) + own.errors + recut
    let trees = row.trees(at: places, in: text, pass)
    // A section that was still to be painted has no good colours to keep, and its errors may be old.
    let newTrees = row.takeNewTrees()
    for tree in newTrees where !unpainted.isDisjoint(RangeSet(tree.range)) { acceptErrors(of: tree, in: text) }

    // A new tree has no old one to tell whether an injection was edited.
    let mayBreakInjection = pass.hasEditedInjection || !newTrees.isEmpty
    let sites = mayBreakInjection ? injected.sites.union(edits.sites) : injected.sites
    let broken = sites.ranges.map { $0.prefix(EditTrail.siteByteLimit) }.flatMap { site in
      row.trees(at: [site], in: text, pass).flatMap { $0.brokenInjections(in: site, pass) }
    }
    // Text that is or just was a hidden string or comment is painted, since nobody else can show that it changed.
    let hiddenBefore = hiddenTexts
    hiddenTexts = RangeSet(broken.flatMap(\.hiddenTexts))
    let reach = RangeSet(broken.flatMap(\.parts)).subtracting(hiddenBefore.union(hiddenTexts))
    let freedInInjections = injected.update(
      after: edits, errors: broken.flatMap(\.errors), reach: reach, dirty: pass.dirty,
      unpainted: unpainted)
    for range in freedInInjections.ranges { pass.markDirty(range) }

    let freed = own.update(
      after: edits, errors: trees.flatMap(\.errors), reach: RangeSet(text.all), dirty: pass.dirty, unpainted: unpainted)
    for range in freed.ranges { pass.markDirty(range) }
    for tree in trees where !own.isHolding { acceptErrors(of: tree, in: text) }
  }
}
