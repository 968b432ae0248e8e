import JSON
import JSONRPC
import Text

/// A range as a client may write it: by lines and columns, or as `{offset, length}` from the start of the text.
package enum WireRange: Decodable, Sendable {
  case positions(PositionRange)
  case flat(offset: Int, length: Int)

  private enum Key: CodingKey {
    case offset, length
  }

  package init(from decoder: any Decoder) throws {
    let members = try decoder.container(keyedBy: Key.self)
    guard members.contains(.offset) else {
      self = .positions(try PositionRange(from: decoder))
      return
    }
    self = .flat(
      offset: try members.decode(Int.self, forKey: .offset), length: try members.decode(Int.self, forKey: .length))
  }

  package var json: JSON {
    switch self {
    case .positions(let range): range.json
    case .flat(let offset, let length): ["offset": .integer(offset), "length": .integer(length)]
    }
  }

  /// Throws if the range makes sense in no text.
  package func validate() throws(ResponseError) {
    switch self {
    case .positions(let range): try range.validate()
    case .flat(let offset, let length):
      guard offset >= 0, length >= 0, length <= .max - offset else {
        throw ResponseError(.invalidParams, "the range \(json) is negative or too large")
      }
    }
  }

  /// The bytes of a valid range. Its ends clamp, and one inside a scalar moves back.
  package func locate(in text: Rope, _ encoding: PositionEncoding) -> (range: Range<Int>, splitsScalar: Bool) {
    switch self {
    case .positions(let range):
      let start = text.locate(range.start, encoding)
      let end = text.locate(range.end, encoding)
      return (start.offset..<end.offset, start.splitsScalar || end.splitsScalar)
    case .flat(let offset, let length):
      let units = offset..<offset + length
      let range = text.range(ofUnits: units, encoding)
      let unitsInText = units.clamped(to: text.units(in: text.all, encoding))
      return (range, text.units(in: range, encoding) != unitsInText)
    }
  }

  package func isPastEnd(of text: Rope, _ encoding: PositionEncoding) -> Bool {
    switch self {
    case .positions(let range): range.end > text.position(at: text.count, encoding)
    case .flat(let offset, let length): offset + length > text.units(in: text.all, encoding).upperBound
    }
  }

  /// Whether more text at the end would leave the meaning of this valid range as it is.
  package func isInside(_ text: Rope, _ encoding: PositionEncoding) -> Bool {
    switch self {
    case .positions(let range): range.end.line < text.lineCount - 1
    case .flat(let offset, let length): offset + length < text.units(in: text.all, encoding).upperBound
    }
  }
}
