import Engine
import Languages
import Platform
import Rendering
import Scopes
import Text
import Tokens

/// How a text gets its language.
package enum LanguageChoice: Sendable {
  /// A text that nothing identifies gets the fallback.
  case detected(fallback: Language?)
  case plainText
  case named(Language)

  /// The result is nil for plain text.
  package func language(of text: Rope, path: String?, in catalog: Catalog) -> Language? {
    switch self {
    case .detected(let fallback): catalog.detect(path: path, text: text) ?? fallback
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
  /// The name by which a text that is in no file is detected and titled.
  let fileName: String?
  /// The number of each text's first line.
  let firstLine: Int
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
    catalog: Catalog, limits: Limits, language: LanguageChoice, fileName: String?, firstLine: Int,
    transcoder: Transcoder?, lexerOnly: Bool, servers: ServerChoice, layout: Layout, showsTokens: Bool,
    makeFormat: @escaping @Sendable (String) -> any Format
  ) {
    self.catalog = catalog
    self.limits = limits
    self.language = language
    self.fileName = fileName
    self.firstLine = firstLine
    self.transcoder = transcoder
    self.lexerOnly = lexerOnly
    self.servers = servers
    self.layout = layout
    self.showsTokens = showsTokens
    self.makeFormat = makeFormat
  }

  /// The name by which a text is detected and titled.
  func name(ofPath path: String) -> String { path == "-" ? fileName ?? path : path }

  /// `worker` is one that runs already.
  func makeHighlighter(worker: WorkerProcess?) -> BatchHighlighter {
    let launch = lexerOnly ? nil : WorkerProcess.launcher(sources: catalog.sources)
    return BatchHighlighter(catalog: catalog, limits: limits, launch: launch, worker: worker)
  }

  /// Forks a worker, if one can be needed. That is safe only before any thread starts.
  func forkWorker() -> WorkerProcess? {
    showsTokens && !lexerOnly ? WorkerProcess(copying: catalog, limits: limits) : nil
  }

  /// Colours a text of valid UTF-8, whose `path` is `-` if it is in no file. `shortcut` can give limn's tokens in the
  /// highlighter's place, and `refine` can lay more over them.
  func listing(
    of bytes: [UInt8], path: String, usesScopes: Bool, _ highlighter: BatchHighlighter,
    shortcut: (Rope, Language, _ name: String) -> [Token]? = { _, _, _ in nil },
    refine: ([Token], Rope, Language) -> [Token] = { tokens, _, _ in tokens }
  ) -> Listing {
    let name = name(ofPath: path)
    let text = Rope(validUTF8: bytes)
    let language = self.language.language(of: text, path: name, in: catalog)
    var tokens: [Token] = []
    var scopes: [ScopedToken]?
    if let language, showsTokens {
      if usesScopes { scopes = highlighter.scopedTokens(of: text, language: language) }
      let given = scopes == nil ? shortcut(text, language, name) : nil
      let own = given ?? highlighter.tokens(of: text, language: language, name: name, scopes: scopes)
      tokens = refine(own, text, language)
    }
    return Listing(
      path: name.displayable, language: language?.name, bytes: bytes, tokens: tokens, scopes: scopes,
      firstLine: firstLine)
  }
}
