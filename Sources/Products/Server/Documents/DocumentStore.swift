import Engine
import JSONRPC
import LSP
import Languages
import Text

/// A document as the client knows it. Only the `DocumentStore` changes it.
final class OpenDocument {
  /// The URI as the client spelled it.
  let uri: String
  /// Whether the client sends the document as a cell of a notebook.
  let isCell: Bool
  let languageID: String
  let document: Document
  fileprivate(set) var version: Int

  fileprivate init(uri: String, languageID: String, version: Int, document: Document, isCell: Bool) {
    self.uri = uri
    self.isCell = isCell
    self.languageID = languageID
    self.version = version
    self.document = document
  }

  var id: DocumentID { document.id }
  var text: Rope { document.text }
  var identifier: VersionedDocument { VersionedDocument(uri: uri, version: version) }
}

/// Owns the open documents, makes every change to them, and tells its observers.
final class DocumentStore {
  /// Most observers hold the store, so it does not hold them.
  private struct Subscription {
    unowned let observer: any DocumentObserver
  }

  /// The most separate ranges that a viewport keeps, since each is moved at every edit.
  private static let viewportRangeLimit = 64

  private let highlighter: Highlighter
  private let connection: Connection
  private var subscriptions: [Subscription] = []
  private var documentsByURI: [URIKey: OpenDocument] = [:]
  /// The open document to which each of the highlighter's documents belongs. A nested one belongs to its parent.
  private var owners: [DocumentID: OpenDocument] = [:]
  /// The documents to which something has happened since the last turn of the loop. A turn looks at no others.
  private var dirtyDocuments: [DocumentID: OpenDocument] = [:]

  init(highlighter: Highlighter, connection: Connection) {
    self.highlighter = highlighter
    self.connection = connection
  }

  /// Observers hear of each event in the order in which they were added. The caller keeps them alive.
  func addObservers(_ observers: [any DocumentObserver]) { subscriptions += observers.map(Subscription.init) }

  // MARK: Finding documents

  /// Every open document, in no order. There can be thousands, so this is not for a turn of the loop.
  var all: [OpenDocument] { Array(documentsByURI.values) }

  subscript(uri: String) -> OpenDocument? { documentsByURI[URIKey(uri)] }

  func isOpen(_ open: OpenDocument) -> Bool { owners[open.id] != nil }

  func document(at uri: String) throws(ResponseError) -> OpenDocument {
    guard let open = documentsByURI[URIKey(uri)] else { throw ResponseError(.invalidParams, "\(uri) is not open") }
    return open
  }

  func document(namedIn message: Message) throws(ResponseError) -> OpenDocument {
    try document(at: message.params(DocumentParams.self).textDocument.uri)
  }

  // MARK: Opening and closing

  /// If the document `isLoading`, more of its text will come through `append`.
  @discardableResult
  func open(_ uri: String, languageID: String?, version: Int, text: Rope, isLoading: Bool = false, isCell: Bool = false)
    throws(ResponseError)
    -> OpenDocument
  {
    if let earlier = documentsByURI[URIKey(uri)] {
      connection.notifyClient(.info, "\(uri) was opened a second time; the new text replaces the old")
      close(earlier)
    }
    let limit = highlighter.limits.openDocuments
    guard documentsByURI.count < limit else {
      throw ResponseError(.requestFailed, "the limit openDocuments (\(limit)) is reached")
    }
    let catalog = highlighter.catalog
    let language = languageID.flatMap(catalog.language(named:)) ?? catalog.detect(path: path(ofURI: uri), text: text)
    let document = highlighter.open(text, language: language, name: uri, isLoading: isLoading)
    let open = OpenDocument(
      uri: uri, languageID: languageID ?? language?.name ?? "plaintext", version: version, document: document,
      isCell: isCell)
    documentsByURI[URIKey(uri)] = open
    owners[open.id] = open
    dirtyDocuments[open.id] = open
    if !isLoading { tellObservers { $0.documentDidLoad(open) } }
    return open
  }

  func close(_ open: OpenDocument) {
    tellObservers { $0.documentWillClose(open) }
    documentsByURI[URIKey(open.uri)] = nil
    owners[open.id] = nil
    dirtyDocuments[open.id] = nil
    highlighter.close(open.document)
    tellObservers { $0.documentDidClose(open) }
  }

  /// Opens an empty document for a part of another. Work on it makes its parent dirty, and notices name the parent.
  func openNested(_ language: Language, in parent: OpenDocument) -> Document {
    let nested = highlighter.open(Rope(), language: language, name: parent.uri)
    owners[nested.id] = parent
    return nested
  }

  func closeNested(_ nested: Document) {
    owners[nested.id] = nil
    highlighter.close(nested)
  }

  // MARK: Changing

  /// Makes a new version. `makeEdits` calls `replace` for each of its edits.
  func change(_ open: OpenDocument, toVersion version: Int, makeEdits: () -> Void) {
    tellObservers { $0.documentWillChange(open) }
    open.version = version
    makeEdits()
    tellObservers { $0.catchUp(with: open) }
  }

  /// Makes one edit, inside `change`.
  func replace(_ range: Range<Int>, with bytes: [UInt8], in open: OpenDocument) {
    apply(range, bytes, to: open, from: .client)
  }

  /// Adds the next piece of a document that is loading.
  func append(_ bytes: [UInt8], to open: OpenDocument, isLast: Bool) {
    apply(open.text.count..<open.text.count, bytes, to: open, from: .loading)
    guard isLast else { return }
    highlighter.finishLoading(open.document)
    tellObservers { $0.documentDidLoad(open) }
  }

  func setViewport(_ ranges: RangeSet<Int>, of open: OpenDocument) {
    highlighter.setViewport(ranges.coarsened(to: Self.viewportRangeLimit), of: open.document)
  }

  /// Chooses every document's layers again, after a change of the settings.
  func reconsiderLayers() {
    for open in documentsByURI.values {
      highlighter.reconsiderLayers(of: open.document)
      dirtyDocuments[open.id] = open
    }
  }

  // MARK: Following colours

  /// Tells the observers which colours of a document have been published since the last call.
  func reportPublications(of open: OpenDocument) {
    let changes = open.document.takeChanges()
    guard !changes.isEmpty else { return }
    dirtyDocuments[open.id] = open
    tellObservers { $0.document(open, didPublish: changes) }
  }

  /// Has the next turn of the loop look at a document, or at its parent if it is nested.
  func markDirty(_ id: DocumentID) {
    if let open = owners[id] { dirtyDocuments[open.id] = open }
  }

  /// Lets the observers catch up with each dirty document, and then calls `finish` with it. All are clean afterwards.
  func cleanDirtyDocuments(finish: (OpenDocument) -> Void) {
    for open in dirtyDocuments.values {
      tellObservers { $0.catchUp(with: open) }
      finish(open)
    }
    dirtyDocuments = [:]
  }

  private func apply(_ range: Range<Int>, _ bytes: [UInt8], to open: OpenDocument, from origin: EditOrigin) {
    highlighter.replace(range, with: bytes, in: open.document)
    let edit = TextEdit(old: range, newLength: bytes.count)
    tellObservers { $0.document(open, didApply: edit, from: origin) }
    dirtyDocuments[open.id] = open
  }

  private func tellObservers(_ event: (any DocumentObserver) -> Void) {
    for subscription in subscriptions { event(subscription.observer) }
  }
}
