import Configuration
import Engine
import Languages
import Platform
import Resources
import Text

extension Subcommand {
  static let languages = Subcommand(
    name: "languages", summary: "List the languages, with their layers and file names",
    options: [Option(name: "names", help: "Print only the names and aliases, one to a line")] + Environment.options,
    examples: [("limn languages | grep -i yaml", "See whether YAML has its syntax layer")]
  ) { arguments in
    try arguments.requireNoOperands()
    let catalog = try Environment(arguments).catalog
    let languages = catalog.languages.sorted { $0.name < $1.name }
    for problem in catalog.problems { complain(problem.description) }
    guard !arguments.has("names") else {
      try say(Set(languages.flatMap { [$0.name] + $0.aliases }).sorted().joined(separator: "\n"))
      return 0
    }
    let rows = languages.map { language in
      let layers =
        language.grammar.map { catalog.grammarPath($0) == nil ? "lexer (no grammar)" : "lexer, syntax" } ?? "lexer"
      return [
        language.name, layers, (language.extensions.map { "*." + $0 } + language.fileNames).joined(separator: " "),
      ]
    }
    try say(table([["LANGUAGE", "LAYERS", "FILES"]] + rows))
    return 0
  }

  static let doctor = Subcommand(
    name: "doctor", summary: "Say what is active, what is not, and why",
    details:
      "It loads every language as an editor would. The status is 1 if one of them lacks a layer that it should have.",
    options: Environment.options, examples: [("limn doctor", "Find out why a language has no colours")]
  ) { arguments in
    try arguments.requireNoOperands()
    var problems: [String] = []
    var environment = try Environment(arguments, settings: Settings())
    do { environment = try Environment(arguments) } catch { problems.append("\(error)") }
    func describe(_ path: String) -> String { path + (Files.exists(path) ? "" : " (absent)") }
    let places =
      [["version", Main.version], ["executable", ThisProcess.executablePath]]
      + [["configuration", environment.configurationFolder.map(describe) ?? "none"]]
      + environment.catalog.sources.grammars.map { ["grammars", describe($0)] }
    try say(table(places) + "\n")

    let highlighter = environment.batchHighlighter()
    let rows = environment.catalog.languages.sorted { $0.name < $1.name }.map { language in
      let hasTree =
        highlighter.analyse(Rope("\n"), language: language, name: language.name, questions: []).parsed != nil
      let layers = (highlighter.tokenizer(for: language) == nil ? [] : ["lexer"]) + (hasTree ? ["syntax"] : [])
      problems += highlighter.takeNotices()
      let reason = language.grammar.map { environment.catalog.grammarPath($0) ?? "not installed" } ?? "it needs none"
      return [
        language.name, layers.joined(separator: ", "), language.isBuiltIn ? "built in" : language.paths[0], reason,
      ]
    }
    try say(table([["LANGUAGE", "ACTIVE", "DEFINITION", "GRAMMAR"]] + rows) + "\n")
    try say(problems.isEmpty ? "No problems." : problems.map(\.withVisibleControls).joined(separator: "\n"))
    return problems.isEmpty ? 0 : 1
  }
}
