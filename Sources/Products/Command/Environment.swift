import Batch
import Configuration
import Engine
import Languages
import Platform
import Resources
import Text
import Themes

/// The settings and languages that a subcommand works with.
struct Environment: ThemeSource, Sendable {
  static let options = [
    Option(name: "queries", value: .folder, help: "DIR/LANGUAGE/*.scm replaces that language's queries"),
    Option(
      name: "precedence", value: .choice(["first", "last"]),
      help: "Which of two patterns wins, in queries that are not built in (default: last)"),
    Option(name: "textmate", value: .folder, help: "A folder of TextMate grammars that come before all others"),
    Option(name: "no-config", help: "Ignore the configuration folder"),
  ]
  static let languageOption = Option(
    name: "language", short: "l", value: .language, help: "The language or TextMate scope, instead of detecting it")
  static let fallbackOption = Option(
    name: "fallback", value: .language, help: "The language to use when the one named is unknown or none is detected")
  static let missingLinguistAdvice =
    "Linguist's TextMate grammars are not installed, so about 600 languages are missing. "
    + "Run 'limn grammars install linguist'."

  let settings: Settings
  let limits: Limits
  let catalog: Catalog
  /// The user's folder, or nil with `--no-config`.
  let configurationFolder: String?
  let languageChoice: LanguageChoice

  init(_ arguments: Arguments, settings: Settings? = nil) throws {
    configurationFolder = Self.configurationFolder(arguments)
    self.settings = try settings ?? Settings.load(from: configurationFolder)
    limits = try self.settings.resolvedLimits()
    for option in ["queries", "textmate"] {
      guard let folder = arguments[option], !Files.isFolder(folder) else { continue }
      throw UsageError("--\(option): \(folder) is no folder")
    }
    let sources = Catalog.Sources(
      replacements: arguments["queries"], user: configurationFolder.map { $0 + "/queries" },
      grammars: Locations.grammars, textMate: arguments["textmate"],
      precedence: arguments["precedence"].flatMap(Precedence.init) ?? .last)
    catalog = Catalog(sources)
    languageChoice = try Self.languageChoice(arguments, in: catalog)
  }

  static func configurationFolder(_ arguments: Arguments) -> String? {
    arguments.has("no-config") ? nil : Locations.configuration
  }

  /// Reads `--language` and `--fallback`.
  static func languageChoice(_ arguments: Arguments, in catalog: Catalog) throws -> LanguageChoice {
    let fallback = try arguments["fallback"].map { try choice(named: $0, fallback: nil, in: catalog) }
    if let name = arguments["language"] { return try choice(named: name, fallback: fallback, in: catalog) }
    guard case .named(let language) = fallback else { return .detected(fallback: nil) }
    return .detected(fallback: language)
  }

  private static func choice(named name: String, fallback: LanguageChoice?, in catalog: Catalog) throws
    -> LanguageChoice
  {
    if let language = catalog.language(named: name) { return .named(language) }
    if catalog.namesPlainText(name) { return .plainText }
    if let fallback { return fallback }
    if let problem = catalog.problems.first { throw problem }
    let hint = suggestion(for: name, among: catalog.allNames.keys + catalog.textMateSets.flatMap(\.index.scopeNames))
    let advice = catalog.hasLinguist ? "" : " \(missingLinguistAdvice)"
    throw UsageError("there is no language '\(name)'.\(hint) 'limn languages' lists them.\(advice)")
  }

  var themeFolder: String? { settings.themeFolder }
  var usersTheme: String? { settings.theme }

  /// A theme that cannot be used makes the call a wrong one.
  func theme(_ reference: String) throws(UsageError) -> Theme {
    // The shell gives these paths to a pipe that it has opened, as for `--theme <(command)`.
    let isOpenPipe = ["/dev/fd/", "/proc/self/fd/", "/dev/stdin"].contains(where: reference.hasPrefix)
    let theme: Theme
    do {
      theme =
        isOpenPipe
        ? try Theme(SourceFile(readingOperand: reference), folder: themeFolder)
        : try Theme(reference, folder: themeFolder)
    } catch {
      throw UsageError(error.description)
    }
    for warning in theme.warnings { complain(warning.description) }
    return theme
  }

  var launcher: WorkerLauncher { WorkerProcess.launcher(sources: catalog.sources) }

  func batchHighlighter(lexerOnly: Bool = false) -> BatchHighlighter {
    BatchHighlighter(catalog: catalog, limits: limits, launch: lexerOnly ? nil : launcher)
  }

  /// Reads a file's text and finds its language. An unknown language is an error.
  func source(at path: String) throws(Problem) -> (text: Rope, language: Language) {
    let text = Rope(validUTF8: try SourceFile(readingOperand: path).bytes)
    guard let language = languageChoice.language(of: text, path: path, in: catalog) else {
      throw catalog.problems.first ?? Problem("its language is unknown; name one with --language", in: path)
    }
    return (text, language)
  }
}
