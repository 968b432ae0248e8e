import Text
import Tokens

/// Keywords and other known names, looked up straight from the text's bytes.
struct WordTable: Sendable {
  struct Word {
    let text: String
    let kind: TokenKind
  }

  private struct Entry {
    /// Where the word is in `letters`.
    let place: Range<Int>
    let kind: TokenKind
  }

  private var entries = FingerprintTable<Entry>()
  /// All words one after another, in lower case if case is ignored.
  private var letters: [UInt8] = []
  /// For each first byte, a bit for each length that a word has. Most names are turned away here, before any hashing.
  private var lengthsByFirstByte = [UInt64](repeating: 0, count: Int(UInt8.max) + 1)
  private let ignoresCase: Bool
  /// The tokens that the words have. One may be listed more than once.
  private(set) var kinds: [TokenKind] = []

  /// Makes a table of words that are not empty. Of two equal words, the later one counts.
  init(_ words: [Word], ignoresCase: Bool) {
    self.ignoresCase = ignoresCase
    for word in words {
      let start = letters.count
      for byte in word.text.utf8 { letters.append(folded(byte)) }
      let place = start..<letters.count
      entries.set(letters.fingerprint(of: place), to: Entry(place: place, kind: word.kind))
      lengthsByFirstByte[Int(letters[start])] |= Self.bit(forLength: place.count)
      if kinds.last != word.kind { kinds.append(word.kind) }
    }
  }

  /// Returns the token of the word in `bytes[range]`, or nil if it is not in the table.
  func kind(of range: Range<Int>, in bytes: [UInt8]) -> TokenKind? {
    guard !range.isEmpty else { return nil }
    let lengths = lengthsByFirstByte[Int(folded(bytes[range.lowerBound]))]
    guard lengths & Self.bit(forLength: range.count) != 0 else { return nil }

    let fingerprint = ignoresCase ? bytes[range].map(Self.lowercased).fingerprint : bytes.fingerprint(of: range)
    guard let entry = entries[fingerprint], entry.place.count == range.count else { return nil }
    for index in 0..<range.count {
      guard letters[entry.place.lowerBound + index] == folded(bytes[range.lowerBound + index]) else { return nil }
    }
    return entry.kind
  }

  /// Lengths of 64 and more share the bits of shorter ones, which only costs them a look-up.
  private static func bit(forLength length: Int) -> UInt64 { 1 &<< UInt64(length) }

  @inline(__always)
  private func folded(_ byte: UInt8) -> UInt8 { ignoresCase ? Self.lowercased(byte) : byte }

  private static func lowercased(_ byte: UInt8) -> UInt8 {
    let isCapital = byte >= UInt8(ascii: "A") && byte <= UInt8(ascii: "Z")
    return isCapital ? byte &+ (UInt8(ascii: "a") - UInt8(ascii: "A")) : byte
  }
}
