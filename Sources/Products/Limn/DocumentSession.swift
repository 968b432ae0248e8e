import Editing
import Engine
import Syntax
import Text
import Tokens

/// A question to a provider, which the caller puts outside the engine's lock.
struct ProviderRequest: Sendable {
  let name: String
  let provider: any TokenProvider
  /// Tells this provider from an earlier one of the same name, whose answer may still come.
  let serial: Int
  let text: Rope
}

/// What the library keeps for one open document: its providers, and who waits to hear of it. It is used only inside the
/// lock of its `EngineLoop`.
final class DocumentSession {
  private struct ProviderSlot {
    let provider: any TokenProvider
    let priority: Int
    let serial: Int
    /// The edits since the provider was asked. It is nil while the provider is idle.
    var editsSince: EditMap?
  }

  /// Each edit shifts every range, so past this count the nearest ranges are joined.
  private static let invalidatedRangeLimit = 512

  let document: Engine.Document
  private(set) var editCount = 0
  private let highlighter: Engine.Highlighter
  /// What the app has yet to repaint.
  private var invalidated = RangeSet<Int>()
  private var onInvalidation: (@Sendable () -> Void)?
  private var providers: [String: ProviderSlot] = [:]
  private var providersAdded = 0
  private var waitingUntilSettled: [CheckedContinuation<Void, Never>] = []

  init(_ document: Engine.Document, in highlighter: Engine.Highlighter) {
    self.document = document
    self.highlighter = highlighter
  }

  var text: Rope { document.text }

  func replace(_ range: Range<Int>, with bytes: [UInt8]) -> [ProviderRequest] {
    let edit = TextEdit(old: range, newLength: bytes.count)
    highlighter.replace(range, with: bytes, in: document)
    editCount += 1
    invalidated.apply(edit)
    for name in providers.keys { providers[name]?.editsSince?.append(edit) }
    return providers.filter { $0.value.editsSince == nil }.keys.compactMap(ask)
  }

  func setViewport(_ range: Range<Int>) { highlighter.setViewport(RangeSet(range), of: document) }

  func ask(_ question: SyntaxQuestion, reply: @escaping (SyntaxAnswer?) -> Void) {
    highlighter.ask(question, of: document, reply: reply)
  }

  func language(at offset: Int, answer: SyntaxAnswer?) -> LocalLanguage {
    LocalLanguage(at: offset, in: document, answer: answer, catalog: highlighter.catalog)
  }

  // MARK: Listeners

  /// Returns whether there is something to repaint already.
  func setInvalidationHandler(_ handler: @escaping @Sendable () -> Void) -> Bool {
    onInvalidation = handler
    return !invalidated.isEmpty
  }

  func takeInvalidated() -> RangeSet<Int> {
    defer { invalidated = RangeSet() }
    return invalidated.union(document.takeChanges())
  }

  func resumeWhenSettled(_ continuation: CheckedContinuation<Void, Never>) { waitingUntilSettled.append(continuation) }

  /// Takes in the document's changes, and returns the calls that tell the listeners.
  func takeDueCallbacks() -> [@Sendable () -> Void] {
    var callbacks: [@Sendable () -> Void] = []
    let changes = document.takeChanges()
    if !changes.isEmpty, invalidated.isEmpty, let onInvalidation { callbacks.append(onInvalidation) }
    invalidated = invalidated.union(changes).coarsened(to: Self.invalidatedRangeLimit)
    if document.isSettled, providers.values.allSatisfy({ $0.editsSince == nil }) {
      callbacks += waitingUntilSettled.map { continuation in { continuation.resume() } }
      waitingUntilSettled = []
    }
    return callbacks
  }

  // MARK: Providers

  func setProvider(_ provider: (any TokenProvider)?, named name: String, priority: Int) -> ProviderRequest? {
    providersAdded += 1
    providers[name] = provider.map { ProviderSlot(provider: $0, priority: priority, serial: providersAdded) }
    highlighter.removeLayer(LayerID(name), of: document)
    return ask(name)
  }

  /// Takes in a provider's answer. Returns a new request if the text has changed meanwhile.
  func accept(_ tokens: [Tokens.Token], answering request: ProviderRequest) -> ProviderRequest? {
    guard let slot = providers[request.name], slot.serial == request.serial, let edits = slot.editsSince else {
      return nil
    }
    providers[request.name]?.editsSince = nil
    var supply = Supply(
      layer: LayerID(request.name), priority: slot.priority, blend: .covering, range: request.text.all, tokens: tokens)
    supply.editsSince = edits
    highlighter.supply(supply, to: document)
    return edits.isEmpty ? nil : ask(request.name)
  }

  private func ask(_ name: String) -> ProviderRequest? {
    providers[name]?.editsSince = EditMap()
    return providers[name].map { ProviderRequest(name: name, provider: $0.provider, serial: $0.serial, text: text) }
  }
}
