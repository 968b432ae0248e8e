import Engine
import JSONRPC
import LSP
import Text
import Tokens

/// Takes tokens from the client as layers of their own. They may come late, so it keeps the recent versions of each
/// document, and moves the tokens through the edits made since.
final class SuppliedTokenService: DocumentObserver {
  private struct PastVersion {
    let version: Int
    var text: Rope
    /// The edits that led to the next version.
    var edits = EditMap()
  }

  /// The most layers that a document has, since all are overlaid at each publication.
  private static let layerLimit = 64
  /// The most versions that tokens may be behind. Old texts share most of their memory with the present one.
  private static let pastVersionLimit = 64

  private let highlighter: Highlighter
  private let loading: LoadingService
  private let configuration: ConfigurationService
  /// Each document's recent versions, oldest first.
  private var pasts: [DocumentID: [PastVersion]] = [:]

  init(highlighter: Highlighter, loading: LoadingService, configuration: ConfigurationService) {
    self.highlighter = highlighter
    self.loading = loading
    self.configuration = configuration
  }

  func supply(_ params: SupplyTokensRequest.Params, to open: OpenDocument) throws(ResponseError) {
    let layer = LayerID(params.layer)
    guard !layer.isReserved else {
      throw ResponseError(.invalidParams, "the layer '\(layer.name)' is limn's own; choose another name")
    }
    guard open.document.layers.contains(layer) || open.document.layers.count < Self.layerLimit else {
      throw ResponseError(.requestFailed, "a document has at most \(Self.layerLimit) layers")
    }
    try params.range?.validate()
    loading.load(open, through: params.range)
    let version = params.textDocument.version ?? open.version
    guard let (text, editsSince) = text(of: open, atVersion: version) else {
      throw ResponseError(
        .requestFailed, "version \(version) of \(open.uri) is unknown or too old; it is at \(open.version)")
    }

    let encoding = configuration.client.encoding
    let range = params.range?.locate(in: text, encoding).range ?? text.all
    var tokens: [Token] = []
    for item in params.tokens {
      try item.range.validate()
      tokens.append(Token(item.range.locate(in: text, encoding).range, try .fromClient(item.name)))
    }
    var supply = Supply(
      layer: layer, priority: params.priority ?? 1, blend: .covering, range: range, tokens: tokens.normalized(in: range)
    )
    supply.merges = params.merge == true
    supply.editsSince = editsSince
    highlighter.supply(supply, to: open.document)
  }

  func documentWillChange(_ open: OpenDocument) {
    var past = pasts.removeValue(forKey: open.id) ?? []
    if past.count == Self.pastVersionLimit { past.removeFirst() }
    past.append(PastVersion(version: open.version, text: open.text))
    pasts[open.id] = past
  }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    // The versions are taken out of the dictionary while they change, so that they are not copied.
    guard var past = pasts.removeValue(forKey: open.id) else { return }
    switch origin {
    case .client: past[past.count - 1].edits.append(edit)
    case .loading:
      let loaded = open.text.bytes(in: edit.new)
      for index in past.indices { past[index].text.replace(past[index].text.all.suffix(0), with: loaded) }
    }
    pasts[open.id] = past
  }

  func documentDidClose(_ open: OpenDocument) { pasts[open.id] = nil }

  private func text(of open: OpenDocument, atVersion version: Int) -> (text: Rope, editsSince: EditMap)? {
    guard version != open.version else { return (open.text, EditMap()) }
    guard let past = pasts[open.id], let start = past.lastIndex(where: { $0.version == version }) else { return nil }
    var editsSince = EditMap()
    for edit in past[start...].flatMap(\.edits.edits) { editsSince.append(edit) }
    return (past[start].text, editsSince)
  }
}

struct SupplyTokensRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    struct Item: Decodable {
      let range: WireRange
      let name: String
    }

    let textDocument: DocumentIdentifier
    let layer: String
    let priority: Int?
    let range: WireRange?
    let merge: Bool?
    let tokens: [Item]
  }

  static let method = "limn/supplyTokens"
  let suppliedTokens: SuppliedTokenService

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<Null> {
    try suppliedTokens.supply(params, to: open)
    return .now(Null())
  }
}

extension TokenKind {
  /// The kind with a name that the client has chosen.
  static func fromClient(_ name: String) throws(ResponseError) -> TokenKind {
    guard let kind = TokenKind(supplied: name) else {
      throw ResponseError(.invalidParams, "a token name has at most 256 bytes, and there are at most 16,384 names")
    }
    return kind
  }
}
