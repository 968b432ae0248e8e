import Resources
import Text

/// The claims of the built-in languages, looked up by binary search in a list that `EmbedPlugin` makes at build time.
///
/// The list has one claim per line, and its lines are sorted by their bytes:
///
///     extension d.ts typescript
///     extension-parts 2
///     first-line php ^<\?php\b
///     glob dockerfile dockerfile.*
///
/// A line for a `ClaimKind` has the key before the language, to be found by it. A line with a pattern has the language
/// first, so that patterns are tried in the order of their languages.
struct BuiltInClaims: Claims {
  private let bytes = SourceFile(builtIn: "index/claims.txt")?.bytes ?? []

  func language(claiming key: String, as kind: ClaimKind) -> String? {
    lines(after: "\(kind.rawValue) \(key) ").first.map(Self.string)
  }

  var globs: [PatternClaim] { lines(after: "glob ").map(Self.patternClaim) }
  var firstLines: [PatternClaim] { lines(after: "first-line ").map(Self.patternClaim) }
  var mostExtensionParts: Int { lines(after: "extension-parts ").first.flatMap { Int(Self.string($0)) } ?? 0 }

  /// Returns the rest of each line that starts with `prefix`.
  private func lines(after prefix: String) -> [ArraySlice<UInt8>] {
    var found: [ArraySlice<UInt8>] = []
    var start = startOfFirstLine(notBefore: prefix)
    while start < bytes.count, case let line = line(around: start), line.starts(with: prefix.utf8) {
      found.append(line.dropFirst(prefix.utf8.count))
      start = line.endIndex + 1
    }
    return found
  }

  private func startOfFirstLine(notBefore text: String) -> Int {
    var low = 0
    var high = bytes.count
    while low < high {
      let middle = line(around: (low + high) / 2)
      if middle.lexicographicallyPrecedes(text.utf8) {
        low = middle.endIndex + 1
      } else {
        high = middle.startIndex
      }
    }
    return low
  }

  /// Returns the line that holds a byte, without its LF.
  private func line(around index: Int) -> ArraySlice<UInt8> {
    let start = bytes[..<index].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0
    return bytes[start..<bytes.index(of: .lineFeed, in: index..<bytes.count)]
  }

  private static func patternClaim(_ line: ArraySlice<UInt8>) -> PatternClaim {
    let language = line.prefix { $0 != .space }
    return PatternClaim(language: string(language), pattern: string(line.dropFirst(language.count + 1)))
  }

  private static func string(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
}
