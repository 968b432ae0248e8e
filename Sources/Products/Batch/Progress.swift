import Platform

/// A line on a terminal that counts the files of a long run.
package struct Progress {
  private let total: Int
  private let isWanted: Bool
  private var done = 0
  private var nextUpdate = currentInstant() + .milliseconds(500)
  private var isShown = false

  /// It stays away when the output itself goes to the terminal.
  package init(total: Int, writesToStandardOutput: Bool) {
    self.total = total
    isWanted = Descriptor.standardError.isTerminal && !(writesToStandardOutput && Descriptor.standardOutput.isTerminal)
  }

  package mutating func advance() {
    done += 1
    guard isWanted, currentInstant() >= nextUpdate else { return }
    try? Descriptor.standardError.write(all: Array("\rlimn: \(done) of \(total) files".utf8))
    (isShown, nextUpdate) = (true, currentInstant() + .milliseconds(100))
  }

  package mutating func clear() {
    if isShown { try? Descriptor.standardError.write(all: Array("\r\u{1B}[K".utf8)) }
    isShown = false
  }
}
