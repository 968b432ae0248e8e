import Patterns
import Platform
import Resources

enum AttemptResult {
  case match, noMatch, outOfSteps
}

/// A match, whose groups can be read from its `Matcher` until it is released.
struct Match {
  let range: Range<Int>
  let groupCount: Int
  fileprivate let firstOffset: Int
}

/// Where a search starts, and which anchors can match in it.
struct Search {
  let start: Int
  let anchors: LiveAnchors
}

/// Tries patterns at single places, within a line's budget. It chooses the engine: PCRE2 is several times as fast, but
/// means the same as Oniguruma only on ASCII.
final class Matcher {
  /// Neither engine tells how many steps it took. So an attempt starts with this few, which nearly all stay under.
  private static let firstStepLimit = 1024
  /// An attempt that runs out of steps pays for them, and is repeated with this many times as many.
  private static let stepLimitGrowth = 4

  private let settings: SearchBudget
  private let pcre = PCREEngine()
  private lazy var oniguruma = loadOniguruma()
  private var budget = LineBudget(lineLength: 0, setting: 0)
  /// The start and end of each group of each match that is in use. They are negative where a group took no part.
  private var offsets: [Int] = []

  init(_ settings: SearchBudget) { self.settings = settings }

  func startLine(length: Int) {
    budget = LineBudget(lineLength: length, setting: settings.steps)
    offsets.removeAll(keepingCapacity: true)
  }

  /// Counts other work than matching against the line's budget.
  func spend(_ steps: Int, at origin: @autoclosure () -> RuleOrigin) throws(Overrun) {
    try budget.spend(steps, at: origin())
  }

  /// Returns the match that starts at a place of a search, if there is one.
  func match(_ pattern: RulePattern, in subject: Subject, at place: Int, of search: Search) throws(Overrun) -> Match? {
    try budget.spendAttempt(on: pattern)
    let firstOffset = offsets.count
    var steps = Self.firstStepLimit
    while true {
      switch attempt(pattern, in: subject, at: place, of: search, steps: steps) {
      case .noMatch: return nil
      case .match:
        // With `\K`, a match can claim to start before its place, or after its own end.
        let end = max(place, offsets[firstOffset + 1])
        let start = min(max(place, offsets[firstOffset]), end)
        return Match(range: start..<end, groupCount: (offsets.count - firstOffset) / 2, firstOffset: firstOffset)
      case .outOfSteps:
        try budget.spendRepeat(of: pattern, steps: steps, growth: Self.stepLimitGrowth)
        guard steps < budget.steps else { throw .steps(pattern.origin) }
        steps = min(steps, budget.steps / Self.stepLimitGrowth + 1) * Self.stepLimitGrowth
      }
    }
  }

  /// Returns the range of a group, which is empty if the group took no part in the match.
  @inline(__always)
  func group(_ number: Int, of match: Match) -> Range<Int> {
    guard number < match.groupCount else { return 0..<0 }
    let start = offsets[match.firstOffset + 2 * number]
    let end = offsets[match.firstOffset + 2 * number + 1]
    return start >= 0 && start <= end ? start..<end : 0..<0
  }

  /// Frees the groups of a match, and of all later ones.
  func release(_ match: Match) { offsets.removeLast(offsets.count - match.firstOffset) }

  /// Compiles a pattern as it is written, and throws if it has a mistake.
  func validate(_ pattern: RulePattern) throws(Problem) {
    guard let oniguruma else { return }
    _ = try pattern.generalForm(live: pattern.anchors, engine: oniguruma)
  }

  @inline(__always)
  private func attempt(
    _ pattern: RulePattern, in subject: Subject, at place: Int, of search: Search, steps: Int
  ) -> AttemptResult {
    let liveInSearch = search.anchors.intersection(pattern.anchors)
    let live = place == search.start ? liveInSearch : liveInSearch.subtracting(.searchStart)
    if subject.isASCII, let compiled = pattern.asciiForm(live: live) {
      return pcre.attempt(compiled, in: subject, at: place, steps: steps, offsets: &offsets)
    }
    // A pattern that could not be translated may look behind for the search's start.
    let looksBack = pattern.translation.ascii.isEmpty && liveInSearch.contains(.searchStart)
    return attemptWithOniguruma(
      pattern, live: looksBack ? liveInSearch : live, in: subject, at: place,
      searchStart: looksBack ? search.start : place, steps: steps)
  }

  @inline(never)
  private func attemptWithOniguruma(
    _ pattern: RulePattern, live: LiveAnchors, in subject: Subject, at place: Int, searchStart: Int, steps: Int
  ) -> AttemptResult {
    guard let oniguruma else { return .noMatch }
    do {
      guard let compiled = try pattern.generalForm(live: live, engine: oniguruma) else { return .noMatch }
      return oniguruma.attempt(
        compiled, in: subject, at: place, searchStart: searchStart, steps: steps, offsets: &offsets)
    } catch {
      pattern.origin.report(error, to: settings)
      return .noMatch
    }
  }

  private func loadOniguruma() -> OnigEngine? {
    do { return try OnigEngine() } catch {
      settings.note(
        "Oniguruma is missing, so TextMate grammars colour only ASCII well. Install Debian's libonig5. (\(error))")
      return nil
    }
  }
}
