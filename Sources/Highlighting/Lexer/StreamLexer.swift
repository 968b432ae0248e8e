import Text
import Tokens

/// Lexes a text that arrives in whole lines, and keeps nothing of it but the state.
package struct StreamLexer {
  private let stacks: StateStacks
  private var stack = StateStacks.initial

  package init(_ machine: LexerMachine) { stacks = StateStacks(machine) }

  package mutating func tokens(ofNext lines: Rope) -> [Token] {
    var scanner = Scanner(lines, from: 0, stack: stack, stacks: stacks)
    scanner.advance(to: lines.count)
    stack = scanner.stack
    return scanner.tokens
  }
}
