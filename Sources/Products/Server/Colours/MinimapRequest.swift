import Engine
import JSON
import JSONRPC
import Scopes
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

  /// A theme's colours for the lines of one request.
  private struct Palette {
    private let foreground: Color
    private let text: Rope
    private let scoped: [ScopedToken]?
    private var styler: Styler

    init(_ theme: Theme, for span: Range<Int>, of document: Document) {
      foreground = theme[.foreground]
      text = document.text
      scoped = theme.usesScopes ? document.scopedTokens(in: span) : nil
      styler = Styler(theme, language: document.language?.name)
    }

    /// Returns the colour of the longest run of a kind in a line, as scopes can give one kind several colours.
    mutating func color(of kind: TokenKind?, among tokens: [Token], in line: Range<Int>) -> Color {
      guard let scoped else { return kind.flatMap { styler.style(for: $0).foreground } ?? foreground }
      let runs = styler.runs(for: tokens, in: line, of: text) { _ in scoped }.filter { $0.token.kind == kind ?? .plain }
      return runs.max { $0.token.range.count < $1.token.range.count }?.style.foreground ?? foreground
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
      let span = open.text.start(ofLine: firstLine)..<open.text.end(ofLine: lastLine)
      var palette = theme.map { Palette($0, for: span, of: open.document) }
      let lines = (firstLine...lastLine).map { summary(ofLine: $0, in: open.document, palette: &palette) }
      return Response(version: open.version, firstLine: firstLine, lines: lines)
    }
  }

  private func summary(ofLine line: Int, in document: Document, palette: inout Palette?) -> Line {
    let span = document.text.start(ofLine: line)..<document.text.end(ofLine: line)
    let bytes = document.text.bytes(in: span)
    let indent = bytes.prefix { $0 <= .space }.count
    let encoding = reader.encoding
    let length = bytes[indent...].reduce(0) { $0 + encoding.width(of: $1) }

    var shares: [TokenKind: Share] = [:]
    let tokens = document.tokens(in: span)
    for token in tokens {
      shares[token.kind, default: Share(start: token.range.lowerBound)].bytes += token.range.count
    }
    let kind = shares.max { $0.value < $1.value }?.key
    let color = palette?.color(of: kind, among: tokens, in: span)
    return Line(indent: indent, length: length, kind: kind, color: color)
  }
}
