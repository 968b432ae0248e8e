import Platform

/// Lines for whoever runs the daemon. They hold no document text.
package struct Log {
  package enum Level: Int, CaseIterable, Comparable, Sendable {
    case error = 1, warning, info, debug

    package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }

    /// LSP's number for it.
    var messageType: Int { rawValue }
  }

  private let level: Level
  private let sink: (String) -> Void

  package init(level: Level = .info, sink: @escaping (String) -> Void) { (self.level, self.sink) = (level, sink) }

  package func write(_ level: Level, _ text: @autoclosure () -> String) {
    if level <= self.level { sink("limn: \(level): \(text())") }
  }
}
