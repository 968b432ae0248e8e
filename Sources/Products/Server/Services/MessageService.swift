import Editing
import Engine
import JSON
import Text

/// Keeps each document's messages about lines, and tells the client when edits remove some.
final class MessageService: DocumentObserver {
  private struct MessagesRemoved: ClientNotification {
    static let method = "limn/messagesRemoved"
    let textDocument: VersionedDocument
    let ids: [String]

    var json: JSON { ["textDocument": textDocument.json, "ids": ids.json] }
  }

  private let connection: Connection
  private var messages: [DocumentID: Messages] = [:]
  /// The ids of the messages that edits have removed, until the client is told.
  private var removed: [DocumentID: [String]] = [:]

  init(connection: Connection) { self.connection = connection }

  func hasMessage(_ id: String, in open: OpenDocument) -> Bool { messages[open.id]?.has(id) == true }

  /// The messages on the lines that a range touches: by line, and then the most important first.
  func messages(in range: Range<Int>, of open: OpenDocument) -> [Messages.Message] {
    messages[open.id]?.all(in: range) ?? []
  }

  /// Retracts some messages, and then reports others.
  func update(_ open: OpenDocument, retracting ids: [String], reporting reported: [Messages.Message]) {
    let list = messages.object(for: open.id, orInsert: Messages())
    for id in ids { list.retract(id) }
    for message in reported { list.report(message, in: open.text) }
  }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    guard let ids = messages[open.id]?.apply(edit, in: open.text), !ids.isEmpty else { return }
    removed[open.id, default: []] += ids
  }

  func catchUp(with open: OpenDocument) {
    guard let ids = removed.removeValue(forKey: open.id) else { return }
    connection.notify(MessagesRemoved(textDocument: open.identifier, ids: ids.sorted()))
  }

  func documentDidClose(_ open: OpenDocument) {
    messages[open.id] = nil
    removed[open.id] = nil
  }
}
