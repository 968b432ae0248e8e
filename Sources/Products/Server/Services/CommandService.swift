import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Patterns
import Text
import Tokens

/// Edits to one document, in LSP's form.
struct WorkspaceEdit: JSONConvertible {
  let uri: String
  let edits: [Replacement]

  var json: JSON { ["changes": .object([JSON.Member(uri, edits.json)])] }
}

/// Does the work of limn's commands, and remembers the highlights that they have made. A highlight is a named mark.
final class CommandService: DocumentObserver {
  enum Search {
    case text(String)
    case pattern(String)
  }

  /// The part of a document to which a search keeps.
  enum Scope: String, Decodable {
    case code, comments

    fileprivate func includes(_ kind: TokenKind) -> Bool {
      switch self {
      case .code: !kind.isText
      case .comments: kind.lineage.last == "comment"
      }
    }
  }

  /// The steps that a search for a pattern may take for each byte of the text, on top of the limit `regexSteps`.
  /// Nothing else is served meanwhile, so the whole search is bounded, and not only each attempt.
  private static let searchStepsPerByte = 64

  private let highlighter: Highlighter
  private let reader: DocumentReader
  private let marks: MarkService
  private let connection: Connection
  /// The ids of the marks that are highlights.
  private var highlights: [DocumentID: [String]] = [:]

  init(highlighter: Highlighter, reader: DocumentReader, marks: MarkService, connection: Connection) {
    self.highlighter = highlighter
    self.reader = reader
    self.marks = marks
    self.connection = connection
  }

  func highlight(_ ranges: [Range<Int>], as kind: TokenKind, in open: OpenDocument) {
    let firstNumber = highlights[open.id]?.count ?? 0
    let added = zip(firstNumber..., ranges).map { number, range in
      MarkService.Mark(id: "highlight-\(number)", range: range, payload: MarkService.Attachment(kind: kind))
    }
    highlights[open.id, default: []] += added.map(\.id)
    marks.update(open, setting: added)
  }

  func clearHighlights(in open: OpenDocument) {
    marks.update(open, removing: highlights.removeValue(forKey: open.id) ?? [])
  }

  /// Replaces the highlights by the matches of a search, and returns those.
  func find(_ search: Search, within scope: Scope?, highlightingAs kind: TokenKind, in open: OpenDocument)
    throws(ResponseError) -> [Range<Int>]
  {
    let steps = highlighter.limits.regexSteps
    let source: String
    let budget: SearchBudget
    switch search {
    case .text(let text):
      source = Pattern.escape(text)
      budget = SearchBudget(steps: steps, total: nil)
    case .pattern(let pattern):
      source = pattern
      budget = SearchBudget(steps: steps, total: steps + Self.searchStepsPerByte * open.text.count)
    }
    let pattern: Pattern
    do { pattern = try Pattern(source, budget: budget) } catch {
      throw ResponseError(.invalidParams, "bad pattern: \(error)")
    }
    // Scopes are judged by the text's own colours, not by the last search's.
    clearHighlights(in: open)
    let matches = open.document.find(pattern) { scope?.includes($0) ?? true }
    guard !budget.wasExceeded else {
      throw ResponseError(.requestFailed, "the search ran past the limit regexSteps (\(steps))")
    }
    highlight(matches, as: kind, in: open)
    return matches
  }

  /// Returns the first highlight that starts after an offset, or else the very first. A client that can, selects it.
  func showNextMatch(after offset: Int, in open: OpenDocument) -> Range<Int>? {
    let ranges = (highlights[open.id] ?? []).compactMap { marks.mark($0, in: open)?.range }
    let matches = ranges.sorted { $0.lowerBound < $1.lowerBound }
    guard let next = matches.first(where: { $0.lowerBound > offset }) ?? matches.first else { return nil }
    if reader.client.showsDocuments {
      let selection = reader.positions(next, in: open)
      connection.askClient(
        "window/showDocument", ["uri": open.uri.json, "takeFocus": true, "selection": selection.json])
    }
    return next
  }

  /// Returns the edit that comments lines out or in, and has a client that can apply it do so. Nil if the language has
  /// no comments.
  func toggleComment(_ toggle: CommentToggle, of open: OpenDocument, language: LocalLanguage) -> WorkspaceEdit? {
    guard let replacements = toggle.edits(in: language) else { return nil }
    let edits = replacements.map { Replacement(range: reader.positions($0.range, in: open), newText: $0.text) }
    let edit = WorkspaceEdit(uri: open.uri, edits: edits)
    if reader.client.appliesEdits {
      connection.askClient("workspace/applyEdit", ["label": "Toggle comment", "edit": edit.json])
    }
    return edit
  }

  func documentDidClose(_ open: OpenDocument) { highlights[open.id] = nil }
}
