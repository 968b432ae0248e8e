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
  static let bytesPerSetting = 500
  /// Every line counts as this much longer, because a short line can need as many patterns as a usual one.
  static let extraBytes = 128
  /// Steps do not count the bytes that a loop such as `.*` passes, so a clock backs them up. VS Code allows as long.
  static let timeLimit = Duration.milliseconds(500)
  /// The clock is read once in this many attempts, which few lines reach.
  private static let attemptsPerClockReading = 1024
  /// What each attempt costs, besides the steps that it is known to have taken.
  private static let stepsPerAttempt = 8

  private(set) var steps: Int
  private var attemptsUntilClockReading = LineBudget.attemptsPerClockReading
  private var deadline: Instant?

  init(lineLength: Int, setting: Int) {
    // Neither engine can count further than 32 bits.
    let stepsPerByte = max(1, min(setting, Int(UInt32.max)) / Self.bytesPerSetting)
    steps = stepsPerByte * (lineLength + Self.extraBytes)
  }

  @inline(__always)
  mutating func spendAttempt(on pattern: RulePattern) throws(Overrun) {
    steps -= Self.stepsPerAttempt
    attemptsUntilClockReading -= 1
    if steps < 0 || attemptsUntilClockReading == 0 { try spend(0, at: pattern.origin) }
  }

  mutating func spend(_ count: Int, at origin: @autoclosure () -> RuleOrigin) throws(Overrun) {
    steps -= count
    guard steps >= 0 else { throw .steps(origin()) }
    guard attemptsUntilClockReading == 0 else { return }
    attemptsUntilClockReading = Self.attemptsPerClockReading
    let now = currentInstant()
    let deadline = deadline ?? now + Self.timeLimit
    self.deadline = deadline
    guard now <= deadline else { throw .time(origin()) }
  }
}
