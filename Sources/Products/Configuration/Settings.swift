// The Configuration module reads what a user can set. The daemon and batch runs share it.
//
// `Settings` is the content of `config.json`, or of what an editor sends, and knows how one overrides the other.

import Engine
import JSON
import LSP
import Platform
import Resources
import Text
import Themes

/// What a user can set: in `config.json`, and over that in an editor's `initializationOptions`.
package struct Settings: Decodable, Sendable {
  package private(set) var format: Int?
  package private(set) var legend: Legend.Style?
  /// This encoding overrides what the client offers. It serves clients that count otherwise than they say.
  package private(set) var positionEncoding: PositionEncoding?
  /// Whether to answer only when all layers are done. It serves clients that claim to refresh and do not.
  package private(set) var waitForLayers: Bool?
  /// False makes the colours of broken text depend on no earlier text.
  package private(set) var steady: Bool?
  package private(set) var limits: [String: Int]?
  package private(set) var theme: String?
  /// Defaults for the options of `limn highlight`, by their long names.
  package private(set) var highlight: [String: JSON]?
  /// A user's own text processors, and whether the shipped ones run after them.
  package private(set) var processors: [ProcessorRule]?
  package private(set) var shippedProcessors: Bool?
  /// Whether `textDocument/onTypeFormatting` indents a new line, and one that a closing bracket starts.
  package private(set) var indentOnType: Bool?
  package private(set) var syntaxDiagnostics: Bool?
  package private(set) var diagnosticsAsMessages: Bool?
  /// The language servers to start for their tokens, by language.
  package private(set) var servers: [String: ServerSettings]?
  /// Where `config.json` was looked for.
  private var folder: String?
  /// The file's content.
  package private(set) var written: JSON = [:]
  /// What `loadSoundParts` has left out of the file, and why.
  package private(set) var mistakes: [String] = []

  private enum CodingKeys: CodingKey, CaseIterable {
    case format, legend, positionEncoding, waitForLayers, steady, limits, theme, highlight, servers
    case processors, shippedProcessors, indentOnType, syntaxDiagnostics, diagnosticsAsMessages
  }

  package init() {}

  /// Reads the user's file, or gives the defaults if there is none.
  package static func load(from folder: String?) throws(Problem) -> Settings {
    var settings = Settings()
    if let path = folder.map({ $0 + "/config.json" }), Files.exists(path) {
      settings = try Settings(SourceFile(reading: path))
    }
    settings.folder = folder
    return settings
  }

  package var themeFolder: String? { folder.map { $0 + "/themes" } }

  /// Reads the user's file without its mistakes, so that an editor keeps its colours.
  package static func loadSoundParts(from folder: String?) -> Settings {
    var defaults = Settings()
    defaults.folder = folder
    return defaults.reloaded()
  }

  /// Reads the file again, without its mistakes. If none of it can be read, these settings stay.
  package func reloaded() -> Settings {
    guard let path = folder.map({ $0 + "/config.json" }) else { return self }
    var settings = self
    do throws(Problem) {
      var sieve = SettingsSieve(path: path)
      settings = Files.exists(path) ? try sieve.soundSettings() : Settings()
      settings.mistakes = sieve.mistakes.map { "\($0.description) (this setting is ignored)" }
    } catch {
      settings.mistakes = ["\(error.description) (the file is ignored)"]
    }
    settings.folder = folder
    return settings
  }

  init(_ file: SourceFile) throws(Problem) {
    self = file.bytes.allSatisfy { $0 <= .space } ? Settings() : try file.decode()
    guard format ?? 1 == 1 else { throw Problem("this limn reads only \"format\": 1; upgrade limn", in: file.path) }
    let known = CodingKeys.allCases.map(\.stringValue)
    let json: JSON? = try? file.decode()
    written = json ?? [:]
    if let name = json?.members?.map(\.name).first(where: { !known.contains($0) && $0 != "$schema" }) {
      throw Problem("there is no setting '\(name)'.\(suggestion(for: name, among: known))", in: file.path)
    }
    do { _ = try resolvedLimits() } catch { throw Problem(error.description, in: file.path) }
  }

  package func resolvedLimits() throws(Problem) -> Limits {
    var result = Limits()
    try result.set(limits ?? [:])
    return result
  }

  package var processorRules: [ProcessorRule] {
    (processors ?? []) + (shippedProcessors == false ? [] : ProcessorRule.shipped)
  }

  package var hasEmbeddedServers: Bool { servers?.values.contains { $0.embedded == true } == true }

  /// These settings, with no language server to start.
  package var withoutServers: Settings {
    var result = self
    result.servers = nil
    return result
  }

  package func overridden(by other: Settings) -> Settings {
    var result = self
    result.legend = other.legend ?? legend
    result.positionEncoding = other.positionEncoding ?? positionEncoding
    result.waitForLayers = other.waitForLayers ?? waitForLayers
    result.steady = other.steady ?? steady
    result.theme = other.theme ?? theme
    result.servers = other.servers.map { (servers ?? [:]).merging($0) { $1 } } ?? servers
    result.processors = other.processors ?? processors
    result.shippedProcessors = other.shippedProcessors ?? shippedProcessors
    result.indentOnType = other.indentOnType ?? indentOnType
    result.syntaxDiagnostics = other.syntaxDiagnostics ?? syntaxDiagnostics
    result.diagnosticsAsMessages = other.diagnosticsAsMessages ?? diagnosticsAsMessages
    result.limits = (limits ?? [:]).merging(other.limits ?? [:]) { $1 }
    return result
  }
}

/// A language server to start for its tokens.
package struct ServerSettings: Decodable, Sendable {
  package let command: [String]
  /// Whether the server also gets code of its language that lies inside other documents.
  package let embedded: Bool?
  let initializationOptions: JSON?

  package init(command: [String]) {
    self.command = command
    embedded = nil
    initializationOptions = nil
  }

  /// The parameters of the server's `initialize` request. `root` is a URI.
  package func initializeParams(root: String?) -> JSON {
    [
      "clientInfo": ["name": "limn"], "rootUri": root.map(JSON.string) ?? .null,
      "workspaceFolders": root.map { [["uri": .string($0), "name": .string(Files.name(of: $0))]] },
      "initializationOptions": initializationOptions,
    ]
  }
}
