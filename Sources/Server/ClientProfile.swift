import JSONRPC
import LSP
import Text

/// What the client can do, and its known habits.
struct ClientProfile {
  var encoding = PositionEncoding.utf16
  var legend = Legend()
  var wantsInvalidations = false
  var takesRefresh = false
  /// It keeps an answer until the next edit, whatever it is told, so the answer has to be final.
  var needsFinalAnswers = true
  /// After a refresh, Neovim 0.12 applies the next delta to its range answer instead of to the array that it names.
  var losesArrayOnRefresh = false

  init() {}

  /// The parameters are read leniently: Lua clients send an empty object as `[]`.
  init(initialize params: JSON, settings: Settings) {
    let capabilities = params["capabilities"]
    let name = params["clientInfo"]?["name"]?.string?.lowercased() ?? ""
    let offered = capabilities?["general"]?["positionEncodings"]?.elements ?? []
    encoding =
      settings.positionEncoding ?? offered.compactMap { $0.string.flatMap(PositionEncoding.init) }.first ?? .utf16

    let types = capabilities?["textDocument"]?["semanticTokens"]?["tokenTypes"]?.elements?.compactMap(\.string) ?? []
    legend = Legend(settings.legend ?? .standard, clientTypes: types, constantsAreEnumMembers: name == "neovim")
    wantsInvalidations = capabilities?["experimental"]?["limn"]?["invalidation"] == true
    takesRefresh = capabilities?["workspace"]?["semanticTokens"]?["refreshSupport"] == true
    needsFinalAnswers = settings.waitForLayers ?? (name == "eglot" || !(takesRefresh || wantsInvalidations))
    losesArrayOnRefresh = name == "neovim"
  }

  var serverCapabilities: JSON {
    [
      "positionEncoding": .string(encoding.rawValue),
      "textDocumentSync": ["openClose": true, "change": 2],
      "semanticTokensProvider": ["legend": legend.json, "range": true, "full": ["delta": true]],
      "experimental": ["limn": ["version": 1]],
    ]
  }
}
