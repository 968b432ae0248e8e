import Engine
import JSON
import JSONRPC
import LSP
import Text
import Tokens

extension LanguageServer {
  private struct SupplyParams: Decodable {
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

  private static let layerLimit = 64

  func kind(named name: String) throws(ResponseError) -> TokenKind {
    guard let kind = TokenKind(supplied: name) else {
      throw ResponseError(.invalidParams, "a token name has at most 256 bytes, and there are at most 16,384 names")
    }
    return kind
  }

  /// `limn/supplyTokens`.
  func supplyTokens(_ message: Message) throws(ResponseError) {
    let (open, params) = (try document(of: message), try message.params(SupplyParams.self))
    guard !LayerID(params.layer).isReserved else {
      throw ResponseError(.invalidParams, "the layer '\(params.layer)' is limn's own; choose another name")
    }
    guard open.document.layers.contains(LayerID(params.layer)) || open.document.layers.count < Self.layerLimit else {
      throw ResponseError(.requestFailed, "a document has at most \(Self.layerLimit) layers")
    }
    try params.range?.validate()
    load(open, through: params.range)
    let version = params.textDocument.version ?? open.version
    guard let (text, editsSince) = open.text(atVersion: version) else {
      throw ResponseError(
        .requestFailed, "version \(version) of \(open.uri) is unknown or too old; it is at \(open.version)")
    }
    let range = params.range?.locate(in: text, client.encoding).range ?? text.all
    var located: [Token] = []
    for item in params.tokens {
      try item.range.validate()
      located.append(Token(item.range.locate(in: text, client.encoding).range, try kind(named: item.name)))
    }
    var supply = Supply(
      layer: LayerID(params.layer), priority: params.priority ?? 1, blend: .covering, range: range,
      tokens: located.normalized(in: range))
    (supply.merges, supply.editsSince) = (params.merge == true, editsSince)
    highlighter.supply(supply, to: open.document)
  }
}
