import Engine
import JSON
import JSONRPC
import LSP
import Text

/// Documents that open without their whole text. Until all of it is there, only the lexer colours them.
extension LanguageServer {
  private struct OpenParams: Decodable {
    struct Item: Decodable {
      let uri: String
      let languageId: String?
      let version: Int
      /// The first part; nil to read the file.
      let text: String?
    }

    let textDocument: Item
  }

  private struct AppendParams: Decodable {
    let text: String
    let done: Bool?
  }

  func openLazily(_ message: Message) throws(ResponseError) {
    let item = try message.params(OpenParams.self).textDocument
    var (loader, bytes): (FileLoader?, [UInt8]) = (nil, Array((item.text ?? "").utf8))
    if item.text == nil {
      guard item.uri.hasPrefix("file:") else {
        throw ResponseError(.invalidParams, "\(item.uri) names no file, so it needs its text")
      }
      do {
        loader = try FileLoader(path: path(ofURI: item.uri), encoding: client.encoding)
        bytes = try loader?.next() ?? []
      } catch {
        throw ResponseError(.requestFailed, "\(error)")
      }
    }
    let open = try open(
      item.uri, languageID: item.languageId, version: item.version, text: Rope(validUTF8: bytes), isLoading: true)
    open.loader = loader
    if loader != nil { loading.append(open) }
  }

  func append(_ message: Message) throws(ResponseError) {
    let (open, params) = (try document(of: message), try message.params(AppendParams.self))
    guard open.document.isLoading, open.loader == nil else {
      throw ResponseError(.invalidParams, "\(open.uri) is not waiting for more text")
    }
    extend(open, with: Array(params.text.utf8), isDone: params.done == true)
  }

  /// One slice of background work. False if nothing is loading.
  func loadNextPiece() -> Bool {
    loading.removeAll { $0.loader == nil }
    guard let open = loading.first else { return false }
    loadPiece(of: open)
    return true
  }

  /// Reads on until a range is inside the text, or until the end for nil.
  func load(_ open: OpenDocument, through range: WireRange?) {
    while open.loader != nil, range?.isInside(open.text, client.encoding) != true { loadPiece(of: open) }
  }

  /// The bytes that a range names, loaded if need be; all of the text for nil.
  func offsets(of range: WireRange?, in open: OpenDocument) throws(ResponseError) -> Range<Int> {
    try range?.validate()
    load(open, through: range)
    return range?.locate(in: open.text, client.encoding).range ?? open.text.all
  }

  private func loadPiece(of open: OpenDocument) {
    guard let loader = open.loader else { return }
    var piece: [UInt8] = []
    do { piece = loader.isDone ? [] : try loader.next() } catch {
      tell(.error, "\(open.uri) could not be read to its end: \(error)")
    }
    if loader.isDone { open.loader = nil }
    extend(open, with: piece, isDone: loader.isDone)
  }

  private func extend(_ open: OpenDocument, with bytes: [UInt8], isDone: Bool) {
    replace(open.text.count..<open.text.count, with: bytes, in: open, isLoaded: true)
    guard isDone else { return }
    highlighter.finishLoading(open.document)
    attachUpstream(to: open)
  }
}
