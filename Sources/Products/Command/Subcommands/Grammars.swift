import Installer
import Languages
import Platform
import Resources

extension Subcommand {
  static let grammars = Subcommand(
    name: "grammars", operands: "[list | install NAME... | remove NAME...]",
    summary: "List, install and remove tree-sitter grammars",
    details: "A pinned grammar is downloaded with pip and checked against its hash. Installing needs a C compiler.",
    options: [
      Option(name: "all", help: "Install every pinned grammar"),
      Option(name: "from", value: .file, help: "Install from a grammar's checkout, or from a built library"),
      Option(name: "into", value: .folder, help: "The folder to change (default: ~/.local/share/limn/grammars)"),
    ],
    examples: [
      ("limn grammars install python rust", "Install two pinned grammars"),
      ("limn grammars install nix --from ~/src/tree-sitter-nix", "Build any other from its checkout"),
    ],
    actions: ["list", "install", "remove"]
  ) { arguments in
    let action = arguments.operands.first ?? "list"
    let names = Array(arguments.operands.dropFirst())
    func folder() throws -> GrammarFolder {
      guard let path = arguments["into"] ?? Locations.grammarsToChange else {
        throw UsageError("HOME is not set, so name a folder with --into")
      }
      try Files.makeFolder(path)
      return GrammarFolder(Files.resolve(path) ?? path)
    }
    switch action {
    case "list": try listGrammars()
    case "remove" where !names.isEmpty: for name in names { try folder().remove(name) }
    case "install" where arguments.has("from"):
      guard names.count == 1, let source = arguments["from"] else {
        throw UsageError("--from installs one grammar: give its name")
      }
      try folder().install(names[0], from: source)
      complain("Installed \(names[0]) in \(try folder().path)")
    case "install" where arguments.has("all") || !names.isEmpty:
      try folder().install(arguments.has("all") ? Pin.usable : names.map(pin(named:)), progress: complain)
    case "install", "remove": throw UsageError("name the grammars to \(action)")
    default:
      throw UsageError(
        "there is no action '\(action)'.\(suggestion(for: action, among: ["list", "install", "remove"]))")
    }
    return 0
  }
}

/// Finds a pin by the name of its grammar, or of that grammar's language.
private func pin(named name: String) throws(UsageError) -> Pin {
  let grammar = Catalog(Catalog.Sources()).language(named: name)?.grammar
  guard let pin = Pin.usable.first(where: { $0.grammar == name }) ?? Pin.usable.first(where: { $0.grammar == grammar })
  else {
    throw UsageError(
      "no grammar '\(name)' is pinned.\(suggestion(for: name, among: Pin.usable.map(\.grammar))) Any other needs --from."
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
  try say(table([["GRAMMAR", "PIN", "LIBRARY"]] + rows))
}
