import Patterns
import Text
import Tokens

/// Runs a `RegexTokenizer`'s state machine over a text, from any offset at which an earlier run took a step.
///
/// A step finds the leftmost match of the top state's rules, colours the text up to the end of that match, and carries
/// out the rule's moves. If there is no match, the step takes the rest of the line, or a part of a very long one.
/// In a state that embeds a language, the text before a match is a step of its own, which that language colours.
struct RegexScanner: SegmentScanner {
  /// After this many matches of no text in a row, the scanner moves on by force, since the rules may be in a loop.
  private static let emptyMatchLimit = 32
  /// A state keeps at most this many bytes, which bounds the size of its frame and of its patterns.
  private static let keptByteLimit = 256
  /// A state with so high a count does not count at all, since each value that a count takes makes a frame.
  private static let countLimit = 1 << 14
  /// A guest sees this far behind a piece that goes on with a line. Where a long line is cut, it also stays this far
  /// from the cut, which may hide a part of the host's closing mark.
  private static let guestContextBytes = 256

  private(set) var tokens: [Token] = []
  private var offset: Int
  private var stack: ScanState
  /// Whether `stack` has states that wait for the end of the line.
  private var hasQueue: Bool
  /// Where the last match ended whose rule joins lines.
  private var joinedOffset: Int?
  private let stacks: StateStacks
  private let words: WordTable
  private let textEnd: Int
  private let isWorthTuning: Bool
  private var window: LineWindow

  init(_ text: Rope, from start: Checkpoint, stacks: StateStacks, endsMidLine: Bool = false) {
    let isAtByteOrderMark = start.offset == 0 && text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark
    offset = isAtByteOrderMark ? byteOrderMark.count : start.offset
    stack = start.state
    hasQueue = stacks.hasQueue(start.state)
    self.stacks = stacks
    words = stacks.tokenizer.words
    textEnd = text.count
    isWorthTuning = stacks.tokenizer.isWorthTuning(for: text)
    window = LineWindow(text, endsMidLine: endsMidLine)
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
        if hasQueue { enterQueue(ifEndOf: subject) }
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
    let match = pattern?.firstMatch(in: window.bytes, bounds: subject.bounds, from: start, isCut: subject.isCut)
    if state.embeds, handOver(from: start, upTo: match?.range.lowerBound, in: subject) { return true }
    guard let pattern, let match, match.range.lowerBound < limit, let rule = match.mark, rule < state.actions.count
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
      var captures: StateStacks.Captures?
      if let group = action.keptGroup {
        captures = StateStacks.Captures(kept: text(in: pattern.group(group, of: match)))
      }
      if action.capturesMore { captures = self.captures(of: state.rules[rule], pattern, match, kept: captures?.kept) }
      if action.joinsLines { joinedOffset = offset }
      stack = stacks.stack(afterRule: rule, on: stack, with: captures)
      hasQueue = stacks.hasQueue(stack)
    }
    return match.range.upperBound > start
  }

  private func captures(of rule: LexerDefinition.Rule, _ pattern: Pattern, _ match: Pattern.Match, kept: String?)
    -> StateStacks.Captures
  {
    let language = rule.languageGroup.map { text(in: pattern.group($0, of: match)) }
    var count = 0
    for group in rule.countedGroups {
      let digits = text(in: pattern.group(group, of: match))
      let number = digits.isEmpty ? 1 : UInt16(digits).map { Int($0) }
      count += number ?? Self.countLimit
    }
    let counts = !rule.countedGroups.isEmpty && count < Self.countLimit
    return StateStacks.Captures(kept: kept, language: language, count: counts ? count : nil)
  }

  /// Returns as much of a group's text as a state may keep.
  private func text(in group: Range<Int>?) -> String {
    String(decoding: window.bytes[group ?? 0..<0].prefix(Self.keptByteLimit), as: UTF8.self)
  }

  /// Enters the queued states if the last step has ended its line.
  private mutating func enterQueue(ifEndOf subject: LineWindow.Subject) {
    guard !subject.isCut, offset == window.offset(of: subject.bounds.upperBound), offset != joinedOffset else { return }
    stack = stacks.stack(enteringQueueOf: stack)
    hasQueue = false
  }

  /// Has the top state's guest colour the text from `start` up to the state's own next match, which is at `matchStart`
  /// or nowhere in the subject. Returns false, and takes no text, if there is no such text or no guest.
  ///
  /// The match is left for the next step, since the guest may search with the very same pattern and overwrite it.
  @inline(never)
  private mutating func handOver(from start: Int, upTo matchStart: Int?, in subject: LineWindow.Subject) -> Bool {
    var end = matchStart ?? subject.bounds.upperBound
    guard end > start, let (table, progress) = stacks.guest(of: stack) else { return false }
    var target = end
    if end > matchStartLimit(in: subject, from: start) {
      // In a very long line, the guest stops at a step of its own, well before the end of what it sees.
      end = min(end, scalarStart(atOrBefore: subject.bounds.upperBound - Self.guestContextBytes))
      target = start + LineWindow.reachAhead / 4
    }
    let contextStart = max(subject.bounds.lowerBound, start - Self.guestContextBytes)
    let origin = progress.isMidLine ? scalarStart(atOrBefore: contextStart) : start
    let piece = Piece(
      text: Rope(validUTF8: Array(window.bytes[origin..<end])), start: start - origin, target: target - origin,
      endsMidLine: subject.isCut || end < subject.bounds.upperBound, isInLongText: isWorthTuning)

    let result = table.scan(piece, from: progress.state)
    for token in result.tokens {
      consume(upTo: origin + token.range.lowerBound, as: .plain)
      consume(upTo: origin + token.range.upperBound, as: token.kind)
    }
    consume(upTo: origin + result.end.offset, as: .plain)
    let reached = StateStacks.GuestProgress(state: result.end.state, isMidLine: piece.endsMidLine)
    stack = stacks.stack(stack, withGuestAt: reached)
    return true
  }

  /// Returns the index before which a match must start. In a cut subject, a match that starts in the second half of a
  /// step's reach may have seen too little, so it is left for the next step.
  @inline(__always)
  private func matchStartLimit(in subject: LineWindow.Subject, from start: Int) -> Int {
    let middle = start + LineWindow.reachAhead / 2
    guard subject.isCut, middle < subject.bounds.upperBound else { return subject.bounds.upperBound }
    return scalarStart(atOrBefore: middle)
  }

  private func scalarStart(atOrBefore index: Int) -> Int {
    var start = index
    while window.bytes[start].isContinuation { start -= 1 }
    return start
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
