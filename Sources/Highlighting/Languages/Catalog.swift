// The Languages module knows which languages there are, and where their definitions, queries and grammars are.
//
// Other modules ask a `Catalog`. It reads each `Language` from its `language.limn` files through a `DefinitionStore`,
// which lays the user's files over the built-in ones. A `Language` holds only the header of a definition. The rest is
// read on demand, one `Directive` at a time, by a `DefinitionExpander`: for the lexer, and for the `LanguageTraits`.
//
// A `LanguageIndex` says which language claims an alias, an extension or another such key, without reading any built-in
// definition. A `Detector` finds the language of a text by putting a list of strategies to that index.
//
// Most languages have no definition, but a TextMate grammar. The `TextMateLibrary` finds those in the installed
// `TextMateSet`s, and is asked only when no definition answers. An `Adoption` gives any language the grammar and the
// queries that were copied from an editor.

import Platform
import Resources
import Text
import TextMate

/// Which of two patterns that capture one node wins.
package enum Precedence: String, CaseIterable, Sendable {
  case first, last
}

/// All languages, with their queries and grammars: the built-in ones, and the user's over them.
package final class Catalog: Sendable {
  /// The folders in which to look for what is not built in.
  package struct Sources: Sendable {
    /// A language with any query in this folder takes all its queries from it.
    package var replacements: String?
    /// A file in this folder takes the place of the built-in one.
    package var user: String?
    /// The folders of grammar libraries. The first that has a grammar counts.
    package var grammars: [String]
    /// A folder of TextMate grammars that come before all that are installed.
    package var textMate: String?
    /// The precedence in queries that do not state their own.
    package let precedence: Precedence
    /// This is false for a catalog that shows limn's languages as they were before any adoption.
    package var usesAdoptions = true

    package init(
      replacements: String? = nil, user: String? = nil, grammars: [String] = [], textMate: String? = nil,
      precedence: Precedence = .last
    ) {
      self.replacements = replacements
      self.user = user
      self.grammars = grammars
      self.textMate = textMate
      self.precedence = precedence
    }
  }

  package let sources: Sources
  /// What was adopted from editors. Where two have a language, the first counts.
  package let adoptions: [Adoption]
  private let store: DefinitionStore
  private let textMate: TextMateLibrary
  private let index: LanguageIndex
  /// The traits that have been read, by their language's name and the paths of its files.
  private let knownTraits = Monitor<[[String]: LanguageTraits]>([:])

  package init(_ sources: Sources) {
    self.sources = sources
    adoptions = sources.usesAdoptions ? Adoption.all(in: sources.grammars) : []
    textMate = TextMateLibrary(grammarFolders: sources.grammars, looseFolder: sources.textMate, adoptions: adoptions)
    store = DefinitionStore(
      roots: [sources.replacements, sources.user].compactMap { $0 }, textMate: textMate, adoptions: adoptions)
    index = LanguageIndex(store, textMate: textMate)
  }

  // MARK: Finding a language

  /// Returns a language by its name, an alias or an extension, in any letter case. The scope of a TextMate grammar
  /// gives a language that has only that grammar.
  package func language(named name: String) -> Language? {
    index.language(named: name).flatMap(store.usableDefinition)
  }

  /// Whether a name stands for plain text, as `text` does.
  package func namesPlainText(_ name: String) -> Bool { index.language(named: name) == InstalledLanguage.plainText }

  /// Returns the language that a document names for the code that it embeds, as a fence's info string does.
  package func language(ofAlias alias: String) -> Language? {
    if let language = language(named: alias) { return language }
    // The last part of the first word is the language in "rust,ignore", "main.rs" and "text/javascript".
    let firstWord = alias.split { $0.isWhitespace || "{},:;\"'".contains($0) }.first
    let lastPart = firstWord?.split { "./".contains($0) }.last
    return lastPart.flatMap { language(named: String($0)) }
  }

  /// Returns the language of a text, by the strategies of `Detector.standard`.
  package func detect(path: String?, text: Rope) -> Language? { detect(path: path, text: text, using: .standard) }

  package func detect(path: String?, text: Rope, using detector: Detector) -> Language? {
    detector.language(of: Evidence(path: path, text: text), in: index).flatMap(store.usableDefinition)
  }

  /// Returns the languages to which a set gives an extension or a file name in lower case. They can be built-in ones.
  package func installedClaimants(ofExtensionOrFileName word: String) -> [String] {
    index.installedLanguages(claiming: String(word.drop { $0 == "*" || $0 == "." }), as: .extension)
      + index.installedLanguages(claiming: word, as: .filename)
  }

  // MARK: Definitions

  /// The names of all languages' folders, the user's first.
  package var folderNames: [String] { store.folderNames }

  /// The languages that have a folder, in the order of `folderNames`. This reads the header of every definition.
  package var languages: [Language] { folderNames.compactMap(usableDefinition) }

  /// All languages, with those of TextMate grammars, sorted by name. This reads every set's whole index.
  package var allLanguages: [Language] {
    let indexes = textMate.allIndexes + textMate.adoptedSets.map(\.index)
    return Set(folderNames + indexes.flatMap(\.languages).map(\.name)).sorted().compactMap(usableDefinition)
  }

  /// Every name and alias that picks a language, in lower case, with the name of that language.
  package var allNames: [String: String] {
    var names: [String: String] = [:]
    for (alias, language) in textMate.namingSets.reversed().flatMap(\.index.aliases) { names[alias] = language }
    let defined = languages
    for language in defined.reversed() {
      for alias in language.aliases { names[alias] = language.name }
    }
    for language in defined { names[language.name] = language.name }
    return names
  }

  /// What is wrong with the definitions and the sets of TextMate grammars that have been asked for so far.
  package var problems: [Problem] { store.problems + textMate.problems }

  /// Returns the language of this exact name, if there is one.
  package func definition(_ name: String) throws(Problem) -> Language? { try store.definition(name) }

  /// Returns what `definition` does, except that a broken file of the user's leaves the built-in language in place.
  package func usableDefinition(_ name: String) -> Language? { store.usableDefinition(name) }

  /// Whether a folder has a definition, even a broken one. Some folders only hold queries for others to inherit.
  package func hasDefinition(_ name: String) -> Bool {
    do { return try !store.files(Language.fileName, of: name).isEmpty } catch { return true }
  }

  /// Returns a language's traits. The first call reads its whole definition; `Language.isProse` needs only the header.
  package func traits(of language: Language) -> LanguageTraits {
    let key = [language.name] + language.paths
    if let known = knownTraits.update({ $0[key] }) { return known }
    let traits = LanguageTraits(language, in: self)
    knownTraits.update { $0[key] = traits }
    return traits
  }

  // MARK: TextMate grammars

  /// The installed sets, in the order in which they are searched.
  package var textMateSets: [TextMateSet] { textMate.sets }

  package var hasLinguist: Bool { textMate.linguist != nil }

  /// Returns the grammar of a scope, or nil if there is none. It throws if the grammar's file is broken.
  package func textMateGrammar(_ scope: String) throws(Problem) -> PackedGrammar? { try textMate.grammar(scope) }

  /// Returns the scopes of the grammars whose `injectTo` names a scope.
  package func textMateInjections(into scope: String) -> [String] { textMate.injections(into: scope) }

  // MARK: Queries and tree-sitter grammars

  /// Returns the versions of one query. The first counts, and it can extend the next.
  /// A built-in language's query `isInherited` as it is built in, since those that inherit it keep their own grammars.
  package func queries(_ kind: String, of language: String, isInherited: Bool = false) throws(Problem) -> [SourceFile] {
    // The queries that colour a text are replaced as one, since they are written to fit each other.
    let colourKinds = QueryKind.colours.map(\.rawValue)
    if let replacements = sources.replacements, colourKinds.contains(kind) {
      func isReplaced(_ kind: String) -> Bool { Files.exists("\(replacements)/\(language)/\(kind).scm") }
      if !isReplaced(kind), colourKinds.contains(where: isReplaced) { return [] }
    }
    let files = try store.files("\(kind).scm", of: language)
    guard let adoption = adoption(of: language), !(isInherited && SourceFile.builtInLanguages.contains(language))
    else { return files }
    let path = adoption.queryPath(kind, of: language)
    let usersFiles = files.filter { !$0.isBuiltIn }
    if Files.exists(path) { return usersFiles + [try SourceFile(reading: path)] }
    return colourKinds.contains(kind) ? usersFiles : files
  }

  /// Returns the adoption that gives a language its grammar. Only an adopted language's definition is read for that.
  package func adoption(of language: String) -> Adoption? {
    adoptions.contains { Files.exists($0.folder(of: language)) } ? usableDefinition(language)?.adoption : nil
  }

  /// Returns the path of a grammar's library, or nil if it is not installed.
  package func grammarPath(_ grammar: String) -> String? {
    sources.grammars.lazy.map { "\($0)/\(grammar).so" }.first(where: Files.exists)
  }

  /// Whether any tree-sitter grammar at all is installed.
  package var hasGrammars: Bool {
    sources.grammars.contains { folder in
      let names = (try? Files.list(folder)) ?? []
      return names.contains { $0.hasSuffix(".so") }
    }
  }
}
