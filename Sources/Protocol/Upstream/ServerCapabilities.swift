import JSON
import Text

/// What another server has said of itself in its answer to `initialize`.
struct ServerCapabilities {
  /// How the server wants to hear of edits.
  enum Sync {
    case none, wholeText, incremental
  }

  let json: JSON
  let encoding: PositionEncoding
  let sync: Sync
  let legend: ServerLegend
  let givesWholeTokens: Bool
  let givesDeltas: Bool
  let givesRangeTokens: Bool

  init(_ json: JSON) {
    self.json = json
    encoding = json["positionEncoding"]?.string.flatMap(PositionEncoding.init) ?? .utf16
    // LSP writes the kind as a number, either bare or as the member `change`.
    let syncOptions = json["textDocumentSync"]
    switch (syncOptions?["change"] ?? syncOptions)?.integer {
    case 0: sync = .none
    case 2: sync = .incremental
    default: sync = .wholeText
    }

    let provider = json["semanticTokensProvider"]
    func isOffered(_ option: JSON?) -> Bool { option == true || option?.members != nil }
    legend = ServerLegend(provider?["legend"])
    givesWholeTokens = isOffered(provider?["full"])
    givesDeltas = provider?["full"]?["delta"] == true
    givesRangeTokens = isOffered(provider?["range"])
  }

  func offers(_ capability: String) -> Bool { ![nil, .null, false].contains(json[capability]) }
}
