import Engine
import JSONRPC
import LSP
import Text

extension LanguageServer {
  func open(_ params: DidOpenParams) throws(ResponseError) {
    let item = params.textDocument
    if let earlier = documents[item.uri] {
      tell(.info, "\(item.uri) was opened a second time; the new text replaces the old")
      close(earlier)
    }
    guard documents.count < highlighter.limits.openDocuments else {
      throw ResponseError(.requestFailed, "the limit openDocuments (\(highlighter.limits.openDocuments)) is reached")
    }
    let (text, catalog) = (Rope(item.text), highlighter.catalog)
    let language =
      item.languageId.flatMap(catalog.language(named:)) ?? catalog.detect(path: path(ofURI: item.uri), text: text)
    let open = OpenDocument(
      uri: item.uri, version: item.version, document: highlighter.open(text, language: language, name: item.uri))
    (documents[item.uri], watched[item.uri]) = (open, open)
  }

  func close(_ open: OpenDocument) {
    answerHeldRequests(about: open, isClosing: true)
    highlighter.close(open.document)
    (documents[open.uri], watched[open.uri]) = (nil, nil)
  }

  /// Applies all of a message's changes, or none.
  func change(_ params: DidChangeParams) throws(ResponseError) {
    let (uri, version) = (params.textDocument.uri, params.textDocument.version)
    guard let open = documents[uri] else { throw ResponseError(.invalidParams, "\(uri) is not open") }
    if let version, version < open.version {
      throw ResponseError(.invalidParams, "version \(version) of \(uri) is older than version \(open.version)")
    }
    for change in params.contentChanges { try change.range?.validate() }
    if version == open.version { tell(.info, "\(uri) changed, but its version is still \(open.version)") }

    answerHeldRequests(about: open, isClosing: false)
    announceChanges(of: open)
    for change in params.contentChanges {
      var (range, bytes) = (0..<0, Array(change.text.utf8))
      if let positions = change.range {
        let (start, end) = (
          open.text.locate(positions.start, client.encoding), open.text.locate(positions.end, client.encoding)
        )
        if start.splitsScalar || end.splitsScalar {
          tell(
            .info, "the range \(positions.json) in \(uri) splits a character, and was moved to that character's start")
        }
        range = start.offset..<end.offset
      } else {
        (range, bytes) = open.text.difference(to: bytes)
      }
      highlighter.replace(range, with: bytes, in: open.document)
      open.history.noteChange(in: TextEdit(old: range, newLength: bytes.count).new, of: open.text)
    }
    open.version = version ?? open.version
    open.forgetAnswers()
    watched[uri] = open
  }

  func setViewport(_ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    var ranges = RangeSet<Int>()
    for range in try message.params(ViewportParams.self).ranges {
      ranges.insert(contentsOf: try range.offsets(in: open.text, client.encoding))
    }
    highlighter.setViewport(ranges.coarsened(to: 64), of: open.document)
  }
}
