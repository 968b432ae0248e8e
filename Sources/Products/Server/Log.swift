import Platform
import Text

/// Lines for whoever runs the daemon. They hold no document text.
package struct Log {
  package enum Level: String, CaseIterable, Comparable, Sendable {
    case error, warning, info, debug

    package static func < (left: Self, right: Self) -> Bool { left.messageType < right.messageType }

    /// LSP's number for it.
    var messageType: Int { 1 + Self.allCases.prefix { $0 != self }.count }
  }

  /// A pipe that has any room takes this much without waiting.
  private static let lineLimit = 2000

  let level: Level
  private let sink: (String) -> Void

  package init(level: Level = .info, sink: @escaping (String) -> Void) { (self.level, self.sink) = (level, sink) }

  /// Lines are dropped while nobody reads them, so that the daemon never waits for its log.
  package init(level: Level, to file: Descriptor, withTimes: Bool) {
    var dropped = 0
    self.init(level: level) { line in
      guard Watch.wait(for: [Watch(file, writing: true)], until: .zero) == [true] else { return dropped += 1 }
      let gap = dropped > 0 ? "limn: \(dropped) lines were dropped, since the log was not being read\n" : ""
      let text = String(decoding: line.utf8.prefix(Self.lineLimit), as: UTF8.self).withVisibleControls
      file.print(
        gap + (withTimes ? timeOfDay() + " " : "") + String(decoding: text.utf8.prefix(Self.lineLimit), as: UTF8.self))
      dropped = 0
    }
  }

  package func write(_ level: Level, _ text: @autoclosure () -> String) {
    if level <= self.level { sink("limn: \(level): \(text())") }
  }
}
