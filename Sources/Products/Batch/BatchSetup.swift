import Engine
import Languages
import Platform
import Rendering
import Text

/// How a text gets its language.
package enum LanguageChoice: Sendable {
  case detected
  case plainText
  case named(Language)

  /// The result is nil for plain text.
  package func language(of text: Rope, path: String?, in catalog: Catalog) -> Language? {
    switch self {
    case .detected: catalog.detect(path: path, text: text)
    case .plainText: nil
    case .named(let language): language
    }
  }
}

/// All that the user has chosen about how texts are read, coloured and written.
package struct BatchSetup: Sendable {
  let catalog: Catalog
  let limits: Limits
  let language: LanguageChoice
  /// The transcoder is nil unless the user has named an encoding.
  let transcoder: Transcoder?
  let lexerOnly: Bool
  let servers: ServerChoice
  let layout: Layout
  /// Whether the output has colours. Plain output needs no parse.
  let showsTokens: Bool
  /// Makes the output format for a page with the given title.
  let makeFormat: @Sendable (_ title: String) -> any Format

  package init(
    catalog: Catalog, limits: Limits, language: LanguageChoice, transcoder: Transcoder?, lexerOnly: Bool,
    servers: ServerChoice, layout: Layout, showsTokens: Bool, makeFormat: @escaping @Sendable (String) -> any Format
  ) {
    self.catalog = catalog
    self.limits = limits
    self.language = language
    self.transcoder = transcoder
    self.lexerOnly = lexerOnly
    self.servers = servers
    self.layout = layout
    self.showsTokens = showsTokens
    self.makeFormat = makeFormat
  }
}
