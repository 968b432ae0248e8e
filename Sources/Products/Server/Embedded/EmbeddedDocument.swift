import JSON
import LSP
import Text
import Tokens
import Upstream

/// One fence or script, open as a document in a language server. It keeps what the server has said about it.
final class EmbeddedDocument {
  struct Diagnostic {
    /// The range in the code, which moves with edits until the server publishes again.
    var range: Range<Int>
    let written: JSON
  }

  /// The name under which the server knows the document. No file has it.
  let uri: String
  let language: String
  let server: UpstreamServer
  private(set) var text: EmbeddedText
  /// The server's tokens. They are nil while it has given none for the present code.
  private(set) var tokens: [Token]?
  private(set) var diagnostics: [Diagnostic] = []
  private var version = 1

  /// Opens the document in its server.
  init(_ text: EmbeddedText, uri: String, language: String, server: UpstreamServer) {
    self.text = text
    self.uri = uri
    self.language = language
    self.server = server
    server.open(uri, languageID: language, text: text.code, version: version)
  }

  /// Takes the code as the host has it now. The server hears nothing if the code has only moved.
  func update(to new: EmbeddedText) {
    let (range, bytes) = text.code.difference(to: new.code.bytes(in: new.code.all))
    text = new
    guard !range.isEmpty || !bytes.isEmpty else { return }
    let edit = TextEdit(old: range, newLength: bytes.count)
    version += 1
    tokens = nil
    for index in diagnostics.indices { diagnostics[index].range = edit.stretch(diagnostics[index].range) }
    server.apply(edit, to: uri, text: new.code, version: version)
    // The pause in typing has passed before the host was looked at.
    server.hurry(uri)
  }

  func close() { server.close(uri) }

  func setTokens(_ tokens: [Token]) { self.tokens = tokens }

  /// Takes the parameters of `publishDiagnostics`, unless they are about an earlier version.
  func takeDiagnostics(_ params: JSON) {
    guard params["version"]?.integer ?? version == version else { return }
    diagnostics = (params["diagnostics"]?.elements ?? []).compactMap { written in
      PositionRange(fromServer: written["range"]).map { range in
        Diagnostic(range: WireRange.positions(range).locate(in: text.code, server.encoding).range, written: written)
      }
    }
  }

  func dropDiagnostics() { diagnostics = [] }
}
