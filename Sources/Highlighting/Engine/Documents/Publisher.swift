import Text
import Tokens

/// Keeps the colours that clients are shown, and knows where they lag behind the layers.
///
/// A layer's change does not show at once: it makes a range unpublished. Publishing compares the layers' colours there
/// with the shown ones, and only the differences count as changes. So a change that a better layer is about to undo
/// never reaches a client.
///
/// For example, typing `x` at offset 10 shifts the shown tokens, gives byte 10 an unknown colour, and makes 10..<11
/// unpublished. If the lexer and then the worker recolour 8..<11, that is unpublished too. Publishing it finds that
/// bytes 8 and 9 end up as they were, so the only change is 10..<11.
struct Publisher {
  /// About a screen of text below an edit is shown without waiting for a late parse.
  private static let urgentBytesAfterEdit = 2048
  /// So are the few lines above it.
  private static let urgentBytesBeforeEdit = 256
  /// Each edit shifts every range, so past these counts the nearest ranges are joined.
  private static let urgentRangeLimit = 64
  private static let unpublishedRangeLimit = 256

  /// The total size of all publications, by which tests see that work stays in proportion to an edit.
  private(set) var bytesPublished = 0
  private var shown: TokenStore
  private var unpublished: RangeSet<Int>
  /// What must be published before an answer about the whole text: new text, and the screen around it.
  private var urgent: RangeSet<Int>
  /// The bytes whose shown colour has changed since `takeChanges` was last called.
  private var changed = RangeSet<Int>()

  init(length: Int) {
    shown = TokenStore(length: length)
    unpublished = RangeSet(0..<length)
    urgent = RangeSet(0..<length)
  }

  var isAllPublished: Bool { unpublished.isEmpty }

  func isPublished(_ range: Range<Int>) -> Bool { unpublished.isDisjoint(RangeSet(range)) }

  func unpublishedParts(of ranges: RangeSet<Int>) -> RangeSet<Int> { unpublished.intersection(ranges) }

  func unpublishedParts(outside ranges: RangeSet<Int>) -> RangeSet<Int> { unpublished.subtracting(ranges) }

  /// What a user is likely to look at: the viewport, and the surroundings of recent edits.
  func urgentRanges(with viewport: RangeSet<Int>) -> RangeSet<Int> { urgent.union(viewport) }

  func shownTokens(in range: Range<Int>) -> [Token] { shown.tokens(in: range).overlaid(on: []) }

  /// Shifts everything with an edit. The new text has no colour yet, so publishing it always counts as a change.
  mutating func noteEdit(_ edit: TextEdit) {
    shown.apply(edit, filling: .unknown)
    changed.apply(edit)
    unpublished.apply(edit)
    urgent.apply(edit)
    let screen = (edit.new.lowerBound - Self.urgentBytesBeforeEdit)..<(edit.new.upperBound + Self.urgentBytesAfterEdit)
    urgent.insert(contentsOf: screen.clamped(to: 0..<shown.length))
    urgent = urgent.coarsened(to: Self.urgentRangeLimit)
  }

  /// Records that the layers may give other colours in these ranges than are shown.
  mutating func invalidate(_ ranges: RangeSet<Int>) {
    unpublished = unpublished.union(ranges).coarsened(to: Self.unpublishedRangeLimit)
  }

  /// Shows the best colours that there are for a range. `compose` gets each unpublished part, and returns the tokens of
  /// a range that covers it.
  mutating func publish(_ range: Range<Int>, compose: (Range<Int>) -> (range: Range<Int>, tokens: [Token])) {
    for part in unpublishedParts(of: RangeSet(range)).ranges {
      let (covered, tokens) = compose(part)
      changed.formUnion(RangeSet(shown.paint(covered, with: tokens)))
      unpublished.remove(contentsOf: covered.hull(part))
      bytesPublished += covered.count
    }
    urgent.remove(contentsOf: range)
  }

  /// Records that every layer is done and all is published, so that nothing is urgent.
  mutating func noteSettled() { urgent = RangeSet() }

  mutating func takeChanges() -> RangeSet<Int> {
    defer { changed = RangeSet() }
    return changed
  }
}
