import Engine
import JSONRPC
import LSP
import Platform
import Rendering
import Resources
import Text

/// What a user can set: in `config.json`, and over that in an editor's `initializationOptions`.
package struct Settings: Decodable, Sendable {
  package var format: Int?
  package var legend: Legend.Style?
  /// Overrides what the client offers, for clients that count otherwise than they say.
  package var positionEncoding: PositionEncoding?
  /// Answer only when all layers are done, for clients that claim to refresh and do not.
  package var waitForLayers: Bool?
  package var limits: [String: Int]?
  package var theme: String?
  /// Defaults for the options of `limn highlight`, by their long names.
  package var highlight: [String: JSON]?
  /// Beside the file that these settings came from.
  package private(set) var themeFolder: String?

  private enum CodingKeys: CodingKey, CaseIterable {
    case format, legend, positionEncoding, waitForLayers, limits, theme, highlight
  }

  package init() {}

  /// The user's file; the defaults if there is none.
  package static func load(from folder: String?) throws(Problem) -> Settings {
    var settings = Settings()
    if let path = folder.map({ $0 + "/config.json" }), Files.exists(path) {
      settings = try Settings(SourceFile(reading: path))
    }
    settings.themeFolder = folder.map { $0 + "/themes" }
    return settings
  }

  private init(_ file: SourceFile) throws(Problem) {
    self = file.bytes.allSatisfy { $0 <= .space } ? Settings() : try file.decode()
    guard format ?? 1 == 1 else { throw Problem("this limn reads only \"format\": 1; upgrade limn", in: file.path) }
    let known = CodingKeys.allCases.map(\.stringValue)
    let json: JSON? = try? file.decode()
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

  func overridden(by other: Settings) -> Settings {
    var result = self
    result.legend = other.legend ?? legend
    result.positionEncoding = other.positionEncoding ?? positionEncoding
    result.waitForLayers = other.waitForLayers ?? waitForLayers
    result.theme = other.theme ?? theme
    result.limits = (limits ?? [:]).merging(other.limits ?? [:]) { $1 }
    return result
  }
}
