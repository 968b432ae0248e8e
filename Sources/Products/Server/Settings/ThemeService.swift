import Configuration
import JSON
import JSONRPC
import LSP
import Themes

/// Finds themes by name. A theme is read anew each time, so that its author sees a change at once.
struct ThemeService {
  private let configuration: ConfigurationService

  init(configuration: ConfigurationService) { self.configuration = configuration }

  var names: [String] { Theme.names(in: configuration.settings.themeFolder) }

  func theme(named name: String) throws(ResponseError) -> Theme {
    do { return try Theme(name, folder: configuration.settings.themeFolder) } catch {
      throw ResponseError(.invalidParams, error.description)
    }
  }

  /// The theme that a request names, or else the user's.
  func theme(for choice: ThemeChoice) throws(ResponseError) -> Theme {
    try theme(named: choice.name ?? configuration.settings.theme ?? "dark")
  }
}

private struct ThemeMember: Decodable {
  let theme: String?
}

/// The `theme` of a request that has a default. It is read leniently, so such a request needs no parameters at all.
struct ThemeChoice: Parameters {
  let name: String?

  init(_ message: Message) { name = (try? message.params(ThemeMember.self))?.theme }
}

/// The parameters of a request about a range, whose answer has colours only if it names a theme.
struct ThemedRangeParams: Parameters {
  let range: WireRange?
  let theme: String?

  init(_ message: Message) throws(ResponseError) {
    range = try message.params(TokensParams.self).range
    try range?.validate()
    theme = try message.params(ThemeMember.self).theme
  }
}

/// Describes a theme, and names all that there are.
struct ThemeRequest: RequestHandler {
  struct Response: JSONConvertible {
    let theme: Theme
    let available: [String]

    var json: JSON {
      var json = theme.json
      json["available"] = available.json
      return json
    }
  }

  static let method = "limn/theme"
  let themes: ThemeService

  func answer(_ choice: ThemeChoice) throws(ResponseError) -> Answer<Response> {
    .now(Response(theme: try themes.theme(for: choice), available: themes.names))
  }
}
