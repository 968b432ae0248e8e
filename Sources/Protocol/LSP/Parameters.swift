import JSON
import JSONRPC
import Text

/// A range as LSP writes it, by lines and columns.
package struct PositionRange: Equatable, Decodable, Sendable {
  package var start: Position
  package var end: Position

  package init(start: Position, end: Position) {
    self.start = start
    self.end = end
  }

  package init(_ range: Range<Int>, in text: Rope, _ encoding: PositionEncoding) {
    start = text.position(at: range.lowerBound, encoding)
    end = text.position(at: range.upperBound, encoding)
  }

  package var json: JSON { ["start": start.json, "end": end.json] }

  /// Throws if the range makes sense in no text.
  package func validate() throws(ResponseError) {
    try start.validate()
    try end.validate()
    guard start <= end else { throw ResponseError(.invalidParams, "the range \(json) ends before it starts") }
  }
}

extension Position {
  package var json: JSON { ["line": .integer(line), "character": .integer(character)] }

  package func validate() throws(ResponseError) {
    guard line >= 0, character >= 0 else { throw ResponseError(.invalidParams, "the position \(json) is negative") }
  }
}

package struct DocumentIdentifier: Decodable {
  package let uri: String
  package let version: Int?
}

package struct DocumentParams: Decodable {
  package let textDocument: DocumentIdentifier
}

package struct PositionParams: Decodable {
  package let position: Position
}

package struct DidOpenParams: Decodable {
  package struct Item: Decodable {
    package let uri: String
    package let languageId: String?
    package let version: Int
    package let text: String
  }

  package let textDocument: Item
}

package struct DidChangeParams: Decodable {
  package struct Change: Decodable {
    /// The range that is replaced, or nil for the whole text.
    package let range: WireRange?
    package let text: String
  }

  package let textDocument: DocumentIdentifier
  package let contentChanges: [Change]

  package init(_ textDocument: DocumentIdentifier, changes: [Change]) {
    self.textDocument = textDocument
    contentChanges = changes
  }
}

package struct TokensParams: Decodable {
  package let range: WireRange?
  package let previousResultId: String?
}

package struct ViewportParams: Decodable {
  package let ranges: [WireRange]
}

package struct CancelParams: Decodable {
  package let id: RequestID
}
