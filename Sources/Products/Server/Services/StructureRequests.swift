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

/// Gives the folds of the tree, or those of the indentation if there is no tree.
struct FoldingRangeRequest: DocumentRequestHandler {
  struct Fold: JSONConvertible {
    let lines: ClosedRange<Int>
    let isComment: Bool

    var json: JSON {
      ["startLine": lines.lowerBound.json, "endLine": lines.upperBound.json, "kind": isComment ? "comment" : nil]
    }
  }

  static let method = "textDocument/foldingRange"
  let reader: DocumentReader

  var capability: Capability? { .fallback("foldingRangeProvider") }

  func answer(_ params: NoParams, about open: OpenDocument) -> Answer<[Fold]> {
    reader.loadWholeText(of: open)
    return .asking(.folds, of: open) { answer in
      let folds: [Fold] =
        switch answer {
        case .folds(let nodes): Self.folds(of: nodes, in: open.text)
        case nil: open.document.indentedBlocks.map { Fold(lines: $0, isComment: false) }
        default: []
        }
      return folds.sorted { $0.lines.lowerBound < $1.lines.lowerBound }
    }
  }

  /// The outermost node of a line folds. A body that only repeats its header's fold from the next line does not.
  private static func folds(of nodes: [FoldableNode], in text: Rope) -> [Fold] {
    var folds: [Fold] = []
    var firstLines: Set<Int> = []
    var firstLineByLast: [Int: Int] = [:]
    for node in nodes {
      let first = text.line(at: node.range.lowerBound)
      let last = text.line(at: max(0, node.range.upperBound - 1))
      let repeatsHeader = node.type == "block" && firstLineByLast[last] == first - 1
      guard first < last, !repeatsHeader, firstLines.insert(first).inserted else { continue }
      firstLineByLast[last] = first
      folds.append(Fold(lines: first...last, isComment: node.type.hasSuffix("comment")))
    }
    return folds
  }
}

/// Gives the two brackets of a pair, or the uses of a local name.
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
    return .asking(.uses(at: offset), of: open) { answer in
      guard case .uses(let uses) = answer else { return [] }
      return uses.map { Highlight(range: reader.positions($0.range, in: open), kind: $0.isDefinition ? .write : .read) }
    }
  }
}
