import Editing
import JSONRPC
import LSP
import Text

/// The parameters of the requests about words, lines and other units of text.
struct TextUnitParams: Parameters {
  private struct Choice: Decodable {
    let unit: TextUnit
    let direction: Direction?
  }

  let position: Position
  let unit: TextUnit
  let direction: Direction?

  init(_ message: Message) throws(ResponseError) {
    position = try message.params(PositionParams.self).position
    try position.validate()
    let choice = try message.params(Choice.self)
    unit = choice.unit
    direction = choice.direction
  }
}

struct EnclosingRangeRequest: DocumentRequestHandler {
  static let method = "limn/enclosingRange"
  let reader: DocumentReader

  func answer(_ params: TextUnitParams, about open: OpenDocument) throws(ResponseError) -> Answer<WireRange?> {
    let offset = try reader.offset(of: params.position, in: open)
    let range = TextUnits(open.document).enclosingRange(at: offset, params.unit, params.direction)
    return .now(range.map { reader.wireRange($0, in: open) })
  }
}

struct NextBoundaryRequest: DocumentRequestHandler {
  static let method = "limn/nextBoundary"
  let reader: DocumentReader

  func answer(_ params: TextUnitParams, about open: OpenDocument) throws(ResponseError) -> Answer<Position?> {
    let offset = try reader.offset(of: params.position, in: open)
    let boundary = TextUnits(open.document).nextBoundary(from: offset, params.unit, params.direction ?? .forward)
    return .now(boundary.map { open.text.position(at: $0, reader.encoding) })
  }
}

struct IsAtBoundaryRequest: DocumentRequestHandler {
  static let method = "limn/isAtBoundary"
  let reader: DocumentReader

  func answer(_ params: TextUnitParams, about open: OpenDocument) throws(ResponseError) -> Answer<Bool> {
    let offset = try reader.offset(of: params.position, in: open)
    return .now(TextUnits(open.document).isAtBoundary(offset, params.unit, params.direction ?? .forward))
  }
}

struct IsWithinUnitRequest: DocumentRequestHandler {
  static let method = "limn/isWithinUnit"
  let reader: DocumentReader

  func answer(_ params: TextUnitParams, about open: OpenDocument) throws(ResponseError) -> Answer<Bool> {
    let offset = try reader.offset(of: params.position, in: open)
    return .now(TextUnits(open.document).enclosingRange(at: offset, params.unit, params.direction ?? .forward) != nil)
  }
}
