import JSON
import JSONRPC
import LSP
import Text

struct FullTokensRequest: DocumentRequestHandler {
  static let method = "textDocument/semanticTokens/full"
  let semanticTokens: SemanticTokens
  let reader: DocumentReader

  /// This announces the requests for deltas and for ranges too.
  var capability: Capability? {
    .exclusive(["semanticTokensProvider"]) {
      ["legend": reader.client.legend.json, "range": true, "full": ["delta": true]]
    }
  }

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<SemanticTokens.WholeResult> {
    reader.loadWholeText(of: open)
    return .whenColoured(open.text.all, of: open) { semanticTokens.wholeResult(for: open, since: nil) }
  }
}

struct DeltaTokensRequest: DocumentRequestHandler {
  static let method = "textDocument/semanticTokens/full/delta"
  let semanticTokens: SemanticTokens
  let reader: DocumentReader

  func answer(_ params: TokensParams, about open: OpenDocument) -> Answer<SemanticTokens.WholeResult> {
    reader.loadWholeText(of: open)
    return .whenColoured(open.text.all, of: open) {
      semanticTokens.wholeResult(for: open, since: params.previousResultId)
    }
  }
}

struct RangeTokensRequest: DocumentRequestHandler {
  static let method = "textDocument/semanticTokens/range"
  let semanticTokens: SemanticTokens
  let reader: DocumentReader

  func answer(_ params: TokensParams, about open: OpenDocument) throws(ResponseError) -> Answer<
    SemanticTokens.RangeResult
  > {
    guard let written = params.range else { throw ResponseError(.invalidParams, "params.range is missing") }
    let range = try reader.offsets(of: written, in: open)
    return .whenColoured(open.text.lines(around: range), of: open) { semanticTokens.rangeResult(for: range, of: open) }
  }
}
