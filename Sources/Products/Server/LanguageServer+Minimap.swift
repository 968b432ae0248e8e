import Engine
import JSON
import JSONRPC
import LSP
import Text
import Tokens

extension LanguageServer {
  /// `limn/minimap`: for each line, where its text is, and the name that most of it has.
  func minimap(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    let range = try offsets(of: message.params(TokensParams.self).range, in: open)
    let theme = try theme(askedFor: message)
    answer(id, about: range, of: open) { [unowned self] in
      let text = open.text
      open.document.publish(text.lines(around: range))
      announceChanges(of: open)
      let lines = text.line(at: range.lowerBound)...text.line(at: max(range.lowerBound, range.upperBound - 1))
      let summaries = lines.map { line -> JSON in
        let span = text.start(ofLine: line)..<text.end(ofLine: line)
        let bytes = text.bytes(in: span)
        let indent = bytes.prefix { $0 <= .space }.count
        var weights: [TokenKind: (bytes: Int, order: Int)] = [:]
        for token in open.document.tokens(in: span) {
          weights[token.kind, default: (0, -token.range.lowerBound)].bytes += token.range.count
        }
        let kind = weights.max { $0.value < $1.value }?.key
        let color = theme.map { theme in kind.flatMap { theme.style(for: $0).foreground } ?? theme[.foreground] }
        return [
          "indent": .integer(indent),
          "length": .integer(bytes[indent...].reduce(0) { $0 + client.encoding.width(of: $1) }),
          "name": kind.map { .string($0.name) }, "color": color.map { .string($0.hex) },
        ]
      }
      return ["version": .integer(open.version), "firstLine": .integer(lines.lowerBound), "lines": .array(summaries)]
    }
  }
}
