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

  /// Takes the errors of a newly opened text as given.
  mutating func noteOpening(of root: LanguageTree, _ text: Rope) { own.accept(root.errors, in: text.all, of: text) }

  /// Small injected trees are not kept, so their errors from before an edit are known only from paintings.
  mutating func notePainting(of range: Range<Int>, in text: Rope, injectedErrors: [Range<Int>]) {
    injected.accept(injectedErrors, in: range, of: text)
  }

  /// Updates the holds after `root` has parsed a job's edits, and marks as dirty the text whose hold has ended.
  /// `unpainted` is what was dirty before the edits.
  mutating func update(root: LanguageTree, after edits: EditTrail, unpainted: RangeSet<Int>, _ pass: Pass) {
    let text = edits.text
    let sites = pass.hasEditedInjection ? injected.sites.union(edits.sites) : injected.sites
    let broken = sites.ranges.flatMap {
      BrokenInjection.all(in: $0.prefix(EditTrail.siteByteLimit), of: root, TreeText(text), pass)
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
      after: edits, errors: root.errors, reach: RangeSet(text.all), dirty: pass.dirty, unpainted: unpainted)
    for range in freed.ranges { pass.markDirty(range) }
    if !own.isHolding { own.accept(root.errors, in: text.all, of: text) }
  }
}
