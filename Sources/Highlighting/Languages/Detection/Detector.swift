import Platform
import Text

/// One way to tell a text's language, such as by its extension or by its `#!` line.
package protocol DetectionStrategy: Sendable {
  /// Returns the names of the languages that the evidence points to, the likeliest first, or none if it says nothing.
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String]
}

/// Finds the language of a text by trying strategies in order, until one candidate is left.
///
/// The first strategy that has candidates sets the field. Each later one narrows it to the candidates that it shares,
/// unless it shares none. If several are left at the end, the first of them wins.
package struct Detector: Sendable {
  /// Each of these strategies gives at most one candidate, since the index settles rival claims by their order.
  package static let standard = Detector([
    ModelineStrategy(), FileNameStrategy(), ExtensionStrategy(), GlobStrategy(), BackupSuffixStrategy(),
    ShebangStrategy(), FirstLineStrategy(),
  ])

  private let strategies: [any DetectionStrategy]

  package init(_ strategies: [any DetectionStrategy]) { self.strategies = strategies }

  func language(of evidence: Evidence, in index: LanguageIndex) -> String? {
    var remaining: [String] = []
    for strategy in strategies {
      let found = strategy.candidates(for: evidence, in: index)
      let narrowed = remaining.isEmpty ? found : remaining.filter(found.contains)
      if !narrowed.isEmpty { remaining = narrowed }
      if remaining.count == 1 { break }
    }
    return remaining.first
  }
}

/// What detection looks at: a file's name, and the two ends of its text.
package struct Evidence {
  /// Only this much of a text's start and end is read, so that detection takes no longer in a large text.
  private static let headBytes = 2048
  private static let tailBytes = 1024

  /// The last part of the path, in lower case. It is nil for a text that has no path.
  package let fileName: String?
  /// The start of the text, without a byte order mark.
  package let head: [UInt8]
  package let tail: [UInt8]

  init(path: String?, text: Rope) {
    fileName = path.map { Files.name(of: $0).lowercased() }
    let start = text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark ? byteOrderMark.count : 0
    head = text.bytes(in: start..<text.boundary(atOrBefore: Self.headBytes))
    tail = text.bytes(in: text.boundary(atOrBefore: text.count - Self.tailBytes)..<text.count)
  }

  /// Makes the evidence of a file name alone, which must be in lower case.
  init(fileName: String) {
    self.fileName = fileName
    head = []
    tail = []
  }

  package var firstLine: ArraySlice<UInt8> { head.prefix { !$0.isLineEnd } }
}
