// A server behind limn can ask for notebooks. The editor then sends the texts of their cells in these notifications,
// and asks limn for each cell's tokens as for any document's.

import JSONRPC
import LSP
import Text

struct DidOpenNotebookNotification: NotificationHandler {
  struct Params: Decodable, Parameters {
    let cellTextDocuments: [DidOpenParams.Item]
  }

  static let method = "notebookDocument/didOpen"
  static let isAlsoPassedOn = true
  let documents: DocumentStore

  func handle(_ params: Params) throws(ResponseError) { try documents.openCells(params.cellTextDocuments) }
}

struct DidChangeNotebookNotification: NotificationHandler {
  struct Params: Decodable, Parameters {
    struct Change: Decodable {
      let cells: Cells?
    }

    struct Cells: Decodable {
      let structure: Structure?
      let textContent: [TextContent]?
    }

    struct Structure: Decodable {
      let didOpen: [DidOpenParams.Item]?
      let didClose: [DocumentIdentifier]?
    }

    struct TextContent: Decodable {
      let document: DocumentIdentifier
      let changes: [DidChangeParams.Change]
    }

    let change: Change
  }

  static let method = "notebookDocument/didChange"
  static let isAlsoPassedOn = true
  let didChange: DidChangeNotification

  func handle(_ params: Params) throws(ResponseError) {
    let cells = params.change.cells
    didChange.documents.closeCells(cells?.structure?.didClose ?? [])
    try didChange.documents.openCells(cells?.structure?.didOpen ?? [])
    for content in cells?.textContent ?? [] {
      try didChange.handle(DidChangeParams(content.document, changes: content.changes))
    }
  }
}

struct DidCloseNotebookNotification: NotificationHandler {
  struct Params: Decodable, Parameters {
    let cellTextDocuments: [DocumentIdentifier]
  }

  static let method = "notebookDocument/didClose"
  static let isAlsoPassedOn = true
  let documents: DocumentStore

  func handle(_ params: Params) { documents.closeCells(params.cellTextDocuments) }
}

extension DocumentStore {
  fileprivate func openCells(_ cells: [DidOpenParams.Item]) throws(ResponseError) {
    for cell in cells {
      try open(cell.uri, languageID: cell.languageId, version: cell.version, text: Rope(cell.text), isCell: true)
    }
  }

  fileprivate func closeCells(_ cells: [DocumentIdentifier]) {
    for cell in cells { self[cell.uri].map(close) }
  }
}
