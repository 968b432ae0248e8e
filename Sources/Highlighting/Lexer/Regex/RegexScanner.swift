import Patterns
import Text
import Tokens

/// Runs a `RegexTokenizer`'s state machine over a text, from any offset at which an earlier run took a step.
///
/// A step finds the leftmost match of the top state's rules, colours the text up to the end of that match, and carries
/// out the rule's moves. If there is no match, the step takes the rest of the line, or a part of a very long one.
struct RegexScanner: SegmentScanner {
  /// After this many matches of no text in a row, the scanner moves on by force, since the rules may be in a loop.
  private static let emptyMatchLimit = 32
  /// A state keeps at most this many bytes, which bounds the size of its frame and of its patterns.
  private static let keptByteLimit = 256

  private(set) var tokens: [Token] = []
  private var offset: Int
  private var stack: ScanState
  private let stacks: StateStacks
  private let words: WordTable
  private let textEnd: Int
  private let isWorthTuning: Bool
  private var window: LineWindow

  init(_ text: Rope, from start: Checkpoint, stacks: StateStacks) {
    let isAtByteOrderMark = start.offset == 0 && text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark
    offset = isAtByteOrderMark ? byteOrderMark.count : start.offset
    stack = start.state
    self.stacks = stacks
    words = stacks.tokenizer.words
    textEnd = text.count
    isWorthTuning = stacks.tokenizer.isWorthTuning(for: text)
    window = LineWindow(text)
  }

  mutating func reserveCapacity(tokens count: Int) { tokens.reserveCapacity(count) }

  mutating func scan(to target: Int) -> Checkpoint {
    takeSteps(to: min(target, textEnd))
    return Checkpoint(offset: offset, state: stack)
  }

  private mutating func takeSteps(to target: Int) {
    guard offset < target else { return }
    var subject = window.subject(at: offset)
    while true {
      // Most steps keep their pattern, so it is looked up once for a whole run of them.
      let runStack = stack
      let runIsASCII = window.isASCII
      let state = stacks.top(of: stack)
      let pattern = pattern(of: state)
      repeat {
        step(in: state, pattern, over: subject)
        guard offset < target else { return }
        subject = window.subject(at: offset)
      } while stack == runStack && window.isASCII == runIsASCII
    }
  }

  /// Takes one step, which consumes at least one scalar.
  private mutating func step(in state: CompiledState, _ pattern: Pattern?, over subject: LineWindow.Subject) {
    let start = offset - window.origin
    var previousStack = stack
    if applyFirstMatch(of: state, pattern, in: subject, from: start) { return }

    // The match took no text. As long as such matches change the stack, the new top state gets its turn.
    for _ in 1..<Self.emptyMatchLimit where stack != previousStack {
      previousStack = stack
      let state = stacks.top(of: stack)
      if applyFirstMatch(of: state, self.pattern(of: state), in: subject, from: start) { return }
    }

    var nextScalar = start + 1
    while nextScalar < subject.bounds.upperBound, window.bytes[nextScalar].isContinuation { nextScalar += 1 }
    consume(upTo: nextScalar, as: stacks.top(of: stack).kind)
  }

  /// Colours the text up to the end of the state's first match, and makes its moves. Returns whether it took any text.
  private mutating func applyFirstMatch(
    of state: CompiledState, _ pattern: Pattern?, in subject: LineWindow.Subject, from start: Int
  ) -> Bool {
    let limit = matchStartLimit(in: subject, from: start)
    guard let pattern,
      let match = pattern.firstMatch(in: window.bytes, bounds: subject.bounds, from: start, isCut: subject.isCut),
      match.range.lowerBound < limit, let rule = match.mark, rule < state.actions.count
    else {
      consume(upTo: limit, as: state.kind)
      return true
    }

    let action = state.actions[rule]
    consume(upTo: match.range.lowerBound, as: state.kind)
    let wholeKind = kind(action.whole, of: match.range) ?? state.kind
    for index in action.groups {
      let paint = state.groupPaints[index]
      guard let group = pattern.group(paint.group, of: match)?.clamped(to: match.range) else { continue }
      consume(upTo: group.lowerBound, as: wholeKind)
      consume(upTo: group.upperBound, as: kind(paint, of: group) ?? wholeKind)
    }
    consume(upTo: match.range.upperBound, as: wholeKind)

    if action.hasMoves {
      var kept: String?
      if let group = action.keptGroup {
        let range = pattern.group(group, of: match) ?? 0..<0
        kept = String(decoding: window.bytes[range].prefix(Self.keptByteLimit), as: UTF8.self)
      }
      stack = stacks.stack(afterRule: rule, on: stack, keeping: kept)
    }
    return match.range.upperBound > start
  }

  /// Returns the index before which a match must start. In a cut subject, a match that starts in the second half may
  /// have seen too little, so it is left for the next step.
  @inline(__always)
  private func matchStartLimit(in subject: LineWindow.Subject, from start: Int) -> Int {
    guard subject.isCut else { return subject.bounds.upperBound }
    var limit = start + LineWindow.reachAhead / 2
    while window.bytes[limit].isContinuation { limit -= 1 }
    return limit
  }

  /// Returns the form of a state's pattern that suits the current line.
  @inline(__always)
  private func pattern(of state: CompiledState) -> Pattern? {
    state.pattern(tunedForASCII: isWorthTuning && window.isASCII)
  }

  /// Returns the token that a paint gives to a range of the window, or nil if it gives none.
  @inline(__always)
  private mutating func kind(_ paint: LexerDefinition.Paint, of range: Range<Int>) -> TokenKind? {
    guard paint.looksUp, let kind = words.kind(of: range, in: window.bytes) else { return paint.kind }
    return kind
  }

  /// Moves on to an index of the window, and gives the text on the way a token. It never moves back.
  @inline(__always)
  private mutating func consume(upTo index: Int, as kind: TokenKind) {
    let next = window.offset(of: index)
    guard next > offset else { return }
    tokens.add(offset..<next, kind)
    offset = next
  }
}
