import Platform

/// A line on a terminal that counts the files of a long run.
struct Progress {
  /// A run that is shorter than this shows no progress.
  private static let firstDelay = Duration.milliseconds(500)
  /// Nobody can read a count that changes more often.
  private static let updateInterval = Duration.milliseconds(100)

  private let total: Int
  private let isWanted: Bool
  private var done = 0
  private var nextUpdate = currentInstant() + firstDelay
  private var isShown = false

  /// No progress is shown when the output itself goes to the terminal.
  init(total: Int, writesToStandardOutput: Bool) {
    self.total = total
    isWanted = Descriptor.standardError.isTerminal && !(writesToStandardOutput && Descriptor.standardOutput.isTerminal)
  }

  mutating func advance() {
    done += 1
    guard isWanted, currentInstant() >= nextUpdate else { return }
    try? Descriptor.standardError.write(all: Array("\rlimn: \(done) of \(total) files".utf8))
    isShown = true
    nextUpdate = currentInstant() + Self.updateInterval
  }

  mutating func clear() {
    if isShown { try? Descriptor.standardError.write(all: Array("\r\u{1B}[K".utf8)) }
    isShown = false
  }
}
