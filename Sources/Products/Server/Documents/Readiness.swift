import Engine

/// Says whether more is still to come for a document, from any of the sources of its text and colours.
struct Readiness {
  let loading: LoadingService
  let marks: MarkService
  let upstream: UpstreamProxy

  /// Whether the document's file is read, and every layer is done with it and with the documents in its marks.
  func isSettled(_ open: OpenDocument) -> Bool {
    open.document.isSettled && !loading.isReadingFile(of: open) && !upstream.expectsTokens(for: open)
      && marks.nestedDocumentsAreSettled(in: open)
  }

  /// Whether an answer that has to be final can be given. A language server that is late is not waited for again.
  func isFinal(_ open: OpenDocument) -> Bool { upstream.isLate(for: open) ? open.document.isSettled : isSettled(open) }
}
