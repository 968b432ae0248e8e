import Editing
import JSON
import JSONRPC
import LSP
import Languages
import Tokens

/// Sets and removes marks. It applies all of a request, or none.
struct SetMarksRequest: DocumentRequestHandler {
  struct Item: Decodable {
    let id: String
    let range: WireRange
    let growsAtStart: Bool?
    let growsAtEnd: Bool?
    let data: JSON?
    let name: String?
    let language: String?
  }

  struct Params: Decodable, Parameters {
    let set: [Item]?
    let remove: [String]?
  }

  static let method = "limn/setMarks"
  let marks: MarkService
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<Null> {
    let removed = params.remove ?? []
    if let unknown = removed.first(where: { marks.mark($0, in: open) == nil }) {
      throw ResponseError(.invalidParams, "there is no mark '\(unknown)'")
    }
    var added: [MarkService.Mark] = []
    for item in params.set ?? [] { added.append(try mark(for: item, in: open)) }
    marks.update(open, removing: removed, setting: added)
    return .now(Null())
  }

  private func mark(for item: Item, in open: OpenDocument) throws(ResponseError) -> MarkService.Mark {
    let language = item.language.flatMap(reader.language(named:))
    if let name = item.language, language == nil {
      throw ResponseError(.invalidParams, "there is no language '\(name)'")
    }
    let range = try reader.offsets(of: item.range, in: open)
    let kind = try item.name.map(TokenKind.fromClient)
    return MarkService.Mark(
      id: item.id, range: range, growsAtStart: item.growsAtStart == true, growsAtEnd: item.growsAtEnd == true,
      payload: MarkService.Attachment(data: item.data, kind: kind, language: language?.name))
  }
}

/// Lists the marks that touch a range.
struct MarksRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let id: String
    let range: WireRange
    let attachment: MarkService.Attachment

    var json: JSON {
      [
        "id": id.json, "range": range.json, "data": attachment.data, "name": attachment.kind?.name.json,
        "language": attachment.language?.json,
      ]
    }
  }

  struct Response: JSONConvertible {
    let version: Int
    let marks: [Item]

    var json: JSON { ["version": version.json, "marks": marks.json] }
  }

  static let method = "limn/marks"
  let reader: DocumentReader

  func answer(_ params: TokensParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    let range = try reader.offsets(of: params.range, in: open)
    let items = reader.marks(touching: range, in: open).map {
      Item(id: $0.id, range: reader.wireRange($0.range, in: open), attachment: $0.payload)
    }
    return .now(Response(version: open.version, marks: items))
  }
}
