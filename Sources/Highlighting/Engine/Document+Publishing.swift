import Lexer
import Text
import Tokens

extension Document {
  /// One step of background work takes about a millisecond.
  private static let sliceBytes = 1 << 15
  /// How far the lexer runs to reach a requested range. Past that it guesses, to stay bounded by the request.
  private static let catchUpBytes = 1 << 20

  /// Shows the best that the layers have for a range now.
  package func publish(_ range: Range<Int>) {
    lex(range)
    for part in unpublished.intersection(RangeSet(range)).ranges { overlay(part) }
    urgent.remove(contentsOf: range)
  }

  /// Does what an answer about the whole text needs. What is left keeps its shifted colours for now.
  package func publishForWholeAnswer() {
    for range in urgent.union(viewport).ranges { publish(range) }
    var slices = 8
    while slices > 0, takeStep(isLate: false, lexesAhead: syntax?.isBehind != true) { slices -= 1 }
    if syntax != nil, isSyntaxCurrent(in: text.all), lexer?.frontier == nil { publish(text.all) }
  }

  /// One slice of background work, the visible range first. False if there is nothing to do until the worker reports.
  /// Unless the parse `isLate`, nothing that it could change is shown.
  func takeStep(isLate: Bool, lexesAhead: Bool = true) -> Bool {
    var ready = unpublished
    if let syntax, syntax.isBehind {
      ready = isLate ? ready.intersection(urgent.union(viewport)) : RangeSet()
    } else if let syntax {
      ready.subtract(syntax.stale)
    }
    let frontier = lexer?.frontier
    let visible = ready.intersection(viewport)
    let next = visible.isEmpty ? ready.intersection(RangeSet(0..<(frontier ?? .max))) : visible
    if !next.isEmpty {
      for range in next.prefix(2 * Self.sliceBytes).ranges { publish(range) }
    } else if let frontier, lexesAhead {
      lex(frontier..<frontier + Self.sliceBytes, stopsAtAgreement: true)
    } else {
      if isSettled { urgent = RangeSet() }
      return false
    }
    return true
  }

  private func lex(_ range: Range<Int>, stopsAtAgreement: Bool = false) {
    while let frontier = lexer?.frontier, frontier < range.upperBound {
      let (reach, start) = (lexer?.reach ?? 0, now())
      defer { lexingTime += now() - start }
      let isFar = range.lowerBound - frontier > Self.catchUpBytes
      let changes = (isFar ? lexer?.guess(range, in: text) : lexer?.advance(in: text, upTo: range.upperBound)) ?? []
      if let first = changes.first, let last = changes.last {
        markUnpublished(RangeSet(first.hull(last)))
        syntax?.noteLexerChange(in: first.hull(last).clamped(to: 0..<reach))
      }
      if isFar || stopsAtAgreement { return }
    }
  }

  /// limn's own two layers.
  func layered(in range: Range<Int>) -> [Token] {
    func lexed() -> [Token] { lexer?.store.tokens(in: range).overlaid(on: []) ?? [] }
    return syntax?.tokens(in: range).overlaid(on: lexed()) ?? lexed()
  }

  private func overlay(_ part: Range<Int>) {
    let lines =
      processors == nil ? part : text.lines(around: part.dropLast()).clamped(to: part.widened(by: Processors.lineBytes))
    let range = text.scalars(covering: lines)
    var tokens = layered(in: range)
    tokens = processors?.process(tokens, in: range, of: text, isProse: isProse) ?? tokens
    for layer in supplied { tokens = layer.store.tokens(in: range).blended(over: tokens, layer.blend) }
    changes.formUnion(RangeSet(shown.paint(range, with: tokens)))
    unpublished.remove(contentsOf: range.hull(part))
    bytesPublished += range.count
  }
}
