import Engine
import Text
import Tokens

/// A source of tokens of your own, such as a spell checker or a language server.
public protocol TokenProvider: Sendable {
  /// The tokens for a whole text. It may be edited meanwhile: they then move with it, and this is called again.
  func tokens(for text: String) async -> [Token]
}

final class ProviderSlot: @unchecked Sendable {
  let provider: any TokenProvider
  let priority: Int
  /// The edits since it was asked; nil while it is idle. Only touched inside the engine's lock.
  var editsSince: EditMap?

  init(_ provider: any TokenProvider, priority: Int) { (self.provider, self.priority) = (provider, priority) }
}

extension Document {
  /// Lays a provider's tokens over limn's own. Of two providers, the one with the higher priority is on top.
  /// One with the name of an earlier one replaces it, and nil removes it.
  public func setProvider(_ provider: (any TokenProvider)?, named name: String, priority: Int = 1) {
    withEntry { entry, highlighter in
      entry.providers[name] = provider.map { ProviderSlot($0, priority: priority) }
      highlighter.removeLayer(LayerID(name), of: entry.document)
      if let slot = entry.providers[name] { ask(slot, named: name, about: entry.document.text) }
    }
  }

  func askIdleProviders(of entry: EngineLoop.Entry) {
    for (name, slot) in entry.providers where slot.editsSince == nil {
      ask(slot, named: name, about: entry.document.text)
    }
  }

  private func ask(_ slot: ProviderSlot, named name: String, about text: Rope) {
    slot.editsSince = EditMap()
    Task { [weak self] in
      let tokens = await slot.provider.tokens(for: text.string(in: text.all))
        .map { Tokens.Token(text.range(ofUnits: $0.range, .utf16), TokenKind($0.name)) }.normalized(in: text.all)
      guard let self else { return }
      withEntry { entry, highlighter in
        guard entry.providers[name] === slot, let edits = slot.editsSince.take() else { return }
        var supply = Supply(
          layer: LayerID(name), priority: slot.priority, blend: .covering, range: text.all, tokens: tokens)
        supply.editsSince = edits
        highlighter.supply(supply, to: entry.document)
        if !edits.isEmpty { ask(slot, named: name, about: entry.document.text) }
      }
    }
  }
}
