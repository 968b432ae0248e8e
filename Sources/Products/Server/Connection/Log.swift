import Platform
import Text

/// Lines for whoever runs the daemon. They hold no document text.
package struct Log {
  package enum Level: String, CaseIterable, Comparable, Sendable {
    case error, warning, info, debug

    package static func < (left: Self, right: Self) -> Bool { left.messageType < right.messageType }

    /// LSP's number for the level, from 1 for an error.
    var messageType: Int { 1 + Self.allCases.prefix { $0 != self }.count }
  }

  /// The most bytes of a line that are written. A pipe that has any room takes this much without waiting.
  private static let lineLimit = 2000

  let level: Level
  private let sink: (String) -> Void

  package init(level: Level = .info, sink: @escaping (String) -> Void) {
    self.level = level
    self.sink = sink
  }

  /// Lines are dropped while nobody reads them, so that the daemon never waits for its log.
  package init(level: Level, to file: Descriptor, withTimes: Bool) {
    var dropped = 0
    self.init(level: level) { line in
      guard Watch.wait(for: [Watch(file, writing: true)], until: .zero) == [true] else {
        dropped += 1
        return
      }
      let gap = dropped > 0 ? "limn: \(dropped) lines were dropped, since the log was not being read\n" : ""
      let time = withTimes ? timeOfDay() + " " : ""
      // Making control characters visible lengthens the line, so it is cut again.
      file.print(gap + time + Self.cut(Self.cut(line).withVisibleControls))
      dropped = 0
    }
  }

  package func write(_ level: Level, _ text: @autoclosure () -> String) {
    if level <= self.level { sink("limn: \(level): \(text())") }
  }

  private static func cut(_ line: String) -> String { String(decoding: line.utf8.prefix(lineLimit), as: UTF8.self) }
}
