import Engine
import JSON
import JSONRPC
import LSP
import Text

struct DidOpenNotification: NotificationHandler {
  struct Opening: Parameters {
    let item: DidOpenParams.Item
    let text: Rope

    init(_ message: Message) throws(ResponseError) {
      let (read, lifted) = try message.params(DidOpenParams.self) { $0.textDocument.text }
      item = read.textDocument
      text = lifted.map { Rope(validUTF8: $0) } ?? Rope(read.textDocument.text)
    }
  }

  static let method = "textDocument/didOpen"
  let documents: DocumentStore

  var capability: Capability? { .exclusive(["textDocumentSync", "openClose"]) { true } }

  func handle(_ params: Opening) throws(ResponseError) {
    try documents.open(
      params.item.uri, languageID: params.item.languageId, version: params.item.version, text: params.text)
  }
}

/// Applies all of a message's changes, or none.
struct DidChangeNotification: NotificationHandler {
  static let method = "textDocument/didChange"
  /// LSP's number for a server that takes changes as ranges, and not only as whole texts.
  private static let incrementalSync = 2

  let documents: DocumentStore
  let loading: LoadingService
  let reader: DocumentReader
  let connection: Connection

  var capability: Capability? { .exclusive(["textDocumentSync", "change"]) { Self.incrementalSync.json } }

  func handle(_ params: DidChangeParams) throws(ResponseError) {
    let open = try documents.document(at: params.textDocument.uri)
    try validate(params, for: open)
    let version = params.textDocument.version
    if version == open.version {
      connection.notifyClient(.info, "\(open.uri) changed, but its version is still \(open.version)")
    }
    documents.change(open, toVersion: version ?? open.version) {
      for change in params.contentChanges { apply(change, to: open) }
    }
  }

  private func validate(_ params: DidChangeParams, for open: OpenDocument) throws(ResponseError) {
    if let version = params.textDocument.version, version < open.version {
      throw ResponseError(.invalidParams, "version \(version) of \(open.uri) is older than version \(open.version)")
    }
    for change in params.contentChanges { try change.range?.validate() }
    if loading.awaitsAppend(open), let first = params.contentChanges.first?.range,
      first.isPastEnd(of: open.text, reader.encoding)
    {
      throw ResponseError(.invalidParams, "the change lies past the part of \(open.uri) that limn/append has brought")
    }
  }

  private func apply(_ change: DidChangeParams.Change, to open: OpenDocument) {
    loading.load(open, through: change.range)
    let bytes = Array(change.text.utf8)
    guard let written = change.range else {
      let (range, replacement) = open.text.difference(to: bytes)
      return documents.replace(range, with: replacement, in: open)
    }
    let located = written.locate(in: open.text, reader.encoding)
    if located.splitsScalar {
      connection.notifyClient(
        .info, "the range \(written.json) in \(open.uri) splits a character, and was moved to that character's start")
    }
    documents.replace(located.range, with: bytes, in: open)
  }
}

struct DidCloseNotification: DocumentNotificationHandler {
  static let method = "textDocument/didClose"
  let documents: DocumentStore

  func handle(_ params: NoParams, about open: OpenDocument) { documents.close(open) }
}

/// Takes the ranges that the client shows, which are coloured first.
struct ViewportNotification: DocumentNotificationHandler {
  static let method = "limn/viewport"
  let documents: DocumentStore
  let reader: DocumentReader

  func handle(_ params: ViewportParams, about open: OpenDocument) throws(ResponseError) {
    var ranges = RangeSet<Int>()
    for range in params.ranges { ranges.insert(contentsOf: try reader.offsets(of: range, in: open)) }
    documents.setViewport(ranges, of: open)
  }
}

/// Gives the text as limn has it.
struct TextRequest: DocumentRequestHandler {
  struct Response: JSONConvertible {
    let version: Int
    let text: String

    var json: JSON { ["version": version.json, "text": text.json] }
  }

  static let method = "limn/text"
  let reader: DocumentReader

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<Response> {
    reader.loadWholeText(of: open)
    return .now(Response(version: open.version, text: open.text.string(in: open.text.all)))
  }
}
