import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text
import Themes

extension LanguageServer {
  private struct Change: Decodable {
    struct Item: Decodable {
      let id: String
      let position: Position
      let length: Int
      let category: Messages.Category
      let summary: String
      let description: String?
    }

    let report: [Item]?
    let retract: [String]?
  }

  /// Applies all of a request, or none.
  func setMessages(_ message: Message) throws(ResponseError) -> JSON {
    let (open, change) = (try document(of: message), try message.params(Change.self))
    if let unknown = change.retract?.first(where: { !open.editing.messages.has($0) }) {
      throw ResponseError(.invalidParams, "there is no message '\(unknown)'")
    }
    var reported: [Messages.Message] = []
    for item in change.report ?? [] {
      let start = try offset(of: item.position, in: open)
      guard item.position.line < open.text.lineCount else {
        throw ResponseError(.invalidParams, "there is no line \(item.position.line)")
      }
      let units = open.text.units(in: start..<start, client.encoding).lowerBound
      let range = try offsets(of: .flat(offset: units, length: item.length), in: open)
      reported.append(
        .init(id: item.id, range: range, category: item.category, summary: item.summary, description: item.description))
    }
    for id in change.retract ?? [] { open.editing.messages.retract(id) }
    for message in reported { open.editing.messages.report(message, in: open.text) }
    return .null
  }

  func listMessages(_ message: Message) throws(ResponseError) -> JSON {
    let open = try document(of: message)
    let range = try offsets(of: message.params(TokensParams.self).range, in: open)
    let theme = try theme(orDefaultFor: message)
    let byLine = Dictionary(grouping: open.editing.messages.all(in: range)) { open.text.line(at: $0.range.lowerBound) }
    let lines = byLine.sorted { $0.key < $1.key }.map { line, messages -> JSON in
      let items = messages.map { message -> JSON in
        [
          "id": .string(message.id), "position": open.text.position(at: message.range.lowerBound, client.encoding).json,
          "length": .integer(open.text.units(in: message.range, client.encoding).count),
          "category": .string(message.category.rawValue),
          "summary": .string(message.summary), "description": message.description.map(JSON.string),
        ]
      }
      let category = messages[0].category.rawValue
      return [
        "line": .integer(line), "category": .string(category),
        "color": Theme.Part(rawValue: category).map { .string(theme[$0].hex) },
        "messages": .array(items),
      ]
    }
    return ["version": .integer(open.version), "lines": .array(lines)]
  }

  /// Takes in a language server's `publishDiagnostics`. True if it has been sent on, together with limn's own.
  func takeDiagnostics(_ message: Message, encoding: PositionEncoding, forEditor: Bool) -> Bool {
    guard settings.diagnosticsAsMessages == true || settings.syntaxDiagnostics == true,
      let params = try? message.params(JSON.self),
      let open = params["uri"]?.string.flatMap({ documents[$0] })
    else { return false }
    let (state, diagnostics) = (open.editing, params["diagnostics"]?.elements ?? [])
    if settings.diagnosticsAsMessages == true, (params["version"]?.integer ?? open.version) == open.version {
      for id in state.diagnosticIDs { state.messages.retract(id) }
      state.diagnosticIDs = diagnostics.enumerated().compactMap { index, diagnostic in
        guard let range = try? JSON.decode(WireRange.self, from: diagnostic["range"]?.bytes ?? []),
          (try? range.validate()) != nil
        else { return nil }
        let lines = (diagnostic["message"]?.string ?? "").split(maxSplits: 1, whereSeparator: \.isNewline).map(
          String.init)
        let category: Messages.Category =
          [1: .error, 2: .warning][diagnostic["severity"]?.integer ?? 1] ?? .informational
        let id = "diagnostic-\(index)"
        state.messages.report(
          .init(
            id: id, range: range.locate(in: open.text, encoding).range, category: category, summary: lines.first ?? "",
            description: lines.dropFirst().first),
          in: open.text)
        return id
      }
    }
    guard forEditor, settings.syntaxDiagnostics == true else { return false }
    state.serverDiagnostics = diagnostics
    publishDiagnostics(of: open)
    return true
  }

  func publishSyntaxErrorsIfDue(for open: OpenDocument) {
    guard settings.syntaxDiagnostics == true, open.editing.diagnosedVersion != open.version, open.document.isSettled
    else { return }
    open.editing.diagnosedVersion = open.version
    highlighter.ask(.errors, of: open.document) { [unowned self] answer in
      guard documents[open.uri] === open else { return }
      let errors = if case .errors(let errors) = answer { errors } else { [SyntaxError]() }
      open.editing.syntaxDiagnostics = errors.prefix(100).map { fact in
        let text = fact.missing.map { "Missing \($0)" } ?? "Syntax error"
        return ["range": positions(fact.range, in: open), "severity": 1, "source": "limn", "message": .string(text)]
      }
      publishDiagnostics(of: open)
    }
  }

  /// One server has one list per document, so limn's and those of the server behind it go together.
  func publishDiagnostics(of open: OpenDocument) {
    let diagnostics = JSON.array(open.editing.serverDiagnostics + open.editing.syntaxDiagnostics)
    send(.notification("textDocument/publishDiagnostics", ["uri": .string(open.uri), "diagnostics": diagnostics]))
  }
}
