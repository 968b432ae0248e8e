import JSON
import JSONRPC
import Themes

extension LanguageServer {
  private struct ThemeParams: Decodable {
    let theme: String?
  }

  /// The answer to `limn/theme`.
  func describeTheme(_ message: Message) throws(ResponseError) -> JSON {
    var json = try theme(orDefaultFor: message).json
    json["available"] = .strings(Theme.names(in: settings.themeFolder))
    return json
  }

  func theme(orDefaultFor message: Message) throws(ResponseError) -> Theme {
    try theme(named: (try? message.params(ThemeParams.self))?.theme ?? settings.theme ?? "dark")
  }

  func theme(askedFor message: Message) throws(ResponseError) -> Theme? {
    try message.params(ThemeParams.self).theme.map(theme(named:))
  }

  /// It is read anew each time, so that a theme's author sees a change at once.
  private func theme(named name: String) throws(ResponseError) -> Theme {
    do { return try Theme(name, folder: settings.themeFolder) } catch {
      throw ResponseError(.invalidParams, error.description)
    }
  }
}
