/// A set of ASCII characters.
struct ASCIISet: Equatable, Sendable {
  static let size = 128

  static var none: ASCIISet { ASCIISet(low: 0, high: 0) }
  static var all: ASCIISet { ASCIISet(low: .max, high: .max) }
  static let digits = ASCIISet(UInt8(ascii: "0")...UInt8(ascii: "9"))
  static let uppercase = ASCIISet(UInt8(ascii: "A")...UInt8(ascii: "Z"))
  static let lowercase = ASCIISet(UInt8(ascii: "a")...UInt8(ascii: "z"))
  static let letters = uppercase | lowercase
  static let word = letters | digits | ASCIISet("_")
  static let space = ASCIISet(" \t\n\u{B}\u{C}\r")
  static let blank = ASCIISet(" \t")
  static let hexDigits = digits | ASCIISet("abcdefABCDEF")
  static let lineFeed = ASCIISet("\n")

  /// The bits of the first 64 characters, and of the other 64.
  let low: UInt64
  let high: UInt64

  init(low: UInt64, high: UInt64) {
    self.low = low
    self.high = high
  }

  /// Makes the set of one character. It is empty for a character beyond ASCII.
  @inline(__always)
  init(_ value: some BinaryInteger) {
    let shift = Int(truncatingIfNeeded: value)
    low = 1 << shift
    high = 1 << (shift - UInt64.bitWidth)
  }

  /// Makes the set of the ASCII characters in a range.
  init(_ range: ClosedRange<some BinaryInteger>) {
    let end = min(Int(range.upperBound) + 1, Self.size)
    self = stride(from: Int(range.lowerBound), to: end, by: 1).reduce(.none) { $0 | ASCIISet($1) }
  }

  init(_ characters: String) { self = characters.utf8.reduce(.none) { $0 | ASCIISet($1) } }

  var isEmpty: Bool { low | high == 0 }
  var count: Int { low.nonzeroBitCount + high.nonzeroBitCount }
  var first: UInt8? {
    isEmpty ? nil : UInt8(low != 0 ? low.trailingZeroBitCount : UInt64.bitWidth + high.trailingZeroBitCount)
  }

  /// This set with the other case of each of its letters.
  var withBothCases: ASCIISet {
    let caseDistance = UInt64(UInt8(ascii: "a") - UInt8(ascii: "A"))
    let lowered = (high & Self.uppercase.high) << caseDistance
    let raised = (high & Self.lowercase.high) >> caseDistance
    return ASCIISet(low: low, high: high | lowered | raised)
  }

  /// Whether the set has a character, which must be ASCII.
  @inline(__always)
  func contains(_ byte: UInt8) -> Bool { (byte < UInt64.bitWidth ? low : high) &>> UInt64(byte) & 1 != 0 }

  @inline(__always)
  func isSubset(of other: ASCIISet) -> Bool { (self - other).isEmpty }

  static func | (left: Self, right: Self) -> Self { Self(low: left.low | right.low, high: left.high | right.high) }
  static func & (left: Self, right: Self) -> Self { Self(low: left.low & right.low, high: left.high & right.high) }
  static func - (left: Self, right: Self) -> Self { left & ~right }
  static prefix func ~ (set: Self) -> Self { Self(low: ~set.low, high: ~set.high) }
}
