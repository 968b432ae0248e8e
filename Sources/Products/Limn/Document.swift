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
  public init(range: Range<Int>, name: String) {
    self.range = range
    self.name = name
  }
}

/// A text that is kept coloured as it is edited. It can be used from any thread.
public final class Document: Sendable {
  /// The name of its language, or nil if that is unknown.
  public let language: String?
  private let owner: Highlighter
  private let id: DocumentID

  init(_ text: Rope, language: String?, fileName: String?, in owner: Highlighter) {
    self.owner = owner
    (id, self.language) = owner.loop.open(text, language: language, fileName: fileName)
  }

  deinit { owner.loop.close(id) }

  /// The text as the edits have left it.
  public var text: String { withSession { $0.text.string(in: $0.text.all) } ?? "" }

  /// Tells the document of an edit.
  ///
  /// - Throws: `LimnError` if the range is not inside the text, or splits a surrogate pair. Then nothing changes.
  public func replace(_ range: Range<Int>, with text: String) throws {
    let requests = withSession { session -> [ProviderRequest]? in
      let bytes = session.text.range(ofUnits: range, .utf16)
      guard session.text.units(in: bytes, .utf16) == range else { return nil }
      return session.replace(bytes, with: Array(text.utf8))
    }
    guard let requests = requests ?? nil else {
      throw LimnError("the range \(range) is not inside the text, or splits a character")
    }
    requests.forEach(ask)
  }

  /// The tokens that overlap a range, or all of them, as good as they are now. It does not wait for the parser.
  public func tokens(in range: Range<Int>? = nil) -> [Token] {
    withSession { session in
      let text = session.text
      let bytes = range.map { text.range(ofUnits: $0, .utf16) } ?? text.all
      session.document.publish(text.lines(around: bytes))
      return session.document.attributedTokens(in: bytes).map {
        Token(range: text.units(in: $0.token.range, .utf16), name: $0.token.kind.name)
      }
    } ?? []
  }

  /// Like `tokens(in:)`, once every layer and provider has caught up with the text or given up.
  public func settledTokens(in range: Range<Int>? = nil) async -> [Token] {
    await withCheckedContinuation { continuation in withSession { $0.resumeWhenSettled(continuation) } }
    return tokens(in: range)
  }

  /// Says what is on screen, so that it is coloured first.
  public func setVisibleRange(_ range: Range<Int>) {
    withSession { $0.setViewport($0.text.range(ofUnits: range, .utf16)) }
  }

  /// Sets what is called, on any thread, when there is something to repaint. It is called again only after
  /// `takeInvalidatedRanges()`, so that your app can fetch the ranges on the thread where it edits.
  public func onInvalidation(_ handler: @escaping @Sendable () -> Void) {
    let isDue = withSession { $0.setInvalidationHandler(handler) }
    if isDue == true { handler() }
  }

  /// The ranges whose tokens have changed since the last call, in the text as it is now.
  public func takeInvalidatedRanges() -> [Range<Int>] {
    withSession { session in session.takeInvalidated().ranges.map { session.text.units(in: $0, .utf16) } } ?? []
  }

  @discardableResult
  func withSession<Result>(_ body: (DocumentSession) -> Result) -> Result? { owner.loop.withSession(id, body) }
}
