import Configuration
import Engine
import LSP
import Platform
import Text
import Tokens
import Upstream

/// Which language servers refine the names in a batch run.
package struct ServerChoice: Sendable {
  private let forAll: ServerSettings?
  private let byLanguage: [String: ServerSettings]

  /// `forAll` takes the place of the servers in `byLanguage`.
  package init(forAll: ServerSettings?, byLanguage: [String: ServerSettings]) {
    self.forAll = forAll
    self.byLanguage = byLanguage
  }

  var isEmpty: Bool { forAll == nil && byLanguage.isEmpty }

  func server(for language: String) -> ServerSettings? { forAll ?? byLanguage[language] }
}

/// The language servers of one thread of a batch run. Their workspace is the working folder.
final class SemanticSources {
  private let choice: ServerChoice
  private let limits: Limits
  private var running: [[String]: UpstreamServer] = [:]
  private var notices: [String] = []

  init(_ choice: ServerChoice, limits: Limits) {
    self.choice = choice
    self.limits = limits
  }

  func takeNotices() -> [String] {
    defer { notices = [] }
    return notices
  }

  func tokens(of text: Rope, path: String, language: String) -> [Token] {
    guard let settings = choice.server(for: language), let folder = Files.resolve(".") else {
      return []
    }
    let server =
      running[settings.command]
      ?? UpstreamServer(
        settings.command, params: settings.initializeParams(root: uri(ofAbsolutePath: folder)), servesEditor: false,
        timing: limits.upstreamTiming, launch: ServerProcess.init, now: currentInstant)
    running[settings.command] = server
    let file = uri(ofAbsolutePath: Files.resolve(path) ?? Files.join(folder, "stdin.\(language)"))
    let result = server.tokens(of: text, uri: file, languageID: language)
    notices += result.notices
    return result.tokens
  }
}
