import Engine
import JSON
import LSP
import Text
import Upstream

/// A document as the client knows it, with the answers that the client holds.
final class OpenDocument {
  let uri: String
  let languageID: String
  let document: Document
  private(set) var version: Int
  let editing: EditingState
  var upstream: UpstreamServer?
  /// Its server has kept a request waiting in vain, and has given no tokens since.
  var upstreamIsLate = false
  /// The rest of its file.
  var loader: FileLoader?
  /// Invalidations that are being held, and by how many requests.
  var unannounced = RangeSet<Int>()
  var holds = 0
  /// Recent versions, each with the edits that led to the next, for tokens that come late.
  private var past: [(version: Int, text: Rope, edits: EditMap)] = []
  var history = TokenHistory()
  /// What was sent for the current text. If any of it stops being right, the client needs a refresh.
  var answered = (whole: false, ranges: [(range: Range<Int>, tokens: [WireToken])]())
  /// Colours have changed since some of those answers.
  var mayBeOutdated = false
  /// A refresh was asked for, and no whole answer has been given since.
  var isRefreshing = false
  var gotRangeWhileRefreshing = false

  init(uri: String, languageID: String, version: Int, document: Document) {
    (self.uri, self.languageID, self.version, self.document) = (uri, languageID, version, document)
    editing = EditingState(document)
  }

  var text: Rope { document.text }
  var identifier: JSON { ["uri": .string(uri), "version": .integer(version)] }

  var isSettled: Bool {
    document.isSettled && loader == nil && upstream?.isPending(uri) != true
      && editing.nested.values.allSatisfy(\.isSettled)
  }

  /// Whether an answer that has to be final can be given.
  var isFinal: Bool { upstreamIsLate ? document.isSettled : isSettled }

  /// Before the edits that make a new version.
  func begin(version new: Int) {
    past = past.suffix(63) + [(version, text, EditMap())]
    version = new
    forgetAnswers()
  }

  /// After an edit has been made to `document`.
  /// Text that was `loaded` has been there in every version.
  func note(_ edit: TextEdit, loaded: [UInt8]? = nil) {
    if let loaded {
      for index in past.indices { past[index].text.replace(past[index].text.all.suffix(0), with: loaded) }
    } else if !past.isEmpty {
      past[past.count - 1].edits.append(edit)
    }
    unannounced.apply(edit)
    editing.apply(edit, in: text)
    history.noteChange(in: edit.new, of: text)
    upstream?.apply(edit, to: uri, text: text, version: version)
  }

  /// Colours have changed.
  func noteChange(in range: Range<Int>) {
    history.noteChange(in: range, of: text)
    editing.brackets.noteChange(from: range.lowerBound)
    mayBeOutdated = answered.whole || !answered.ranges.isEmpty
  }

  func text(atVersion wanted: Int) -> (text: Rope, editsSince: EditMap)? {
    guard wanted != version else { return (text, EditMap()) }
    guard let start = past.lastIndex(where: { $0.version == wanted }) else { return nil }
    return (past[start].text, past[start...].flatMap(\.edits.edits).reduce(into: EditMap()) { $0.append($1) })
  }

  func updateHistory(with encoder: TokenEncoder) {
    history.update(from: text, tokens: document.tokens, encoder: encoder)
  }

  /// Whether an answer that the client holds is wrong, in a part that will not change again.
  func needsRefresh(_ encoder: TokenEncoder) -> Bool {
    guard mayBeOutdated else { return false }
    let final = answered.ranges.filter { document.isFinal(in: $0.range) }
    if final.contains(where: { encoder.encode($0.range, in: text, tokens: document.tokens) != $0.tokens }) {
      return true
    }
    guard document.isSettled else { return false }
    mayBeOutdated = false
    guard answered.whole else { return false }
    updateHistory(with: encoder)
    return history.lastResultIsOutdated
  }

  func forgetAnswers() { (answered, mayBeOutdated) = ((false, []), false) }
}
