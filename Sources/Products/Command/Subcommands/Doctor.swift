import Configuration
import Engine
import Languages
import Platform
import Resources
import Text

extension Subcommand {
  static let doctor = Subcommand(
    name: "doctor", summary: "Say what is active, what is not, and why",
    details:
      "It loads every language that has a definition, as an editor would, and counts those of TextMate grammars. It loads each adopted grammar too. The status is 1 if a language lacks a layer that it should have.",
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
    try say(describeTextMateSets(of: environment.catalog) + "\n")
    if let adoptions = Adopt.summary(of: environment.catalog) { try say(adoptions + "\n") }
    problems += adoptionProblems(of: environment.catalog, highlighter)
    problems += detectionProblems(of: environment.catalog)
    problems += environment.catalog.problems.map(\.description).filter { !problems.contains($0) }
    try say(problems.isEmpty ? "No problems." : problems.map(\.withVisibleControls).joined(separator: "\n"))
    return problems.isEmpty ? 0 : 1
  }
}

/// Loads each adopted language, since a library that its grammar needs may have left the system.
private func adoptionProblems(of catalog: Catalog, _ highlighter: BatchHighlighter) -> [String] {
  let names = Set(catalog.adoptions.flatMap(\.languageNames)).subtracting(catalog.folderNames)
  for language in names.sorted().compactMap(catalog.usableDefinition) {
    _ = highlighter.tokens(of: Rope("\n"), language: language, name: language.name, scopes: [])
  }
  return highlighter.takeNotices()
}

/// Says so if Linguist's set lacks its heuristics and classifier, which detection would do without in silence.
private func detectionProblems(of catalog: Catalog) -> [String] {
  let paths = catalog.textMateSets.filter { $0.name == TextMateSet.linguist }.map(\.layout.detection)
  return paths.filter { DetectionFile(path: $0) == nil }.map {
    "\($0): this is missing, damaged or from another version of limn; run 'limn grammars install linguist'"
  }
}

/// Returns one line for each set of TextMate grammars, and says so if Linguist's is missing.
private func describeTextMateSets(of catalog: Catalog) -> String {
  let rows = catalog.textMateSets.map { set in
    [set.name, String(set.index.languages.count), String(set.index.scopeNames.count), set.layout.folder]
  }
  var parts = rows.isEmpty ? [] : [table([["TEXTMATE", "LANGUAGES", "GRAMMARS", "FOLDER"]] + rows)]
  if !catalog.hasLinguist { parts.append(Environment.missingLinguistAdvice) }
  return parts.joined(separator: "\n")
}
