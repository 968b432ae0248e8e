import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

struct WireTextObject: JSONConvertible {
  let range: WireRange
  let name: String

  var json: JSON { ["range": range.json, "name": name.json] }
}

struct TextObjectsRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    let range: WireRange?
  }

  static let method = "limn/textObjects"
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<[WireTextObject]> {
    let range = try reader.offsets(of: params.range, in: open)
    return .asking(.textObjects(range, search: nil), of: open) { answer in
      open.document.textObjects(in: range, search: nil, from: answer).map {
        WireTextObject(range: reader.wireRange($0.range, in: open), name: $0.name)
      }
    }
  }
}

/// Gives the text object of some name that starts next after a position, or last before it.
struct NextTextObjectRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    let position: Position
    let name: String
    let direction: Direction?
  }

  static let method = "limn/nextTextObject"
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<WireTextObject?> {
    let offset = try reader.offset(of: params.position, in: open)
    let search = TextObjectSearch(name: params.name, isForward: params.direction != .backward)
    if search.isForward { reader.loadWholeText(of: open) }
    return .asking(.textObjects(offset..<offset, search: search), of: open) { answer in
      open.document.textObjects(in: offset..<offset, search: search, from: answer).first.map {
        WireTextObject(range: reader.wireRange($0.range, in: open), name: $0.name)
      }
    }
  }
}
