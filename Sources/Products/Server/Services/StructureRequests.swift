import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

/// Gives for each position the ranges that a selection grows through.
struct SelectionRangeRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    let positions: [Position]
  }

  struct Chain: JSONConvertible {
    /// The ranges from the innermost outwards. Each encloses the one before it.
    let ranges: [PositionRange]

    var json: JSON {
      var outer: JSON?
      for range in ranges.reversed() { outer = ["range": range.json, "parent": outer] }
      return outer ?? .null
    }
  }

  static let method = "textDocument/selectionRange"
  /// The most ranges in a chain. Each nests the JSON one level deeper, and parsers limit that depth.
  private static let chainLimit = 128
  let reader: DocumentReader

  var capability: Capability? { .fallback("selectionRangeProvider") }

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<[Chain]> {
    var offsets: [Int] = []
    for position in params.positions { offsets.append(try reader.offset(of: position, in: open)) }
    let version = open.version
    return .fromTree(offsets.map { .enclosingNodes($0..<$0) }, of: open) { answers throws(ResponseError) in
      guard open.version == version else { throw ResponseError(.contentModified, "\(open.uri) has changed since") }
      return zip(offsets, answers).map { offset, answer in chain(at: min(offset, open.text.count), answer, in: open) }
    }
  }

  private func chain(at offset: Int, _ answer: SyntaxAnswer?, in open: OpenDocument) -> Chain {
    let lexical = open.document.lexicalSelections(at: offset)
    let candidates =
      if case .enclosingNodes(let nodes) = answer { nodes + [lexical[0], open.text.all] } else { lexical }
    var ranges: [Range<Int>] = []
    for range in candidates.sorted(by: { $0.count < $1.count }) where ranges.count < Self.chainLimit {
      if range.encloses(ranges.last ?? offset..<offset), range != ranges.last { ranges.append(range) }
    }
    return Chain(ranges: ranges.map { reader.positions($0, in: open) })
  }
}

struct FoldingRangeRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let fold: Fold

    var json: JSON {
      [
        "startLine": fold.lines.lowerBound.json, "endLine": fold.lines.upperBound.json,
        "kind": fold.kind?.rawValue.json,
      ]
    }
  }

  static let method = "textDocument/foldingRange"
  let reader: DocumentReader

  var capability: Capability? { .fallback("foldingRangeProvider") }

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<[Item]> {
    reader.loadWholeText(of: open)
    return .asking(.folds, of: open) { open.document.folds(from: $0).map(Item.init) }
  }
}

/// Gives the two halves of a pair, or the uses of a local name.
struct DocumentHighlightRequest: DocumentRequestHandler {
  struct Highlight: JSONConvertible {
    /// LSP's numbers for the kinds of highlight.
    enum Kind: Int {
      case text = 1
      case read = 2
      case write = 3
    }

    let range: PositionRange
    let kind: Kind

    var json: JSON { ["range": range.json, "kind": kind.rawValue.json] }
  }

  static let method = "textDocument/documentHighlight"
  let reader: DocumentReader

  var capability: Capability? { .fallback("documentHighlightProvider") }

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<[Highlight]> {
    let offset = try reader.offset(of: params.position, in: open)
    let isOnWord = TextUnits(open.document).enclosingRange(at: offset, .word, .forward) != nil
    if !isOnWord, let pair = Brackets(open.document).pair(at: offset) {
      return .now(
        [pair.open, pair.close].map { Highlight(range: reader.positions($0..<$0 + 1, in: open), kind: .text) })
    }
    let pair: [SyntaxQuestion] = open.document.mayHaveTreePair(at: offset) ? [.pair(at: offset)] : []
    return .fromTree([.uses(at: offset)] + pair, of: open) { answers in
      guard case .uses(let uses) = answers[0], !uses.isEmpty else {
        guard let halves = answers.last??.halves else { return [] }
        return [halves.open, halves.close].map { Highlight(range: reader.positions($0, in: open), kind: .text) }
      }
      return uses.map { Highlight(range: reader.positions($0.range, in: open), kind: $0.isDefinition ? .write : .read) }
    }
  }
}
