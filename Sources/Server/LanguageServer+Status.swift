import Engine
import JSONRPC

extension LanguageServer {
  /// The answer to `limn/status`.
  var status: JSON {
    let limits = Limits.all.map { JSON.Member($0.key, .integer(highlighter.limits[keyPath: $0.value])) }
    return [
      "version": .string(limnVersion), "limits": .object(limits),
      "documents": .array(documents.values.sorted { $0.uri < $1.uri }.map(status)),
    ]
  }

  private func status(of open: OpenDocument) -> JSON {
    let (document, work) = (open.document, open.document.work)
    return [
      "uri": .string(open.uri), "version": .integer(open.version),
      "language": document.language.map { .string($0.name) } ?? .null, "bytes": .integer(open.text.count),
      "work": [
        "bytesLexed": .integer(work.bytesLexed), "bytesPublished": .integer(work.bytesPublished),
        "bytesPainted": .integer(work.syntax.bytesPainted), "nodesVisited": .integer(work.syntax.nodesVisited),
        "parses": .integer(work.syntax.parses), "treeEdits": .integer(work.syntax.treeEdits),
      ],
    ]
  }
}
