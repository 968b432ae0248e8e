/// How long a document's jobs took, from their start to their report, and what that says about the next job.
struct JobTimes {
  /// What a first parse and painting take. It stands in until there is a measurement.
  private static let firstJobTimePerByte = Duration.nanoseconds(150)
  private static let paintingTimePerByte = Duration.nanoseconds(50)
  private static let reparseTimePerByte = Duration.nanoseconds(3)
  /// The median of three is not swayed by one slow reparse, and still follows a change soon.
  private static let reparsesKept = 3

  private(set) var total = Duration.zero
  private(set) var last = Duration.zero
  private var recentReparses: [Duration] = []

  var hasTimedReparse: Bool { !recentReparses.isEmpty }

  mutating func record(_ time: Duration, isReparse: Bool) {
    total += time
    last = time
    if isReparse { recentReparses = recentReparses.suffix(Self.reparsesKept - 1) + [time] }
  }

  func expectedFirstJob(ofBytes count: Int) -> Duration { Self.firstJobTimePerByte * count }

  func expectedPainting(ofBytes count: Int) -> Duration { Self.paintingTimePerByte * count }

  func expectedReparse(ofBytes count: Int) -> Duration {
    hasTimedReparse ? recentReparses.sorted()[(recentReparses.count - 1) / 2] : Self.reparseTimePerByte * count
  }
}
