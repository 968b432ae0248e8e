import Engine
import JSON
import JSONRPC
import Text
import Themes
import Tokens

/// Gives for each line where its text is, and the name that most of it has.
struct MinimapRequest: DocumentRequestHandler {
  struct Line: JSONConvertible {
    let indent: Int
    let length: Int
    let kind: TokenKind?
    let color: Color?

    var json: JSON {
      ["indent": indent.json, "length": length.json, "name": kind?.name.json, "color": color?.hex.json]
    }
  }

  struct Response: JSONConvertible {
    let version: Int
    let firstLine: Int
    let lines: [Line]

    var json: JSON { ["version": version.json, "firstLine": firstLine.json, "lines": lines.json] }
  }

  /// How much of a line one kind of token has. Of two with equally many bytes, the one that starts first is greater.
  private struct Share: Comparable {
    var bytes = 0
    let start: Int

    static func < (left: Self, right: Self) -> Bool {
      left.bytes == right.bytes ? left.start > right.start : left.bytes < right.bytes
    }
  }

  static let method = "limn/minimap"
  let reader: DocumentReader

  func answer(_ params: ThemedRangeParams, about open: OpenDocument) throws(ResponseError) -> Answer<Response> {
    let range = try reader.offsets(of: params.range, in: open)
    let theme = try params.theme.map(reader.themes.theme(named:))
    return .whenColoured(range, of: open) {
      reader.publishLines(around: range, of: open)
      let firstLine = open.text.line(at: range.lowerBound)
      let lastLine = open.text.line(at: max(range.lowerBound, range.upperBound - 1))
      let lines = (firstLine...lastLine).map { summary(ofLine: $0, in: open.document, theme: theme) }
      return Response(version: open.version, firstLine: firstLine, lines: lines)
    }
  }

  private func summary(ofLine line: Int, in document: Document, theme: Theme?) -> Line {
    let span = document.text.start(ofLine: line)..<document.text.end(ofLine: line)
    let bytes = document.text.bytes(in: span)
    let indent = bytes.prefix { $0 <= .space }.count
    let encoding = reader.encoding
    let length = bytes[indent...].reduce(0) { $0 + encoding.width(of: $1) }

    var shares: [TokenKind: Share] = [:]
    for token in document.tokens(in: span) {
      shares[token.kind, default: Share(start: token.range.lowerBound)].bytes += token.range.count
    }
    let kind = shares.max { $0.value < $1.value }?.key
    let color = theme.map { theme in kind.flatMap { theme.style(for: $0).foreground } ?? theme[.foreground] }
    return Line(indent: indent, length: length, kind: kind, color: color)
  }
}
