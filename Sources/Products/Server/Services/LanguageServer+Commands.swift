import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Patterns
import Text
import Tokens

extension LanguageServer {
  private struct Call<Argument: Decodable>: Decodable {
    let command: String
    let arguments: [Argument]?
  }

  private struct Argument: Decodable {
    enum Scope: String, Decodable {
      case code, comments
    }

    let textDocument: DocumentIdentifier
    let range: WireRange?
    let position: Position?
    let name: String?
    let text: String?
    let pattern: String?
    let scope: Scope?
  }

  static let commands = [
    "limn.highlightRange", "limn.clearHighlights", "limn.find", "limn.nextMatch", "limn.toggleComment",
  ]

  /// Whether the command is one of limn's.
  func executeCommand(_ id: RequestID, _ message: Message) throws(ResponseError) -> Bool {
    let command = try message.params(Call<JSON>.self).command
    guard Self.commands.contains(command) else {
      guard upstreams.fronted != nil else { throw ResponseError(.invalidParams, "there is no command '\(command)'") }
      return false
    }
    func missing(_ name: String) -> ResponseError {
      ResponseError(.invalidParams, "\(command) needs \(name) in its first argument")
    }
    guard let argument = try message.params(Call<Argument>.self).arguments?.first else { throw missing("textDocument") }
    guard let open = documents[argument.textDocument.uri] else {
      throw ResponseError(.invalidParams, "\(argument.textDocument.uri) is not open")
    }
    load(open, through: nil)
    var range: Range<Int>?
    if let written = argument.range ?? argument.position.map({ .positions(PositionRange(start: $0, end: $0)) }) {
      range = try offsets(of: written, in: open)
    }

    let style = try kind(named: argument.name ?? "markup.underline")
    switch (command, range) {
    case ("limn.find", _):
      guard let source = argument.pattern ?? argument.text.map(Pattern.escape) else { throw missing("text or pattern") }
      let pattern: Pattern
      // Nothing else is served meanwhile, so the whole search is bounded, and not only each attempt.
      let steps = highlighter.limits.regexSteps
      let budget = SearchBudget(steps: steps, total: argument.pattern == nil ? nil : steps + 64 * open.text.count)
      do { pattern = try Pattern(source, budget: budget) } catch {
        throw ResponseError(.invalidParams, "bad pattern: \(error)")
      }
      // Scopes are judged by the text's own colours, not by the last search's.
      clearHighlights(in: open)
      let matches = open.document.find(pattern) { kind in
        argument.scope.map { $0 == .code ? !kind.isText : kind.lineage.last == "comment" } ?? true
      }
      guard !budget.wasExceeded else {
        throw ResponseError(.requestFailed, "the search ran past the limit regexSteps (\(steps))")
      }
      highlight(matches, as: style, in: open)
      reply(id, .array(matches.map { client.json(for: $0, in: open.text) }))
    case ("limn.clearHighlights", _):
      clearHighlights(in: open)
      reply(id, .null)
    case (_, nil): throw missing("range or position")
    case ("limn.highlightRange", let range?):
      highlight([range], as: style, in: open)
      reply(id, .null)
    case ("limn.nextMatch", let range?):
      let matches = open.editing.highlights.compactMap { open.editing.marks[$0]?.range }.sorted {
        $0.lowerBound < $1.lowerBound
      }
      let next = matches.first { $0.lowerBound > range.lowerBound } ?? matches.first
      if let next, client.showsDocuments {
        askClient(
          "window/showDocument", ["uri": .string(open.uri), "takeFocus": true, "selection": positions(next, in: open)])
      }
      reply(id, next.map { client.json(for: $0, in: open.text) } ?? .null)
    case (_, let range?): toggleComment(id, range, in: open)
    }
    return true
  }

  private func clearHighlights(in open: OpenDocument) {
    for id in open.editing.highlights { open.editing.remove(id) }
    open.editing.highlights = []
    paintMarks(of: open)
  }

  private func highlight(_ ranges: [Range<Int>], as kind: TokenKind, in open: OpenDocument) {
    let state = open.editing
    for range in ranges {
      let id = "highlight-\(state.highlights.count)"
      state.highlights.append(id)
      state.set(.init(id: id, range: range, payload: .init(kind: kind)))
    }
    paintMarks(of: open)
  }

  private func toggleComment(_ id: RequestID, _ range: Range<Int>, in open: OpenDocument) {
    let line = open.text.content(ofLine: open.text.line(at: range.lowerBound))
    let version = open.version
    askLanguage(id, at: line.lowerBound + open.text.indentation(in: line), in: open) { [unowned self] _, comments in
      guard open.version == version, let comment = comments.first(where: { $0.close == nil }) ?? comments.first else {
        return .null
      }
      let edits = open.text.togglingComments(in: range, with: comment).map { edit -> JSON in
        ["range": positions(edit.range, in: open), "newText": .string(edit.text)]
      }
      let edit: JSON = ["changes": .object([.init(open.uri, .array(edits))])]
      if client.appliesEdits { askClient("workspace/applyEdit", ["label": "Toggle comment", "edit": edit]) }
      return edit
    }
  }
}
