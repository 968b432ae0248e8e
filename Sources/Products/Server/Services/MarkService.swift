import Editing
import Engine
import JSON
import Languages
import Text
import Tokens

/// Keeps each document's marks, and paints those that have a name or a language as the layer of marks.
/// The text of a mark with a language is highlighted as a nested document.
final class MarkService: DocumentObserver {
  struct Attachment {
    var data: JSON?
    var kind: TokenKind?
    var language: String?

    fileprivate var hasColours: Bool { kind != nil || language != nil }
  }

  typealias Mark = Marks<Attachment>.Mark

  private struct MarksDeleted: ClientNotification {
    static let method = "limn/marksDeleted"
    let textDocument: VersionedDocument
    let ids: [String]

    var json: JSON { ["textDocument": textDocument.json, "ids": ids.json] }
  }

  /// What is kept for a document, from its first mark on.
  private final class State {
    let marks = Marks<Attachment>()
    /// The documents inside the marks that have a language, by the mark's id.
    var nested: [String: Document] = [:]
    /// Where the layer of marks is to be painted again.
    var unpainted = RangeSet<Int>()
    /// The ids of the marks that edits have removed, until the client is told.
    var deleted: [String] = []
  }

  /// The priority of the layer of marks. It lies above a client's layers, unless those ask for more.
  private static let layerPriority = 100
  /// The most separate ranges that are painted at once, since each is a supply of its own.
  private static let paintedRangeLimit = 64

  private let highlighter: Highlighter
  private let documents: DocumentStore
  private let connection: Connection
  private var states: [DocumentID: State] = [:]

  init(highlighter: Highlighter, documents: DocumentStore, connection: Connection) {
    self.highlighter = highlighter
    self.documents = documents
    self.connection = connection
  }

  func mark(_ id: String, in open: OpenDocument) -> Mark? { states[open.id]?.marks[id] }

  func marks(touching range: Range<Int>, in open: OpenDocument) -> [Mark] {
    states[open.id]?.marks.touching(range) ?? []
  }

  func nestedDocumentsAreSettled(in open: OpenDocument) -> Bool {
    states[open.id]?.nested.values.allSatisfy(\.isSettled) ?? true
  }

  /// Removes some marks, then sets others, and paints the result. A mark replaces the one that has its id.
  func update(_ open: OpenDocument, removing ids: [String] = [], setting marks: [Mark] = []) {
    let state = states.object(for: open.id, orInsert: State())
    func repaint(_ mark: Mark?) {
      if let mark, mark.payload.hasColours { state.unpainted.insert(contentsOf: mark.range) }
    }
    for id in ids { repaint(state.marks.remove(id)) }
    for mark in marks {
      repaint(state.marks.set(mark))
      repaint(mark)
    }
    paint(state, of: open)
  }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    guard let state = states[open.id], state.marks.count > 0 else { return }
    state.unpainted.apply(edit)
    for mark in state.marks.touching(edit.old) where mark.payload.hasColours {
      state.unpainted.insert(contentsOf: edit.stretch(mark.range))
    }
    state.deleted += state.marks.apply(edit).map(\.id)
  }

  func catchUp(with open: OpenDocument) {
    guard let state = states[open.id] else { return }
    if !state.deleted.isEmpty {
      connection.notify(MarksDeleted(textDocument: open.identifier, ids: state.deleted.sorted()))
      state.deleted = []
    }
    paint(state, of: open)
  }

  func documentDidClose(_ open: OpenDocument) {
    guard let state = states.removeValue(forKey: open.id) else { return }
    for nested in state.nested.values { documents.closeNested(nested) }
  }

  /// Brings the layer of marks up to date. Named marks lie over the colours of nested documents.
  private func paint(_ state: State, of open: OpenDocument) {
    reviewNestedDocuments(state)
    for unpainted in state.unpainted.coarsened(to: Self.paintedRangeLimit).ranges {
      let range = unpainted.clamped(to: open.text.all)
      let marks = state.marks.touching(range)
      let nestedTokens = marks.flatMap { tokensOfNestedDocument(in: $0, state, of: open) }
      let named = marks.compactMap { mark in mark.payload.kind.map { Token(mark.range, $0) } }
      let tokens = named.normalized(in: range).blended(over: nestedTokens.normalized(in: range), .covering)
      let supply = Supply(layer: .marks, priority: Self.layerPriority, blend: .covering, range: range, tokens: tokens)
      highlighter.supply(supply, to: open.document)
      documents.markDirty(open.id)
    }
    state.unpainted = RangeSet()
  }

  /// Closes the nested documents whose mark is gone or has another language, and notes those that have new colours.
  private func reviewNestedDocuments(_ state: State) {
    for (id, nested) in state.nested {
      guard let mark = state.marks[id], mark.payload.language == nested.language?.name else {
        documents.closeNested(nested)
        state.nested[id] = nil
        continue
      }
      if !nested.takeChanges().isEmpty { state.unpainted.insert(contentsOf: mark.range) }
    }
  }

  /// Makes the text of a mark's nested document equal to the mark's, and returns its tokens at the mark's place.
  private func tokensOfNestedDocument(in mark: Mark, _ state: State, of open: OpenDocument) -> [Token] {
    guard let language = mark.payload.language.flatMap(highlighter.catalog.language(named:)) else { return [] }
    let nested = state.nested.object(for: mark.id, orInsert: documents.openNested(language, in: open))
    let (range, replacement) = nested.text.difference(to: open.text.bytes(in: mark.range))
    highlighter.replace(range, with: replacement, in: nested)
    return nested.tokens(in: nested.text.all).clipped(to: nested.text.all, shiftedBy: mark.range.lowerBound)
  }
}
