import Engine
import JSONRPC
import LSP
import Text

/// Brings in the text of documents that open without all of it, from their files or from `limn/append`.
/// Until all of a text is there, only the lexer colours it.
final class LoadingService: DocumentObserver {
  private let documents: DocumentStore
  private let configuration: ConfigurationService
  private let connection: Connection
  private var loaders: [DocumentID: FileLoader] = [:]
  /// The order in which files are read in the background. A document may stay here a turn longer than its loader.
  private var queue: [OpenDocument] = []

  init(documents: DocumentStore, configuration: ConfigurationService, connection: Connection) {
    self.documents = documents
    self.configuration = configuration
    self.connection = connection
  }

  var isReadingAnyFile: Bool { !loaders.isEmpty }

  func isReadingFile(of open: OpenDocument) -> Bool { loaders[open.id] != nil }

  /// Whether the rest of a document's text has to come from the client.
  func awaitsAppend(_ open: OpenDocument) -> Bool { open.document.isLoading && !isReadingFile(of: open) }

  /// Opens a document with the first part of its text. If that is nil, the text is read from the document's file.
  func open(_ uri: String, languageID: String?, version: Int, firstPart: String?) throws(ResponseError) {
    if let firstPart {
      let text = Rope(validUTF8: Array(firstPart.utf8))
      try documents.open(uri, languageID: languageID, version: version, text: text, isLoading: true)
      return
    }
    guard uri.hasPrefix("file:") else {
      throw ResponseError(.invalidParams, "\(uri) names no file, so it needs its text")
    }
    let loader: FileLoader
    let text: Rope
    do {
      loader = try FileLoader(path: path(ofURI: uri), encoding: configuration.client.encoding)
      text = Rope(validUTF8: try loader.next())
    } catch {
      throw ResponseError(.requestFailed, "\(error)")
    }
    let open = try documents.open(uri, languageID: languageID, version: version, text: text, isLoading: true)
    loaders[open.id] = loader
    queue.append(open)
  }

  func append(_ text: String, to open: OpenDocument, isLast: Bool) throws(ResponseError) {
    guard awaitsAppend(open) else { throw ResponseError(.invalidParams, "\(open.uri) is not waiting for more text") }
    documents.append(Array(text.utf8), to: open, isLast: isLast)
  }

  /// Does one slice of background work. False if no file is being read.
  func loadNextPiece() -> Bool {
    queue.removeAll { !isReadingFile(of: $0) }
    guard let open = queue.first else { return false }
    loadPiece(of: open)
    return true
  }

  /// Reads a document's file until a range is inside the text, or to the end for nil.
  func load(_ open: OpenDocument, through range: WireRange?) {
    while isReadingFile(of: open), range?.isInside(open.text, configuration.client.encoding) != true {
      loadPiece(of: open)
    }
  }

  func documentDidClose(_ open: OpenDocument) { loaders[open.id] = nil }

  private func loadPiece(of open: OpenDocument) {
    guard let loader = loaders[open.id] else { return }
    var piece: [UInt8] = []
    do { piece = loader.isDone ? [] : try loader.next() } catch {
      connection.notifyClient(.error, "\(open.uri) could not be read to its end: \(error)")
    }
    if loader.isDone { loaders[open.id] = nil }
    documents.append(piece, to: open, isLast: loader.isDone)
  }
}

/// Opens a document without its whole text.
struct OpenRequest: RequestHandler {
  struct Params: Decodable, Parameters {
    struct Item: Decodable {
      let uri: String
      let languageId: String?
      let version: Int
      /// The first part of the text, or nil to have the file read.
      let text: String?
    }

    let textDocument: Item
  }

  static let method = "limn/open"
  let loading: LoadingService

  func answer(_ params: Params) throws(ResponseError) -> Answer<Null> {
    let item = params.textDocument
    try loading.open(item.uri, languageID: item.languageId, version: item.version, firstPart: item.text)
    return .now(Null())
  }
}

struct AppendNotification: DocumentNotificationHandler {
  struct Params: Decodable, Parameters {
    let text: String
    let done: Bool?
  }

  static let method = "limn/append"
  let loading: LoadingService

  func handle(_ params: Params, about open: OpenDocument) throws(ResponseError) {
    try loading.append(params.text, to: open, isLast: params.done == true)
  }
}
