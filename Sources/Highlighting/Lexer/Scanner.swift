import Patterns
import Text
import Tokens

/// Runs the state machine over a text, from any offset at which an earlier run took a step.
struct Scanner {
  /// Matches of no text in a row, after which the scanner moves on by force.
  private static let emptyMatchLimit = 32
  private static let keptLimit = 256
  private static let longTextBytes = 1 << 15

  private(set) var offset: Int
  private(set) var stack: StateStacks.Stack
  var tokens: [Token] = []
  private let stacks: StateStacks
  private let words: WordTable
  private let end: Int
  private let isWorthTuning: Bool
  private var window: LineWindow

  init(_ text: Rope, from offset: Int, stack: StateStacks.Stack, stacks: StateStacks) {
    let skipsMark = offset == 0 && text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark
    (self.offset, self.stack, self.stacks) = (skipsMark ? byteOrderMark.count : offset, stack, stacks)
    (words, end, window) = (stacks.machine.definition.words, text.count, LineWindow(text))
    isWorthTuning = text.count + stacks.machine.bytesLexedWhole >= Self.longTextBytes
  }

  /// Takes whole steps until it is at or past `target`.
  mutating func advance(to target: Int) {
    let target = min(target, end)
    guard offset < target else { return }
    var subject = window.subject(at: offset)
    while true {
      // Most steps keep their pattern, so it is looked up once for all of them.
      let (current, isASCII, state) = (stack, window.isASCII, stacks.top(of: stack))
      let pattern = state.pattern(tunedForASCII: isWorthTuning && window.isASCII)
      repeat {
        step(in: state, pattern, bounds: subject.bounds, isCut: subject.isCut)
        guard offset < target else { return }
        subject = window.subject(at: offset)
      } while stack == current && window.isASCII == isASCII
    }
  }

  /// Consumes at least one scalar.
  private mutating func step(in state: CompiledState, _ pattern: Pattern?, bounds: Range<Int>, isCut: Bool) {
    let (start, before) = (offset - window.origin, stack)
    if applyFirstMatch(of: state, pattern, in: bounds, from: start, isCut: isCut) { return }

    var previous = before
    for _ in 1..<Self.emptyMatchLimit where stack != previous {
      previous = stack
      let state = stacks.top(of: stack)
      if applyFirstMatch(
        of: state, state.pattern(tunedForASCII: isWorthTuning && window.isASCII), in: bounds, from: start, isCut: isCut)
      {
        return
      }
    }
    var next = start + 1
    while next < bounds.upperBound, window.bytes[next].isContinuation { next += 1 }
    consume(upTo: next, as: stacks.top(of: stack).kind)
  }

  /// False if the match took no text.
  private mutating func applyFirstMatch(
    of state: CompiledState, _ pattern: Pattern?, in bounds: Range<Int>, from start: Int, isCut: Bool
  ) -> Bool {
    // In a cut subject, a match that starts late may have seen too little, so the next step tries again.
    var limit = isCut ? start + LineWindow.reachAhead / 2 : bounds.upperBound
    while isCut, window.bytes[limit].isContinuation { limit -= 1 }
    guard let pattern,
      let match = pattern.firstMatch(in: window.bytes, bounds: bounds, from: start, isCut: isCut),
      match.range.lowerBound < limit, let number = match.mark, number < state.actions.count
    else {
      consume(upTo: limit, as: state.kind)
      return true
    }

    let action = state.actions[number]
    consume(upTo: match.range.lowerBound, as: state.kind)
    let wholeKind = kind(action.whole, of: match.range) ?? state.kind
    for index in action.groups {
      let paint = state.groups[index]
      guard let group = pattern.group(paint.group, of: match)?.clamped(to: match.range) else { continue }
      consume(upTo: group.lowerBound, as: wholeKind)
      consume(upTo: group.upperBound, as: kind(paint, of: group) ?? wholeKind)
    }
    consume(upTo: match.range.upperBound, as: wholeKind)

    if action.moves {
      var kept: String?
      if let group = action.keptGroup {
        let range = pattern.group(group, of: match) ?? 0..<0
        kept = String(decoding: window.bytes[range].prefix(Self.keptLimit), as: UTF8.self)
      }
      stack = stacks.stack(afterRule: number, on: stack, keeping: kept)
    }
    return match.range.upperBound > start
  }

  @inline(__always)
  private mutating func kind(_ paint: LexerDefinition.Paint, of range: Range<Int>) -> TokenKind? {
    guard paint.looksUp, let kind = words.kind(of: range, in: window.bytes) else { return paint.kind }
    return kind
  }

  @inline(__always)
  private mutating func consume(upTo index: Int, as kind: TokenKind) {
    let next = window.offset(of: index)
    guard next > offset else { return }
    tokens.add(offset..<next, kind)
    offset = next
  }
}

extension LexerMachine {
  package func tokens(of text: Rope) -> [Token] {
    var scanner = Scanner(text, from: 0, stack: StateStacks.initial, stacks: StateStacks(self))
    scanner.tokens.reserveCapacity(text.count / 4)
    scanner.advance(to: text.count)
    bytesLexedWhole += text.count
    return scanner.tokens
  }
}
