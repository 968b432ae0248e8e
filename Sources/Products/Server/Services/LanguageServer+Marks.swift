import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Text
import Tokens

extension LanguageServer {
  private struct Change: Decodable {
    struct Item: Decodable {
      let id: String
      let range: WireRange
      let growsAtStart: Bool?
      let growsAtEnd: Bool?
      let data: JSON?
      let name: String?
      let language: String?
    }

    let set: [Item]?
    let remove: [String]?
  }

  /// Applies all of a request, or none.
  func setMarks(_ message: Message) throws(ResponseError) -> JSON {
    let (open, change) = (try document(of: message), try message.params(Change.self))
    if let unknown = change.remove?.first(where: { open.editing.marks[$0] == nil }) {
      throw ResponseError(.invalidParams, "there is no mark '\(unknown)'")
    }
    var marks: [Marks<EditingState.Attachment>.Mark] = []
    for item in change.set ?? [] {
      let language = item.language.flatMap(highlighter.catalog.language(named:))?.name
      if let name = item.language, language == nil {
        throw ResponseError(.invalidParams, "there is no language '\(name)'")
      }
      marks.append(
        .init(
          id: item.id, range: try offsets(of: item.range, in: open), growsAtStart: item.growsAtStart == true,
          growsAtEnd: item.growsAtEnd == true,
          payload: .init(data: item.data, kind: try item.name.map(kind(named:)), language: language)))
    }
    for id in change.remove ?? [] { open.editing.remove(id) }
    for mark in marks { open.editing.set(mark) }
    paintMarks(of: open)
    return .null
  }

  func listMarks(_ message: Message) throws(ResponseError) -> JSON {
    let open = try document(of: message)
    let marks = open.editing.marks.touching(try offsets(of: message.params(TokensParams.self).range, in: open)).map {
      mark -> JSON in
      [
        "id": .string(mark.id), "range": client.json(for: mark.range, in: open.text), "data": mark.payload.data,
        "name": mark.payload.kind.map { .string($0.name) }, "language": mark.payload.language.map(JSON.string),
      ]
    }
    return ["version": .integer(open.version), "marks": .array(marks)]
  }

  /// Keeps each nested document's text equal to its mark's, and paints those and the named marks as one layer.
  func paintMarks(of open: OpenDocument) {
    let state = open.editing
    for (id, nested) in state.nested {
      guard let mark = state.marks[id], mark.payload.language == nested.language?.name else {
        highlighter.close(nested)
        state.nested[id] = nil
        continue
      }
      if !nested.takeChanges().isEmpty { state.unpainted.insert(contentsOf: mark.range) }
    }
    for range in state.unpainted.coarsened(to: 64).ranges.map({ $0.clamped(to: open.text.all) }) {
      let marks = state.marks.touching(range)
      let nestedTokens = marks.flatMap { mark -> [Token] in
        guard let language = mark.payload.language.flatMap(highlighter.catalog.language(named:)) else { return [] }
        // Under its parent's name, so that work on it counts as news of the parent.
        let nested = state.nested[mark.id] ?? highlighter.open(Rope(), language: language, name: open.uri)
        state.nested[mark.id] = nested
        let (old, new) = nested.text.difference(to: open.text.bytes(in: mark.range))
        highlighter.replace(old, with: new, in: nested)
        return nested.tokens(in: nested.text.all).clipped(to: nested.text.all, shiftedBy: mark.range.lowerBound)
      }
      let named = marks.compactMap { mark in mark.payload.kind.map { Token(mark.range, $0) } }
      let tokens = named.normalized(in: range).blended(over: nestedTokens.normalized(in: range), .covering)
      highlighter.supply(
        Supply(layer: .marks, priority: 100, blend: .covering, range: range, tokens: tokens), to: open.document
      )
      watched[open.uri] = open
    }
    state.unpainted = RangeSet()
  }
}
