import Platform
import Text
import Tokens

extension UpstreamServer {
  /// Opens a text, waits for its tokens, and closes it.
  package func tokens(of text: Rope, uri: String, languageID: String) -> (tokens: [Token], notices: [String]) {
    var tokens: [Token] = []
    var notices: [String] = []
    open(uri, languageID: languageID, text: text, version: 1)
    defer { close(uri) }
    while true {
      for event in work() {
        if case .tokens(_, let received, _, _) = event { tokens = received }
        if case .notice(let notice) = event { notices.append(notice) }
      }
      guard isPending(uri) else { return (tokens, notices) }
      _ = Watch.wait(for: [watch].compactMap { $0 }, until: nextDeadline)
    }
  }
}
