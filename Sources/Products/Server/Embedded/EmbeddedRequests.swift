import Engine
import JSON
import JSONRPC
import LSP
import Platform
import Text
import Upstream

/// Carries the editor's requests to the servers of embedded code, and their answers back. Each is answered exactly once.
final class EmbeddedRequests: DocumentObserver {
  /// A request about a place in a host.
  struct Request {
    let id: RequestID
    let method: String
    let params: JSON
    let open: OpenDocument
    let offset: Int
    let translate: (AnswerTranslator, _ result: JSON) -> JSON
    /// Sees to the answer if the place is in no embedded document.
    let answerElsewhere: () -> Void
  }

  /// A request that a server has, under the editor's id.
  private struct Forwarded {
    let server: UpstreamServer
    let deadline: Instant
    let translate: (_ result: JSON) -> JSON
  }

  /// The most requests that wait for a survey or a server.
  private static let requestLimit = 1024
  /// LSP's number for a completion that a typed character has started.
  private static let triggeredByCharacter: JSON = 2

  private let embedded: EmbeddedService
  private let highlighter: Highlighter
  private let connection: Connection
  private let now: () -> Instant
  /// The requests that wait for a survey of their host or for their server to start, oldest first.
  private var waiting: [Request] = []
  private var forwarded: [RequestID: Forwarded] = [:]

  init(embedded: EmbeddedService, highlighter: Highlighter, connection: Connection, now: @escaping () -> Instant) {
    self.embedded = embedded
    self.highlighter = highlighter
    self.connection = connection
    self.now = now
  }

  var count: Int { waiting.count + forwarded.count }
  var nextDeadline: Instant? { forwarded.values.map(\.deadline).min() }

  // MARK: From the editor

  func begin(_ request: Request) {
    guard admit(request.id) else { return }
    waiting.append(request)
    embedded.hurry(request.open)
    release(where: isReady)
  }

  /// Asks for the details of a completion item that has come from the embedded document with this URI.
  func resolve(_ item: JSON, from uri: String, id: RequestID) {
    guard admit(id) else { return }
    guard let (host, document) = embedded.find(uri),
      document.server.capability("completionProvider")?["resolveProvider"] == true
    else { return connection.reply(id, item) }
    var original = item
    original["data"] = item["data"]?["data"]
    // The item's edits count in the host, which the server does not know.
    original["textEdit"] = nil
    original["additionalTextEdits"] = nil
    let translator = embedded.translator(for: document, in: host.open)
    forward(id, ResolveCompletionRequest.method, original, to: document.server) { translator.resolved(item, by: $0) }
  }

  /// Answers a request as cancelled, and says whether it was one of these.
  func cancel(_ id: RequestID) -> Bool {
    guard forwarded[id] != nil || waiting.contains(where: { $0.id == id }) else { return false }
    waiting.removeAll { $0.id == id }
    giveUp(id, .cancelled)
    return true
  }

  /// A request is about the text before the edit, so it cannot wait any longer.
  func documentWillChange(_ open: OpenDocument) {
    guard waiting.contains(where: { $0.open === open }) else { return }
    if embedded.needsSurvey(open) { embedded.guessBlocks(of: open) }
    release { $0.open === open }
  }

  func documentWillClose(_ open: OpenDocument) { documentWillChange(open) }

  /// Sends on the requests that need wait no longer, and gives up on those that a server has had for too long.
  func work() {
    release(where: isReady)
    for (id, request) in forwarded where request.deadline <= now() {
      let reason = "\(request.server.command[0]) did not answer within the limit serverMilliseconds"
      giveUp(id, ResponseError(.requestFailed, reason))
    }
  }

  /// Refuses the requests that a server has, or all requests if `server` is nil.
  func fail(of server: UpstreamServer? = nil, _ reason: String) {
    var ids = forwarded.filter { server == nil || $0.value.server === server }.map(\.key)
    if server == nil {
      ids += waiting.map(\.id)
      waiting = []
    }
    for id in ids { giveUp(id, ResponseError(.requestFailed, "\(reason) before there was an answer")) }
  }

  // MARK: From the servers

  func receive(_ response: Message, to id: RequestID, from server: UpstreamServer) {
    guard let request = forwarded[id], request.server === server else { return }
    forwarded[id] = nil
    do { connection.reply(id, request.translate(try response.result(JSON.self))) } catch {
      // limn announces each method for all servers, so one that lacks it has nothing to say.
      let isUnknown = error.code == ResponseError.Code.methodNotFound.rawValue
      if isUnknown { connection.reply(id, request.translate(.null)) } else { connection.reject(id, error) }
    }
  }

  // MARK: Forwarding

  private func admit(_ id: RequestID) -> Bool {
    connection.notePassedOn(id)
    guard count >= Self.requestLimit else { return true }
    connection.reject(id, ResponseError(.requestFailed, "more than \(Self.requestLimit) requests are waiting"))
    return false
  }

  private func place(of request: Request) -> (document: EmbeddedDocument, offset: Int)? {
    for document in embedded.documents(in: request.open) {
      if let offset = document.text.codeOffset(of: request.offset) { return (document, offset) }
    }
    return nil
  }

  /// A server that is starting has yet to say how it counts columns.
  private func isReady(_ request: Request) -> Bool {
    !embedded.needsSurvey(request.open) && place(of: request)?.document.server.isStarting != true
  }

  private func release(where isDue: (Request) -> Bool) {
    let due = waiting.filter(isDue)
    waiting.removeAll(where: isDue)
    due.forEach(send)
  }

  private func send(_ request: Request) {
    guard let (document, offset) = place(of: request) else { return request.answerElsewhere() }
    guard Self.isWanted(request, by: document.server) else { return connection.reply(request.id, .null) }
    let position = document.text.code.position(at: offset, document.server.encoding)
    let params: JSON = [
      "textDocument": ["uri": document.uri.json], "position": position.json, "context": request.params["context"],
    ]
    let translator = embedded.translator(for: document, in: request.open)
    forward(request.id, request.method, params, to: document.server) { request.translate(translator, $0) }
  }

  /// limn announces the characters that start a completion before it knows the servers, so some are not this server's.
  private static func isWanted(_ request: Request, by server: UpstreamServer) -> Bool {
    guard request.method == Completion.method, let context = request.params["context"],
      context["triggerKind"] == triggeredByCharacter, let character = context["triggerCharacter"]
    else { return true }
    return server.capability("completionProvider")?["triggerCharacters"]?.elements?.contains(character) == true
  }

  private func forward(
    _ id: RequestID, _ method: String, _ params: JSON, to server: UpstreamServer, translate: @escaping (JSON) -> JSON
  ) {
    // The user hears once that a server has failed, and needs no error for each move of the mouse.
    guard server.isUp, !server.isStarting else { return connection.reply(id, translate(.null)) }
    let deadline = now() + .milliseconds(highlighter.limits.serverMilliseconds)
    forwarded[id] = Forwarded(server: server, deadline: deadline, translate: translate)
    server.forward(Message(json: .request(id, method, params)))
  }

  private func giveUp(_ id: RequestID, _ error: ResponseError) {
    let cancellation = JSON.notification(CancelNotification.method, ["id": id.json])
    forwarded.removeValue(forKey: id)?.server.forward(Message(json: cancellation))
    connection.reject(id, error)
  }
}
