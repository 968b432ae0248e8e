import Patterns

/// Rewrites patterns for subjects that are all ASCII. A class such as `[\p{L}\x{200D}]` becomes a list of its ASCII
/// members, which PCRE2 tests with one lookup, and from which it can tell where a match can start.
final class ASCIIRewriter {
  private static let allASCII = Array(UInt8(0)..<0x80)

  /// Finds the escapes and the classes of a pattern.
  private lazy var items = try? Pattern(
    #"\\(?:[pPx]\{[^}]*+\}|[pP]\w|[\s\S])|\[\^?+\]?+(?:\[:\^?\w++:\]|\\[\s\S]|[^]])*+\]"#, unicode: false)
  private lazy var wideParts = try? Pattern(#"\\[pP]|\\x\{|[\x80-\xFF]"#, unicode: false)
  /// Quoting, comments and the flags `i` and `x` change what a class means, so a pattern with any stays as it is.
  private lazy var obstacles = try? Pattern(#"\\[Qc]|\(\?(?:#|[a-zA-Z^-]*[ix][a-zA-Z-]*+[:)])"#, unicode: false)
  private var classByItem: [[UInt8]: [UInt8]] = [:]

  func rewrite(_ source: String) -> String {
    let bytes = Array(source.utf8)
    guard let wideParts, wideParts.matches(bytes[...]), obstacles?.matches(bytes[...]) == false, let items else {
      return source
    }
    var result: [UInt8] = []
    var copied = 0
    for item in items.allMatches(in: bytes) where wideParts.matches(bytes[item]) {
      result += bytes[copied..<item.lowerBound]
      result += asciiClass(for: Array(bytes[item]))
      copied = item.upperBound
    }
    return String(decoding: result + bytes[copied...], as: UTF8.self)
  }

  /// Has PCRE2 say which ASCII characters an item matches.
  private func asciiClass(for item: [UInt8]) -> [UInt8] {
    if let known = classByItem[item] { return known }
    guard let runs = (try? Pattern(String(decoding: item, as: UTF8.self) + "++"))?.allMatches(in: Self.allASCII) else {
      return item
    }
    let ranges = runs.map { "\\x{\(String($0.lowerBound, radix: 16))}-\\x{\(String($0.upperBound - 1, radix: 16))}" }
    // A class cannot be empty, so one with no members gets a byte that no ASCII subject has.
    let made = Array((ranges.isEmpty ? #"[\xFF]"# : "[\(ranges.joined())]").utf8)
    classByItem[item] = made
    return made
  }
}
