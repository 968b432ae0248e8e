import Editing
import Engine
import JSON
import Text
import Tokens

/// What the editing services keep for one document.
final class EditingState {
  struct Attachment {
    var data: JSON?
    var kind: TokenKind?
    var language: String?
  }

  let marks = Marks<Attachment>()
  let messages = Messages()
  var brackets: Brackets
  /// The documents inside marks that have a language, by the mark's id.
  var nested: [String: Document] = [:]
  /// Where the layer of marks is to be painted again.
  var unpainted = RangeSet<Int>()
  /// What edits have removed, until the client is told.
  var deletedMarks: [String] = []
  var removedMessages: [String] = []
  /// The marks that commands made, and the messages that a language server's diagnostics did.
  var highlights: [String] = []
  var diagnosticIDs: [String] = []
  var serverDiagnostics: [JSON] = []
  var syntaxDiagnostics: [JSON] = []
  var diagnosedVersion: Int?

  init(_ document: Document) { brackets = Brackets(document) }

  /// `text` is the text after the edit.
  func apply(_ edit: TextEdit, in text: Rope) {
    brackets.noteChange(from: edit.old.lowerBound)
    removedMessages += messages.apply(edit, in: text)
    guard marks.count > 0 else { return }
    unpainted.apply(edit)
    for mark in marks.touching(edit.old) where mark.payload.kind != nil || mark.payload.language != nil {
      unpainted.insert(contentsOf: edit.stretch(mark.range))
    }
    deletedMarks += marks.apply(edit).map(\.id)
  }

  func set(_ mark: Marks<Attachment>.Mark) { repaint([marks.set(mark), mark]) }

  func remove(_ id: String) { repaint([marks.remove(id)]) }

  private func repaint(_ marks: [Marks<Attachment>.Mark?]) {
    for case let mark? in marks where mark.payload.kind != nil || mark.payload.language != nil {
      unpainted.insert(contentsOf: mark.range)
    }
  }
}
