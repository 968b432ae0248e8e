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
  private let list = SortedLines(SourceFile(builtIn: "index/claims.txt")?.bytes ?? [])

  func language(claiming key: String, as kind: ClaimKind) -> String? {
    list.lines(after: "\(kind.rawValue) \(key) ").first.map(Self.string)
  }

  var globs: [PatternClaim] { list.lines(after: "glob ").map(Self.patternClaim) }
  var firstLines: [PatternClaim] { list.lines(after: "first-line ").map(Self.patternClaim) }
  var mostExtensionParts: Int { list.lines(after: "extension-parts ").first.flatMap { Int(Self.string($0)) } ?? 0 }

  private static func patternClaim(_ line: ArraySlice<UInt8>) -> PatternClaim {
    let language = line.prefix { $0 != .space }
    return PatternClaim(language: string(language), pattern: string(line.dropFirst(language.count + 1)))
  }

  private static func string(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
}
