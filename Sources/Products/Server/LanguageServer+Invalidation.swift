import Engine
import JSON
import JSONRPC
import LSP
import Text

/// Telling the client that colours have changed: by range if it knows limn, and by a refresh otherwise.
extension LanguageServer {
  /// Passes on what has been published: to the history that deltas come from, and to a client that wants to hear.
  func announceChanges(of open: OpenDocument) {
    let changes = open.document.takeChanges()
    if let first = changes.ranges.first, let last = changes.ranges.last {
      open.noteChange(in: first.hull(last))
      watched[open.uri] = open
      if client.wantsInvalidations { open.unannounced = open.unannounced.union(changes).coarsened(to: 4096) }
    }
    guard open.holds == 0, !open.unannounced.isEmpty else { return }
    var params: JSON = [
      "textDocument": open.identifier,
      "ranges": .array(open.unannounced.ranges.map { client.json(for: $0, in: open.text) }),
    ]
    let visible = open.unannounced.intersection(open.document.viewport)
    if client.wantsTokensInInvalidations, let first = visible.ranges.first, let last = visible.ranges.last {
      params["tokens"] = namedTokens(in: first.hull(last), of: open) { !visible.isDisjoint(RangeSet($0)) }
    }
    open.unannounced = RangeSet()
    send(.notification("limn/invalidated", params))
  }

  /// Holds nest, and what gathered goes out as one message at the last release.
  func holdInvalidations(_ message: Message, by change: Int) throws(ResponseError) {
    let open = try document(of: message)
    guard open.holds + change >= 0 else {
      throw ResponseError(.invalidParams, "invalidations of \(open.uri) are not being held")
    }
    open.holds += change
    announceChanges(of: open)
  }

  func wantRefresh(for open: OpenDocument) {
    open.forgetAnswers()
    refresh.isWanted = true
  }

  /// One refresh is out at a time, and it stands for all documents.
  func sendRefreshIfWanted() {
    guard refresh.isWanted, refresh.unanswered == nil else { return }
    for open in documents.values { (open.isRefreshing, open.gotRangeWhileRefreshing) = (true, false) }
    refresh = (false, askClient("workspace/semanticTokens/refresh"))
  }
}
