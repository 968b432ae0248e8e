import Configuration
import Engine
import JSON
import JSONRPC
import LSP
import Platform
import Text
import Upstream

/// The other language servers: the one that limn stands in front of, and those that it starts for their tokens.
package struct Upstreams {
  struct Key: Hashable {
    let command: [String]
    let root: String?
  }

  let frontedCommand: [String]
  let launch: ServerLauncher
  var fronted: UpstreamServer?
  var started: [Key: UpstreamServer] = [:]
  /// The editor's workspace folders, as URIs.
  var roots: [String] = []
  /// Requests that passed through and have no answer yet, by who asked.
  var unanswered = (editor: Set<RequestID>(), server: Set<RequestID>())

  package init(fronting command: [String] = [], launch: @escaping ServerLauncher = ServerProcess.init) {
    (frontedCommand, self.launch) = (command, launch)
  }

  var all: [UpstreamServer] { (fronted.map { [$0] } ?? []) + started.values }
}

extension Limits {
  var forLines: TokenEncoder.LineLimits { .init(bytes: lineBytes, tokens: tokensPerLine) }

}

extension LanguageServer {
  /// Hands a fully loaded document to its server, if it has one.
  func attachUpstream(to open: OpenDocument) {
    guard !open.document.isLoading else { return }
    let server = upstreams.fronted ?? startedServer(for: open)
    guard server !== open.upstream else { return }
    detachUpstream(from: open)
    open.upstream = server
    server?.open(open.uri, languageID: open.languageID, text: open.text, version: open.version)
  }

  func detachUpstream(from open: OpenDocument) {
    open.upstream?.close(open.uri)
    open.upstream = nil
    highlighter.removeLayer(.semantic, of: open.document)
  }

  /// Whether a message that limn does not know went to the server behind it.
  func passOn(_ message: Message) throws(ResponseError) -> Bool {
    guard let server = upstreams.fronted else { return false }
    // The server hears of a document only when all of it is there.
    if !loading.isEmpty, let open = try? document(of: message) { load(open, through: nil) }
    switch message.kind {
    case .request(let id, let method):
      server.start()
      guard server.isUp else {
        throw ResponseError(.requestFailed, "\(method) needs \(server.command[0]), which is not running")
      }
      upstreams.unanswered.editor.insert(id)
      recording?.forget(id)
    case .response(let id?): guard upstreams.unanswered.server.remove(id) != nil else { return false }
    default: break
    }
    server.forward(message)
    return true
  }

  func failPassedOnRequests(_ reason: String) {
    for id in upstreams.unanswered.editor {
      reject(id, ResponseError(.requestFailed, "\(reason) before there was an answer"))
    }
    upstreams.unanswered = ([], [])
  }

  var attendedUpstreams: [UpstreamServer] { isCongested ? Array(upstreams.started.values) : upstreams.all }

  func exchangeWithUpstreams() {
    for server in attendedUpstreams {
      for event in server.work() { handle(event, from: server) }
    }
  }

  private func handle(_ event: UpstreamServer.Event, from server: UpstreamServer) {
    switch event {
    case .notice(let text): tell(.warning, text)
    case .initialized(let capabilities):
      guard server === upstreams.fronted else { return }
      finishInitializing(behind: capabilities, encoding: server.encoding)
      if server.encoding != client.encoding {
        tell(
          .warning,
          "\(server.command[0]) counts in \(server.encoding.rawValue) and the editor in \(client.encoding.rawValue), so its positions can be off"
        )
      }
    case .stopped:
      guard server === upstreams.fronted else { return }
      finishInitializing()
      failPassedOnRequests("\(server.command[0]) stopped")
    case .message(let message):
      let isForEditor = server === upstreams.fronted
      if message.kind == .notification(method: "textDocument/publishDiagnostics"),
        takeDiagnostics(message, encoding: server.encoding, forEditor: isForEditor) || !isForEditor
      {
        return
      }
      if case .request(let id, _) = message.kind { upstreams.unanswered.server.insert(id) }
      if case .response(let id) = message.kind, id.flatMap({ upstreams.unanswered.editor.remove($0) }) == nil { return }
      send(.raw(message.body))
      if case .response(let id?) = message.kind { traceAnswer(to: id, "from \(server.command[0])") }
    case .tokens(let uri, let tokens, let length, let editsSince):
      guard let open = documents[uri] else { return }
      // With no colours of limn's own, there is nothing to protect.
      var supply = Supply(
        layer: .semantic, blend: open.document.language == nil ? .covering : .refiningNames,
        range: 0..<length, tokens: tokens)
      (supply.editsSince, open.upstreamIsLate) = (editsSince, false)
      highlighter.supply(supply, to: open.document)
    case .lostTokens(let uri):
      if let open = documents[uri] { highlighter.removeLayer(.semantic, of: open.document) }
    }
  }

  private func startedServer(for open: OpenDocument) -> UpstreamServer? {
    guard let configured = settings.servers?[open.document.language?.name ?? open.languageID],
      !configured.command.isEmpty
    else { return nil }
    let root = upstreams.roots.filter { open.uri.hasPrefix($0.hasSuffix("/") ? $0 : $0 + "/") }.max {
      $0.count < $1.count
    }
    let key = Upstreams.Key(command: configured.command, root: root)
    let server =
      upstreams.started[key]
      ?? UpstreamServer(
        configured.command, params: configured.initializeParams(root: root), servesEditor: false,
        timing: highlighter.limits.upstreamTiming, launch: upstreams.launch, now: now)
    upstreams.started[key] = server
    return server
  }
}
