import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

/// Gives the outline: nested for a client that takes that, and otherwise as a flat list.
struct DocumentSymbolRequest: DocumentRequestHandler {
  struct Symbol: JSONConvertible {
    let json: JSON
  }

  static let method = "textDocument/documentSymbol"
  let reader: DocumentReader

  var capability: Capability? { .fallback("documentSymbolProvider") }

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<[Symbol]> {
    reader.loadWholeText(of: open)
    return .asking(.symbols(open.text.all), of: open) { answer in
      let entries = open.document.outline(touching: open.text.all, from: answer)
      return reader.client.takesNestedSymbols ? nested(entries, in: open) : flat(entries, in: open, container: nil)
    }
  }

  private func nested(_ entries: [OutlineEntry], in open: OpenDocument) -> [Symbol] {
    entries.map { entry in
      Symbol(json: [
        "name": entry.name.json, "kind": number(of: entry.kind).json,
        "range": reader.positions(entry.range, in: open).json,
        "selectionRange": reader.positions(entry.nameRange, in: open).json,
        "children": entry.children.isEmpty ? nil : nested(entry.children, in: open).json,
      ])
    }
  }

  private func flat(_ entries: [OutlineEntry], in open: OpenDocument, container: String?) -> [Symbol] {
    entries.flatMap { entry -> [Symbol] in
      let location: JSON = ["uri": open.uri.json, "range": reader.positions(entry.range, in: open).json]
      let symbol = Symbol(json: [
        "name": entry.name.json, "kind": number(of: entry.kind).json, "location": location,
        "containerName": container?.json,
      ])
      return [symbol] + flat(entry.children, in: open, container: entry.name)
    }
  }

  /// A client that lists no kinds knows only those up to `array`, so it gets the nearest of them.
  private func number(of kind: SymbolKind) -> Int {
    guard !reader.client.takesAllSymbolKinds else { return kind.number }
    let older: SymbolKind =
      switch kind {
      case .object, .struct, .typeParameter: .class
      case .key, .event: .property
      case .null, .enumMember: .constant
      case .operator: .function
      default: kind
      }
    return older.number
  }
}

/// Gives the symbols around a position, for breadcrumbs and a sticky header.
struct EnclosingSymbolsRequest: DocumentRequestHandler {
  struct Symbol: JSONConvertible {
    let name: String
    let kind: SymbolKind
    let range: WireRange
    let selectionRange: WireRange

    var json: JSON {
      ["name": name.json, "kind": kind.number.json, "range": range.json, "selectionRange": selectionRange.json]
    }
  }

  static let method = "limn/enclosingSymbols"
  let reader: DocumentReader

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<[Symbol]> {
    let offset = try reader.offset(of: params.position, in: open)
    return .asking(.symbols(offset..<offset), of: open) { answer in
      open.document.symbols(around: offset, from: answer).map {
        Symbol(
          name: $0.name, kind: $0.kind, range: reader.wireRange($0.range, in: open),
          selectionRange: reader.wireRange($0.nameRange, in: open))
      }
    }
  }
}
