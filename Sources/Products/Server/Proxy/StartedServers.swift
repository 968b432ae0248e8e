import Configuration
import Engine
import JSON
import LSP
import Platform
import Text
import Upstream

/// Owns the language servers that the settings name. One is started for each command and workspace folder.
final class StartedServers {
  private struct Key: Hashable {
    let command: [String]
    let root: URIKey?
  }

  private let launch: ServerLauncher
  private let highlighter: Highlighter
  private let configuration: ConfigurationService
  private let now: () -> Instant
  private var servers: [Key: UpstreamServer] = [:]

  init(
    launch: @escaping ServerLauncher, highlighter: Highlighter, configuration: ConfigurationService,
    now: @escaping () -> Instant
  ) {
    self.launch = launch
    self.highlighter = highlighter
    self.configuration = configuration
    self.now = now
  }

  var all: [UpstreamServer] { Array(servers.values) }

  /// The server that the settings name for a language, in the innermost workspace folder that holds a document.
  func server(for language: String, at uri: String) -> UpstreamServer? {
    guard let configured = configuration.settings.servers?[language], !configured.command.isEmpty else { return nil }
    let place = URIKey(uri)
    let roots = configuration.client.roots.compactMap { root in place.depth(in: URIKey(root)).map { (root, $0) } }
    let root = roots.max { $0.1 < $1.1 }?.0
    return servers.object(
      for: Key(command: configured.command, root: root.map(URIKey.init)),
      orInsert: UpstreamServer(
        configured.command, params: initializeParams(of: configured, root: root), servesEditor: false,
        timing: highlighter.limits.upstreamTiming, launch: launch, now: now))
  }

  /// Ends the servers that have no documents.
  func removeIdle() { servers = servers.filter(\.value.hasDocuments) }

  func removeAll() { servers = [:] }

  /// The answers of a server for embedded code go to the editor, so that server learns what the editor can show.
  private func initializeParams(of configured: ServerSettings, root: String?) -> JSON {
    var params = configured.initializeParams(root: root)
    let sharers = (configuration.settings.servers ?? [:]).values.filter { $0.command == configured.command }
    guard sharers.contains(where: { $0.embedded == true }) else { return params }

    var features: JSON = [:]
    for name in ["hover", "definition", "completion", "signatureHelp", "publishDiagnostics"] {
      features[name] = .object(configuration.client.documentCapabilities?[name]?.members ?? [])
      features.set([name, "dynamicRegistration"], to: nil)
    }
    features.set(["publishDiagnostics", "versionSupport"], to: true)
    // These would let the server write places that limn does not translate, or hold back an item's edit.
    features.set(["completion", "completionList"], to: nil)
    features.set(["completion", "completionItem", "resolveSupport"], to: nil)
    features.set(["signatureHelp", "signatureInformation", "parameterInformation"], to: nil)
    // Columns in files that are not open cannot be converted, so the editor's encoding comes first.
    let editors = configuration.client.encoding
    let encodings = (editors == .utf16 ? [editors] : [editors, .utf16]).map(\.rawValue)
    params["capabilities"] = ["textDocument": features, "general": ["positionEncodings": encodings.json]]
    return params
  }
}
