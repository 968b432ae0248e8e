import JSON
import LSP
import Text
import Upstream

/// Rewrites what a server says about an embedded document so that it is about the host. It keeps the texts as they
/// were when it was made, because an editor reads an answer against the text that it asked about.
struct AnswerTranslator {
  /// The member of a completion item's `data` that names the embedded document from which the item comes.
  static let originKey = "limnDocument"
  /// Commands with this prefix are the editor's own. It would send any other to limn, which does not have it.
  private static let editorCommandPrefix = "editor."

  private let uri: String
  private let text: EmbeddedText
  private let server: UpstreamServer
  private let hostURI: String
  private let editorsEncoding: PositionEncoding
  private let embedded: EmbeddedService
  private let documents: DocumentStore

  init(
    _ document: EmbeddedDocument, hostURI: String, editorsEncoding: PositionEncoding, embedded: EmbeddedService,
    documents: DocumentStore
  ) {
    uri = document.uri
    text = document.text
    server = document.server
    self.hostURI = hostURI
    self.editorsEncoding = editorsEncoding
    self.embedded = embedded
    self.documents = documents
  }

  // MARK: Answers

  func hover(_ result: JSON) -> JSON { result.changing("range", range) }

  /// The result is one location, or a list of locations or of links.
  func definition(_ result: JSON) -> JSON { result.elements.map { .array($0.map(location)) } ?? location(result) }

  /// The result is a list of items, bare or as the member `items`.
  func completion(_ result: JSON) -> JSON {
    let margin = text.margin
    func items(_ list: JSON) -> JSON { list.changingElements { item($0, margin: margin) } }
    return items(result).changing("items", items)
  }

  /// The editor's item, with what the server has added on `completionItem/resolve`.
  func resolved(_ item: JSON, by result: JSON) -> JSON {
    let added = self.item(result, margin: text.margin)
    var item = item
    for name in ["detail", "documentation", "additionalTextEdits"] { item[name] = added[name] ?? item[name] }
    return item
  }

  func diagnostic(_ diagnostic: EmbeddedDocument.Diagnostic) -> JSON {
    var result = diagnostic.written
    result["range"] = positions(ofHost: inHost(diagnostic.range))
    return result.changing("relatedInformation") { $0.changingElements { $0.changing("location", location) } }
  }

  // MARK: Completion items

  private func item(_ written: JSON, margin: String) -> JSON {
    // An editor indents the later lines of a completion like the cursor's line, so only the rest of the margin is added.
    let quotation = String(margin.drop(while: \.isWhitespace))
    var item = written.changing("textEdit") { edit($0, margin: quotation) }
    item = item.changing("insertText") { Self.lines($0, after: quotation) }
    item = item.changing("additionalTextEdits") { $0.changingElements { edit($0, margin: margin) } }
    item["data"] = [Self.originKey: uri.json, "data": written["data"]]
    if item["command"]?["command"]?.string?.hasPrefix(Self.editorCommandPrefix) != true { item["command"] = nil }
    return item
  }

  private func edit(_ written: JSON, margin: String) -> JSON {
    /// The code's last line end is followed by the margin of the closing fence, which new lines must come after.
    func editedRange(_ written: JSON) -> JSON {
      guard let range = bytes(of: written, in: text.code).map(inHost) else { return written }
      let end = text.extent.upperBound
      let hasMargin = text.host.bytes(in: end..<end + margin.utf8.count).elementsEqual(margin.utf8)
      func moved(_ offset: Int) -> Int { offset == end && hasMargin ? end + margin.utf8.count : offset }
      return positions(ofHost: moved(range.lowerBound)..<moved(range.upperBound))
    }
    let placed = ["range", "insert", "replace"].reduce(written) { $0.changing($1, editedRange) }
    return placed.changing("newText") { Self.lines($0, after: margin) }
  }

  /// A text with a margin after each of its line ends.
  private static func lines(_ text: JSON, after margin: String) -> JSON {
    guard !margin.isEmpty, let string = text.string else { return text }
    let lines = Array(string.utf8).split(separator: .lineFeed, omittingEmptySubsequences: false)
    return .string(lines.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "\n" + margin))
  }

  // MARK: Places

  /// A `Location` or a `LocationLink`, which can lead into this document, another embedded one, or a real file.
  private func location(_ written: JSON) -> JSON {
    guard let target = (written["uri"] ?? written["targetUri"])?.string else { return written }
    var result = written.changing("originSelectionRange", range)
    guard let view = editorsView(of: target) else { return result }
    for name in ["uri", "targetUri"] { result = result.changing(name) { _ in view.uri.json } }
    for name in ["range", "targetRange", "targetSelectionRange"] { result = result.changing(name, view.range) }
    return result
  }

  /// The editor's name for a document of the server's, and how to rewrite ranges in it. Nil for a file that is not open.
  private func editorsView(of target: String) -> (uri: String, range: (JSON) -> JSON)? {
    if URIKey(target) == URIKey(uri) { return (hostURI, range) }
    if let (host, document) = embedded.find(target) {
      return (host.open.uri, embedded.translator(for: document, in: host.open).range)
    }
    guard let open = documents[target] else { return nil }
    func recounted(_ written: JSON) -> JSON {
      bytes(of: written, in: open.text).map { PositionRange($0, in: open.text, editorsEncoding).json } ?? written
    }
    return (open.uri, recounted)
  }

  private func range(_ written: JSON) -> JSON {
    bytes(of: written, in: text.code).map { positions(ofHost: inHost($0)) } ?? written
  }

  private func bytes(of written: JSON, in text: Rope) -> Range<Int>? {
    PositionRange(fromServer: written).map { WireRange.positions($0).locate(in: text, server.encoding).range }
  }

  private func inHost(_ range: Range<Int>) -> Range<Int> {
    text.hostOffset(of: range.lowerBound)..<text.hostOffset(of: range.upperBound)
  }

  private func positions(ofHost range: Range<Int>) -> JSON { PositionRange(range, in: text.host, editorsEncoding).json }
}

extension PositionRange {
  /// The result is nil unless the value is a range that makes sense in some text.
  init?(fromServer json: JSON?) {
    func position(_ json: JSON?) -> Position? {
      guard let line = json?["line"]?.integer, let character = json?["character"]?.integer else { return nil }
      return Position(line: line, character: character)
    }
    guard let start = position(json?["start"]), let end = position(json?["end"]) else { return nil }
    self.init(start: start, end: end)
    guard (try? validate()) != nil else { return nil }
  }
}

extension JSON {
  /// The value with one member changed, if it has that member.
  fileprivate func changing(_ name: String, _ change: (JSON) -> JSON) -> JSON {
    guard let value = self[name] else { return self }
    var result = self
    result[name] = change(value)
    return result
  }

  /// The value with each element changed, if it is an array.
  fileprivate func changingElements(_ change: (JSON) -> JSON) -> JSON {
    elements.map { .array($0.map(change)) } ?? self
  }
}
