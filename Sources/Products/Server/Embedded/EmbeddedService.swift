// This folder gives code inside other documents to language servers.
//
// After a pause in typing, `EmbeddedService` surveys a document: it asks the trees for the nested documents, and
// `BlockFinder` picks those that have a server. The `HostDocument` keeps an `EmbeddedDocument` for each, whose
// `EmbeddedText` maps between the code and the host. `EmbeddedRequests` carries the editor's requests to the servers,
// and an `AnswerTranslator` puts what they say into the host's positions.

import Configuration
import Engine
import JSON
import JSONRPC
import LSP
import Languages
import Platform
import Syntax
import Text
import Tokens
import Upstream

/// Owns the embedded documents, decides when a host is surveyed, and passes on their tokens and diagnostics.
final class EmbeddedService: DocumentObserver {
  private enum Survey: Equatable {
    case due(Instant)
    /// The trees have the question. Their answer will be about the text as it is by then.
    case asked
  }

  /// The most embedded documents in one host. Some servers run a thread for each document.
  private static let blockLimit = 1024
  /// A server publishes for one embedded document at a time, and the editor gets the host's whole list. So lists that
  /// come within this time go out as one.
  private static let gatheringTime = Duration.milliseconds(20)

  private let started: StartedServers
  private let highlighter: Highlighter
  private let documents: DocumentStore
  private let diagnostics: DiagnosticService
  private let configuration: ConfigurationService
  private let connection: Connection
  private let now: () -> Instant
  private var hosts: [DocumentID: HostDocument] = [:]
  private var documentsByURI: [URIKey: (host: HostDocument, document: EmbeddedDocument)] = [:]
  /// The hosts that have not been surveyed since their last edit.
  private var surveys: [DocumentID: Survey] = [:]
  /// When to publish the diagnostics of each host for which they may have changed.
  private var publications: [DocumentID: Instant] = [:]
  private var documentsOpened = 0
  private var hasWarnedOfLimit = false

  init(
    started: StartedServers, highlighter: Highlighter, documents: DocumentStore, diagnostics: DiagnosticService,
    configuration: ConfigurationService, connection: Connection, now: @escaping () -> Instant
  ) {
    self.started = started
    self.highlighter = highlighter
    self.documents = documents
    self.diagnostics = diagnostics
    self.configuration = configuration
    self.connection = connection
    self.now = now
  }

  var isEnabled: Bool { configuration.settings.hasEmbeddedServers }

  var nextDeadline: Instant? {
    let surveyTimes: [Instant] = surveys.values.compactMap { survey in
      guard case .due(let time) = survey else { return nil }
      return time
    }
    return (surveyTimes + publications.values).min()
  }

  // MARK: Finding embedded documents

  func documents(in open: OpenDocument) -> [EmbeddedDocument] { hosts[open.id]?.documents ?? [] }

  func find(_ uri: String) -> (host: HostDocument, document: EmbeddedDocument)? { documentsByURI[URIKey(uri)] }

  /// A translator for what a server says about an embedded document as it is now.
  func translator(for document: EmbeddedDocument, in open: OpenDocument) -> AnswerTranslator {
    AnswerTranslator(
      document, hostURI: open.uri, editorsEncoding: configuration.client.encoding, embedded: self, documents: documents)
  }

  // MARK: Surveys

  func needsSurvey(_ open: OpenDocument) -> Bool { surveys[open.id] != nil }

  /// Whether tokens for embedded code can still be expected soon.
  func expectsTokens(for open: OpenDocument) -> Bool {
    needsSurvey(open) || documents(in: open).contains { $0.server.isPending($0.uri) }
  }

  /// Surveys a host and asks for its embedded tokens, without waiting for a pause in typing.
  func hurry(_ open: OpenDocument) {
    for document in documents(in: open) { document.server.hurry(document.uri) }
    if case .due = surveys[open.id], let host = hosts[open.id] { survey(host) }
  }

  /// Brings a host's embedded documents to its present text at once, on the guess that edits have only stretched them.
  /// The survey that is due will correct the guess.
  func guessBlocks(of open: OpenDocument) {
    guard let host = hosts[open.id] else { return }
    adopt(
      host.documents.map { NestedDocument(language: $0.language, ranges: $0.text.ranges.map(host.moved)) }, in: host)
  }

  /// Starts the surveys and sends the diagnostics that are due.
  func work() {
    let now = now()
    for (id, state) in surveys {
      if case .due(let time) = state, time <= now, let host = hosts[id] { survey(host) }
    }
    for (id, time) in publications where time <= now {
      publications[id] = nil
      // The diagnostics of a host that is out of step go out after its survey.
      if let host = hosts[id], host.isInStep { publishDiagnostics(of: host) }
    }
  }

  /// Moves embedded code to the servers that the settings name now.
  func adoptSettings() {
    for open in documents.all where !open.document.isLoading {
      guessBlocks(of: open)
      documentDidLoad(open)
    }
  }

  /// Forgets all embedded documents, and so lets go of their servers.
  func removeAll() {
    hosts = [:]
    documentsByURI = [:]
    surveys = [:]
    publications = [:]
  }

  func documentDidLoad(_ open: OpenDocument) {
    guard isEnabled else { return }
    hosts[open.id] = hosts[open.id] ?? HostDocument(open, highlighter: highlighter)
    scheduleSurvey(of: open, at: now())
  }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    guard let host = hosts[open.id] else { return }
    host.apply(edit)
    scheduleSurvey(of: open, at: now() + .milliseconds(highlighter.limits.pauseMilliseconds))
  }

  func documentWillClose(_ open: OpenDocument) {
    hosts.removeValue(forKey: open.id)?.documents.forEach(close)
    surveys[open.id] = nil
    publications[open.id] = nil
  }

  private func scheduleSurvey(of open: OpenDocument, at time: Instant) {
    if isEnabled, surveys[open.id] != .asked { surveys[open.id] = .due(time) }
  }

  private func survey(_ host: HostDocument) {
    let id = host.open.id
    surveys[id] = .asked
    highlighter.ask(.nestedDocuments, of: host.open.document) { [weak self] answer in
      guard let self, let host = hosts[id] else { return }
      surveys[id] = nil
      let nested: [NestedDocument] = if case .nestedDocuments(let nested) = answer { nested } else { [] }
      adopt(nested, in: host)
    }
  }

  private func adopt(_ nested: [NestedDocument], in host: HostDocument) {
    let finder = BlockFinder(host: host.open) { [self] language in
      configuration.settings.servers?[language]?.embedded == true
        ? started.server(for: language, at: host.open.uri) : nil
    }
    let blocks = finder.blocks(among: nested, limit: Self.blockLimit + 1)
    if blocks.count > Self.blockLimit, !hasWarnedOfLimit {
      hasWarnedOfLimit = true
      connection.notifyClient(
        .warning, "only the first \(Self.blockLimit) pieces of code in \(host.open.uri) go to language servers")
    }
    let ended = host.adopt(Array(blocks.prefix(Self.blockLimit))) { block in
      let uri = makeURI(for: block.language, in: host.open)
      let document = EmbeddedDocument(block.text, uri: uri, language: block.language, server: block.server)
      documentsByURI[URIKey(uri)] = (host, document)
      return document
    }
    ended.forEach(close)
    publishDiagnostics(of: host)
  }

  private func close(_ document: EmbeddedDocument) {
    documentsByURI[URIKey(document.uri)] = nil
    document.close()
  }

  /// A name beside the host's file, so that the server finds the same headers, modules and project as for a real file.
  /// Many servers take only `file` URIs, and tell the language by the extension.
  private func makeURI(for language: String, in open: OpenDocument) -> String {
    documentsOpened += 1
    let hostPath = path(ofURI: open.uri)
    let stem = URIKey(open.uri).isLocalFile && hostPath.hasPrefix("/") ? hostPath : "/untitled"
    let ending = highlighter.catalog.language(named: language)?.extensions.first ?? language
    return uri(ofAbsolutePath: "\(stem).limn-\(documentsOpened).\(ending)")
  }

  // MARK: What the servers say

  /// Takes a server's tokens, and returns their host. The result is nil if they are not for an embedded document.
  func take(_ tokens: [Token], for uri: String, editsSince: EditMap) -> OpenDocument? {
    guard let (host, document) = find(uri) else { return nil }
    // The server is about to be asked again for code that has changed.
    if editsSince.isEmpty {
      document.setTokens(tokens)
      host.paint(document)
    }
    return host.open
  }

  func dropTokens(for uri: String) { _ = take([], for: uri, editsSince: EditMap()) }

  /// Paints the embedded tokens again, after the host's own server has changed the layer that they share.
  func repaint(_ open: OpenDocument) { hosts[open.id]?.paintAll() }

  /// Takes a server's `publishDiagnostics`, and says whether it is about an embedded document.
  func takeDiagnostics(_ message: Message) -> Bool {
    guard let uri = try? message.params(DocumentIdentifier.self).uri, let (host, document) = find(uri) else {
      return false
    }
    if let params = try? message.params(JSON.self) { document.takeDiagnostics(params) }
    schedulePublication(for: host)
    return true
  }

  func serverDidStop(_ server: UpstreamServer) {
    for (host, document) in documentsByURI.values where document.server === server {
      document.dropDiagnostics()
      schedulePublication(for: host)
    }
  }

  private func schedulePublication(for host: HostDocument) {
    publications[host.open.id] = publications[host.open.id] ?? now() + Self.gatheringTime
  }

  private func publishDiagnostics(of host: HostDocument) {
    let all = host.documents.flatMap { document in
      document.diagnostics.map(translator(for: document, in: host.open).diagnostic)
    }
    diagnostics.publish(embedded: all, of: host.open)
  }
}
