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

  package init() {}

  /// The user's file; the defaults if there is none.
  package static func load(from folder: String?) throws(Problem) -> Settings {
    guard let path = folder.map({ $0 + "/config.json" }), Files.exists(path) else { return Settings() }
    let settings: Settings = try SourceFile(reading: path).decode()
    guard settings.format ?? 1 == 1 else { throw Problem("this limn reads only \"format\": 1; upgrade limn", in: path) }
    do { _ = try settings.resolvedLimits() } catch { throw Problem(error.description, in: path) }
    return settings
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
    result.limits = (limits ?? [:]).merging(other.limits ?? [:]) { $1 }
    return result
  }
}
