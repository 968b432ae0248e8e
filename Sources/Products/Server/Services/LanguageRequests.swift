import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Languages
import Syntax
import Text

extension LanguageTraits.Pair {
  fileprivate var json: JSON { [open.json, close.json] }
}

extension DocumentReader {
  /// An answer that is made from the language at an offset.
  func withLanguage<Response>(
    at offset: Int, in open: OpenDocument, _ respond: @escaping (LocalLanguage) -> Response
  ) -> Answer<Response> {
    let marked = marks(touching: offset..<offset, in: open).compactMap(\.payload.language)
    return .asking(.context(at: offset), of: open) { answer in
      respond(LocalLanguage(at: offset, in: open.document, answer: answer, marked: marked, catalog: catalog))
    }
  }
}

struct LanguageRequest: DocumentRequestHandler {
  struct Response: JSONConvertible {
    let language: LocalLanguage

    var json: JSON {
      let block = language.blockComment.map { LanguageTraits.Pair(open: $0.open, close: $0.close ?? "") }
      return [
        "language": language.name.json, "lineComment": language.lineComment?.open.json, "blockComment": block?.json,
        "brackets": .array(language.traits.brackets.map(\.json)),
        "autoClosingPairs": .array(language.traits.autoClosingPairs.map(\.json)),
      ]
    }
  }

  static let method = "limn/language"
  let reader: DocumentReader

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    reader.withLanguage(at: try reader.offset(of: params.position, in: open), in: open, Response.init)
  }
}

/// Lists the parts of a document that are in another language: first those that its grammar finds, then marks.
struct NestedDocumentsRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let language: String
    let ranges: [WireRange]
    let isKnown: Bool

    var json: JSON { ["language": language.json, "ranges": ranges.json, "unknown": isKnown ? nil : true] }
  }

  static let method = "limn/nestedDocuments"
  let reader: DocumentReader

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<[Item]> {
    .asking(.nestedDocuments, of: open) { answer in
      func item(_ language: String, _ ranges: [Range<Int>], isKnown: Bool = true) -> Item {
        Item(language: language, ranges: ranges.map { reader.wireRange($0, in: open) }, isKnown: isKnown)
      }
      let injected: [NestedDocument] = if case .nestedDocuments(let documents) = answer { documents } else { [] }
      let marked = reader.marks(touching: open.text.all, in: open).compactMap { mark in
        mark.payload.language.map { item($0, [mark.range]) }
      }
      let ordered = injected.sorted { ($0.ranges.first?.lowerBound ?? 0) < ($1.ranges.first?.lowerBound ?? 0) }
      let found = ordered.map { nested in
        let isPlain = reader.catalog.namesPlainText(nested.language)
        return item(
          isPlain ? InstalledLanguage.plainText : nested.language, nested.ranges, isKnown: isPlain || nested.isKnown)
      }
      return found + marked
    }
  }
}
