import Text

/// The state table of a `RegexTokenizer`: every stack of states that one text has been in. A `ScanState` is one stack.
final class StateStacks: StateTable {
  /// What a rule takes from its match for the state that it enters.
  struct Captures: Hashable {
    var kept: String?
    var language: String?
    var count: Int?
  }

  /// How far the language that a state embeds has come.
  struct GuestProgress: Hashable {
    /// A state in the guest's own table.
    var state = ScanState.initial
    /// Whether the guest's last piece ended before its line did.
    var isMidLine = false
  }

  /// A state that will be entered when the line has ended.
  private struct Waiting: Hashable {
    let state: Int
    let captures: Captures
  }

  /// A stack, as its top state and the stack below that. The bottom frame has the initial stack below it.
  private struct Frame: Hashable {
    let below: ScanState
    /// The index of the top state in the definition.
    let state: Int
    /// The text that the top state kept.
    let kept: String
    let depth: Int
    /// What the top state has left to spend, if it counts.
    var count: Int?
    /// The language that the text named for the top state to embed.
    var language: String?
    /// How far the embedded language has come. It is nil at that language's start.
    var guest: GuestProgress?
    /// The states that wait for the end of the line. The stack `below` never has any.
    var queue: [Waiting] = []

    /// Most frames have only their first three fields, and a rule that keeps text hashes a frame at each match.
    func hash(into hasher: inout Hasher) {
      hasher.combine(below)
      hasher.combine(state)
      hasher.combine(kept)
      if let count { hasher.combine(count) }
      if let language { hasher.combine(language) }
      if let guest { hasher.combine(guest) }
      if !queue.isEmpty { hasher.combine(queue) }
    }
  }

  /// A push at this depth replaces the top state, so that a stack's memory is bounded.
  private static let depthLimit = 4096
  /// No more states than this wait on one line, which bounds the size of a frame. Bash allows as many heredocs.
  private static let queueLimit = 16
  /// This odd number, 2⁶⁴ divided by the golden ratio, spreads a key over all bits, as a `FingerprintTable` expects.
  private static let keySpreader: UInt64 = 0x9E37_79B9_7F4A_7C15

  let tokenizer: RegexTokenizer
  /// The frame of each stack, by the stack's number.
  private var frames = [Frame(below: .initial, state: LexerDefinition.mainState, kept: "", depth: 0)]
  /// The compiled top state of each stack, by the stack's number. It is nil until it is first needed.
  private var tops: [CompiledState?] = [nil]
  private var stacksByFrame: [Frame: ScanState] = [:]
  /// The stack to which a rule leads from a stack, for the rules that capture nothing.
  private var transitions = FingerprintTable<ScanState>()
  private var guests: GuestTables

  init(_ tokenizer: RegexTokenizer, at nesting: Nesting) {
    self.tokenizer = tokenizer
    guests = GuestTables(at: nesting)
    stacksByFrame[frames[0]] = .initial
  }

  var count: Int { frames.count + guests.stateCount }

  func makeScanner(for text: Rope, from start: Checkpoint) -> any SegmentScanner {
    tokenizer.budget.startBurst()
    return RegexScanner(text, from: start, stacks: self)
  }

  func scan(_ piece: Piece, from state: ScanState) -> Piece.Result {
    tokenizer.noteLexed(piece)
    let start = Checkpoint(offset: piece.start, state: state)
    var scanner = RegexScanner(piece.text, from: start, stacks: self, endsMidLine: piece.endsMidLine)
    let end = scanner.scan(to: piece.target)
    return Piece.Result(tokens: scanner.tokens, end: end)
  }

  /// Returns the state on top of a stack, whose rules are the ones to try.
  func top(of stack: ScanState) -> CompiledState {
    let index = Int(stack.number)
    if let known = tops[index] { return known }
    let state = tokenizer.compiledState(frames[index].state, kept: frames[index].kept)
    tops[index] = state
    return state
  }

  /// Returns the stack after the moves of one of the top state's rules. `captures` is nil if the rule has none.
  func stack(afterRule rule: Int, on stack: ScanState, with captures: Captures?) -> ScanState {
    let key = (UInt64(stack.number) << 32 | UInt64(rule)) &* Self.keySpreader
    if captures == nil, let known = transitions[key] { return known }

    // The queue outlasts the states in which it was filled, so it is taken off for the moves, and then put back.
    var queue = frames[Int(stack.number)].queue
    var result = self.stack(stack, withQueue: [])
    for move in top(of: stack).rules[rule].moves {
      result = self.stack(after: move, on: result, with: captures ?? Captures(), queue: &queue)
    }
    result = self.stack(result, withQueue: queue)
    if captures == nil { transitions.set(key, to: result) }
    return result
  }

  /// Whether any state waits for the end of the line.
  func hasQueue(_ stack: ScanState) -> Bool { !frames[Int(stack.number)].queue.isEmpty }

  /// Returns the stack with its queued states entered. The first is on top, so each is reached when the last is left.
  func stack(enteringQueueOf stack: ScanState) -> ScanState {
    let queue = frames[Int(stack.number)].queue
    return queue.reversed().reduce(self.stack(stack, withQueue: [])) { below, waiting in
      self.stack(entering: waiting.state, on: below, with: waiting.captures, replacesTop: false)
    }
  }

  /// Returns the language that the top state embeds and how far it has come, or nil if there is no such language.
  func guest(of stack: ScanState) -> (table: any StateTable, progress: GuestProgress)? {
    let top = frames[Int(stack.number)]
    var alias = top.language
    if case .named(let name) = tokenizer.guest(ofState: top.state) { alias = name }
    guard let alias, let table = guests.table(forAlias: alias) else { return nil }
    return (table, top.guest ?? GuestProgress())
  }

  /// Returns the stack in which the top state's guest has come as far as `progress`.
  func stack(_ stack: ScanState, withGuestAt progress: GuestProgress) -> ScanState {
    var top = frames[Int(stack.number)]
    let guest = progress == GuestProgress() ? nil : progress
    guard top.guest != guest else { return stack }
    top.guest = guest
    return intern(top)
  }

  private func stack(_ stack: ScanState, withQueue queue: [Waiting]) -> ScanState {
    guard !queue.isEmpty || hasQueue(stack) else { return stack }
    var top = frames[Int(stack.number)]
    top.queue = queue
    return intern(top)
  }

  private func stack(
    after move: LexerDefinition.Move, on stack: ScanState, with captures: Captures, queue: inout [Waiting]
  ) -> ScanState {
    switch move {
    case .pop:
      return frames[Int(stack.number)].below
    case .push(let state):
      return self.stack(entering: state, on: stack, with: captures, replacesTop: false)
    case .replace(let state):
      return self.stack(entering: state, on: stack, with: captures, replacesTop: true)
    case .queue(let state):
      if queue.count < Self.queueLimit { queue.append(Waiting(state: state, captures: captures)) }
      return stack
    case .spend(let amount):
      var top = frames[Int(stack.number)]
      guard let count = top.count else { return stack }
      guard count > amount else { return top.below }
      top.count = count - amount
      return intern(top)
    }
  }

  private func stack(entering state: Int, on stack: ScanState, with captures: Captures, replacesTop: Bool) -> ScanState
  {
    let top = frames[Int(stack.number)]
    if replacesTop || top.depth >= Self.depthLimit {
      return intern(
        Frame(
          below: top.below, state: state, kept: captures.kept ?? top.kept, depth: top.depth,
          count: captures.count ?? top.count, language: captures.language ?? top.language))
    }
    return intern(
      Frame(
        below: stack, state: state, kept: captures.kept ?? "", depth: top.depth + 1, count: captures.count,
        language: captures.language))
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
