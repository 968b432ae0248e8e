import Batch
import Configuration
import Engine
import JSON
import Languages
import Rendering
import Resources
import Server
import Themes

/// Does the work of `limn/render`. It turns a request's members into a command line of `limn highlight`, so the two
/// have one definition of their options.
final class RequestRenderer: Renderer {
  /// All that follows from one set of options.
  private struct Plan: Sendable {
    let setup: BatchSetup
    let format: any Format
  }

  /// The options of `limn highlight` that a request can have. The others are about files, programs and terminals.
  private static let optionNames = [
    "language", "fallback", "file-name", "format", "theme", "dark-theme", "color", "color-depth", "page", "classes",
    "class-style", "bare", "anchor-prefix", "first-line", "scopes", "line-numbers", "lines", "mark", "tab-width",
    "layers",
  ]
  private static let options = Subcommand.highlight.options.filter { optionNames.contains($0.name) }
  private static let optionsByMember = Dictionary(uniqueKeysWithValues: options.map { (memberName(of: $0), $0) })
  /// A site can give each snippet options of its own, so only this many plans are kept.
  private static let planLimit = 256

  private let catalog: Catalog
  private let run = TextRun()
  private var themes: NamedThemes?
  private var plans: [[String]: Plan] = [:]

  init(catalog: Catalog) { self.catalog = catalog }

  func job(for text: String, options: [JSON.Member], settings: Settings, limits: Limits) throws -> RenderJob {
    let words = try options.flatMap { try Self.words(for: $0) }
    let plan = try plans[words] ?? makePlan(words, settings: settings, limits: limits)
    return { [run] in
      let (language, output, notices) = run.run(text, setup: plan.setup, format: plan.format)
      return RenderedText(language: language ?? "plaintext", output: output, notices: notices)
    }
  }

  func forgetSettings() {
    themes = nil
    plans = [:]
  }

  private func makePlan(_ words: [String], settings: Settings, limits: Limits) throws -> Plan {
    // No terminal is there to decide whether ANSI has colours, and a program that asks for it wants them.
    let arguments = try Arguments(["--color=always"] + words, for: .highlight)
    guard arguments["layers"] != "semantic" else { throw UsageError("limn/render starts no language server") }
    let themes = self.themes ?? NamedThemes(settings)
    self.themes = themes
    let options = try OutputOptions(arguments, themes)
    let setup = BatchSetup(
      catalog: catalog, limits: limits, language: try Environment.languageChoice(arguments, in: catalog),
      fileName: arguments["file-name"], firstLine: options.firstLine, transcoder: nil,
      lexerOnly: arguments["layers"] == "lexer", servers: ServerChoice(forAll: nil, byLanguage: [:]),
      layout: options.layout, showsTokens: options.showsTokens, makeFormat: { options.format(title: $0) })
    let plan = Plan(setup: setup, format: options.format(title: arguments["file-name"] ?? "-"))
    if plans.count >= Self.planLimit { plans = [:] }
    plans[words] = plan
    return plan
  }

  /// A request spells an option in camel case, as `lineNumbers`.
  private static func memberName(of option: Option) -> String {
    let words = option.name.split(separator: "-").map(String.init)
    return words.dropFirst().reduce(words[0]) { name, word in "\(name)\(word.prefix(1).uppercased())\(word.dropFirst())"
    }
  }

  /// Returns the words that a member stands for. Null or an empty string leaves an option out. A list repeats it.
  private static func words(for member: JSON.Member) throws(UsageError) -> [String] {
    guard let option = optionsByMember[member.name] else {
      let hint = suggestion(for: member.name, among: optionsByMember.keys)
      throw UsageError("limn/render has no option '\(member.name)'.\(hint)")
    }
    let isFlag = option.placeholder == nil
    var words: [String] = []
    for value in member.value.elements ?? [member.value] {
      switch value {
      case .null, .string(""): break
      case .bool(let isOn) where isFlag: if isOn { words.append("--\(option.name)") }
      case .string(let text) where !isFlag: words.append("--\(option.name)=\(text)")
      case .integer(let number) where !isFlag: words.append("--\(option.name)=\(number)")
      default: throw UsageError("\(member.name) takes \(option.placeholder ?? "true or false"), not \(value)")
      }
    }
    return words
  }
}

/// The themes that a request can name, each read once. A request cannot give a path, since it reads no file.
private final class NamedThemes: ThemeSource {
  let usersTheme: String?
  private let folder: String?
  private var loaded: [String: Theme] = [:]

  init(_ settings: Settings) {
    usersTheme = settings.theme
    folder = settings.themeFolder
  }

  func theme(_ name: String) throws(UsageError) -> Theme {
    if let known = loaded[name] { return known }
    let names = Theme.names(in: folder)
    guard name == usersTheme || names.contains(name) else {
      let hint = suggestion(for: name, among: names)
      throw UsageError("there is no theme '\(name)'.\(hint) limn/render takes a name that 'limn themes' lists")
    }
    let theme: Theme
    do { theme = try Theme(name, folder: folder) } catch { throw UsageError(error.description) }
    loaded[name] = theme
    return theme
  }
}
