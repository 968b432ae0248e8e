import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text
import Themes
import Tokens

/// A token as limn's own messages write it: with its name, its layer, and its style in a theme if one was asked for.
struct NamedToken: JSONConvertible {
  let range: WireRange
  let name: String
  let layer: LayerID
  /// The style is converted once for all tokens that have it, and not for each token.
  let style: JSON?

  var json: JSON { ["range": range.json, "name": name.json, "layer": layer.name.json, "style": style] }

  /// The published tokens that overlap a range, without the line ends at their two ends.
  static func all(
    in range: Range<Int>, of open: OpenDocument, for client: ClientProfile, theme: Theme? = nil,
    where isWanted: (Range<Int>) -> Bool = { _ in true }
  ) -> [NamedToken] {
    var counter = PositionCounter(open.text, client.encoding)
    var names = TokenKindTable { $0.name }
    func wireRange(_ range: Range<Int>) -> WireRange {
      guard !client.wantsOffsets else { return client.wireRange(range, in: open.text) }
      let start = counter.position(at: range.lowerBound)
      return .positions(PositionRange(start: start, end: counter.position(at: range.upperBound)))
    }
    let tokens =
      theme.map { styledTokens(in: range, of: open.document, theme: $0) }
      ?? open.document.attributedTokens(in: range).map { ($0.token, $0.layer, nil) }
    return tokens.compactMap { token, layer, style in
      let range = counter.trimmingLineEnds(token.range)
      guard !range.isEmpty, isWanted(range) else { return nil }
      return NamedToken(range: wireRange(range), name: names[token.kind], layer: layer, style: style)
    }
  }

  /// The tokens that overlap a range, cut where an imported theme changes its style inside one.
  private static func styledTokens(
    in range: Range<Int>, of document: Document, theme: Theme
  ) -> [(token: Token, layer: LayerID, style: JSON?)] {
    var attributed = document.attributedTokens(in: range)[...]
    var styler = Styler(theme, language: document.language?.name)
    var converted: [Style: JSON] = [:]
    let runs = styler.runs(for: attributed.map(\.token), in: range, of: document.text, scopes: document.scopedTokens)
    return runs.map { run, style in
      attributed = attributed.drop { $0.token.range.upperBound <= run.range.lowerBound }
      let layer = run.kind == .plain ? nil : attributed.first?.layer
      let json = converted[style] ?? style.json
      converted[style] = json
      return (run, layer ?? .lexer, json)
    }
  }
}

struct NamedTokensRequest: DocumentRequestHandler {
  struct Response: JSONConvertible {
    let version: Int
    let tokens: [NamedToken]

    var json: JSON { ["version": version.json, "tokens": tokens.json] }
  }

  static let method = "limn/tokens"
  let reader: DocumentReader

  /// This announces all of limn's own methods.
  var capability: Capability? { .exclusive(["experimental", "limn"]) { ["version": 1] } }

  func answer(_ params: ThemedRangeParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    let range = try reader.offsets(of: params.range, in: open)
    let theme = try params.theme.map(reader.themes.theme(named:))
    return .whenColoured(range, of: open) {
      reader.publishLines(around: range, of: open)
      let tokens = NamedToken.all(in: range, of: open, for: reader.client, theme: theme)
      return Response(version: open.version, tokens: tokens)
    }
  }
}

/// Waits until every layer is done with a document, and names the layers.
struct SettleRequest: DocumentRequestHandler {
  struct Response: JSONConvertible {
    let version: Int
    let layers: [LayerID]

    var json: JSON { ["version": version.json, "layers": layers.map(\.name).json] }
  }

  static let method = "limn/settle"

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<Response> {
    .whenSettled(open) { Response(version: open.version, layers: open.document.layers) }
  }
}

/// Says why a position has its colour.
struct ExplainRequest: DocumentRequestHandler {
  struct Response: JSONConvertible {
    let token: NamedToken?
    let trees: [TreeExplanation]

    var json: JSON { ["token": token.json, "trees": trees.json] }
  }

  static let method = "limn/explain"
  let reader: DocumentReader

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    try params.position.validate()
    reader.loadWholeText(of: open)
    let offset = open.text.locate(params.position, reader.encoding).offset
    return .asking(.explanation(at: offset), of: open) { answer in
      // The text may have been edited since the question, so the position is located again.
      let offset = open.text.locate(params.position, reader.encoding).offset
      reader.publishLines(around: offset..<offset, of: open)
      let trees: [TreeExplanation] = if case .explanation(let trees) = answer { trees } else { [] }
      return Response(token: NamedToken.all(in: offset..<offset + 1, of: open, for: reader.client).first, trees: trees)
    }
  }
}

extension TreeExplanation: JSONConvertible {
  var json: JSON {
    let pattern: String? =
      switch source {
      case .nothing: nil
      case .locals: "locals"
      case .pattern(let origin): origin
      }
    return ["language": language.json, "pattern": pattern?.json, "nodes": nodes.json]
  }
}
