import Engine
import Text
import Tokens

/// A named stretch of text.
public struct Token: Hashable, Sendable {
  /// Where it is, in UTF-16 code units.
  public var range: Range<Int>
  /// A dotted name such as `keyword.return`.
  public var name: String

  /// Makes a token, as a `TokenProvider` does.
  public init(range: Range<Int>, name: String) { (self.range, self.name) = (range, name) }
}

/// A text that is kept coloured as it is edited. It can be used from any thread.
public final class Document: Sendable {
  /// The name of its language, or nil if that is unknown.
  public let language: String?
  let owner: Highlighter
  private let id: DocumentID

  init(_ text: Rope, language: String?, fileName: String?, in owner: Highlighter) {
    self.owner = owner
    (id, self.language) = owner.loop.withEngine { state in
      let catalog = state.highlighter.catalog
      let found = language.flatMap(catalog.language(named:)) ?? catalog.detect(path: fileName, text: text)
      let document = state.highlighter.open(text, language: found, name: fileName ?? "a document")
      state.entries[document.id] = EngineLoop.Entry(document)
      return (document.id, found?.name)
    }
  }

  deinit {
    owner.loop.withEngine { state in
      state.entries.removeValue(forKey: id).map { state.highlighter.close($0.document) }
    }
  }

  /// The text as the edits have left it.
  public var text: String { withEntry { entry, _ in entry.document.text.string(in: entry.document.text.all) } ?? "" }

  /// Tells the document of an edit.
  ///
  /// - Throws: `LimnError` if the range is not inside the text, or splits a surrogate pair. Then nothing changes.
  public func replace(_ range: Range<Int>, with text: String) throws {
    let isValid = withEntry { entry, highlighter in
      let old = entry.document.text
      let edit = TextEdit(old: old.range(ofUnits: range, .utf16), newLength: text.utf8.count)
      guard old.units(in: edit.old, .utf16) == range else { return false }
      highlighter.replace(edit.old, with: Array(text.utf8), in: entry.document)
      entry.invalidated.apply(edit)
      for slot in entry.providers.values { slot.editsSince?.append(edit) }
      askIdleProviders(of: entry)
      return true
    }
    guard isValid == true else { throw LimnError("the range \(range) is not inside the text, or splits a character") }
  }

  /// The tokens that overlap a range, or all of them, as good as they are now. It does not wait for the parser.
  public func tokens(in range: Range<Int>? = nil) -> [Token] {
    withEntry { entry, _ in
      let text = entry.document.text
      let bytes = range.map { text.range(ofUnits: $0, .utf16) } ?? text.all
      entry.document.publish(text.lines(around: bytes))
      return entry.document.attributedTokens(in: bytes).map {
        Token(range: text.units(in: $0.token.range, .utf16), name: $0.token.kind.name)
      }
    } ?? []
  }

  /// Like `tokens(in:)`, once every layer and provider has caught up with the text or given up.
  public func settledTokens(in range: Range<Int>? = nil) async -> [Token] {
    await withCheckedContinuation { continuation in withEntry { entry, _ in entry.waiting.append(continuation) } }
    return tokens(in: range)
  }

  /// Says what is on screen, so that it is coloured first.
  public func setVisibleRange(_ range: Range<Int>) {
    withEntry { entry, highlighter in
      highlighter.setViewport(RangeSet(entry.document.text.range(ofUnits: range, .utf16)), of: entry.document)
    }
  }

  /// Sets what is called, on any thread, when there is something to repaint. It is called again only after
  /// `takeInvalidatedRanges()`, so that your app can fetch the ranges on the thread where it edits.
  public func onInvalidation(_ handler: @escaping @Sendable () -> Void) {
    let isDue = withEntry { entry, _ in
      entry.onInvalidation = handler
      return !entry.invalidated.isEmpty
    }
    if isDue == true { handler() }
  }

  /// The ranges whose tokens have changed since the last call, in the text as it is now.
  public func takeInvalidatedRanges() -> [Range<Int>] {
    withEntry { entry, _ in
      defer { entry.invalidated = RangeSet() }
      return entry.invalidated.union(entry.document.takeChanges()).ranges.map {
        entry.document.text.units(in: $0, .utf16)
      }
    } ?? []
  }

  @discardableResult
  func withEntry<Result>(_ body: (EngineLoop.Entry, Engine.Highlighter) -> Result) -> Result? {
    owner.loop.withEngine { state in
      state.touched.insert(id)
      return state.entries[id].map { body($0, state.highlighter) }
    }
  }
}
