import Configuration
import Engine
import JSON
import JSONRPC
import Platform
import Text
import Upstream

/// Which language server limn stands in front of, and how servers are started.
package struct Upstreams {
  /// The command is empty if limn stands in front of none.
  let frontedCommand: [String]
  let launch: ServerLauncher

  package init(fronting command: [String] = [], launch: @escaping ServerLauncher = ServerProcess.init) {
    frontedCommand = command
    self.launch = launch
  }
}

/// Owns the other language servers: the one that limn stands in front of, and those that it starts for their tokens.
/// It keeps their documents in step, supplies their tokens as the semantic layer, and passes messages through.
final class UpstreamProxy: DocumentObserver {
  /// What the server behind limn has answered to `initialize`.
  struct Greeting {
    let capabilities: JSON
    let encoding: PositionEncoding
  }

  /// How an attempt to start the server behind limn has ended.
  enum Start {
    case greeted(Greeting)
    case refused(error: JSON)
    /// The server is missing, or has stopped.
    case failed
  }

  let embedded: EmbeddedService
  let embeddedRequests: EmbeddedRequests
  private let setup: Upstreams
  private let highlighter: Highlighter
  private let documents: DocumentStore
  private let loading: LoadingService
  private let diagnostics: DiagnosticService
  private let configuration: ConfigurationService
  private let connection: Connection
  private let now: () -> Instant
  private let passThrough: PassThrough
  private let started: StartedServers
  private var fronted: UpstreamServer?
  private var traces = ServerTraces()
  private var serversByDocument: [DocumentID: UpstreamServer] = [:]
  /// The documents whose server has kept a request waiting in vain, and has given no tokens since.
  private var lateDocuments: Set<DocumentID> = []

  init(
    _ setup: Upstreams, highlighter: Highlighter, documents: DocumentStore, loading: LoadingService,
    diagnostics: DiagnosticService, configuration: ConfigurationService, connection: Connection,
    now: @escaping () -> Instant
  ) {
    self.setup = setup
    self.highlighter = highlighter
    self.documents = documents
    self.loading = loading
    self.diagnostics = diagnostics
    self.configuration = configuration
    self.connection = connection
    self.now = now
    passThrough = PassThrough(connection: connection, now: now)
    started = StartedServers(launch: setup.launch, highlighter: highlighter, configuration: configuration, now: now)
    embedded = EmbeddedService(
      started: started, highlighter: highlighter, documents: documents, diagnostics: diagnostics,
      configuration: configuration, connection: connection, now: now)
    embeddedRequests = EmbeddedRequests(embedded: embedded, highlighter: highlighter, connection: connection, now: now)
  }

  // MARK: The servers' life

  /// Whether limn was started to stand in front of another server.
  var standsInFront: Bool { !setup.frontedCommand.isEmpty }
  var watches: [Watch] { attendedServers.compactMap(\.watch) }
  var nextDeadline: Instant? {
    let own = [passThrough.nextDeadline, embedded.nextDeadline, embeddedRequests.nextDeadline]
    return (attendedServers.map(\.nextDeadline) + own).compactMap { $0 }.min()
  }

  private var allServers: [UpstreamServer] { (fronted.map { [$0] } ?? []) + started.all }

  /// The server behind limn is not read while the client is congested, since most of what it says goes to the client.
  private var attendedServers: [UpstreamServer] { connection.isCongested ? started.all : allServers }

  /// `params` are the editor's for `initialize`.
  func startFrontedServer(params: JSON) {
    var params = params
    if params["initializationOptions"]?["limn"] != nil { params.set(["initializationOptions", "limn"], to: nil) }
    if let forced = configuration.settings.positionEncoding {
      params.set(["capabilities", "general", "positionEncodings"], to: [forced.rawValue.json])
    }
    fronted = UpstreamServer(
      setup.frontedCommand, params: params, servesEditor: true, timing: highlighter.limits.upstreamTiming,
      launch: setup.launch, now: now)
    fronted?.start()
  }

  /// Takes in what the servers have sent, and asks them what is due. `onStart` is called when the server behind
  /// limn has answered `initialize`, or has stopped.
  func exchangeWithServers(onStart: (Start) -> Void) {
    for server in attendedServers {
      let wasFronted = server === fronted
      // `onStart` can let go of the server behind limn, and then the rest of its events are void.
      for event in server.work() where !wasFronted || server === fronted {
        if wasFronted { handle(event, fromFronted: server, onStart: onStart) } else { handle(event, from: server) }
      }
    }
    passThrough.answerCancelledRequests()
    embedded.work()
    embeddedRequests.work()
  }

  /// Gives each document the server that the settings name, and ends the servers that are left with none.
  func adoptSettings() {
    for open in documents.all where !open.document.isLoading { attachServer(to: open) }
    embedded.adoptSettings()
    started.removeIdle()
    for server in allServers { server.setTiming(highlighter.limits.upstreamTiming) }
  }

  /// Lets the servers save their state, and then ends them.
  func shutDown() {
    for server in allServers { server.shutDown() }
    failPassedOnRequests("limn shut down")
    removeAll()
  }

  /// Lets go of every server, which kills its process.
  func removeAll() {
    fronted = nil
    started.removeAll()
    embedded.removeAll()
    traces = ServerTraces()
    serversByDocument = [:]
  }

  // MARK: Passing through

  var passedOnRequestCount: Int { passThrough.editorRequestCount + embeddedRequests.count }

  /// Whether a request of the editor's was passed on, and has no answer yet.
  func isAnswering(_ id: RequestID) -> Bool { passThrough.isAnswering(id) }

  func frontedServerOffers(_ capability: String) -> Bool { fronted?.offers(capability) == true }

  /// Gives a message of the editor's to the server behind limn. False if there is none to take it.
  @discardableResult
  func passOn(_ message: Message) throws(ResponseError) -> Bool {
    guard let fronted else { return false }
    // The server hears of a document only when all of it is there.
    if loading.isReadingAnyFile, let open = try? documents.document(namedIn: message) {
      loading.load(open, through: nil)
    }
    return try passThrough.send(message, to: fronted)
  }

  func failPassedOnRequests(_ reason: String) {
    passThrough.failRequests(reason)
    embeddedRequests.fail(reason)
  }

  // MARK: Documents and their tokens

  func server(of open: OpenDocument) -> UpstreamServer? { serversByDocument[open.id] }

  /// Whether a server has the document, or code inside it.
  func hasServer(for open: OpenDocument) -> Bool { server(of: open) != nil || !embedded.documents(in: open).isEmpty }

  func expectsTokens(for open: OpenDocument) -> Bool {
    server(of: open)?.isPending(open.uri) == true || embedded.expectsTokens(for: open)
  }

  /// Asks for a document's tokens without waiting for a pause in typing.
  func hurry(_ open: OpenDocument) {
    server(of: open)?.hurry(open.uri)
    embedded.hurry(open)
  }

  func noteWaitInVain(for open: OpenDocument) { lateDocuments.insert(open.id) }

  func isLate(for open: OpenDocument) -> Bool { lateDocuments.contains(open.id) }

  func documentDidLoad(_ open: OpenDocument) { attachServer(to: open) }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    server(of: open)?.apply(edit, to: open.uri, text: open.text, version: open.version)
  }

  func documentWillClose(_ open: OpenDocument) { detachServer(from: open) }

  func documentDidClose(_ open: OpenDocument) { lateDocuments.remove(open.id) }

  /// Hands a fully loaded document to the server that it should have, if any.
  private func attachServer(to open: OpenDocument) {
    let wanted = fronted ?? started.server(for: open.document.language?.name ?? open.languageID, at: open.uri)
    guard wanted !== server(of: open) else { return }
    detachServer(from: open)
    serversByDocument[open.id] = wanted
    let isCell = open.isCell && wanted === fronted
    wanted?.open(open.uri, languageID: open.languageID, text: open.text, version: open.version, isCell: isCell)
  }

  private func detachServer(from open: OpenDocument) {
    serversByDocument.removeValue(forKey: open.id)?.close(open.uri)
    removeTokens(of: open)
  }

  /// Removes the tokens of a document's own server, and keeps those of its embedded code.
  private func removeTokens(of open: OpenDocument) {
    highlighter.removeLayer(.semantic, of: open.document)
    embedded.repaint(open)
  }

  // MARK: Events

  private func handle(_ event: UpstreamServer.Event, fromFronted server: UpstreamServer, onStart: (Start) -> Void) {
    switch event {
    case .initialized(let capabilities):
      onStart(.greeted(Greeting(capabilities: capabilities, encoding: server.encoding)))
      warnIfEncodingDiffers(server)
    case .refused(let error): onStart(.refused(error: error))
    case .stopped:
      onStart(.failed)
      passThrough.failRequests("\(server.command[0]) stopped")
      for message in traces.withdraw(through: connection) { relay(message, from: server) }
    case .message(let message):
      traces.follow(message)
      relay(message, from: server)
    default: handle(event, from: server)
    }
  }

  private func relay(_ message: Message, from server: UpstreamServer) {
    let isDiagnostics = message.kind == .notification(method: PublishedDiagnostics.method)
    if isDiagnostics, diagnostics.take(message, encoding: server.encoding, forEditor: true) { return }
    passThrough.relay(message, from: server)
  }

  private func handle(_ event: UpstreamServer.Event, from server: UpstreamServer) {
    switch event {
    case .initialized, .refused: break
    case .stopped:
      embedded.serverDidStop(server)
      embeddedRequests.fail(of: server, "\(server.command[0]) stopped")
    case .notice(let text): connection.notifyClient(.warning, text)
    case .ignored(let reason): connection.log(.warning, "output of \(server.command[0]) was ignored: \(reason)")
    case .message(let message):
      if case .response(let id?) = message.kind {
        embeddedRequests.receive(message, to: id, from: server)
      } else if !embedded.takeDiagnostics(message) {
        _ = diagnostics.take(message, encoding: server.encoding, forEditor: false)
      }
    case .tokens(let uri, let tokens, let length, let editsSince):
      if let host = embedded.take(tokens, for: uri, editsSince: editsSince) { lateDocuments.remove(host.id) }
      guard let open = documents[uri] else { return }
      // With no colours of limn's own, there is nothing to protect.
      var supply = Supply(
        layer: .semantic, blend: open.document.language == nil ? .covering : .refiningNames, range: 0..<length,
        tokens: tokens)
      supply.editsSince = editsSince
      lateDocuments.remove(open.id)
      highlighter.supply(supply, to: open.document)
      embedded.repaint(open)
    case .lostTokens(let uri):
      embedded.dropTokens(for: uri)
      documents[uri].map(removeTokens)
    }
  }

  private func warnIfEncodingDiffers(_ server: UpstreamServer) {
    let editors = configuration.client.encoding
    guard server.encoding != editors else { return }
    let difference = "\(server.command[0]) counts in \(server.encoding.rawValue) and the editor in \(editors.rawValue)"
    connection.notifyClient(.warning, "\(difference), so its positions can be off")
  }
}
