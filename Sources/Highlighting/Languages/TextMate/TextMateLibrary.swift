import Platform
import Resources
import TextMate

/// All TextMate grammars and their languages: those of `--textmate`, then the user's sets, and then Linguist's.
/// Last come the names and files that were adopted from editors, in sets that have no grammars.
///
/// Nothing is read until something is asked for.
final class TextMateLibrary: Sendable {
  private struct Loaded {
    var sets: [TextMateSet] = []
    var problems: [Problem] = []
  }

  /// No real scope is longer. Names come from documents too, and a longer one is not searched for.
  private static let longestScopeBytes = 200

  private let grammarFolders: [String]
  private let looseFolder: String?
  private let adoptions: [Adoption]
  private let loose: LooseGrammars?
  /// Linguist's index is large, so it is read apart from the user's.
  private let loadedUsersSets = Monitor<Loaded?>(nil)
  private let loadedLinguist = Monitor<Loaded?>(nil)
  private let loadedAdopted = Monitor<Loaded?>(nil)
  private let grammars = Monitor<[String: PackedGrammar]>([:])

  init(grammarFolders: [String], looseFolder: String?, adoptions: [Adoption]) {
    self.adoptions = adoptions
    self.grammarFolders = grammarFolders
    self.looseFolder = looseFolder
    loose = looseFolder.map(LooseGrammars.init)
  }

  /// The installed sets, the user's first. Of two sets with one name, that in the earlier grammars folder counts.
  var sets: [TextMateSet] { usersSets + (linguist.map { [$0] } ?? []) }

  var linguist: TextMateSet? { sets(keptIn: loadedLinguist) { $0 == TextMateSet.linguist }.first }

  private var usersSets: [TextMateSet] { sets(keptIn: loadedUsersSets) { $0 != TextMateSet.linguist } }

  var adoptedSets: [TextMateSet] {
    loadedAdopted.update { loaded in
      if loaded == nil { loaded = readAdoptedSets() }
      return loaded?.sets ?? []
    }
  }

  /// All sets that give languages their names.
  var namingSets: [TextMateSet] { sets + adoptedSets }

  /// What is wrong with the sets that have been read.
  var problems: [Problem] {
    [loadedUsersSets, loadedLinguist, loadedAdopted].flatMap { $0.update { $0?.problems ?? [] } }
  }

  /// The index of `--textmate`, which takes long to make, and those of the user's sets.
  var usersIndexes: [SetIndex] { (loose.map { [$0.index] } ?? []) + usersSets.map(\.index) }

  var allIndexes: [SetIndex] { usersIndexes + (linguist.map { [$0.index] } ?? []) }

  /// Puts a question to each index, and returns the first answer that is not empty.
  func firstAnswer(to question: (SetIndex) -> [String]) -> [String] {
    allIndexes.lazy.map(question).first { !$0.isEmpty } ?? []
  }

  // MARK: Languages

  /// Returns the name of the language that has a name or an alias, or else a scope, or else an extension.
  func language(named name: String) -> String? {
    let key = name.lowercased()
    for set in namingSets {
      if let language = set.index.languages(claiming: key, as: .alias).first { return language }
    }
    if folder(ofGrammar: name) != nil { return name }
    return firstAnswer { $0.languages(claiming: key, as: .alias) }.first
      ?? firstAnswer { $0.languages(claiming: key, as: .extension) }.first
      ?? adoptedSets.lazy.compactMap { $0.index.languages(claiming: key, as: .extension).first }.first
  }

  /// Returns what is installed for the language of this exact name, or for the grammar that has it as its scope.
  func description(of name: String) -> Language.Installed? {
    let found = namingSets.compactMap { set in
      set.index.language(name).map { Language.Installed(language: $0, folder: set.layout.folder) }
    }
    guard let first = found.first else { return descriptionOfScope(name) }

    // An extension may only add file names or comment marks to a language whose grammar is in a later set.
    let coloured = found.first(where: \.language.hasColours) ?? first
    var language = coloured.language
    language.comments = found.lazy.map(\.language.comments).first { !$0.isEmpty } ?? []
    language.isProse = found.contains(where: \.language.isProse)
    return Language.Installed(language: language, folder: coloured.folder)
  }

  private func descriptionOfScope(_ scope: String) -> Language.Installed? {
    guard let folder = folder(ofGrammar: scope) else { return nil }
    var language = InstalledLanguage(name: scope, title: scope)
    language.scopeName = scope
    return Language.Installed(language: language, folder: folder)
  }

  // MARK: Grammars

  func grammar(_ scope: String) throws(Problem) -> PackedGrammar? {
    if let known = grammars.update({ $0[scope] }) { return known }
    guard let grammar = try readGrammar(scope) else { return nil }
    grammars.update { $0[scope] = grammar }
    return grammar
  }

  func injections(into scope: String) -> [String] {
    let all = (loose?.injections(into: scope) ?? []) + sets.flatMap { $0.index.injections(into: scope) }
    var seen: Set<String> = []
    return all.filter { seen.insert($0).inserted }
  }

  private func readGrammar(_ scope: String) throws(Problem) -> PackedGrammar? {
    if let path = try loose?.path(ofGrammar: scope) { return try PackedGrammar(SourceFile(reading: path)) }
    for set in sets {
      if let grammar = try set.grammar(scope) { return grammar }
    }
    return nil
  }

  /// Returns the folder that has a scope's grammar. A broken grammar counts, so that its mistake is reported.
  private func folder(ofGrammar scope: String) -> String? {
    guard scope.utf8.count <= Self.longestScopeBytes else { return nil }
    do {
      if try loose?.path(ofGrammar: scope) != nil { return looseFolder }
    } catch {
      return looseFolder
    }
    return sets.first { $0.index.fileName(ofGrammar: scope) != nil }?.layout.folder
  }

  private func sets(keptIn cache: Monitor<Loaded?>, named isWanted: (String) -> Bool) -> [TextMateSet] {
    cache.update { loaded in
      if loaded == nil { loaded = readSets(named: isWanted) }
      return loaded?.sets ?? []
    }
  }

  private func readAdoptedSets() -> Loaded {
    var result = Loaded()
    for adoption in adoptions {
      do { result.sets.append(try TextMateSet(folder: adoption.folder)) } catch {
        result.problems.append(Problem(adoption.damageAdvice, in: adoption.folder))
      }
    }
    return result
  }

  private func readSets(named isWanted: (String) -> Bool) -> Loaded {
    var result = Loaded()
    for folder in grammarFolders {
      for name in TextMateSet.names(in: folder).filter(isWanted) {
        if result.sets.contains(where: { $0.name == name }) { continue }
        do { result.sets.append(try TextMateSet(folder: "\(TextMateSet.home(in: folder))/\(name)")) } catch {
          result.problems.append(error)
        }
      }
    }
    return result
  }
}
