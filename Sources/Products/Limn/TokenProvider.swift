import Text
import Tokens

/// A source of tokens of your own, such as a spell checker or a language server.
public protocol TokenProvider: Sendable {
  /// Returns the tokens of a whole text. If the text is edited meanwhile, they move with it, and this is called again.
  func tokens(for text: String) async -> [Token]
}

extension Document {
  /// Lays a provider's tokens over limn's own. Of two providers, the one with the higher priority is on top.
  /// A provider replaces an earlier one of the same name, and nil removes it.
  public func setProvider(_ provider: (any TokenProvider)?, named name: String, priority: Int = 1) {
    let request = withSession { $0.setProvider(provider, named: name, priority: priority) } ?? nil
    if let request { ask(request) }
  }

  /// Asks a provider in a task of its own, and again if the text has changed by the time that it answers.
  func ask(_ request: ProviderRequest) {
    Task { [weak self] in
      let text = request.text
      let provided = await request.provider.tokens(for: text.string(in: text.all))
      let tokens = provided.map { Tokens.Token(text.range(ofUnits: $0.range, .utf16), TokenKind($0.name)) }
        .normalized(in: text.all)
      guard let self, let next = withSession({ $0.accept(tokens, answering: request) }) ?? nil else { return }
      ask(next)
    }
  }
}
