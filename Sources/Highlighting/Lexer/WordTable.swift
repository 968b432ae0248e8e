import Text
import Tokens

/// Keywords and other known names, looked up straight from the text's bytes.
struct WordTable: Sendable {
  /// Each word's place in `letters`.
  private var entries = FingerprintTable<(word: Range<Int>, kind: TokenKind)>()
  private var letters: [UInt8] = []
  /// A bit per first byte and length. Most names are turned away here, before any hashing.
  private var lengthsByFirstByte = [UInt64](repeating: 0, count: 256)
  private var ignoresCase = false
  private(set) var kinds: [TokenKind] = []

  init() {}

  init(_ words: [(word: String, kind: TokenKind)], ignoresCase: Bool) {
    self.ignoresCase = ignoresCase
    for (word, kind) in words {
      let start = letters.count
      for byte in word.utf8 { letters.append(Self.fold(byte, if: ignoresCase)) }
      entries.set(letters.fingerprint(of: start..<letters.count), to: (start..<letters.count, kind))
      lengthsByFirstByte[Int(letters[start])] |= 1 &<< UInt64(letters.count - start)
      if kinds.last != kind { kinds.append(kind) }
    }
  }

  func kind(of range: Range<Int>, in bytes: [UInt8]) -> TokenKind? {
    guard !range.isEmpty,
      lengthsByFirstByte[Int(Self.fold(bytes[range.lowerBound], if: ignoresCase))] & (1 &<< UInt64(range.count)) != 0
    else { return nil }
    let fingerprint =
      ignoresCase ? bytes[range].map { Self.fold($0, if: true) }.fingerprint : bytes.fingerprint(of: range)
    guard let (word, kind) = entries[fingerprint], word.count == range.count else { return nil }
    for index in 0..<word.count
    where letters[word.lowerBound + index] != Self.fold(bytes[range.lowerBound + index], if: ignoresCase) {
      return nil
    }
    return kind
  }

  private static func fold(_ byte: UInt8, if ignoresCase: Bool) -> UInt8 {
    ignoresCase && byte &- 0x41 < 26 ? byte | 0x20 : byte
  }
}
