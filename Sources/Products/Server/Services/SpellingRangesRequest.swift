import Editing
import JSON
import JSONRPC
import LSP

/// Lists what a spelling checker should read in a range.
struct SpellingRangesRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let range: WireRange
    let kind: SpellingRange.Kind

    var json: JSON { ["range": range.json, "kind": kind.rawValue.json] }
  }

  static let method = "limn/spellingRanges"
  let reader: DocumentReader

  func answer(_ params: TokensParams, about open: OpenDocument) throws(ResponseError) -> Answer<[Item]> {
    let range = try reader.offsets(of: params.range, in: open)
    let version = open.version
    return .fromTree([open.document.spellingQuestion(for: range)], of: open) { answers throws(ResponseError) in
      guard open.version == version else { throw ResponseError(.contentModified, "\(open.uri) has changed since") }
      return open.document.spellingRanges(in: range, from: answers[0]).map {
        Item(range: reader.wireRange($0.range, in: open), kind: $0.kind)
      }
    }
  }
}
