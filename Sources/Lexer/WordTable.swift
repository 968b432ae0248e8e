import Text
import Tokens

/// Keywords and other known names, looked up straight from the text's bytes.
struct WordTable: Sendable {
  private var entries: [UInt64: (word: [UInt8], kind: TokenKind)] = [:]
  /// A bit per first byte and length. Most names are turned away here, before any hashing.
  private var lengthsByFirstByte = [UInt64](repeating: 0, count: 256)
  private var ignoresCase = false

  init() {}

  init(_ words: [(word: String, kind: TokenKind)], ignoresCase: Bool) {
    self.ignoresCase = ignoresCase
    for (word, kind) in words {
      let bytes = word.utf8.map(fold)
      entries[bytes.fingerprint] = (bytes, kind)
      lengthsByFirstByte[Int(bytes[0])] |= 1 &<< UInt64(bytes.count)
    }
  }

  var kinds: [TokenKind] { entries.values.map(\.kind) }

  func kind(of range: Range<Int>, in bytes: [UInt8]) -> TokenKind? {
    guard !range.isEmpty, lengthsByFirstByte[Int(fold(bytes[range.lowerBound]))] & (1 &<< UInt64(range.count)) != 0
    else { return nil }
    let word = range.lazy.map { fold(bytes[$0]) }
    guard let entry = entries[word.fingerprint], entry.word.elementsEqual(word) else { return nil }
    return entry.kind
  }

  private func fold(_ byte: UInt8) -> UInt8 { ignoresCase && byte &- 0x41 < 26 ? byte | 0x20 : byte }
}
