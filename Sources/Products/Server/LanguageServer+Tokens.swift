import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text
import Themes
import Tokens

extension LanguageServer {
  func wholeTokens(_ id: RequestID, _ message: Message, asDelta: Bool) throws(ResponseError) {
    let open = try document(of: message)
    let previous = asDelta ? try message.params(TokensParams.self).previousResultId : nil
    load(open, through: nil)
    answer(id, about: open.text.all, of: open) { [unowned self] in
      open.document.publishForWholeAnswer()
      announceChanges(of: open)
      open.updateHistory(with: encoder)
      reportCutLine()
      let arrayIsLost = open.isRefreshing && (client.losesArrayOnRefresh || open.gotRangeWhileRefreshing)
      (open.answered.whole, open.isRefreshing, open.gotRangeWhileRefreshing) = (true, false, false)
      resultsSent += 1
      return open.history.result(id: String(resultsSent), since: arrayIsLost ? nil : previous)
    }
  }

  func rangeTokens(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    guard let written = try message.params(TokensParams.self).range else {
      throw ResponseError(.invalidParams, "params.range is missing")
    }
    let range = try offsets(of: written, in: open)
    let lines = open.text.lines(around: range)
    answer(id, about: lines, of: open) { [unowned self] in
      open.document.publish(lines)
      announceChanges(of: open)
      let tokens = encoder.encode(range, in: open.text, tokens: open.document.tokens)
      reportCutLine()
      open.answered.ranges = open.answered.ranges.suffix(7) + [(range, tokens)]
      open.gotRangeWhileRefreshing = open.isRefreshing
      return ["data": JSON(tokens)]
    }
  }

  func namedTokens(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    let range = try offsets(of: message.params(TokensParams.self).range, in: open)
    let theme = try theme(askedFor: message)
    answer(id, about: range, of: open) { [unowned self] in
      open.document.publish(open.text.lines(around: range))
      announceChanges(of: open)
      return ["version": .integer(open.version), "tokens": namedTokens(in: range, of: open, theme: theme)]
    }
  }

  func explain(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let (open, position) = (try document(of: message), try message.params(PositionParams.self).position)
    try position.validate()
    load(open, through: nil)
    let offset = open.text.locate(position, client.encoding).offset
    let finish = postpone(id, about: open)
    highlighter.ask(.explanation(at: offset), of: open.document) { [unowned self] answer in
      finish {
        let offset = open.text.locate(position, client.encoding).offset
        open.document.publish(open.text.lines(around: offset..<offset))
        announceChanges(of: open)
        let explained = if case .explanation(let trees) = answer { trees } else { [TreeExplanation]() }
        let trees = explained.map { tree -> JSON in
          let pattern: JSON? =
            switch tree.source {
            case .nothing: nil
            case .locals: "locals"
            case .pattern(let origin): .string(origin)
            }
          return ["language": .string(tree.language), "pattern": pattern, "nodes": .strings(tree.nodes)]
        }
        return [
          "token": namedTokens(in: offset..<offset + 1, of: open).elements?.first ?? .null, "trees": .array(trees),
        ]
      }
    }
  }

  func namedTokens(
    in range: Range<Int>, of open: OpenDocument, theme: Theme? = nil,
    where isWanted: (Range<Int>) -> Bool = { _ in true }
  ) -> JSON {
    var counter = PositionCounter(open.text, client.encoding)
    var names = TokenKindTable { JSON.string($0.name) }
    var styles = TokenKindTable { theme?.style(for: $0).json }
    return .array(
      open.document.attributedTokens(in: range).compactMap { token, layer in
        let range = counter.trimmingLineEnds(token.range)
        guard !range.isEmpty, isWanted(range) else { return nil }
        let written: JSON =
          client.wantsOffsets
          ? client.json(for: range, in: open.text)
          : ["start": counter.position(at: range.lowerBound).json, "end": counter.position(at: range.upperBound).json]
        return ["range": written, "name": names[token.kind], "layer": .string(layer.name), "style": styles[token.kind]]
      })
  }

  private func reportCutLine() {
    let cure = "; the rest of it stays plain"
    if encoder.hasCut.bytes, !hasReportedCut.bytes {
      tell(.info, "a line is longer than the limit lineBytes (\(encoder.limits.bytes))" + cure)
    }
    if encoder.hasCut.tokens, !hasReportedCut.tokens {
      tell(.info, "a line has more tokens than the limit tokensPerLine (\(encoder.limits.tokens))" + cure)
    }
    hasReportedCut = encoder.hasCut
  }
}
