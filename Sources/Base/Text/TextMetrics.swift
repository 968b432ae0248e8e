/// The unit in which a client counts columns.
@usableFromInline package enum PositionEncoding: String, CaseIterable, Decodable, Sendable {
  case utf8 = "utf-8"
  case utf16 = "utf-16"
  case utf32 = "utf-32"

  /// How many units a byte of UTF-8 adds. A scalar's first byte counts for all of it, except in UTF-8.
  @inlinable package func width(of byte: UInt8) -> Int {
    if self == .utf8 { return 1 }
    if byte.isContinuation { return 0 }
    return self == .utf16 && byte.startsFourByteScalar ? 2 : 1
  }
}

/// The size of a text in every unit.
@usableFromInline package struct TextMetrics: TreeSummary {
  package var bytes = 0
  package var utf16 = 0
  package var scalars = 0
  /// The number of line ends. LF, CRLF and a lone CR each count once.
  package var lineEnds = 0

  @usableFromInline package static var zero: Self { Self() }

  @usableFromInline package static func + (left: Self, right: Self) -> Self {
    Self(
      bytes: left.bytes + right.bytes, utf16: left.utf16 + right.utf16, scalars: left.scalars + right.scalars,
      lineEnds: left.lineEnds + right.lineEnds)
  }

  package func units(_ encoding: PositionEncoding) -> Int {
    switch encoding {
    case .utf8: bytes
    case .utf16: utf16
    case .utf32: scalars
    }
  }
}

extension UInt8: TreeElement {
  @usableFromInline package static var leafCapacity: Int { 1024 }

  @usableFromInline package static func summarize(_ bytes: ArraySlice<UInt8>) -> TextMetrics {
    var continuations = 0
    var surrogatePairs = 0
    var feeds = 0
    var returns = 0
    bytes.forEachWord { word in
      continuations += ByteWord.count(ByteWord.markingContinuations(in: word))
      surrogatePairs += ByteWord.count(ByteWord.markingFourByteStarts(in: word))
      feeds += ByteWord.count(ByteWord.marking(.lineFeed, in: word))
      returns += ByteWord.count(ByteWord.marking(.carriageReturn, in: word))
    }
    let scalars = bytes.count - continuations
    let crlfs = returns == 0 ? 0 : zip(bytes, bytes.dropFirst()).count { $0 == .carriageReturn && $1 == .lineFeed }
    return TextMetrics(
      bytes: bytes.count, utf16: scalars + surrogatePairs, scalars: scalars, lineEnds: feeds + returns - crlfs)
  }

  /// A chunk holds whole scalars and whole line ends, so the metrics of chunks simply add up.
  @usableFromInline package static func canSplit(_ before: UInt8, _ after: UInt8) -> Bool {
    !after.isContinuation && !(before == .carriageReturn && after == .lineFeed)
  }
}
