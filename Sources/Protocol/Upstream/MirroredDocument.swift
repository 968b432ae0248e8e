import JSON
import JSONRPC
import LSP
import Platform
import Text

/// A document as another server knows it. Edits gather here and go out together, off the keystroke's path.
final class MirroredDocument {
  let uri: String
  let languageID: String
  private(set) var text: Rope
  private(set) var version: Int
  /// When to ask for tokens; nil if the last request was for the current text.
  var due: Instant?
  /// The request that is out, the text that it is about, and the edits since.
  var request: (id: RequestID, deadline: Instant, text: Rope, editsSince: EditMap)?
  /// The server's last array, to which its deltas apply.
  var lastResult: (id: String, data: [UInt32])?
  var lastAnswerTime: Duration?
  var failures = 0
  /// Since the last edit. A server that asks for one after each answer must not be waited for for ever.
  var refreshes = 0
  /// The text that the server has; nil if it is not open there.
  private var sent: Rope?
  private var unsent = EditMap()

  init(uri: String, languageID: String, text: Rope, version: Int) {
    (self.uri, self.languageID, self.text, self.version) = (uri, languageID, text, version)
  }

  var isOpenInServer: Bool { sent != nil }

  func apply(_ edit: TextEdit, text: Rope, version: Int) {
    (self.text, self.version) = (text, version)
    unsent.append(edit)
    request?.editsSince.append(edit)
  }

  func serverWasLost() { (sent, request, lastResult) = (nil, nil, nil) }

  /// The notification that brings the server up to date, if it needs one.
  func catchUp(incrementally: Bool, _ encoding: PositionEncoding) -> JSON? {
    defer { (sent, unsent) = (text, EditMap()) }
    guard let sent else {
      let item: JSON = [
        "uri": .string(uri), "languageId": .string(languageID), "version": .integer(version),
        "text": .string(text.string(in: text.all)),
      ]
      return .notification("textDocument/didOpen", ["textDocument": item])
    }
    guard !unsent.isEmpty else { return nil }
    // No position names the middle of a CRLF, which an edit can have made out of two line ends.
    let isNameable = unsent.hunks.allSatisfy {
      sent[$0.old.lowerBound - 1] != .carriageReturn && sent[$0.old.upperBound - 1] != .carriageReturn
    }
    // From the last, so that each range is still one of the old text.
    let changes: [JSON] =
      incrementally && isNameable
      ? unsent.hunks.reversed().map {
        ["range": PositionRange($0.old, in: sent, encoding).json, "text": .string(text.string(in: $0.new))]
      }
      : [["text": .string(text.string(in: text.all))]]
    let identifier: JSON = ["uri": .string(uri), "version": .integer(version)]
    return .notification("textDocument/didChange", ["textDocument": identifier, "contentChanges": .array(changes)])
  }
}
