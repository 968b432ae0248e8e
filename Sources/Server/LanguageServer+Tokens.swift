import Engine
import JSONRPC
import LSP
import Rendering
import Syntax
import Text
import Tokens

extension LanguageServer {
  func wholeTokens(_ id: RequestID, _ message: Message, asDelta: Bool) throws(ResponseError) {
    let open = try document(of: message)
    let previous = asDelta ? try message.params(TokensParams.self).previousResultId : nil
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
    guard let range = try message.params(TokensParams.self).range?.offsets(in: open.text, client.encoding) else {
      throw ResponseError(.invalidParams, "params.range is missing")
    }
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
    let range = try message.params(TokensParams.self).range?.offsets(in: open.text, client.encoding) ?? open.text.all
    var theme: Theme?
    if let name = try message.params(ThemeParams.self).theme { theme = try self.theme(named: name) }
    answer(id, about: range, of: open) { [unowned self, theme] in
      open.document.publish(open.text.lines(around: range))
      announceChanges(of: open)
      return ["version": .integer(open.version), "tokens": namedTokens(in: range, of: open, theme: theme)]
    }
  }

  func explain(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let (open, position) = (try document(of: message), try message.params(PositionParams.self).position)
    try position.validate()
    let offset = open.text.locate(position, client.encoding).offset
    let finish = postpone(id, about: open)
    highlighter.ask(SyntaxQuestion(.explanation, offset..<offset), of: open.document) { [unowned self] facts in
      finish {
        let offset = open.text.locate(position, client.encoding).offset
        open.document.publish(open.text.lines(around: offset..<offset))
        announceChanges(of: open)
        let trees = (facts ?? []).compactMap(TreeExplanation.init).map { tree -> JSON in
          ["language": .string(tree.language), "pattern": tree.pattern.map(JSON.string), "nodes": .strings(tree.nodes)]
        }
        return [
          "token": namedTokens(in: offset..<offset + 1, of: open).elements?.first ?? .null, "trees": .array(trees),
        ]
      }
    }
  }

  /// Passes on what has been published: to the history that deltas come from, and to a client that wants to hear.
  func announceChanges(of open: OpenDocument) {
    let changes = open.document.takeChanges()
    guard let first = changes.ranges.first, let last = changes.ranges.last else { return }
    open.history.noteChange(in: first.hull(last), of: open.text)
    if open.answered.whole || !open.answered.ranges.isEmpty {
      open.mayBeOutdated = true
      watched[open.uri] = open
    }
    guard client.wantsInvalidations else { return }
    let ranges = changes.coarsened(to: 512).ranges.map { PositionRange($0, in: open.text, client.encoding).json }
    send(.notification("limn/invalidated", ["textDocument": open.identifier, "ranges": .array(ranges)]))
  }

  func wantRefresh(for open: OpenDocument) {
    open.forgetAnswers()
    refresh.isWanted = true
  }

  /// One refresh is out at a time, and it stands for all documents.
  func sendRefreshIfWanted() {
    guard refresh.isWanted, refresh.unanswered == nil else { return }
    requestsSent += 1
    let id = RequestID.string("limn-\(requestsSent)")
    refresh = (false, id)
    for open in documents.values { (open.isRefreshing, open.gotRangeWhileRefreshing) = (true, false) }
    send(.request(id, "workspace/semanticTokens/refresh"))
  }

  private func namedTokens(in range: Range<Int>, of open: OpenDocument, theme: Theme? = nil) -> JSON {
    var counter = PositionCounter(open.text, client.encoding)
    var names = TokenKindTable { JSON.string($0.name) }
    var styles = TokenKindTable { theme?.style(for: $0).json }
    return .array(
      open.document.attributedTokens(in: range).compactMap { token, layer in
        let range = counter.trimmingLineEnds(token.range)
        guard !range.isEmpty else { return nil }
        let positions: JSON = [
          "start": counter.position(at: range.lowerBound).json, "end": counter.position(at: range.upperBound).json,
        ]
        return ["range": positions, "name": names[token.kind], "layer": .string(layer), "style": styles[token.kind]]
      })
  }

  private func reportCutLine() {
    guard encoder.hasCutALine, !hasReportedCutLine else { return }
    hasReportedCutLine = true
    tell(
      .info,
      "a line has more tokens than the limit tokensPerLine (\(encoder.tokensPerLine)); the rest of it stays plain")
  }
}
