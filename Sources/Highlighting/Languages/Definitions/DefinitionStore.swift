import Platform
import Resources

/// Finds the files in languages' folders, and reads each language's definition once.
final class DefinitionStore: Sendable {
  /// The names of the language folders that are on disk. Some of them may add to a built-in language.
  let userFolderNames: [String]
  /// The names of all language folders, the user's first.
  let folderNames: [String]
  /// The folders on disk that hold language folders. A file in an earlier one comes first.
  private let roots: [String]
  private let textMate: TextMateLibrary
  private let adoptions: [Adoption]
  private let adoptionProblems = Monitor<Set<Problem>>([])
  private let loaded = Monitor<[String: Result<Language, Problem>]>([:])

  init(roots: [String], textMate: TextMateLibrary, adoptions: [Adoption]) {
    self.adoptions = adoptions
    self.roots = roots
    self.textMate = textMate
    let onDisk = roots.flatMap { (try? Files.list($0)) ?? [] }.filter(Language.isPlainName)
    var seen: Set<String> = []
    userFolderNames = onDisk.filter { seen.insert($0).inserted }
    folderNames = userFolderNames + SourceFile.builtInLanguages.filter { !seen.contains($0) }
  }

  /// What is wrong with the definitions that have been asked for so far.
  var problems: [Problem] {
    let mistakes: [Problem] = loaded.update { results in
      results.values.compactMap { if case .failure(let problem) = $0 { problem } else { nil } }
    }
    return mistakes + adoptionProblems.update { $0 }
  }

  /// Returns the language of this exact name: that of a folder, of an installed TextMate language, or of a scope.
  func definition(_ name: String) throws(Problem) -> Language? {
    if let known = loaded.update({ $0[name] }) { return try known.get() }
    let result: Result<Language, Problem>
    do throws(Problem) {
      let files = folderNames.contains(name) ? try files(Language.fileName, of: name) : []
      let needsNoSet = name == InstalledLanguage.plainText || files.contains(where: \.isBuiltIn)
      let installed = needsNoSet ? nil : textMate.description(of: name)
      let adopted = adoptedGrammar(of: name)
      guard !files.isEmpty || installed != nil || adopted != nil else { return nil }
      var language = try Language(name: name, files: files, installed: installed)
      if let adopted { language.adopt(adopted.grammar, from: adopted.adoption) }
      result = .success(language)
    } catch {
      result = .failure(error)
    }
    loaded.update { $0[name] = result }
    return try result.get()
  }

  /// Returns what `definition` does, except that a broken file of the user's leaves the language under it in place.
  func usableDefinition(_ name: String) -> Language? {
    do { return try definition(name) } catch {
      if let file = Self.builtInFile(Language.fileName, of: name) { return try? Language(name: name, files: [file]) }
      return textMate.description(of: name).flatMap { try? Language(name: name, files: [], installed: $0) }
    }
  }

  /// Returns the versions of one file of a language: those on disk, and then the built-in one.
  func files(_ name: String, of language: String) throws(Problem) -> [SourceFile] {
    var files: [SourceFile] = []
    for root in roots {
      let path = "\(root)/\(language)/\(name)"
      if Files.exists(path) { files.append(try SourceFile(reading: path)) }
    }
    if let builtIn = Self.builtInFile(name, of: language) { files.append(builtIn) }
    return files
  }

  /// A damaged adoption is reported, and leaves the language as it was without it.
  private func adoptedGrammar(of name: String) -> (grammar: String, adoption: Adoption)? {
    for adoption in adoptions {
      do {
        if let grammar = try adoption.grammar(of: name) { return (grammar, adoption) }
      } catch {
        adoptionProblems.update { _ = $0.insert(error) }
      }
    }
    return nil
  }

  private static func builtInFile(_ name: String, of language: String) -> SourceFile? {
    SourceFile(builtIn: "queries/\(language)/\(name)")
  }
}
