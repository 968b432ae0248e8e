import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Languages
import Syntax
import Text

/// The language at a place in a document, with its kinds of comment.
struct LocalLanguage: JSONConvertible {
  let name: String?
  let comments: [LanguageTraits.Comment]

  var lineComment: LanguageTraits.Comment? { comments.first { $0.close == nil } }

  var json: JSON {
    let blockComments = comments.compactMap { comment in comment.close.map { [comment.open, $0] } }
    return ["language": name.json, "lineComment": lineComment?.open.json, "blockComment": blockComments.first?.json]
  }
}

extension DocumentReader {
  /// An answer that is made from the language at an offset. That is the innermost language there that files are
  /// written in, and so not that of a regex or a doc comment.
  func withLanguage<Response>(
    at offset: Int, in open: OpenDocument, _ respond: @escaping (LocalLanguage) -> Response
  ) -> Answer<Response> {
    let marked = marks(touching: offset..<offset, in: open).compactMap(\.payload.language)
    return .asking(.explanation(at: offset), of: open) { answer in
      let own = open.document.language.map { [$0.name] } ?? []
      let parsed: [String] = if case .explanation(let trees) = answer { trees.map(\.language) } else { [] }
      let candidates = (own + parsed + marked).compactMap(language(named:))
      let innermost = candidates.last(where: \.hasFiles)
      return respond(LocalLanguage(name: innermost?.name, comments: innermost.map(traits)?.comments ?? []))
    }
  }
}

struct LanguageRequest: DocumentRequestHandler {
  static let method = "limn/language"
  let reader: DocumentReader

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<LocalLanguage> {
    reader.withLanguage(at: try reader.offset(of: params.position, in: open), in: open) { $0 }
  }
}

/// Lists the parts of a document that are in another language: first those that its grammar finds, then marks.
struct NestedDocumentsRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let language: String
    let ranges: [WireRange]

    var json: JSON { ["language": language.json, "ranges": ranges.json] }
  }

  static let method = "limn/nestedDocuments"
  let reader: DocumentReader

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<[Item]> {
    .asking(.nestedDocuments, of: open) { answer in
      func item(_ language: String, _ ranges: [Range<Int>]) -> Item {
        Item(language: language, ranges: ranges.map { reader.wireRange($0, in: open) })
      }
      let injected: [NestedDocument] = if case .nestedDocuments(let documents) = answer { documents } else { [] }
      let marked = reader.marks(touching: open.text.all, in: open).compactMap { mark in
        mark.payload.language.map { item($0, [mark.range]) }
      }
      return injected.map { item($0.language, $0.ranges) } + marked
    }
  }
}
