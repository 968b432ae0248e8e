import Languages
import Resources

extension Subcommand {
  static let languages = Subcommand(
    name: "languages", operands: "[WORD...]", summary: "List the languages, with their layers and file names",
    details: """
      With words, it lists the languages that have one of them in a name, an alias or a file name, and shows all their \
      names and files. The status is 1 if there is none.
      """,
    options: [Option(name: "names", help: "Print only the names and aliases, one to a line")] + Environment.options,
    examples: [
      ("limn languages yaml", "See whether YAML has its syntax layer"),
      ("limn languages .pl", "See which languages have this extension"),
    ]
  ) { arguments in
    let catalog = try Environment(arguments).catalog
    defer { for problem in catalog.problems { complain(problem.description) } }
    let words = arguments.operands.map { $0.lowercased() }
    let names = catalog.allNames
    if arguments.has("names"), words.isEmpty {
      try say(completable(names.keys))
      return 0
    }

    let namesByLanguage = Dictionary(grouping: names.keys.sorted()) { names[$0] ?? $0 }
    let all = catalog.allLanguages.map { LanguageRow($0, names: namesByLanguage[$0.name] ?? [], in: catalog) }
    // A built-in language's row lacks the files that only Linguist gives it, as it gives `.h` to C++.
    let claimants = words.flatMap(catalog.installedClaimants(ofExtensionOrFileName:))
    let found = all.filter { row in words.isEmpty || claimants.contains(row.name) || words.contains(where: row.matches)
    }
    guard !found.isEmpty else {
      let hint = suggestion(for: words.first ?? "", among: names.keys)
      throw Problem("no language matches '\(arguments.operands.joined(separator: " "))'.\(hint)")
    }
    if arguments.has("names") {
      try say(completable(found.flatMap(\.names)))
    } else if words.isEmpty {
      try say(table([["LANGUAGE", "LAYERS", "FILES"]] + found.map(\.shortCells)))
    } else {
      try say(table([["LANGUAGE", "LAYERS", "FILES, AND OTHER NAMES"]] + found.map(\.fullCells)))
    }
    return 0
  }
}

/// Returns names one to a line, as a shell completes them. Those that a shell would split or expand are left out.
private func completable(_ names: some Sequence<String>) -> String {
  let safe = names.filter { $0.allSatisfy { Language.isPlainName(String($0)) || ".#".contains($0) } }
  return safe.sorted().joined(separator: "\n")
}

/// One language in the list.
private struct LanguageRow {
  /// How many characters of file names the whole list shows for a TextMate language. Most lines then fit a terminal.
  private static let filesWidth = 48
  /// A shorter word must be a whole name or extension, since it is a part of hundreds.
  private static let shortestPart = 3

  let names: [String]
  let name: String
  private let layers: String
  private let definedFiles: [String]
  private let installedFiles: [String]

  init(_ language: Language, names: [String], in catalog: Catalog) {
    self.names = names
    name = language.name
    definedFiles = language.extensions.map { "*." + $0 } + language.fileNames
    let installed = language.installed?.language
    installedFiles = installed.map { $0.extensions.map { "*." + $0 } + $0.fileNames + $0.globs } ?? []

    let first = language.scopeName != nil ? "textmate" : language.hasLexer || installed == nil ? "lexer" : "plain"
    let second = language.grammar.map { catalog.grammarPath($0) == nil ? " (no grammar)" : ", syntax" }
    layers = first + (second ?? "")
  }

  /// The word `syntax` says that a language has a tree, so a file name with that word is kept for the full list.
  var shortCells: [String] {
    var width = 0
    let shown = installedFiles.filter { !$0.lowercased().contains("syntax") }.prefix { file in
      defer { width += file.count + 1 }
      return width == 0 || width + file.count <= Self.filesWidth
    }
    let more = shown.count < installedFiles.count ? ["(\(installedFiles.count - shown.count) more)"] : []
    return [name, layers, (definedFiles + shown + more).joined(separator: " ")]
  }

  var fullCells: [String] {
    let aliases = names.filter { $0 != name }
    let also = aliases.isEmpty ? [] : ["(\(aliases.joined(separator: ", ")))"]
    return [name, layers, (definedFiles + installedFiles + also).joined(separator: " ")]
  }

  /// `word` is in lower case. With a dot at its start, it is a whole extension or file name.
  func matches(_ word: String) -> Bool {
    let files = (definedFiles + installedFiles).map { $0.lowercased() }
    if [word, "*\(word)", "*.\(word)"].contains(where: files.contains) || names.contains(word) { return true }
    guard word.count >= Self.shortestPart, !word.hasPrefix("."), !word.hasPrefix("*") else { return false }
    return ([name] + names + files).contains { $0.contains(word) }
  }
}
