import Configuration
import Engine
import JSON
import JSONRPC
import Text

/// Owns the settings and the client's profile, and configures the highlighter by them.
final class ConfigurationService {
  /// The settings in force: the editor's over the file's.
  private(set) var settings: Settings
  private(set) var fileSettings: Settings
  private(set) var client = ClientProfile()
  private var editorSettings = Settings()
  private let highlighter: Highlighter
  private let connection: Connection

  init(fileSettings: Settings, highlighter: Highlighter, connection: Connection) {
    settings = fileSettings
    self.fileSettings = fileSettings
    self.highlighter = highlighter
    self.connection = connection
  }

  /// Takes the editor's settings and its profile from the parameters of `initialize`.
  func initialize(_ params: JSON, standsInFront: Bool) throws(ResponseError) {
    // The options of a server behind limn can have the same names, so limn's may stand under `limn`.
    let options = params["initializationOptions"]
    let mayBeAnothers = standsInFront && options?["limn"] == nil
    do { editorSettings = try Settings(fromEditor: options?["limn"] ?? options) } catch {
      if !mayBeAnothers { throw error }
    }
    if mayBeAnothers, (try? editorSettings.resolvedLimits()) == nil { editorSettings = Settings() }
    try apply(fileSettings.overridden(by: editorSettings))
    client = ClientProfile(initialize: params, settings: settings)
  }

  /// Fixes the encoding for good. That of the server behind limn wins over the client's, and a setting over both.
  func settleEncoding(preferring serversEncoding: PositionEncoding?) {
    client.agree(on: settings.positionEncoding ?? serversEncoding ?? client.encoding)
  }

  /// Reads the user's file again, and lays what the editor has sent over the editor's earlier settings.
  func change(editorSettings json: JSON?) throws(ResponseError) {
    var sent = try Settings(fromEditor: json)
    if sent.servers != nil {
      // An editor's workspace settings can come from a cloned repository.
      connection.notifyClient(
        .warning, "'servers' is taken only from config.json and initializationOptions, and was ignored")
      sent = sent.withoutServers
    }
    let file = fileSettings.reloaded()
    try apply(file.overridden(by: editorSettings).overridden(by: sent))
    let hasNewMistakes = file.mistakes != fileSettings.mistakes
    fileSettings = file
    if hasNewMistakes { reportMistakes() }
    editorSettings = editorSettings.overridden(by: sent)
    client.adopt(settings)
  }

  /// Shows the user what was left out of the file.
  func reportMistakes() {
    for mistake in fileSettings.mistakes { connection.notifyClient(.error, mistake) }
  }

  /// Puts settings in force. If they are not valid, nothing changes.
  private func apply(_ new: Settings) throws(ResponseError) {
    do {
      let limits = try new.resolvedLimits()
      let rules = new.processorRules
      // New processors would have every document published again, so those in use stay if the rules are the same.
      var processors = highlighter.processors
      if processors == nil || rules != settings.processorRules {
        processors = rules.isEmpty ? nil : try Processors(rules, budget: highlighter.searchBudget)
      }
      highlighter.configure(limits: limits, processors: processors, isSteady: new.steady ?? true)
    } catch {
      throw ResponseError(.invalidParams, error.description)
    }
    settings = new
  }
}

struct DidChangeConfigurationNotification: NotificationHandler {
  struct Params: Parameters {
    /// What the editor sends under `limn`. Without it, only the user's file is read again.
    let settings: JSON?

    init(_ message: Message) { settings = (try? message.params(JSON.self))?["settings"]?["limn"] }
  }

  static let method = "workspace/didChangeConfiguration"
  static let isAlsoPassedOn = true
  let configuration: ConfigurationService
  let documents: DocumentStore
  let semanticTokens: SemanticTokens
  let renders: RenderService
  let upstream: UpstreamProxy

  func handle(_ params: Params) throws(ResponseError) {
    try configuration.change(editorSettings: params.settings)
    semanticTokens.adoptLimits(for: documents.all)
    documents.reconsiderLayers()
    renders.adoptSettings()
    upstream.adoptSettings()
  }
}

extension Settings {
  /// Anything but an object counts as no settings, because Lua clients write an empty object as `[]`.
  fileprivate init(fromEditor json: JSON?) throws(ResponseError) {
    guard let json, json.members != nil else {
      self.init()
      return
    }
    do { self = try JSON.decode(from: json.bytes) } catch {
      throw ResponseError(.invalidParams, "limn's settings: \(error)")
    }
  }
}
