import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

/// Keeps the depths of brackets that have been counted, until text or colours change before them.
final class BracketService: DocumentObserver {
  private var brackets: [DocumentID: Brackets] = [:]

  func withDepths(in range: Range<Int>, of open: OpenDocument) -> [(bracket: Brackets.Bracket, depth: Int)] {
    brackets[open.id, default: Brackets(open.document)].withDepths(in: range)
  }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    brackets[open.id]?.noteChange(from: edit.old.lowerBound)
  }

  func document(_ open: OpenDocument, didPublish changes: RangeSet<Int>) {
    if let first = changes.ranges.first { brackets[open.id]?.noteChange(from: first.lowerBound) }
  }

  func documentDidClose(_ open: OpenDocument) { brackets[open.id] = nil }
}

/// Gives the pair that a position is at, and the innermost pair of brackets around it.
struct MatchingBracketRequest: DocumentRequestHandler {
  struct Pair: JSONConvertible {
    let open: WireRange
    let close: WireRange

    var json: JSON { ["open": open.json, "close": close.json] }
  }

  struct Response: JSONConvertible {
    let at: Pair?
    let around: Pair?

    var json: JSON { ["at": at.json, "around": around.json] }
  }

  static let method = "limn/matchingBracket"
  let reader: DocumentReader

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    let offset = try reader.offset(of: params.position, in: open)
    let brackets = Brackets(open.document)
    func range(ofByte offset: Int) -> WireRange { reader.wireRange(offset..<offset + 1, in: open) }
    let at = brackets.pair(at: offset).map { Pair(open: range(ofByte: $0.open), close: range(ofByte: $0.close)) }
    let around = brackets.pair(around: offset).map {
      Pair(open: range(ofByte: $0.open), close: range(ofByte: $0.close))
    }
    guard at == nil, open.document.mayHaveTreePair(at: offset) else { return .now(Response(at: at, around: around)) }
    let version = open.version
    return .asking(.pair(at: offset), of: open) { answer in
      // After an edit, the tree's answer is about another text than `around` is.
      guard open.version == version, let halves = answer?.halves else { return Response(at: nil, around: around) }
      let pair = Pair(open: reader.wireRange(halves.open, in: open), close: reader.wireRange(halves.close, in: open))
      return Response(at: pair, around: around)
    }
  }
}

/// Lists the brackets of a range, each with the number of pairs around it.
struct BracketsRequest: DocumentRequestHandler {
  struct Item: JSONConvertible {
    let range: WireRange
    let depth: Int

    var json: JSON { ["range": range.json, "depth": depth.json] }
  }

  static let method = "limn/brackets"
  let reader: DocumentReader

  func answer(_ params: TokensParams, about open: OpenDocument) throws(ResponseError) -> Answer<[Item]> {
    let range = try reader.offsets(of: params.range, in: open)
    let items = reader.bracketsWithDepths(in: range, of: open).map { bracket, depth in
      Item(range: reader.wireRange(bracket.offset..<bracket.offset + 1, in: open), depth: depth)
    }
    return .now(items)
  }
}
