import Text
import Tokens

/// The words of a language that can never be a plain name. A tree that takes one for a name is wrong there, even if it
/// has no error, so the lexer colours that word.
struct ReservedWords {
  /// The kinds of a name that stands alone. A member, a parameter's label or an attribute can often be any word.
  private static let plainNames: Set = [
    "variable", "constant", "module", "label", "type", "type.definition", "function", "function.call", "constructor",
  ]

  private var fingerprints = FingerprintTable<Bool>()
  private let longestBytes: Int

  init(_ words: [String]) {
    longestBytes = words.map(\.utf8.count).max() ?? 0
    for word in words { fingerprints.set(Array(word.utf8).fingerprint, to: true) }
  }

  /// Whether a highlight of this kind is wrong on a reserved word, and so has to be checked.
  func mayBeTaken(for kind: TokenKind) -> Bool { longestBytes > 0 && Self.plainNames.contains(kind.name) }

  func contains(textAt range: Range<Int>, in text: inout NearbyText) -> Bool {
    range.count <= longestBytes && fingerprints[text.fingerprint(of: range)] != nil
  }
}
