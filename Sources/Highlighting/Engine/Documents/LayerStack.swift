import Languages
import Lexer
import Platform
import Syntax
import Text
import Tokens

/// A document's layers, and how their tokens compose. From the bottom: the lexer, the syntax layer, the processors, and
/// the supplied layers.
///
/// Each method that changes a layer returns where the composed colours may have changed.
struct LayerStack {
  /// How far the lexer runs to reach a requested range. Past that it guesses, so that time is bounded by the request.
  private static let catchUpBytes = 1 << 20
  /// A TextMate grammar can be far slower than is usual for one. So a step in the background, or catching up, also ends
  /// after this long.
  private static let slowLexingTime = Duration.milliseconds(50)

  private(set) var lexer: IncrementalLexer?
  private(set) var syntax: SyntaxLayer?
  private(set) var processors: Processors?
  /// The supplied layers, from the lowest.
  private(set) var supplied: [SuppliedLayer] = []
  private(set) var lexingTime = Duration.zero
  private let isProse: Bool
  private let isAdopted: Bool

  init(for language: Language?) {
    isProse = language?.isProse == true
    isAdopted = language?.adoption != nil
  }

  /// The layers that have tokens of their own, from the lowest.
  var ids: [LayerID] { (lexer == nil ? [] : [.lexer]) + (syntax == nil ? [] : [.syntax]) + supplied.map(\.id) }

  // MARK: Composing

  /// The syntax layer's tokens, with the lexer's wherever the syntax layer has nothing to say.
  func ownTokens(in range: Range<Int>) -> [Token] {
    func lexed() -> [Token] { lexer?.store.tokens(in: range).overlaid(on: []) ?? [] }
    return syntaxTokens(in: range)?.overlaid(on: lexed()) ?? lexed()
  }

  /// The syntax layer's tokens, with the kind `unknown` where it has nothing to say. They are nil if there is no such layer.
  func syntaxTokens(in range: Range<Int>) -> [Token]? {
    let parsed = syntax?.tokens(in: range, lexed: lexer?.store)
    return isAdopted ? parsed?.yielding(to: lexer?.store.tokens(in: range) ?? []) : parsed
  }

  /// The tokens of all layers together, in a range that covers `part`. Processors need it to hold whole lines.
  func composedTokens(covering part: Range<Int>, of text: Rope) -> (range: Range<Int>, tokens: [Token]) {
    var range = part
    if processors != nil {
      range = text.lines(around: part.dropLast()).clamped(to: part.widened(by: Processors.lineByteLimit))
    }
    range = text.scalars(covering: range)
    var tokens = ownTokens(in: range)
    tokens = processors?.process(tokens, in: range, of: text, isProse: isProse) ?? tokens
    for layer in supplied { tokens = layer.store.tokens(in: range).blended(over: tokens, layer.blend) }
    return (range, tokens)
  }

  /// What a processor proposes for the text of a line that ends at `offset`.
  func proposedReplacement(endingAt offset: Int, inLine line: Range<Int>, of text: Rope) -> Replacement? {
    processors?.replacement(endingAt: offset, inLine: line, of: text, tokens: ownTokens(in: line), isProse: isProse)
  }

  // MARK: Changing

  /// `text` is the text after the edit.
  mutating func apply(_ edit: TextEdit, in text: Rope, now: Instant) -> RangeSet<Int> {
    lexer?.apply(edit, in: text)
    syntax?.apply(edit, in: text, now: now)
    for index in supplied.indices { supplied[index].apply(edit) }
    // A deletion leaves no new text, but the processors must still look at its line.
    return RangeSet(edit.new.widened(by: processors == nil ? 0 : 1).clamped(to: text.all))
  }

  /// Runs the lexer through a range. With `stopsAtAgreement`, it stops early where its state agrees with a stored one.
  mutating func lex(_ range: Range<Int>, of text: Rope, stopsAtAgreement: Bool, now: () -> Instant) -> RangeSet<Int> {
    var changed = RangeSet<Int>()
    let cost = lexer?.costPerByte ?? 1
    let deadline = cost > 1 ? now() + Self.slowLexingTime : nil
    func isOverdue() -> Bool { deadline.map { now() > $0 } ?? false }

    while let frontier = lexer?.frontier, frontier < range.upperBound {
      let lexedBefore = 0..<(lexer?.reach ?? 0)
      let distance = range.lowerBound - frontier
      let isFar = distance > Self.catchUpBytes / cost || (distance > 0 && isOverdue())
      let storeBefore = syntax?.watchesLexer == true && frontier < lexedBefore.upperBound ? lexer?.store : nil
      let mayPause = stopsAtAgreement || distance > 0
      let start = now()
      let lexed =
        isFar
        ? lexer?.guess(range, in: text) : lexer?.advance(in: text, upTo: range.upperBound) { mayPause && isOverdue() }
      let changes = lexed ?? []
      lexingTime += now() - start
      if let first = changes.first, let last = changes.last {
        changed.insert(contentsOf: first.hull(last))
        if let storeBefore {
          syntax?.noteLexerChange(in: first.hull(last).clamped(to: lexedBefore), before: storeBefore)
        }
      }
      if isFar || stopsAtAgreement { break }
    }
    return changed
  }

  mutating func setTokenizer(_ tokenizer: (any Tokenizer)?, for text: Rope) -> RangeSet<Int> {
    lexer = tokenizer.map { IncrementalLexer($0, length: text.count) }
    return RangeSet(text.all)
  }

  mutating func setProcessors(_ new: Processors?, for text: Rope) -> RangeSet<Int> {
    guard processors !== new else { return RangeSet() }
    processors = new
    return RangeSet(text.all)
  }

  /// Adds a syntax layer with no tokens yet, which changes no colour.
  mutating func addSyntax(for text: Rope, parsing: Parsing, now: Instant) {
    syntax = SyntaxLayer(length: text.count, parsing: parsing, now: now)
  }

  mutating func removeSyntax(for text: Rope) -> RangeSet<Int> {
    syntax = nil
    return RangeSet(text.all)
  }

  /// Calls one of the syntax layer's own transitions, if there is such a layer.
  @discardableResult
  mutating func updateSyntax<Result>(_ update: (inout SyntaxLayer) -> Result) -> Result? {
    guard var layer = syntax.take() else { return nil }
    defer { syntax = layer }
    return update(&layer)
  }

  mutating func supply(_ supply: Supply, for text: Rope) -> RangeSet<Int> {
    let earlier = supplied.firstIndex { $0.id == supply.layer }.map { supplied.remove(at: $0) }
    let priorityChanged = earlier.map { $0.priority != supply.priority } ?? false
    var layer = SuppliedLayer(for: supply, keepingTokensOf: earlier, length: text.count)
    let changed = layer.paint(supply)
    supplied.append(layer)
    supplied.sort { ($0.priority, $0.id) < ($1.priority, $1.id) }
    return priorityChanged ? RangeSet(text.all) : changed
  }

  /// The result is nil if there is no such layer.
  mutating func removeSupplied(_ id: LayerID, for text: Rope) -> RangeSet<Int>? {
    guard let index = supplied.firstIndex(where: { $0.id == id }) else { return nil }
    return RangeSet(supplied.remove(at: index).store.tokens(in: text.all).map(\.range))
  }
}
