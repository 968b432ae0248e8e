import Engine
import Installer
import Languages
import Platform
import Resources
import Syntax
import Text

/// The actions `adopt` and `unadopt` of `limn grammars`, and what other subcommands say about adoptions.
enum Adopt {
  /// A trial takes about a second at most, so this leaves room for a busy machine.
  static let defaultTrialSeconds = 30
  private static let longestTrialSeconds = 3600

  /// Returns the exit status, which is 1 if no language was adopted.
  static func adopt(_ operands: [String], _ arguments: Arguments, into folder: () throws -> String) throws -> Int32 {
    guard let source = operands.first else { throw UsageError("name the folder of Helix or Neovim to adopt") }
    let seconds = try arguments.number("trial-seconds", in: 1...longestTrialSeconds) ?? defaultTrialSeconds
    let replaced = arguments["replace"]?.split(separator: ",").map(String.init) ?? []
    let grammars = try folder()
    var sources = Catalog.Sources(
      user: Locations.configuration.map { $0 + "/queries" }, grammars: [grammars] + Locations.grammars)
    sources.usesAdoptions = false
    let adopter = try Adopter(of: source, catalog: Catalog(sources))
    let adoption = Adoption(of: adopter.editor, in: grammars)
    let earlierSource = adoption.source

    complain("Copying and trying \(adopter.editor.title)'s grammars")
    let choice = Adopter.Choice(only: Array(operands.dropFirst()), replaced: replaced)
    let outcomes = try adopter.adopt(choice, into: grammars, timeLimit: .seconds(seconds))
    try say(table([["QUERIES", "LANGUAGE", "RESULT"]] + outcomes.map(cells)) + "\n")
    for case .adopted(let leftOut) in outcomes.map(\.verdict) {
      for reason in leftOut { try say("Left out: \(reason)".withVisibleControls) }
    }
    let count = outcomes.count(where: \.isAdopted)
    guard count > 0 else {
      complain("No language was adopted, so nothing has changed.")
      return 1
    }
    var lines = ["Adopted \(counted(count, "language")) into \(adoption.folder)."]
    if let earlierSource { lines.append("This replaces what was adopted from \(earlierSource).") }
    if !adopter.knowsFileTypes {
      lines.append("\(adopter.editor.title)'s file types were not found, so a language new to limn needs --language.")
    }
    if Adoption.all(in: sources.grammars).count > 1 {
      lines.append("Where both editors have a language, Helix's counts.")
    }
    lines.append("To undo this, run 'limn grammars unadopt \(adopter.editor)'.")
    for line in lines { try say(line.withVisibleControls) }
    return 0
  }

  /// Removes what was adopted from the named editors, or from all.
  static func undo(_ names: [String], in folder: String) throws {
    let editors = SourceEditor.allCases.map(\.rawValue)
    if let stranger = names.first(where: { !editors.contains($0) }) {
      throw UsageError("there is no editor '\(stranger)'. Name \(editors.joined(separator: " or ")), or none for both")
    }
    let adoptions = Adoption.all(in: [folder]).filter { names.isEmpty || names.contains($0.editor.rawValue) }
    guard !adoptions.isEmpty else { throw Problem("nothing of that kind is adopted here", in: folder) }
    for adoption in adoptions {
      try Adopter.undo(adoption)
      complain("Removed \(adoption.folder)")
    }
  }

  /// Returns a table of the adoptions, or nil if there are none.
  static func summary(of catalog: Catalog) -> String? {
    let rows = catalog.adoptions.map {
      [$0.editor.rawValue, String($0.languageNames.count), $0.source ?? "-", $0.folder]
    }
    return rows.isEmpty ? nil : table([["ADOPTED", "LANGUAGES", "FROM", "FOLDER"]] + rows)
  }

  private static func cells(of outcome: Adopter.Outcome) -> [String] {
    let result =
      switch outcome.verdict {
      case .adopted(let leftOut): leftOut.isEmpty ? "adopted" : "adopted, without \(counted(leftOut.count, "pattern"))"
      case .builtIn: "built in, and kept as it is"
      case .skipped(let reason): "skipped: \(reason)"
      }
    return [outcome.folder, outcome.language ?? "-", result]
  }

  private static func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
}

extension Subcommand {
  /// Tries one adopted language of a grammars folder, so that a bad grammar cannot crash or hang the caller.
  /// It prints why patterns are left out, or else why the language fails.
  static let tryAdopted = Subcommand(name: "try-adopted") { arguments in
    guard arguments.operands.count == 2 else { throw UsageError("expected a folder and a language") }
    ThisProcess.classifyCharactersAsUnicode()
    ThisProcess.limitMemory(to: Limits().workerMegabytes << 20)
    let catalog = Catalog(Catalog.Sources(grammars: [arguments.operands[0]]))
    do {
      for problem in try tryAdoptedLanguage(arguments.operands[1], in: catalog) {
        try say(problem.description.withVisibleControls)
      }
      return 0
    } catch {
      try say("\(error)".withVisibleControls)
      return 1
    }
  }
}
