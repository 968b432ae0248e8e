import Configuration
import JSON
import LSP
import Text

/// What the client can do, and its known habits.
struct ClientProfile {
  var encoding = PositionEncoding.utf16
  var legend = Legend()
  var wantsInvalidations = false
  var wantsTokensInInvalidations = false
  var wantsOffsets = false
  var appliesEdits = false
  var showsDocuments = false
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
    let own = capabilities?["experimental"]?["limn"]
    (wantsInvalidations, wantsTokensInInvalidations) = (own?["invalidation"] == true, own?["tokens"] == true)
    wantsOffsets = own?["offsets"] == true
    appliesEdits = capabilities?["workspace"]?["applyEdit"] == true
    showsDocuments = capabilities?["window"]?["showDocument"]?["support"] == true
    takesRefresh = capabilities?["workspace"]?["semanticTokens"]?["refreshSupport"] == true
    needsFinalAnswers = settings.waitForLayers ?? (name == "eglot" || !(takesRefresh || wantsInvalidations))
    losesArrayOnRefresh = name == "neovim"
  }

  /// A range in one of limn's own messages.
  func json(for range: Range<Int>, in text: Rope) -> JSON {
    guard wantsOffsets else { return PositionRange(range, in: text, encoding).json }
    let units = text.units(in: range, encoding)
    return WireRange.flat(offset: units.lowerBound, length: units.count).json
  }

  /// limn's capabilities, over those of the server behind it.
  func serverCapabilities(over other: JSON, settings: Settings) -> JSON {
    var capabilities = other
    capabilities["positionEncoding"] = .string(encoding.rawValue)
    // Editors take a bare number to ask for didSave too.
    if other["textDocumentSync"]?.integer ?? 0 > 0 { capabilities.set(["textDocumentSync", "save"], to: true) }
    capabilities.set(["textDocumentSync", "openClose"], to: true)
    capabilities.set(["textDocumentSync", "change"], to: 2)
    capabilities["semanticTokensProvider"] = ["legend": legend.json, "range": true, "full": ["delta": true]]
    capabilities.set(["experimental", "limn"], to: ["version": 1])
    // A replacement is asked for after a space, or after its trigger.
    let triggers = settings.processorRules.filter { $0.replacement != nil }.compactMap {
      $0.trigger ?? $0.pattern.last.map(String.init)
    }
    let typing: JSON = [
      "firstTriggerCharacter": " ", "moreTriggerCharacter": .strings(Set(triggers).subtracting([" "]).sorted()),
    ]
    for (method, name) in LanguageServer.standardServices where [nil, .null, false].contains(capabilities[name]) {
      capabilities[name] = method.hasSuffix("onTypeFormatting") ? (triggers.isEmpty ? nil : typing) : true
    }
    let commands =
      (other["executeCommandProvider"]?["commands"]?.elements ?? []) + LanguageServer.commands.map(JSON.string)
    capabilities.set(["executeCommandProvider", "commands"], to: .array(commands))
    return capabilities
  }
}
