import Engine
import JSON
import JSONRPC
import LSP
import Text

extension LanguageServer {
  @discardableResult
  func open(_ uri: String, languageID: String?, version: Int, text: Rope, isLoading: Bool = false) throws(ResponseError)
    -> OpenDocument
  {
    if let earlier = documents[uri] {
      tell(.info, "\(uri) was opened a second time; the new text replaces the old")
      close(earlier)
    }
    guard documents.count < highlighter.limits.openDocuments else {
      throw ResponseError(.requestFailed, "the limit openDocuments (\(highlighter.limits.openDocuments)) is reached")
    }
    let catalog = highlighter.catalog
    let language = languageID.flatMap(catalog.language(named:)) ?? catalog.detect(path: path(ofURI: uri), text: text)
    let document = highlighter.open(text, language: language, name: uri, isLoading: isLoading)
    let open = OpenDocument(
      uri: uri, languageID: languageID ?? language?.name ?? "plaintext", version: version, document: document)
    (documents[uri], watched[uri]) = (open, open)
    attachUpstream(to: open)
    return open
  }

  func close(_ open: OpenDocument) {
    answerHeldRequests(about: open, isClosing: true)
    detachUpstream(from: open)
    (documents[open.uri], watched[open.uri], open.loader) = (nil, nil, nil)
    for document in [open.document] + open.editing.nested.values { highlighter.close(document) }
    guard !open.editing.syntaxDiagnostics.isEmpty else { return }
    (open.editing.syntaxDiagnostics, open.editing.serverDiagnostics) = ([], [])
    publishDiagnostics(of: open)
  }

  /// Applies all of a message's changes, or none.
  func change(_ params: DidChangeParams) throws(ResponseError) {
    let (uri, version) = (params.textDocument.uri, params.textDocument.version)
    guard let open = documents[uri] else { throw ResponseError(.invalidParams, "\(uri) is not open") }
    if let version, version < open.version {
      throw ResponseError(.invalidParams, "version \(version) of \(uri) is older than version \(open.version)")
    }
    for change in params.contentChanges { try change.range?.validate() }
    if open.document.isLoading, open.loader == nil,
      params.contentChanges.first?.range?.isPastEnd(of: open.text, client.encoding) == true
    {
      throw ResponseError(.invalidParams, "the change lies past the part of \(uri) that limn/append has brought")
    }
    if version == open.version { tell(.info, "\(uri) changed, but its version is still \(open.version)") }

    answerHeldRequests(about: open, isClosing: false)
    announceChanges(of: open)
    open.begin(version: version ?? open.version)
    for change in params.contentChanges {
      load(open, through: change.range)
      var (range, bytes) = (0..<0, Array(change.text.utf8))
      if let written = change.range {
        let located = written.locate(in: open.text, client.encoding)
        if located.splitsScalar {
          tell(.info, "the range \(written.json) in \(uri) splits a character, and was moved to that character's start")
        }
        range = located.range
      } else {
        (range, bytes) = open.text.difference(to: bytes)
      }
      replace(range, with: bytes, in: open)
    }
    tendServices(of: open)
  }

  func replace(_ range: Range<Int>, with bytes: [UInt8], in open: OpenDocument, isLoaded: Bool = false) {
    highlighter.replace(range, with: bytes, in: open.document)
    open.note(TextEdit(old: range, newLength: bytes.count), loaded: isLoaded ? bytes : nil)
    watched[open.uri] = open
  }

  func setViewport(_ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    var ranges = RangeSet<Int>()
    for range in try message.params(ViewportParams.self).ranges {
      ranges.insert(contentsOf: try offsets(of: range, in: open))
    }
    highlighter.setViewport(ranges.coarsened(to: 64), of: open.document)
  }
}
