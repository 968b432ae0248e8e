import Configuration
import Engine
import LSP
import Platform
import Text
import Tokens
import Upstream

/// The language servers of one thread of `limn highlight`. Their workspace is the working folder.
final class SemanticSources {
  struct Choice: Sendable {
    fileprivate let forAll: ServerSettings?
    fileprivate let byLanguage: [String: ServerSettings]

    init(_ arguments: Arguments, _ settings: Settings) {
      forAll = arguments["server"].map { ServerSettings(command: $0.split(separator: " ").map(String.init)) }
      byLanguage = arguments["layers"] == "semantic" ? settings.servers ?? [:] : [:]
    }
  }

  private let choice: Choice
  private let limits: Limits
  private var running: [[String]: UpstreamServer] = [:]
  private var notices: [String] = []

  init(_ choice: Choice, limits: Limits) { (self.choice, self.limits) = (choice, limits) }

  func takeNotices() -> [String] {
    defer { notices = [] }
    return notices
  }

  func tokens(of text: Rope, path: String, language: String) -> [Token] {
    guard let settings = choice.forAll ?? choice.byLanguage[language], let folder = Files.resolve(".") else {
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
