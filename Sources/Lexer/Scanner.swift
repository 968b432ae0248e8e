import Patterns
import Text
import Tokens

/// Runs the state machine over a text, from any offset at which an earlier run took a step.
struct Scanner {
  /// Matches of no text in a row, after which the scanner moves on by force.
  private static let emptyMatchLimit = 32
  private static let keptLimit = 256

  private(set) var offset: Int
  private(set) var stack: StateStacks.Stack
  private(set) var tokens: [Token] = []
  private let stacks: StateStacks
  private let words: WordTable
  private let end: Int
  private var window: LineWindow

  init(_ text: Rope, from offset: Int, stack: StateStacks.Stack, stacks: StateStacks) {
    let skipsMark = offset == 0 && text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark
    (self.offset, self.stack, self.stacks) = (skipsMark ? byteOrderMark.count : offset, stack, stacks)
    (words, end, window) = (stacks.machine.definition.words, text.count, LineWindow(text))
  }

  /// Takes whole steps until it is at or past `target`.
  mutating func advance(to target: Int) {
    while offset < min(target, end) { step() }
  }

  /// Consumes at least one scalar.
  private mutating func step() {
    let (bounds, isCut) = window.subject(at: offset)
    let start = offset - window.origin
    // In a cut subject, a match that starts late may have seen too little, so the next step tries again.
    var limit = isCut ? start + LineWindow.reachAhead / 2 : bounds.upperBound
    while isCut, window.bytes[limit].isContinuation { limit -= 1 }

    for _ in 0..<Self.emptyMatchLimit {
      let state = stacks.top(of: stack)
      guard let pattern = state.pattern,
        let match = pattern.firstMatch(in: window.bytes, bounds: bounds, from: start, isCut: isCut),
        match.range.lowerBound < limit, let number = pattern.mark, state.rules.indices.contains(number)
      else { return consume(upTo: limit, as: state.kind) }

      let before = stack
      consume(upTo: match.range.lowerBound, as: state.kind)
      apply(state.rules[number], to: match, of: pattern, default: state.kind)
      if match.range.upperBound > start { return }
      if stack == before { break }
    }
    var next = start + 1
    while next < bounds.upperBound, window.bytes[next].isContinuation { next += 1 }
    consume(upTo: next, as: stacks.top(of: stack).kind)
  }

  private mutating func apply(
    _ rule: borrowing LexerDefinition.Rule, to match: Pattern.Match, of pattern: Pattern, default stateKind: TokenKind
  ) {
    func kind(_ paint: LexerDefinition.Paint, _ range: Range<Int>) -> TokenKind? {
      (paint.looksUp ? words.kind(of: range, in: window.bytes) : nil) ?? paint.kind
    }
    let wholeKind = kind(rule.whole, match.range) ?? stateKind
    for paint in rule.groups {
      guard let group = pattern.group(paint.group, of: match)?.clamped(to: match.range) else { continue }
      consume(upTo: group.lowerBound, as: wholeKind)
      consume(upTo: group.upperBound, as: kind(paint, group) ?? wholeKind)
    }
    consume(upTo: match.range.upperBound, as: wholeKind)

    guard !rule.moves.isEmpty else { return }
    let kept = rule.keptGroup.map { pattern.group($0, of: match) ?? 0..<0 }
      .map { String(decoding: window.bytes[$0].prefix(Self.keptLimit), as: UTF8.self) }
    for move in rule.moves { stack = stacks.stack(after: move, on: stack, keeping: kept) }
  }

  private mutating func consume(upTo index: Int, as kind: TokenKind) {
    let next = window.offset(of: index)
    guard next > offset else { return }
    tokens.add(offset..<next, kind)
    offset = next
  }
}

extension LexerMachine {
  /// Lexes a text from its start, as far as `end` at least.
  package func tokens(of text: Rope, upTo end: Int = .max) -> [Token] {
    var scanner = Scanner(text, from: 0, stack: StateStacks.initial, stacks: StateStacks(self))
    scanner.advance(to: end)
    return scanner.tokens
  }
}
