extension UInt8 {
  @inlinable package static var lineFeed: UInt8 { 0x0A }
  @inlinable package static var carriageReturn: UInt8 { 0x0D }
  @inlinable package static var space: UInt8 { 0x20 }

  @inlinable var isASCII: Bool { self < 0x80 }
  @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
  /// Whether this is a space, a tab or a line end.
  @inlinable package var isWhiteSpace: Bool { self == .space || self == UInt8(ascii: "\t") || isLineEnd }
  @inlinable package var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }

  /// Whether this is an ASCII letter, digit or underscore, or a part of any character beyond ASCII.
  @inlinable package var isWordByte: Bool {
    let lowered = self | 0x20
    let isLetter = lowered >= UInt8(ascii: "a") && lowered <= UInt8(ascii: "z")
    return isLetter || isDigit || self == UInt8(ascii: "_") || !isASCII
  }

  /// Whether this byte of UTF-8 is not the first of its scalar.
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }

  /// Whether this byte of UTF-8 starts a scalar of four bytes, which takes two units in UTF-16.
  @inlinable var startsFourByteScalar: Bool { self >= 0xF0 }
}

/// The byte order mark in UTF-8.
package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
