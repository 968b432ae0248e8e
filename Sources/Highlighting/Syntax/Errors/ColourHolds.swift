import Text

/// Decides which text keeps its last good colours while edits have a document broken.
///
/// An error is *accepted* if the text had it before the edits. A job whose edits bring other errors starts a hold, or adds
/// to one. What that job made dirty outside the edited lines is held: it is not painted, so the front process keeps the
/// tokens that it has. When a hold's errors are gone, its text is painted.
///
/// Each hold has its own errors, so an error that the user leaves behind does not freeze the effects of later edits.
/// Only ranges are kept here, and no tokens.
struct ColourHolds {
  private struct Hold {
    var errors: [Range<Int>]
    /// Where the breaking edits were made.
    var sites: RangeSet<Int>
    var text: RangeSet<Int>
    /// How many jobs have edited the text elsewhere since the hold last changed.
    var jobsAtRest = 0
  }

  /// Past this many holds, the oldest is given up, and its errors count as accepted.
  private static let holdLimit = 16
  /// Each edit shifts every range, so past these counts the nearest ranges are joined.
  private static let heldRangeLimit = 256
  private static let siteLimit = 4

  /// The text that must not be painted.
  private(set) var heldText = RangeSet<Int>()
  private var holds: [Hold] = []
  private var accepted = AcceptedErrors()
  private let restLimit: Int

  /// A hold is given up after `restLimit` jobs that edit the text elsewhere.
  init(restLimit: Int) { self.restLimit = restLimit }

  var isHolding: Bool { !holds.isEmpty }

  /// Where the edits of all holds were made.
  var sites: RangeSet<Int> { holds.reduce(RangeSet()) { $0.union($1.sites) } }

  /// The errors that keep the holds going.
  var errors: [Range<Int>] { holds.flatMap(\.errors) }

  mutating func apply(_ edit: TextEdit) {
    accepted.apply(edit)
    heldText.apply(edit)
    for index in holds.indices {
      holds[index].errors = holds[index].errors.map(edit.stretch)
      holds[index].sites.apply(edit)
      holds[index].text.apply(edit)
    }
  }

  /// Takes the errors that a range has now as given, but for those of the holds.
  mutating func accept(_ errors: [Range<Int>], in range: Range<Int>, of text: Rope) {
    guard isHolding else { return accepted.replace(in: range, with: errors, of: text) }
    // A hold may have displaced an accepted error, which must be recognised when it comes back, so none is dropped.
    accepted.add(Array(Set(errors).subtracting(holds.flatMap(\.errors))), of: text)
  }

  /// Starts, extends and ends holds after a job's edits, and returns the text whose hold has ended.
  ///
  /// `errors` must include all errors that the holds could still have. They can disturb only the text in `reach`.
  /// `unpainted` was dirty before the edits, so the front process has no good colours there, and it cannot be held.
  mutating func update(
    after edits: EditTrail, errors: [Range<Int>], reach: RangeSet<Int>, dirty: RangeSet<Int>, unpainted: RangeSet<Int>
  ) -> RangeSet<Int> {
    let unaccepted = accepted.others(among: errors, in: edits.text)
    guard isHolding || !unaccepted.isEmpty else { return RangeSet() }

    // A hold is at rest if the edits were elsewhere and left all its errors as they were. The others become one.
    var active = Hold(errors: [], sites: edits.sites, text: dirty)
    holds.removeAll { hold in
      let isAtRest =
        hold.sites.isDisjoint(edits.lines.union(edits.sites)) && hold.errors.allSatisfy(unaccepted.contains)
      guard !isAtRest else { return false }
      active.sites.formUnion(hold.sites)
      active.text.formUnion(hold.text)
      return true
    }
    for index in holds.indices { holds[index].jobsAtRest += 1 }
    active.errors = Array(unaccepted.subtracting(holds.flatMap(\.errors)))
    if !active.errors.isEmpty {
      active.sites = active.sites.coarsened(to: Self.siteLimit)
      active.text = active.text.coarsened(to: Self.heldRangeLimit).subtracting(unpainted)
      holds.append(active)
    }
    if let oldest = holds.first, holds.count > Self.holdLimit || oldest.jobsAtRest > restLimit {
      accepted.add(holds.removeFirst().errors, of: edits.text)
    }

    let heldBefore = heldText
    for index in holds.indices { holds[index].text = holds[index].text.intersection(reach).subtracting(edits.lines) }
    heldText = holds.reduce(RangeSet()) { $0.union($1.text) }
    return heldBefore.subtracting(heldText)
  }
}
