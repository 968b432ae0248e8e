import Editing
import JSON
import JSONRPC
import LSP
import Text
import Themes

/// Reports and retracts messages. It applies all of a request, or none.
struct SetMessagesRequest: DocumentRequestHandler {
  struct Item: Decodable {
    let id: String
    let position: Position
    let length: Int
    let category: Messages.Category
    let summary: String
    let description: String?
  }

  struct Params: Decodable, Parameters {
    let report: [Item]?
    let retract: [String]?
  }

  static let method = "limn/setMessages"
  let messages: MessageService
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<Null> {
    let retracted = params.retract ?? []
    if let unknown = retracted.first(where: { !messages.hasMessage($0, in: open) }) {
      throw ResponseError(.invalidParams, "there is no message '\(unknown)'")
    }
    var reported: [Messages.Message] = []
    for item in params.report ?? [] { reported.append(try message(for: item, in: open)) }
    messages.update(open, retracting: retracted, reporting: reported)
    return .now(Null())
  }

  private func message(for item: Item, in open: OpenDocument) throws(ResponseError) -> Messages.Message {
    let start = try reader.offset(of: item.position, in: open)
    guard item.position.line < open.text.lineCount else {
      throw ResponseError(.invalidParams, "there is no line \(item.position.line)")
    }
    let unitsBefore = open.text.units(in: start..<start, reader.encoding).lowerBound
    let range = try reader.offsets(of: .flat(offset: unitsBefore, length: item.length), in: open)
    return Messages.Message(
      id: item.id, range: range, category: item.category, summary: item.summary, description: item.description)
  }
}

/// Lists the messages of a range, by line.
struct MessagesRequest: DocumentRequestHandler {
  struct Params: Parameters {
    let range: WireRange?
    let theme: ThemeChoice

    init(_ message: Message) throws(ResponseError) {
      range = try message.params(TokensParams.self).range
      theme = ThemeChoice(message)
    }
  }

  struct Item: JSONConvertible {
    let message: Messages.Message
    let position: Position
    let length: Int

    var json: JSON {
      [
        "id": message.id.json, "position": position.json, "length": length.json,
        "category": message.category.rawValue.json, "summary": message.summary.json,
        "description": message.description?.json,
      ]
    }
  }

  struct Line: JSONConvertible {
    let number: Int
    /// The category of the line's most important message.
    let category: Messages.Category
    let color: Color?
    let messages: [Item]

    var json: JSON {
      ["line": number.json, "category": category.rawValue.json, "color": color?.hex.json, "messages": messages.json]
    }
  }

  struct Response: JSONConvertible {
    let version: Int
    let lines: [Line]

    var json: JSON { ["version": version.json, "lines": lines.json] }
  }

  static let method = "limn/messages"
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    let range = try reader.offsets(of: params.range, in: open)
    let theme = try reader.themes.theme(for: params.theme)
    let byLine = Dictionary(grouping: reader.messages(in: range, of: open)) { open.text.line(at: $0.range.lowerBound) }
    let lines = byLine.sorted { $0.key < $1.key }.map { number, messages in
      let category = messages[0].category
      let color = Theme.Part(rawValue: category.rawValue).map { theme[$0] }
      return Line(number: number, category: category, color: color, messages: messages.map { item($0, in: open.text) })
    }
    return .now(Response(version: open.version, lines: lines))
  }

  private func item(_ message: Messages.Message, in text: Rope) -> Item {
    Item(
      message: message, position: text.position(at: message.range.lowerBound, reader.encoding),
      length: text.units(in: message.range, reader.encoding).count)
  }
}
