import Languages
import Platform
import Resources

/// Copies an editor's grammars and queries into an `Adoption`, which appears whole or not at all.
package struct Adopter {
  /// What became of one of the editor's query folders, or of a grammar that has none.
  package struct Outcome {
    package enum Verdict: Equatable {
      /// The texts say why patterns are left out.
      case adopted(leftOut: [String])
      case builtIn
      case skipped(String)
    }

    package let folder: String
    package var language: String?
    package var verdict: Verdict
  }

  /// Which of the editor's languages to take. A name can be the editor's or limn's.
  package struct Choice {
    /// If there are any, only these are adopted, whether or not they are built in.
    let only: [String]
    /// The built-in languages to adopt besides all others. `all` stands for each of them.
    let replaced: [String]

    package init(only: [String], replaced: [String]) {
      self.only = only
      self.replaced = replaced
    }
  }

  private let source: EditorFolder
  private let known: [String: EditorLanguage]
  private let matcher: LanguageMatcher
  private let queries: EditorQueries

  package var editor: SourceEditor { source.editor }
  /// Whether the editor's list of languages and their files was found.
  package var knowsFileTypes: Bool { !known.isEmpty }

  /// `catalog` must have no adopted languages.
  package init(of folder: String, catalog: Catalog) throws {
    source = try EditorFolder(folder)
    known = try source.readLanguages()
    matcher = LanguageMatcher(catalog: catalog, table: .of(source.editor))
    queries = try EditorQueries(of: source)
  }

  /// Takes the place of any earlier adoption from the same editor, unless no language can be adopted.
  package func adopt(_ choice: Choice, into grammars: String, timeLimit: Duration) throws -> [Outcome] {
    try withWorkFolder(in: grammars) { work in
      let staged = Adoption(of: editor, in: work)
      let final = Adoption(of: editor, in: grammars)
      var outcomes = try stage(choice, in: staged)
      try runTrials(of: &outcomes, in: staged, final: final, timeLimit: timeLimit)
      let adopted = outcomes.filter(\.isAdopted)
      if !adopted.isEmpty {
        try finish(staged, with: adopted)
        try replaceFolder(final.folder, with: staged.folder, keepingOldAs: "\(work)/old")
      }
      return outcomes.sorted { $0.folder < $1.folder }
    }
  }

  /// Removes an adoption. It is first moved away, so that no reader finds a part of it.
  package static func undo(_ adoption: Adoption) throws {
    try withWorkFolder(in: adoption.grammarsFolder) { work in try Files.move(adoption.folder, to: "\(work)/old") }
    let home = Files.folder(of: adoption.folder)
    if try Files.list(home).isEmpty { try Files.remove(home) }
  }

  /// Copies the chosen languages. Those that it calls adopted have yet to be tried.
  private func stage(_ choice: Choice, in staged: Adoption) throws -> [Outcome] {
    let folders = source.queryFolderNames.map { (name: $0, language: matcher.language(for: $0)) }
    func languages(named names: [String]) throws(Problem) -> [String?] {
      try names.map { (name) throws(Problem) in
        let language = matcher.language(for: name)
        if let found = folders.first(where: { $0.name == name || (language != nil && $0.language == language) }) {
          return found.language
        }
        let hint = suggestion(for: name, among: folders.map(\.name))
        throw Problem("there are no queries for '\(name)'.\(hint)", in: source.path)
      }
    }
    let only = try languages(named: choice.only)
    let replaced = try only + languages(named: choice.replaced.filter { $0 != "all" })

    // Where several folders are one language to limn, one with limn's own name comes first, and then one that has its
    // own grammar.
    func rank(_ folder: String, _ language: String?) -> Int {
      folder == language ? 0 : grammar(of: folder) == folder ? 1 : 2
    }
    var holders: [String: String] = [:]
    var outcomes: [Outcome] = []
    for (folder, language) in folders.sorted(by: { rank($0.name, $0.language) < rank($1.name, $1.language) }) {
      guard only.isEmpty || only.contains(language) else { continue }
      var verdict = Outcome.Verdict.skipped("it matches no language")
      if let language, let grammar = grammar(of: folder) {
        if matcher.hasUsersGrammar(language) {
          verdict = .skipped("your own definition has a grammar")
        } else if matcher.isBuiltIn(language), !replaced.contains(language), !choice.replaced.contains("all") {
          verdict = .builtIn
        } else if let holder = holders[language] {
          verdict = .skipped("\(language) takes the queries of '\(holder)'")
        } else {
          verdict = try copy(folder, grammar: grammar, as: language, to: staged)
          if verdict == .adopted(leftOut: []) { holders[language] = folder }
        }
        outcomes.append(Outcome(folder: folder, language: language, verdict: verdict))
      } else {
        if language != nil { verdict = .skipped("it matches no language that has a grammar here") }
        outcomes.append(Outcome(folder: folder, verdict: verdict))
      }
    }
    for index in outcomes.indices where outcomes[index].language == nil {
      guard queries.inheritedFolders.contains(outcomes[index].folder) else { continue }
      outcomes[index].verdict = .skipped("it matches no language, but others inherit its queries")
    }
    guard only.isEmpty else { return outcomes }
    let unused = Set(source.libraryNames).subtracting(folders.compactMap { grammar(of: $0.name) })
    return outcomes + unused.map { Outcome(folder: "\($0).so", verdict: .skipped("this grammar has no queries")) }
  }

  /// Returns the name of a query folder's grammar, if the editor has its library.
  private func grammar(of folder: String) -> String? {
    let names = known[folder]?.grammar.map { [$0] } ?? [folder, folder.filter { $0 != "-" }]
    return names.first { Language.isPlainName($0) && source.libraryPath(of: $0) != nil }
  }

  /// A file of the editor's that cannot be read costs only its language. A failure to write ends the adoption.
  private func copy(_ folder: String, grammar: String, as language: String, to staged: Adoption) throws
    -> Outcome.Verdict
  {
    var files = [staged.entryPath(of: language): Adoption.entry(grammar: grammar)]
    do {
      for kind in source.queryKinds {
        files[staged.queryPath(kind, of: language)] = try queries.query(kind, in: folder)
      }
      if !Files.exists(staged.libraryPath(of: grammar)) {
        files[staged.libraryPath(of: grammar)] = try source.libraryPath(of: grammar).map(Files.read)
      }
    } catch {
      return .skipped("a file cannot be read: \(error)")
    }
    for (path, bytes) in files {
      do { try Files.write(bytes, to: path) } catch { throw Problem("\(error)", in: path) }
    }
    return .adopted(leftOut: [])
  }

  /// Tries each language, and removes those that fail. Messages name the files by their `final` places.
  private func runTrials(of outcomes: inout [Outcome], in staged: Adoption, final: Adoption, timeLimit: Duration) throws
  {
    let languages = outcomes.filter(\.isAdopted).compactMap(\.language)
    let results = try GrammarTrials(folder: staged.grammarsFolder, timeLimit: timeLimit).run(languages)
    func relocated(_ message: String, to folder: String) -> String {
      message.hasPrefix(staged.folder + "/") ? folder + message.dropFirst(staged.folder.count + 1) : message
    }
    for (index, outcome) in outcomes.enumerated() where outcome.isAdopted {
      guard let language = outcome.language, let result = results[language] else { continue }
      switch result {
      case .success(let notes):
        outcomes[index].verdict = .adopted(leftOut: notes.map { relocated($0, to: final.folder + "/") })
      case .failure(let problem):
        outcomes[index].verdict = .skipped(relocated(problem.description, to: ""))
        try Files.remove(staged.folder(of: language))
      }
    }
  }

  /// Writes the index, and removes the libraries that no adopted language needs.
  private func finish(_ staged: Adoption, with adopted: [Outcome]) throws {
    for unused in Set(source.libraryNames).subtracting(adopted.compactMap { grammar(of: $0.folder) }) {
      try Files.remove(staged.libraryPath(of: unused))
    }
    var index = SetIndexBuilder()
    for outcome in adopted {
      guard let name = outcome.language else { continue }
      let language = matcher.newClaims(of: known[outcome.folder] ?? EditorLanguage(), in: outcome.folder, for: name)
      if matcher.isBuiltIn(name) { index.addClaims(of: language) } else { index.add(language) }
    }
    try Files.write(index.bytes, to: staged.indexPath)
    try Files.write(Array(source.path.utf8), to: staged.sourcePath)
  }
}

extension Adopter.Outcome {
  package var isAdopted: Bool { if case .adopted = verdict { true } else { false } }
}
