import Platform

/// Why a line is left plain.
enum Overrun: Error {
  case steps(RuleOrigin)
  case time(RuleOrigin)

  var notice: String {
    switch self {
    case .steps(let origin): "\(origin.problem("a line ran past the limit regexSteps here, and is plain"))."
    case .time(let origin): "\(origin.problem("a line ran out of time here, and is plain"))."
    }
  }
}

/// The work that one line has left. It grows with the line's length, so a text costs no more than its size allows.
struct LineBudget {
  /// For each of its bytes, a line gets the setting `regexSteps` divided by this.
  private static let bytesPerSetting = 500
  /// Every line counts as this much longer, because a short line can need as many patterns as a usual one.
  private static let extraBytes = 128
  /// What each attempt costs, besides the steps that it is known to have taken.
  private static let stepsPerAttempt = 8
  /// Steps do not count the bytes that a loop such as `.*` passes, so a clock backs them up. VS Code allows as long.
  private static let timeLimit = Duration.milliseconds(500)
  /// The clock is read when the attempts since the last reading have had this many bytes before them in all. That is
  /// at each attempt in the longest lines, and never in usual ones.
  private static let bytesPerClockReading = 1 << 16

  private(set) var steps: Int
  private let lineLength: Int
  private var bytesUntilClockReading = LineBudget.bytesPerClockReading
  private var firstReading: Instant?
  private var lastReading: Instant?

  init(lineLength: Int, setting: Int) {
    self.lineLength = lineLength
    // Neither engine can count further than 32 bits.
    let stepsPerByte = max(1, min(setting, Int(UInt32.max)) / Self.bytesPerSetting)
    steps = stepsPerByte * (lineLength + Self.extraBytes)
  }

  @inline(__always)
  mutating func spendAttempt(on pattern: RulePattern) throws(Overrun) {
    try spend(Self.stepsPerAttempt, at: pattern.origin)
    bytesUntilClockReading -= lineLength
    if bytesUntilClockReading < 0 { try checkClock(at: pattern.origin, growth: 0) }
  }

  /// Pays for an attempt that ran out of steps, and makes sure that there is time for one `growth` times as long.
  mutating func spendRepeat(of pattern: RulePattern, steps: Int, growth: Int) throws(Overrun) {
    try spend(steps, at: pattern.origin)
    try checkClock(at: pattern.origin, growth: growth)
  }

  @inline(__always)
  mutating func spend(_ count: Int, at origin: @autoclosure () -> RuleOrigin) throws(Overrun) {
    steps -= count
    guard steps >= 0 else { throw .steps(origin()) }
  }

  /// Throws unless there is time left for `growth` times what has passed since the last reading.
  private mutating func checkClock(at origin: RuleOrigin, growth: Int) throws(Overrun) {
    let now = currentInstant()
    let start = firstReading ?? now
    let expected = (now - (lastReading ?? now)) * growth
    firstReading = start
    lastReading = now
    bytesUntilClockReading = Self.bytesPerClockReading
    guard now + expected - start <= Self.timeLimit else { throw .time(origin) }
  }
}
