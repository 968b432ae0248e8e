import Languages
import Resources
import Text

/// Matches an editor's languages to limn's, and finds the names and files that limn lacks.
struct LanguageMatcher {
  /// limn's languages, without any that were adopted.
  let catalog: Catalog
  let table: AdoptionTable

  /// Returns limn's name for a query folder's language, which is a new name if limn has no such language.
  /// The result is nil if the folder is not to be adopted.
  func language(for folder: String) -> String? {
    if let name = table.language(for: folder) { return name == AdoptionTable.nothing ? nil : name }
    let dashed = InstalledLanguage.name(from: String(folder.map { $0 == "_" ? "-" : $0 }))
    let name = (catalog.language(named: folder) ?? catalog.language(named: dashed))?.name ?? dashed
    return Language.isPlainName(name) && !catalog.namesPlainText(name) ? name : nil
  }

  func isBuiltIn(_ language: String) -> Bool { SourceFile.builtInLanguages.contains(language) }

  /// Whether a definition of the user's gives the language a grammar.
  func hasUsersGrammar(_ language: String) -> Bool { catalog.usableDefinition(language)?.hasUsersGrammar == true }

  /// Returns a language with those of the editor's names and files for it that limn gives to no language.
  /// It has the editor's comment marks only if limn knows none.
  func newClaims(of known: EditorLanguage, in folder: String, for name: String) -> InstalledLanguage {
    func isUnknown(_ path: String?, text: String = "") -> Bool { catalog.detect(path: path, text: Rope(text)) == nil }
    func isUnclaimed(_ word: String) -> Bool { catalog.installedClaimants(ofExtensionOrFileName: word).isEmpty }
    func hasWildcards(_ file: String) -> Bool { file.contains { "*?[/".contains($0) } }

    var language = InstalledLanguage(name: name, title: name)
    if folder != name, catalog.language(named: folder) == nil { language.aliases = [folder] }
    language.extensions = known.extensions.filter { isUnknown("a.\($0)") && isUnclaimed($0.lowercased()) }
    let files = known.fileNames.filter { isUnknown(String($0.map { $0 == "*" ? "a" : $0 })) }
    language.fileNames = files.filter { !hasWildcards($0) }
    language.globs = files.filter(hasWildcards)
    language.interpreters = known.interpreters.filter { isUnknown(nil, text: "#!/usr/bin/\($0)\n") }
    let hasComments = catalog.usableDefinition(name).map { !catalog.traits(of: $0).comments.isEmpty } ?? false
    if !hasComments { language.comments = [known.lineComment, known.blockComment].compactMap { $0 } }
    return language
  }
}
