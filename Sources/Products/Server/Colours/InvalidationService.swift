import Engine
import JSON
import JSONRPC
import LSP
import Text

/// Tells a client that knows limn in which ranges colours have changed. Others get a refresh from `SemanticTokens`.
final class InvalidationService: DocumentObserver {
  private struct Invalidated: ClientNotification {
    static let method = "limn/invalidated"
    let textDocument: VersionedDocument
    let ranges: [WireRange]
    /// The new tokens of the ranges that are visible, for a client that wants them.
    let tokens: [NamedToken]?

    var json: JSON { ["textDocument": textDocument.json, "ranges": ranges.json, "tokens": tokens?.json] }
  }

  /// The most ranges in one notification. Past this, near ones are joined.
  private static let rangeLimit = 4096

  private let documents: DocumentStore
  private let configuration: ConfigurationService
  private let connection: Connection
  /// The changes that the client has yet to hear of.
  private var unannounced: [DocumentID: RangeSet<Int>] = [:]
  /// How many holds the client has on a document's invalidations, if it has any.
  private var holds: [DocumentID: Int] = [:]

  init(documents: DocumentStore, configuration: ConfigurationService, connection: Connection) {
    self.documents = documents
    self.configuration = configuration
    self.connection = connection
  }

  /// Passes on what has been published: to all observers, and then to a client that wants to hear.
  func announceChanges(of open: OpenDocument) {
    documents.reportPublications(of: open)
    guard holds[open.id] == nil, let changes = unannounced.removeValue(forKey: open.id), !changes.isEmpty else {
      return
    }
    let client = configuration.client
    connection.notify(
      Invalidated(
        textDocument: open.identifier, ranges: changes.ranges.map { client.wireRange($0, in: open.text) },
        tokens: client.wantsTokensInInvalidations ? visibleTokens(in: changes, of: open) : nil))
  }

  /// Holds nest, and what has gathered goes out as one message at the last release.
  func hold(_ open: OpenDocument) {
    holds[open.id, default: 0] += 1
    announceChanges(of: open)
  }

  func release(_ open: OpenDocument) throws(ResponseError) {
    guard let count = holds[open.id] else {
      throw ResponseError(.invalidParams, "invalidations of \(open.uri) are not being held")
    }
    holds[open.id] = count > 1 ? count - 1 : nil
    announceChanges(of: open)
  }

  /// What was published for the old text is announced under the old version.
  func documentWillChange(_ open: OpenDocument) { announceChanges(of: open) }

  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {
    unannounced[open.id]?.apply(edit)
  }

  func document(_ open: OpenDocument, didPublish changes: RangeSet<Int>) {
    guard configuration.client.wantsInvalidations else { return }
    unannounced[open.id] = (unannounced[open.id] ?? RangeSet()).union(changes).coarsened(to: Self.rangeLimit)
  }

  func documentDidClose(_ open: OpenDocument) {
    unannounced[open.id] = nil
    holds[open.id] = nil
  }

  /// The tokens that overlap the changes in the viewport. Nil if no change is in it.
  private func visibleTokens(in changes: RangeSet<Int>, of open: OpenDocument) -> [NamedToken]? {
    let visible = changes.intersection(open.document.viewport)
    guard let first = visible.ranges.first, let last = visible.ranges.last else { return nil }
    return NamedToken.all(in: first.hull(last), of: open, for: configuration.client) {
      !visible.isDisjoint(RangeSet($0))
    }
  }
}

struct HoldInvalidationsNotification: DocumentNotificationHandler {
  static let method = "limn/holdInvalidations"
  let invalidations: InvalidationService

  func handle(_ params: NoParams, about open: OpenDocument) { invalidations.hold(open) }
}

struct ReleaseInvalidationsNotification: DocumentNotificationHandler {
  static let method = "limn/releaseInvalidations"
  let invalidations: InvalidationService

  func handle(_ params: NoParams, about open: OpenDocument) throws(ResponseError) { try invalidations.release(open) }
}
