import Installer
import Languages
import Platform
import Resources

private let grammarActions = ["list", "install", "remove", "adopt", "unadopt"]

extension Subcommand {
  static let grammars = Subcommand(
    name: "grammars",
    operands: "[list | install NAME... | remove NAME... | adopt DIR [LANGUAGE...] | unadopt [EDITOR]]",
    summary: "List, install and remove tree-sitter and TextMate grammars",
    details: """
      A pinned grammar is downloaded and checked against its hash. A tree-sitter grammar needs pip and a C compiler. \
      The name 'linguist' stands for the TextMate grammars of about 600 languages, which need apt and pip. \
      'adopt' copies the grammars and queries of an installed Helix or Neovim, or only those of the languages that you \
      name. 'unadopt' removes the copies.
      """,
    options: [
      Option(name: "all", help: "Install every pinned grammar, and Linguist's"),
      Option(
        name: "from", value: .file,
        help: "A tree-sitter checkout or library, a TextMate grammar, or a VS Code extension's folder or .vsix"),
      Option(
        name: "replace", value: .text("NAME,..."), help: "Also adopt these built-in languages, or 'all' of them"),
      Option(
        name: "trial-seconds", value: .text("N"),
        help: "How long an adopted grammar may take to load (default: \(Adopt.defaultTrialSeconds))"),
      Option(name: "into", value: .folder, help: "The folder to change (default: ~/.local/share/limn/grammars)"),
    ],
    examples: [
      ("limn grammars install python rust", "Install two pinned grammars"),
      ("limn grammars install nix --from ~/src/tree-sitter-nix", "Build any other from its checkout"),
      ("limn grammars install --from typst.vsix", "Take the languages of a VS Code extension"),
      ("limn grammars adopt /usr/lib/helix", "Give a syntax tree to each language that Helix has a grammar for"),
    ],
    actions: grammarActions
  ) { arguments in
    let action = arguments.operands.first ?? "list"
    let names = Array(arguments.operands.dropFirst())
    func folder() throws -> String {
      guard let path = arguments["into"] ?? Locations.grammarsToChange else {
        throw UsageError("HOME is not set, so name a folder with --into")
      }
      try Files.makeFolder(path)
      return Files.resolve(path) ?? path
    }
    switch (action, arguments["from"]) {
    case ("list", _): try listGrammars()
    case ("adopt", _): return try Adopt.adopt(names, arguments, into: folder)
    case ("unadopt", _): try Adopt.undo(names, in: folder())
    case ("remove", _) where !names.isEmpty: for name in names { try remove(name, from: folder()) }
    case ("install", let source?):
      guard names.count <= 1 else { throw UsageError("--from installs one grammar: give one name") }
      let name = try install(names.first, from: source, into: folder())
      complain("Installed \(name) in \(try folder())")
    case ("install", _) where arguments.has("all"): try installAll(into: folder())
    case ("install", _) where !names.isEmpty: try installPinned(names, into: folder())
    case ("install", _), ("remove", _): throw UsageError("name the grammars to \(action)")
    default:
      throw UsageError(
        "there is no action '\(action)'.\(suggestion(for: action, among: grammarActions))")
    }
    return 0
  }
}

private func installAll(into folder: String) throws {
  try GrammarFolder(folder).install(Pin.usable, progress: complain)
  do { try installPinned([TextMateSet.linguist], into: folder) } catch let error as UnavailableSource {
    complain("The TextMate grammars were left out, so only the built-in languages have colours. \(error)")
  }
}

private func installPinned(_ names: [String], into folder: String) throws {
  let pins = try names.filter { $0 != TextMateSet.linguist }.map(pin(named:))
  if !pins.isEmpty { try GrammarFolder(folder).install(pins, progress: complain) }
  if names.contains(TextMateSet.linguist) {
    try LinguistInstaller(into: SetFolder(inGrammars: folder)).install(progress: complain)
  }
}

/// Installs whatever kind of grammar `source` is, and returns the name under which it is installed.
private func install(_ name: String?, from source: String, into folder: String) throws -> String {
  let sets = SetFolder(inGrammars: folder)
  if name == TextMateSet.linguist, source.hasSuffix(".deb") {
    try LinguistInstaller(into: sets).install(archive: Files.resolve(source) ?? source, progress: complain)
    return TextMateSet.linguist
  }
  if let installer = try UserSetInstaller(source: source, name: name) {
    return try installer.install(as: name, into: sets, note: complain)
  }
  guard let name else {
    throw UsageError("\(source) is no TextMate grammar or VS Code extension. For a tree-sitter grammar, give its name")
  }
  try GrammarFolder(folder).install(name, from: source)
  return name
}

/// Removes the tree-sitter grammar and the TextMate set of a name. It is an error if there is neither.
private func remove(_ name: String, from folder: String) throws {
  let sets = SetFolder(inGrammars: folder)
  let libraries = GrammarFolder(folder)
  let isSet = sets.installed.contains(name)
  if isSet { try sets.remove(name) }
  if !isSet || libraries.installed.contains(name) { try libraries.remove(name) }
}

/// Finds a pin by the name of its grammar, or of that grammar's language.
private func pin(named name: String) throws(UsageError) -> Pin {
  let grammar = Catalog(Catalog.Sources()).language(named: name)?.grammar
  guard let pin = Pin.usable.first(where: { $0.grammar == name }) ?? Pin.usable.first(where: { $0.grammar == grammar })
  else {
    throw UsageError(
      "no grammar '\(name)' is pinned.\(suggestion(for: name, among: Pin.usable.map(\.grammar) + [TextMateSet.linguist])) "
        + "The TextMate languages come together, as '\(TextMateSet.linguist)'. Any other needs --from."
    )
  }
  return pin
}

private func listGrammars() throws {
  let catalog = Catalog(Catalog.Sources(grammars: Locations.grammars))
  let names = Set(Pin.usable.map(\.grammar) + Locations.grammars.flatMap { GrammarFolder($0).installed })
  let rows = names.sorted().map { name in
    [name, Pin.usable.first { $0.grammar == name }?.version ?? "-", catalog.grammarPath(name) ?? "not installed"]
  }
  try say(table([["GRAMMAR", "PIN", "LIBRARY"]] + rows) + "\n")

  let pin = LinguistTable.builtIn.linguist.version
  var sets = catalog.textMateSets.map { set in
    [set.name, set.name == TextMateSet.linguist ? pin : "-", String(set.index.scopeNames.count), set.layout.folder]
  }
  if !catalog.hasLinguist { sets.append([TextMateSet.linguist, pin, "0", "not installed"]) }
  try say(table([["TEXTMATE", "PIN", "GRAMMARS", "FOLDER"]] + sets))
  if let adoptions = Adopt.summary(of: catalog) { try say("\n" + adoptions) }
  for problem in catalog.problems { complain(problem.description) }
}
