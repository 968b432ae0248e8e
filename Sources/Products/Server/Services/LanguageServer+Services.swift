import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Text

/// Routing for the editing services.
extension LanguageServer {
  /// The standard requests among them, with the capability that announces each.
  static let standardServices: KeyValuePairs<String, String> = [
    "textDocument/selectionRange": "selectionRangeProvider", "textDocument/foldingRange": "foldingRangeProvider",
    "textDocument/documentHighlight": "documentHighlightProvider",
    "textDocument/onTypeFormatting": "documentOnTypeFormattingProvider",
  ]

  /// Whether the request is one of theirs. A server behind limn that offers a standard one gets it first.
  func serve(_ id: RequestID, _ method: String, _ message: Message) throws(ResponseError) -> Bool {
    if let capability = Self.standardServices.first(where: { $0.key == method })?.value,
      upstreams.fronted?.offers(capability) == true
    {
      return false
    }
    switch method {
    case "limn/enclosingRange", "limn/nextBoundary", "limn/isAtBoundary", "limn/isWithinUnit":
      reply(id, try askUnits(method, message))
    case "limn/matchingBracket": reply(id, try matchingBracket(message))
    case "limn/brackets": reply(id, try brackets(message))
    case "limn/language": try language(id, message)
    case "limn/nestedDocuments": try nestedDocuments(id, message)
    case "textDocument/selectionRange": try selectionRanges(id, message)
    case "textDocument/foldingRange": try foldingRanges(id, message)
    case "textDocument/documentHighlight": try documentHighlights(id, message)
    case "textDocument/onTypeFormatting": reply(id, try proposeReplacement(message))
    case "limn/setMarks": reply(id, try setMarks(message))
    case "limn/marks": reply(id, try listMarks(message))
    case "limn/setMessages": reply(id, try setMessages(message))
    case "limn/messages": reply(id, try listMessages(message))
    case "workspace/executeCommand": return try executeCommand(id, message)
    default: return false
    }
    return true
  }

  /// Brings the services up to date with edits and colours, and tells the client what edits have removed.
  func tendServices(of open: OpenDocument) {
    let state = open.editing
    for (method, ids) in [("limn/marksDeleted", state.deletedMarks), ("limn/messagesRemoved", state.removedMessages)]
    where !ids.isEmpty {
      send(.notification(method, ["textDocument": open.identifier, "ids": .strings(ids.sorted())]))
    }
    (state.deletedMarks, state.removedMessages) = ([], [])
    paintMarks(of: open)
    publishSyntaxErrorsIfDue(for: open)
  }

  /// A position in a message, loaded if need be.
  func offset(of position: Position, in open: OpenDocument) throws(ResponseError) -> Int {
    try offsets(of: .positions(PositionRange(start: position, end: position)), in: open).lowerBound
  }

  func place(of message: Message) throws(ResponseError) -> (open: OpenDocument, offset: Int) {
    let open = try document(of: message)
    return (open, try offset(of: message.params(PositionParams.self).position, in: open))
  }

  /// In a standard message, which has no flat offsets.
  func positions(_ range: Range<Int>, in open: OpenDocument) -> JSON {
    PositionRange(range, in: open.text, client.encoding).json
  }

  private func askUnits(_ method: String, _ message: Message) throws(ResponseError) -> JSON {
    struct Params: Decodable {
      let unit: TextUnit
      let direction: Direction?
    }
    let ((open, offset), params) = (try place(of: message), try message.params(Params.self))
    let (units, direction) = (TextUnits(open.document), params.direction ?? .forward)
    return switch method {
    case "limn/enclosingRange":
      units.enclosingRange(at: offset, params.unit, params.direction).map { client.json(for: $0, in: open.text) }
        ?? .null
    case "limn/nextBoundary":
      units.nextBoundary(from: offset, params.unit, direction).map { open.text.position(at: $0, client.encoding).json }
        ?? .null
    case "limn/isAtBoundary": .bool(units.isAtBoundary(offset, params.unit, direction))
    default: .bool(units.enclosingRange(at: offset, params.unit, direction) != nil)
    }
  }

  private func proposeReplacement(_ message: Message) throws(ResponseError) -> JSON {
    let (open, offset) = try place(of: message)
    guard let (range, text) = open.document.proposedReplacement(endingAt: offset) else { return [] }
    return [["range": positions(range, in: open), "newText": .string(text)]]
  }
}
