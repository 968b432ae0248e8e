import Configuration
import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

/// A document's diagnostics. One server has one list per document, so limn's own go together with those of the server
/// behind it, and those of embedded code.
struct PublishedDiagnostics: ClientNotification {
  struct SyntaxDiagnostic: JSONConvertible {
    let range: PositionRange
    let message: String

    var json: JSON {
      ["range": range.json, "severity": Severity.error.rawValue.json, "source": "limn", "message": message.json]
    }
  }

  static let method = "textDocument/publishDiagnostics"
  let uri: String
  var version: Int?
  /// The diagnostics of the server behind limn, as it wrote them.
  var fromServer: [JSON] = []
  var embedded: [JSON] = []
  var syntax: [SyntaxDiagnostic] = []

  var json: JSON {
    ["uri": uri.json, "version": version?.json, "diagnostics": .array(fromServer + embedded + syntax.map(\.json))]
  }
}

/// LSP's numbers for the severities that limn tells apart.
private enum Severity: Int {
  case error = 1
  case warning = 2
}

/// Publishes syntax errors as diagnostics, and turns other servers' diagnostics into messages, if the settings say so.
final class DiagnosticService: DocumentObserver {
  private final class State {
    var published: PublishedDiagnostics
    /// The last version whose syntax errors were asked for.
    var diagnosedVersion: Int?
    /// The ids of the messages that were made from language servers' diagnostics, by the prefix that they share.
    var messageIDs: [String: [String]] = [:]

    init(uri: String) { published = PublishedDiagnostics(uri: uri) }
  }

  /// The most syntax errors that are published for a document. A text in another language has one on every line.
  private static let syntaxErrorLimit = 100

  private let highlighter: Highlighter
  private let documents: DocumentStore
  private let messages: MessageService
  private let configuration: ConfigurationService
  private let connection: Connection
  private var states: [DocumentID: State] = [:]

  init(
    highlighter: Highlighter, documents: DocumentStore, messages: MessageService, configuration: ConfigurationService,
    connection: Connection
  ) {
    self.highlighter = highlighter
    self.documents = documents
    self.messages = messages
    self.configuration = configuration
    self.connection = connection
  }

  private var publishesSyntaxErrors: Bool { configuration.settings.syntaxDiagnostics == true }
  /// Whether limn may add to the list of the server behind it.
  private var mergesLists: Bool { publishesSyntaxErrors || configuration.settings.hasEmbeddedServers }
  private var makesMessages: Bool { configuration.settings.diagnosticsAsMessages == true }

  /// Takes in a language server's `publishDiagnostics`. True if it has been sent on, together with limn's own or under
  /// the editor's spelling of the URI.
  func take(_ message: Message, encoding: PositionEncoding, forEditor: Bool) -> Bool {
    guard let uri = try? message.params(DocumentIdentifier.self).uri, let open = documents[uri] else { return false }
    let isRespelled = !uri.utf8.elementsEqual(open.uri.utf8)
    guard makesMessages || mergesLists || isRespelled, let params = try? message.params(JSON.self) else {
      return false
    }
    let state = state(of: open)
    let diagnostics = params["diagnostics"]?.elements ?? []
    let isCurrent = (params["version"]?.integer ?? open.version) == open.version
    if isCurrent { makeMessages("diagnostic", from: diagnostics, in: open, encoding) }
    guard forEditor, mergesLists || isRespelled else { return false }
    state.published.fromServer = diagnostics
    var published = state.published
    published.version = published.embedded.isEmpty && !publishesSyntaxErrors ? params["version"]?.integer : nil
    connection.notify(published)
    return true
  }

  /// Takes all diagnostics of a document's embedded code, which count in its present text and the editor's encoding.
  func publish(embedded diagnostics: [JSON], of open: OpenDocument) {
    let state = state(of: open)
    guard diagnostics != state.published.embedded else { return }
    state.published.embedded = diagnostics
    makeMessages("embedded-diagnostic", from: diagnostics, in: open, configuration.client.encoding)
    connection.notify(state.published)
  }

  /// Asks for the syntax errors of each version that settles.
  func catchUp(with open: OpenDocument) {
    guard publishesSyntaxErrors, states[open.id]?.diagnosedVersion != open.version, open.document.isSettled else {
      return
    }
    state(of: open).diagnosedVersion = open.version
    highlighter.ask(.errors, of: open.document) { [weak self] answer in
      let errors: [SyntaxError] = if case .errors(let errors) = answer { errors } else { [] }
      self?.publish(errors, of: open)
    }
  }

  /// Takes back what limn has added to a closed document's list, which the editor would otherwise go on showing.
  func documentDidClose(_ open: OpenDocument) {
    guard let published = states.removeValue(forKey: open.id)?.published,
      !published.syntax.isEmpty || !published.embedded.isEmpty
    else { return }
    connection.notify(PublishedDiagnostics(uri: open.uri))
  }

  private func state(of open: OpenDocument) -> State { states.object(for: open.id, orInsert: State(uri: open.uri)) }

  /// Replaces the messages whose ids have this prefix, if the settings ask for messages.
  private func makeMessages(
    _ prefix: String, from diagnostics: [JSON], in open: OpenDocument, _ encoding: PositionEncoding
  ) {
    guard makesMessages else { return }
    let state = state(of: open)
    let made = diagnostics.enumerated().compactMap { index, diagnostic in
      Self.message(id: "\(prefix)-\(index)", from: diagnostic, in: open.text, encoding)
    }
    messages.update(open, retracting: state.messageIDs[prefix] ?? [], reporting: made)
    state.messageIDs[prefix] = made.map(\.id)
  }

  private func publish(_ errors: [SyntaxError], of open: OpenDocument) {
    guard documents.isOpen(open) else { return }
    let state = state(of: open)
    state.published.syntax = errors.prefix(Self.syntaxErrorLimit).map { error in
      PublishedDiagnostics.SyntaxDiagnostic(
        range: PositionRange(error.range, in: open.text, configuration.client.encoding),
        message: error.missing.map { "Missing \($0)" } ?? "Syntax error")
    }
    connection.notify(state.published)
  }

  /// The message for a diagnostic, with the first line as its summary. Nil if the diagnostic has no valid range.
  private static func message(id: String, from diagnostic: JSON, in text: Rope, _ encoding: PositionEncoding)
    -> Messages.Message?
  {
    guard let range = try? JSON.decode(WireRange.self, from: diagnostic["range"]?.bytes ?? []),
      (try? range.validate()) != nil
    else { return nil }
    let category: Messages.Category =
      switch Severity(rawValue: diagnostic["severity"]?.integer ?? Severity.error.rawValue) {
      case .error: .error
      case .warning: .warning
      case nil: .informational
      }
    let written = diagnostic["message"]?.string ?? ""
    let parts = written.split(maxSplits: 1, whereSeparator: \.isNewline).map(String.init)
    return Messages.Message(
      id: id, range: range.locate(in: text, encoding).range, category: category, summary: parts.first ?? "",
      description: parts.dropFirst().first)
  }
}
