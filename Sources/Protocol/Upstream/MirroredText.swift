import JSON
import JSONRPC
import LSP
import Text

/// A document's text, and how much of it another server knows. Edits gather here and go out together, off the
/// keystroke's path.
struct MirroredText {
  let uri: String
  private(set) var text: Rope
  /// Whether the text is a notebook's cell, which the editor's own notifications keep in step.
  let isCell: Bool
  private let languageID: String
  private var version: Int
  /// The text that the server has. It is nil if the document is not open there.
  private var sent: Rope?
  private var unsent = EditMap()

  init(uri: String, languageID: String, text: Rope, version: Int, isCell: Bool) {
    self.uri = uri
    self.isCell = isCell
    self.languageID = languageID
    self.text = text
    self.version = version
  }

  var isOpenInServer: Bool { sent != nil }

  /// The document as LSP's `TextDocumentItem`.
  var item: JSON {
    ["uri": .string(uri), "languageId": .string(languageID), "version": .integer(version), "text": wholeText]
  }

  /// `text` is the text after the edit.
  mutating func apply(_ edit: TextEdit, text: Rope, version: Int) {
    self.text = text
    self.version = version
    unsent.append(edit)
  }

  mutating func serverWasLost() { sent = nil }

  /// Returns the notification that brings the server up to date, if it needs one, and counts that as sent.
  mutating func catchUp(_ server: ServerCapabilities) -> JSON? {
    defer {
      sent = text
      unsent = EditMap()
    }
    guard !isCell else { return nil }
    guard let sent else { return .notification("textDocument/didOpen", ["textDocument": item]) }
    guard !unsent.isEmpty, server.sync != .none else { return nil }
    let ranged = server.sync == .incremental ? rangedChanges(from: sent, server.encoding) : nil
    let changes = ranged ?? [["text": wholeText]]
    let identifier: JSON = ["uri": .string(uri), "version": .integer(version)]
    return .notification("textDocument/didChange", ["textDocument": identifier, "contentChanges": .array(changes)])
  }

  private var wholeText: JSON { .string(text.string(in: text.all)) }

  /// The unsent edits as LSP's changes, or nil if positions cannot name them.
  private func rangedChanges(from sent: Rope, _ encoding: PositionEncoding) -> [JSON]? {
    // No position names the middle of a CRLF, which an edit can have made out of two line ends.
    let isNameable = unsent.hunks.allSatisfy {
      sent[$0.old.lowerBound - 1] != .carriageReturn && sent[$0.old.upperBound - 1] != .carriageReturn
    }
    guard isNameable else { return nil }
    // The last change goes first, so that each range is still one of the old text.
    return unsent.hunks.reversed().map {
      ["range": PositionRange($0.old, in: sent, encoding).json, "text": .string(text.string(in: $0.new))]
    }
  }
}
