import JSON
import JSONRPC
import LSP

/// The notebooks that the editor has opened in the server behind limn, so that a restarted server can get them again.
/// The texts of their cells are documents, and are not kept here.
struct MirroredNotebooks {
  /// Each notebook as LSP's `NotebookDocument`.
  private var notebooks: [URIKey: JSON] = [:]

  /// Follows a message of the editor's, and says whether it is one that `openings` stands in for.
  mutating func follow(_ message: Message) -> Bool {
    guard case .notification(let method) = message.kind, method.hasPrefix("notebookDocument/"),
      let params = try? message.params(JSON.self), let notebook = params["notebookDocument"],
      let key = notebook["uri"]?.string.map(URIKey.init)
    else { return false }
    switch method {
    case "notebookDocument/didOpen": notebooks[key] = notebook
    case "notebookDocument/didClose": notebooks[key] = nil
    case "notebookDocument/didChange":
      notebooks[key] = notebooks[key].map { Self.changed($0, by: params["change"]) }
      notebooks[key]?["version"] = notebook["version"]
    default: return false
    }
    return true
  }

  /// The notifications that open all notebooks as they are now. `item` gives a cell's text by its URI.
  func openings(item: (URIKey) -> JSON?) -> [JSON] {
    notebooks.values.map { notebook in
      let items = (notebook["cells"]?.elements ?? []).compactMap(Self.key).compactMap(item)
      return .notification(
        "notebookDocument/didOpen", ["notebookDocument": notebook, "cellTextDocuments": .array(items)])
    }
  }

  private static func key(ofCell cell: JSON) -> URIKey? { cell["document"]?.string.map(URIKey.init) }

  private static func changed(_ notebook: JSON, by change: JSON?) -> JSON {
    var cells = notebook["cells"]?.elements ?? []
    if let splice = change?["cells"]?["structure"]?["array"] {
      let start = min(max(0, splice["start"]?.integer ?? 0), cells.count)
      let count = min(max(0, splice["deleteCount"]?.integer ?? 0), cells.count - start)
      cells.replaceSubrange(start..<start + count, with: splice["cells"]?.elements ?? [])
    }
    let updates = (change?["cells"]?["data"]?.elements ?? []).map { (key(ofCell: $0), $0) }
    let updatesByCell = Dictionary(updates) { $1 }
    var notebook = notebook
    notebook["cells"] = .array(updates.isEmpty ? cells : cells.map { updatesByCell[key(ofCell: $0)] ?? $0 })
    notebook["metadata"] = change?["metadata"] ?? notebook["metadata"]
    return notebook
  }
}
