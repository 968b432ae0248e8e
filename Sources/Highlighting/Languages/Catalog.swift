import Platform
import Resources
import Synchronization

/// Which of two patterns that capture one node wins.
package enum Precedence: String, CaseIterable, Sendable {
  case first, last
}

/// All languages, with their queries and grammars: the built-in ones, and the user's over them.
package final class Catalog: Sendable {
  package struct Sources: Sendable {
    /// A language with any query here takes all its queries from here.
    package var replacements: String?
    /// A file here takes the place of the built-in one.
    package var user: String?
    package var grammars: [String]
    /// For queries that do not state their own.
    package var precedence = Precedence.last

    package init(replacements: String? = nil, user: String? = nil, grammars: [String] = []) {
      (self.replacements, self.user, self.grammars) = (replacements, user, grammars)
    }
  }

  package static let queryKinds = ["highlights", "injections", "locals"]

  package let sources: Sources
  private let loaded = Mutex<[String: Result<Language, Problem>]>([:])
  /// The traits that have been read, by the paths of their definition's files.
  private let knownTraits = Mutex<[[String]: LanguageTraits]>([:])
  /// The folders' names, the user's first, so that a user's claim to an extension wins.
  package let folderNames: [String]

  package init(_ sources: Sources) {
    self.sources = sources
    let onDisk = [sources.replacements, sources.user].compactMap { $0 }.flatMap { (try? Files.list($0)) ?? [] }
    folderNames = (onDisk.filter(Language.isPlainName) + SourceFile.builtInLanguages).reduce(into: []) {
      if onDisk.isEmpty || !$0.contains($1) { $0.append($1) }
    }
  }

  /// The language in the folder of this name, if there is one.
  package func definition(_ name: String) throws(Problem) -> Language? {
    if let known = loaded.withLock({ $0[name] }) { return try known.get() }
    guard folderNames.contains(name) else { return nil }
    let result: Result<Language, Problem>
    do throws(Problem) {
      let files = try files(Language.fileName, of: name)
      guard !files.isEmpty else { return nil }
      result = .success(try Language(name: name, files: files))
    } catch {
      result = .failure(error)
    }
    loaded.withLock { $0[name] = result }
    return try result.get()
  }

  /// Like `definition`, but a broken file of the user's leaves the built-in language in place.
  package func usableDefinition(_ name: String) -> Language? {
    do { return try definition(name) } catch {
      return SourceFile(builtIn: "queries/\(name)/\(Language.fileName)").flatMap {
        try? Language(name: name, files: [$0])
      }
    }
  }

  /// False for a folder that only holds queries to inherit.
  package func hasDefinition(_ name: String) -> Bool { (try? files(Language.fileName, of: name).isEmpty) != true }

  package var languages: [Language] { folderNames.compactMap(usableDefinition) }

  /// Returns a language's traits. The first call reads its whole definition; `Language.isProse` needs only the header.
  package func traits(of language: Language) -> LanguageTraits {
    if let known = knownTraits.withLock({ $0[language.paths] }) { return known }
    let traits = LanguageTraits(language, in: self)
    knownTraits.withLock { $0[language.paths] = traits }
    return traits
  }

  /// What is wrong with the definitions that have been asked for so far.
  package var problems: [Problem] {
    loaded.withLock { $0.values.compactMap { if case .failure(let problem) = $0 { problem } else { nil } } }
  }

  /// The versions of one query. The first counts; it can extend the next.
  package func queries(_ kind: String, of language: String) throws(Problem) -> [SourceFile] {
    guard let folder = sources.replacements.map({ "\($0)/\(language)" }), !Files.exists("\(folder)/\(kind).scm"),
      Self.queryKinds.contains(where: { Files.exists("\(folder)/\($0).scm") })
    else { return try files("\(kind).scm", of: language) }
    return []
  }

  package func grammarPath(_ grammar: String) -> String? {
    sources.grammars.lazy.map { "\($0)/\(grammar).so" }.first(where: Files.exists)
  }

  package var hasGrammars: Bool {
    sources.grammars.contains { ((try? Files.list($0)) ?? []).contains { $0.hasSuffix(".so") } }
  }

  private func files(_ name: String, of language: String) throws(Problem) -> [SourceFile] {
    var files: [SourceFile] = []
    for case let folder? in [sources.replacements, sources.user] where Files.exists("\(folder)/\(language)/\(name)") {
      files.append(try SourceFile(reading: "\(folder)/\(language)/\(name)"))
    }
    return files + [SourceFile(builtIn: "queries/\(language)/\(name)")].compactMap { $0 }
  }
}
