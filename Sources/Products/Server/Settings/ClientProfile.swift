import Configuration
import JSON
import LSP
import Text

/// What the client can do, and its known habits.
struct ClientProfile {
  private(set) var encoding = PositionEncoding.utf16
  private(set) var legend = Legend()
  /// The client's workspace folders, as URIs.
  private(set) var roots: [String] = []
  /// The client's capabilities under `textDocument`, as it wrote them.
  private(set) var documentCapabilities: JSON?
  private(set) var wantsInvalidations = false
  private(set) var wantsTokensInInvalidations = false
  private(set) var wantsOffsets = false
  private(set) var appliesEdits = false
  private(set) var showsDocuments = false
  private(set) var takesRefresh = false
  private(set) var takesNestedSymbols = false
  private(set) var takesAllSymbolKinds = false
  /// The client keeps an answer until the next edit, whatever it is told, so the answer has to be final.
  private(set) var needsFinalAnswers = true
  /// After a refresh, Neovim 0.12 applies the next delta to its range answer instead of to the array that it names.
  private(set) var losesArrayOnRefresh = false
  /// All servers of a VS Code window share one table of commands, and a server that announces a name which is taken
  /// fails to start.
  private(set) var sharesCommandNames = false
  private(set) var takesCommandsLater = false

  /// The profile that holds until `initialize`.
  init() {}

  /// The parameters are read leniently, because Lua clients send an empty object as `[]`.
  init(initialize params: JSON, settings: Settings) {
    let capabilities = params["capabilities"]
    let name = params["clientInfo"]?["name"]?.string?.lowercased() ?? ""
    let offered = capabilities?["general"]?["positionEncodings"]?.elements ?? []
    let knownEncodings = offered.compactMap { $0.string.flatMap(PositionEncoding.init) }
    encoding = settings.positionEncoding ?? knownEncodings.first ?? .utf16

    // Each fork of VS Code has a name of its own, but their common client library names this parser.
    let isVSCode = name.hasPrefix("visual studio code") || capabilities?["general"]?["markdown"]?["parser"] == "marked"
    let tokens = capabilities?["textDocument"]?["semanticTokens"]
    let types = tokens?["tokenTypes"]?.elements?.compactMap(\.string) ?? []
    let hasOwnColours = tokens?["augmentsSyntaxTokens"] == true
    let ownColours: OwnColours = isVSCode ? .vsCode : hasOwnColours ? .general : .none
    legend = Legend(
      settings.legend ?? .standard, clientTypes: types, constantsAreEnumMembers: name == "neovim",
      over: settings.legend == nil ? ownColours : .none)

    roots = params["workspaceFolders"]?.elements?.compactMap { $0["uri"]?.string } ?? []
    if let root = params["rootUri"]?.string { roots.append(root) }

    documentCapabilities = capabilities?["textDocument"]

    let own = capabilities?["experimental"]?["limn"]
    wantsInvalidations = own?["invalidation"] == true
    wantsTokensInInvalidations = own?["tokens"] == true
    wantsOffsets = own?["offsets"] == true
    let symbols = capabilities?["textDocument"]?["documentSymbol"]
    takesNestedSymbols = symbols?["hierarchicalDocumentSymbolSupport"] == true
    takesAllSymbolKinds = symbols?["symbolKind"]?["valueSet"]?.elements?.isEmpty == false
    appliesEdits = capabilities?["workspace"]?["applyEdit"] == true
    showsDocuments = capabilities?["window"]?["showDocument"]?["support"] == true
    takesRefresh = capabilities?["workspace"]?["semanticTokens"]?["refreshSupport"] == true
    let hearsOfChanges = takesRefresh || wantsInvalidations
    needsFinalAnswers = settings.waitForLayers ?? (name == "eglot" || !hearsOfChanges)
    losesArrayOnRefresh = name == "neovim"
    sharesCommandNames = isVSCode
    takesCommandsLater = capabilities?["workspace"]?["executeCommand"]?["dynamicRegistration"] == true
  }

  mutating func agree(on encoding: PositionEncoding) { self.encoding = encoding }

  /// Takes over the settings that may change after `initialize`.
  mutating func adopt(_ settings: Settings) { needsFinalAnswers = settings.waitForLayers ?? needsFinalAnswers }

  /// A range for one of limn's own messages, in the form that the client has chosen.
  func wireRange(_ range: Range<Int>, in text: Rope) -> WireRange {
    guard wantsOffsets else { return .positions(PositionRange(range, in: text, encoding)) }
    let units = text.units(in: range, encoding)
    return .flat(offset: units.lowerBound, length: units.count)
  }
}
