import JSON
import JSONRPC
import LSP
import Platform
import Text

extension UpstreamServer {
  private struct TokensResult: Decodable {
    struct Edit: Decodable {
      let start: UInt32
      let deleteCount: UInt32
      let data: [UInt32]?
    }

    let resultId: String?
    let data: [UInt32]?
    let edits: [Edit]?
  }

  package func open(_ uri: String, languageID: String, text: Rope, version: Int) {
    let document = MirroredDocument(uri: uri, languageID: languageID, text: text, version: version)
    (document.due, documents[uri]) = (now(), document)
    start()
  }

  /// `text` is the text after the edit.
  package func apply(_ edit: TextEdit, to uri: String, text: Rope, version: Int) {
    guard let document = documents[uri] else { return }
    document.apply(edit, text: text, version: version)
    (document.due, document.failures, document.refreshes) = (now() + timing.pause, 0, 0)
  }

  package func close(_ uri: String) {
    guard documents.removeValue(forKey: uri)?.isOpenInServer == true else { return }
    send(.notification("textDocument/didClose", ["textDocument": ["uri": .string(uri)]]))
  }

  /// Whether tokens for the current text can still be expected soon.
  package func isPending(_ uri: String) -> Bool {
    isUp && documents[uri].map { ($0.due != nil || $0.request != nil) && $0.refreshes < 4 } == true
  }

  package func lastAnswerTime(_ uri: String) -> Duration? { documents[uri]?.lastAnswerTime }

  /// Someone is waiting, so there is no need to wait for a pause in typing.
  package func hurry(_ uri: String) {
    if let document = documents[uri], document.failures == 0, document.refreshes < 4 {
      document.due = document.due.map { min($0, now()) }
    }
  }

  func catchUp(_ document: MirroredDocument) {
    guard case .running(let capabilities, _) = state else { return }
    let sync = capabilities["textDocumentSync"]
    let (kind, isChange) = (sync?["change"] ?? sync, document.isOpenInServer)
    guard let message = document.catchUp(incrementally: kind == 2, encoding), kind != 0 || !isChange else { return }
    send(message)
  }

  /// One request per document is out at a time.
  func askForTokensThatAreDue() {
    guard case .running(let capabilities, _) = state else { return }
    let (provider, now) = (capabilities["semanticTokensProvider"], now())
    func offers(_ value: JSON?) -> Bool { value == true || value?.members != nil }
    for document in documents.values {
      if let request = document.request, now >= request.deadline {
        send(.notification("$/cancelRequest", ["id": request.id.json]))
        giveUp(on: document, "it did not answer within the limit serverMilliseconds")
      }
      guard document.request == nil, let due = document.due, due <= now else { continue }
      document.due = nil
      catchUp(document)
      var (method, params): (String, JSON) = ("full", ["textDocument": ["uri": .string(document.uri)]])
      if let last = document.lastResult, provider?["full"]?["delta"] == true {
        (method, params["previousResultId"]) = ("full/delta", .string(last.id))
      } else if !offers(provider?["full"]) {
        guard offers(provider?["range"]) else { continue }
        (method, params["range"]) = ("range", PositionRange(document.text.all, in: document.text, encoding).json)
      }
      document.request = (
        request("textDocument/semanticTokens/" + method, params), now + timing.patience, document.text, EditMap()
      )
    }
  }

  func receiveTokens(_ message: Message, id: RequestID) {
    guard let document = documents.values.first(where: { $0.request?.id == id }), let request = document.request else {
      return
    }
    document.lastAnswerTime = max(.zero, now() + timing.patience - request.deadline)
    let result: TokensResult?
    do { result = try message.result() } catch {
      // A server may refuse while it loads a project, or because the text has moved on.
      (document.request, document.lastResult, document.failures) = (nil, nil, document.failures + 1)
      guard document.failures < 3 else { return giveUp(on: document, error.message) }
      document.due = document.due ?? now() + timing.pause * document.failures
      return
    }
    var data = result?.data ?? []
    if result?.data == nil, let edits = result?.edits {
      data = document.lastResult?.data ?? []
      // Edits with one start count in the order given.
      for edit in edits.sorted(by: { $0.start < $1.start }).reversed() {
        let range = Int(edit.start)..<Int(edit.start) + Int(edit.deleteCount)
        guard range.upperBound <= data.count else { return giveUp(on: document, "it sent a delta that does not fit") }
        data.replaceSubrange(range, with: edit.data ?? [])
      }
    }
    guard data.count % 5 == 0 else { return giveUp(on: document, "it sent an array that is not whole tokens") }
    (document.request, document.lastResult, document.failures) = (nil, result?.resultId.map { ($0, data) }, 0)
    let tokens = legend.tokens(from: data, in: request.text, encoding)
    events.append(
      .tokens(uri: document.uri, tokens: tokens, length: request.text.count, editsSince: request.editsSince))
  }

  /// Until the next edit or refresh.
  private func giveUp(on document: MirroredDocument, _ reason: String) {
    (document.request, document.lastResult) = (nil, nil)
    complain(reason)
    events.append(.lostTokens(uri: document.uri))
  }
}
