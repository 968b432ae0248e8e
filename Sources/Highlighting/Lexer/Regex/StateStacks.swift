import Text

/// The state table of a `RegexTokenizer`: every stack of states that one text has been in. A `ScanState` is one stack.
final class StateStacks: StateTable {
  /// A stack, as its top state and the stack below that. The bottom frame has the initial stack below it.
  private struct Frame: Hashable {
    let below: ScanState
    /// The index of the top state in the definition.
    let state: Int
    /// The text that the top state kept.
    let kept: String
    let depth: Int
  }

  /// A push at this depth replaces the top state, so that a stack's memory is bounded.
  private static let depthLimit = 4096
  /// This odd number, 2⁶⁴ divided by the golden ratio, spreads a key over all bits, as a `FingerprintTable` expects.
  private static let keySpreader: UInt64 = 0x9E37_79B9_7F4A_7C15

  let tokenizer: RegexTokenizer
  /// The frame of each stack, by the stack's number.
  private var frames = [Frame(below: .initial, state: LexerDefinition.mainState, kept: "", depth: 0)]
  /// The compiled top state of each stack, by the stack's number. It is nil until it is first needed.
  private var tops: [CompiledState?] = [nil]
  private var stacksByFrame: [Frame: ScanState] = [:]
  /// The stack to which a rule leads from a stack, for the rules that keep no text.
  private var transitions = FingerprintTable<ScanState>()

  init(_ tokenizer: RegexTokenizer) {
    self.tokenizer = tokenizer
    stacksByFrame[frames[0]] = .initial
  }

  var count: Int { frames.count }

  func makeScanner(for text: Rope, from start: Checkpoint) -> any SegmentScanner {
    RegexScanner(text, from: start, stacks: self)
  }

  /// Returns the state on top of a stack, whose rules are the ones to try.
  func top(of stack: ScanState) -> CompiledState {
    let index = Int(stack.number)
    if let known = tops[index] { return known }
    let state = tokenizer.compiledState(frames[index].state, kept: frames[index].kept)
    tops[index] = state
    return state
  }

  /// Returns the stack after the moves of one of the top state's rules. `kept` is the text that the rule keeps, if any.
  func stack(afterRule rule: Int, on stack: ScanState, keeping kept: String?) -> ScanState {
    let key = (UInt64(stack.number) << 32 | UInt64(rule)) &* Self.keySpreader
    if kept == nil, let known = transitions[key] { return known }
    var result = stack
    for move in top(of: stack).rules[rule].moves { result = self.stack(after: move, on: result, keeping: kept) }
    if kept == nil { transitions.set(key, to: result) }
    return result
  }

  private func stack(after move: LexerDefinition.Move, on stack: ScanState, keeping kept: String?) -> ScanState {
    let top = frames[Int(stack.number)]
    switch move {
    case .pop:
      return top.below
    case .push(let state) where top.depth < Self.depthLimit:
      return intern(Frame(below: stack, state: state, kept: kept ?? "", depth: top.depth + 1))
    case .push(let state), .replace(let state):
      return intern(Frame(below: top.below, state: state, kept: kept ?? top.kept, depth: top.depth))
    }
  }

  private func intern(_ frame: Frame) -> ScanState {
    if let known = stacksByFrame[frame] { return known }
    guard let number = Int32(exactly: frames.count) else { return frame.below }
    let stack = ScanState(number: number)
    frames.append(frame)
    tops.append(nil)
    stacksByFrame[frame] = stack
    return stack
  }
}
