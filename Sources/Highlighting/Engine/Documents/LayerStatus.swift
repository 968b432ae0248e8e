import Lexer
import Tokens

/// How one layer of a document is doing, for diagnosis.
package struct LayerStatus {
  package enum State: String {
    /// The layer has nothing left to do.
    case current
    case working
    /// The layer's grammar crashed or ran past a limit on this text.
    case failed
    /// The language has no such layer, or the text is too large for it or still loading.
    case absent
  }

  package let name: LayerID
  package var state: State
  /// What the layer's tokens take in the front process.
  package var memoryBytes = 0
  package var totalTime: Duration?
  package var lastTime: Duration?
  /// The injected languages whose grammar has failed.
  package var withoutGrammar: [String] = []

  package init(name: LayerID, state: State, memoryBytes: Int = 0) {
    self.name = name
    self.state = state
    self.memoryBytes = memoryBytes
  }

  static func all(of stack: LayerStack, syntaxHasFailed: Bool, failedGrammars: [String]) -> [LayerStatus] {
    var lexed = LayerStatus(name: .lexer, state: .absent)
    if let lexer = stack.lexer {
      lexed.state = lexer.frontier == nil ? .current : .working
      lexed.memoryBytes = lexer.store.memoryBytes
      lexed.totalTime = stack.lexingTime
    }
    var parsed = LayerStatus(name: .syntax, state: syntaxHasFailed ? .failed : .absent)
    if let syntax = stack.syntax {
      parsed.state = syntax.hasWork ? .working : .current
      parsed.memoryBytes = syntax.store.memoryBytes
      parsed.totalTime = syntax.times.total
      parsed.lastTime = syntax.times.last
      parsed.withoutGrammar = failedGrammars
    }
    let supplied = stack.supplied.map { LayerStatus(name: $0.id, state: .current, memoryBytes: $0.store.memoryBytes) }
    return [lexed, parsed] + supplied
  }
}
