import Text

/// Every stack of states that a document has been in, interned, so that two stacks compare as two numbers.
final class StateStacks {
  typealias Stack = Int32

  private struct Frame: Hashable {
    let below: Stack
    let state: Int
    let kept: String
    let depth: Int
  }

  static let initial: Stack = 0
  /// A deeper push replaces the top state, so that a stack's memory is bounded.
  private static let depthLimit = 4096

  let machine: LexerMachine
  private var frames = [Frame(below: initial, state: 0, kept: "", depth: 0)]
  private var numbers: [Frame: Stack] = [:]
  private var transitions = FingerprintTable<Stack>()
  private var tops: [CompiledState?] = [nil]

  init(_ machine: LexerMachine) {
    self.machine = machine
    numbers[frames[0]] = Self.initial
  }

  var count: Int { frames.count }

  func top(of stack: Stack) -> CompiledState {
    if let known = tops[Int(stack)] { return known }
    let state = machine.state(frames[Int(stack)].state, kept: frames[Int(stack)].kept)
    tops[Int(stack)] = state
    return state
  }

  /// After the moves of a rule of the top state.
  func stack(afterRule rule: Int, on stack: Stack, keeping kept: String?) -> Stack {
    // Spread over all bits, as a fingerprint is.
    let key = (UInt64(stack) << 32 | UInt64(rule)) &* 0x9E37_79B9_7F4A_7C15
    if kept == nil, let known = transitions[key] { return known }
    let result = top(of: stack).rules[rule].moves.reduce(stack) { self.stack(after: $1, on: $0, keeping: kept) }
    if kept == nil { transitions.set(key, to: result) }
    return result
  }

  private func stack(after move: LexerDefinition.Move, on stack: Stack, keeping kept: String?) -> Stack {
    let top = frames[Int(stack)]
    switch move {
    case .pop: return top.below
    case .push(let state) where top.depth < Self.depthLimit:
      return intern(Frame(below: stack, state: state, kept: kept ?? "", depth: top.depth + 1))
    case .push(let state), .replace(let state):
      return intern(Frame(below: top.below, state: state, kept: kept ?? top.kept, depth: top.depth))
    }
  }

  private func intern(_ frame: Frame) -> Stack {
    if let known = numbers[frame] { return known }
    guard let number = Stack(exactly: frames.count) else { return frame.below }
    frames.append(frame)
    tops.append(nil)
    numbers[frame] = number
    return number
  }
}
