import Text
import Tokens

/// The parts of a tree's text in which the lexer's word holds, because the tree is not to be trusted there.
///
/// Error recovery makes plausible trees of the wrong shape, and the damage can reach far from the error node. So a zone
/// starts at an error, and grows in both directions until the two layers agree. More exactly, a *suspect* place is an
/// error or a dispute, widened to whole strings and comments of the lexer. A zone is a chain of suspect places, each less
/// than `quietBytes` from the next, of which at least one is an error.
///
/// The zones depend only on the tree and the text. Those far from an edit are kept to save work.
struct ErrorZones {
  private struct Zone {
    /// The chain of suspect places, widened to the ends of its lines if they are near.
    let area: Range<Int>
    /// All that was looked at to find the chain. A change elsewhere leaves the zone as it is.
    let examined: Range<Int>
  }

  /// The two layers are back in step when they agree for this long, which is several lines of code.
  static let quietBytes = 256

  /// The tree's errors, in the order of their starts.
  private(set) var errors: [Range<Int>] = []
  /// The text of all zones.
  private(set) var area = RangeSet<Int>()
  private var zones: [Zone] = []

  mutating func apply(_ edit: TextEdit) {
    guard !errors.isEmpty else { return }
    errors = errors.map(edit.stretch)
    zones = zones.map { Zone(area: edit.stretch($0.area), examined: edit.stretch($0.examined)) }
    area.apply(edit)
  }

  /// Brings the zones up to date after a parse, and returns the text that has to be painted again because of them.
  /// `dirty` must cover every change of the text and of the tree's colours. With no `survey`, there are no zones.
  mutating func update(errors new: [Range<Int>], dirty: RangeSet<Int>, survey: ZoneSurvey?) -> RangeSet<Int> {
    let oldArea = area
    let oldErrors = errors
    errors = new
    guard let survey, !new.isEmpty else {
      zones = []
      area = RangeSet()
      return oldArea
    }

    let relexed = survey.lex(upTo: zones.map(\.examined.upperBound).max() ?? 0)
    var changed = dirty.union(relexed)
    if new != oldErrors {
      changed.formUnion(RangeSet(Set(new).symmetricDifference(oldErrors).map { $0.widened(by: 1) }))
    }
    let changedRanges = Array(changed.ranges)
    zones.removeAll { changedRanges.contains(where: $0.examined.touches) }

    // A zone's area is less than `quietBytes` wider than its chain, so an error that touches it belongs to that chain.
    let kept = zones.map(\.area).sorted { $0.lowerBound < $1.lowerBound }
    var lastFound: Range<Int>?
    for error in new where lastFound?.touches(error) != true {
      let next = kept.partitionPoint { $0.upperBound >= error.lowerBound }
      if next < kept.count, kept[next].touches(error) { continue }
      let zone = zone(around: error, survey)
      zones.append(zone)
      lastFound = zone.area
    }
    area = RangeSet(zones.map(\.area))
    return area.symmetricDifference(oldArea).union(relexed.intersection(area))
  }

  /// `error` must be the first error of its chain.
  private func zone(around error: Range<Int>, _ survey: ZoneSurvey) -> Zone {
    let place = survey.wholeTexts(around: error)
    let chain = start(ofChainAt: place.lowerBound, survey)..<end(ofChainAt: place, survey)
    return Zone(
      area: survey.lines(around: chain).clamped(to: chain.widened(by: Self.quietBytes - 1)),
      examined: survey.wholeTexts(around: chain.widened(by: Self.quietBytes)))
  }

  /// Each window is twice as long as the last, so that a long chain takes few walks from the root.
  private func start(ofChainAt offset: Int, _ survey: ZoneSurvey) -> Int {
    var start = offset
    var searched = offset
    var windowBytes = Self.quietBytes
    while searched > max(0, start - Self.quietBytes) {
      let window = survey.wholeTexts(around: searched - windowBytes..<searched)
      for place in survey.disputes(in: window).reversed() where place.upperBound > start - Self.quietBytes {
        start = min(start, place.lowerBound)
      }
      searched = window.lowerBound
      windowBytes *= 2
    }
    return start
  }

  private func end(ofChainAt first: Range<Int>, _ survey: ZoneSurvey) -> Int {
    var end = first.upperBound
    var searched = end
    var windowBytes = Self.quietBytes
    var disputes: ArraySlice<Range<Int>> = []
    var nextError = errors.partitionPoint { $0.lowerBound >= first.lowerBound }
    while true {
      let reach = end + Self.quietBytes
      if let place = disputes.first, place.lowerBound < reach {
        end = max(end, disputes.removeFirst().upperBound)
      } else if nextError < errors.count, isWithinReach(errors[nextError], of: reach, searched: searched, survey) {
        if errors[nextError].upperBound > end { end = survey.wholeTexts(around: errors[nextError]).upperBound }
        nextError += 1
      } else if disputes.isEmpty, max(searched, end) < min(reach, survey.length) {
        // The inside of an error needs no search, however long it is.
        let start = max(searched, end)
        let window = survey.wholeTexts(around: start..<start + windowBytes)
        disputes = survey.disputes(in: window)[...]
        searched = window.upperBound
        windowBytes *= 2
      } else {
        return end
      }
    }
  }

  /// An error that lies deep in a string or a comment counts from the start of that.
  private func isWithinReach(_ error: Range<Int>, of reach: Int, searched: Int, _ survey: ZoneSurvey) -> Bool {
    if error.lowerBound < reach { return true }
    return error.lowerBound < searched && survey.wholeTexts(around: error.prefix(0)).lowerBound < reach
  }
}
