import Platform

/// The kinds of key by which a definition's header claims texts for its language.
package enum ClaimKind: String, CaseIterable, Sendable {
  /// The keys of these three kinds are in lower case.
  case alias, `extension`, filename
  case interpreter
}

/// A language's claim to the file names or first lines that match a pattern.
struct PatternClaim: Sendable {
  let language: String
  let pattern: String
}

/// The claims of some languages. Where several claim the same, the first in the order of their folders wins.
protocol Claims: Sendable {
  func language(claiming key: String, as kind: ClaimKind) -> String?
  /// The file names that have wildcards, in lower case.
  var globs: [PatternClaim] { get }
  var firstLines: [PatternClaim] { get }
  /// The most parts that an extension has. `d.ts` has two.
  var mostExtensionParts: Int { get }
}

/// Says which language claims an alias, an extension, a file name or an interpreter. Languages are given by name.
///
/// The claims of the built-in languages are listed at build time. The user's definitions are read when the first claim
/// is looked up, and theirs win. The claims of TextMate grammars are asked for separately, and are read only then.
package final class LanguageIndex: Sendable {
  /// The names that stand for plain text, unless a definition takes them.
  private static let plainTextNames = [InstalledLanguage.plainText, "plain", "text", "txt", "none"]

  private let store: DefinitionStore
  private let textMate: TextMateLibrary
  private let loadedClaims = Monitor<(user: UserClaims, builtIn: BuiltInClaims)?>(nil)

  init(_ store: DefinitionStore, textMate: TextMateLibrary) {
    self.store = store
    self.textMate = textMate
  }

  /// Returns the language that has a name, an alias or an extension, in any letter case, or the scope of a grammar.
  /// The result is `InstalledLanguage.plainText` for a name of plain text.
  package func language(named name: String) -> String? {
    let key = name.lowercased()
    if store.folderNames.contains(key), store.usableDefinition(key) != nil { return key }
    if let language = language(claiming: key, as: .alias) { return language }
    if let language = language(claiming: key, as: .extension) {
      // The title `Slice` is not the extension `slice`, which systemd's files have.
      let titled = name == key ? nil : self.language(titled: name)
      return titled ?? language
    }
    if Self.plainTextNames.contains(key) { return InstalledLanguage.plainText }
    return textMate.language(named: name)
  }

  /// Returns the language whose definition, the user's or a built-in one, claims a key.
  package func language(claiming key: String, as kind: ClaimKind) -> String? {
    for claims in allClaims {
      if let language = claims.language(claiming: key, as: kind) { return language }
    }
    return nil
  }

  /// Whether a definition that the user has written claims an extension.
  func isUsersExtension(_ suffix: String) -> Bool { userClaims.ownExtensions.contains(suffix) }

  // MARK: The claims of TextMate grammars

  /// Returns all languages that claim a key, in the first set that has any: `--textmate`, the user's, or Linguist's.
  ///
  /// They are in the set's own order. Where one of them is a built-in language, it has the built-in name, and Linguist's
  /// `Text` is `InstalledLanguage.plainText`.
  package func installedLanguages(claiming key: String, as kind: ClaimKind) -> [String] {
    textMate.firstAnswer { $0.languages(claiming: key, as: kind) }
  }

  /// Returns what `installedLanguages(claiming:as:)` does, but leaves Linguist's set unread.
  func usersInstalledLanguages(claiming key: String, as kind: ClaimKind) -> [String] {
    textMate.usersIndexes.lazy.map { $0.languages(claiming: key, as: kind) }.first { !$0.isEmpty } ?? []
  }

  /// Returns what `installedLanguages(claiming:as:)` does for a file name, except that the letter case must agree.
  package func installedLanguages(withExactFileName name: String) -> [String] {
    textMate.firstAnswer { $0.languages(withExactFileName: name) }
  }

  /// Returns the language that Linguist has under a title, such as `Emacs Lisp` or `C++`.
  package func language(titled title: String) -> String? { textMate.linguist?.index.language(titled: title) }

  var adoptedIndexes: [SetIndex] { textMate.adoptedSets.map(\.index) }

  var hasLinguist: Bool { textMate.linguist != nil }

  /// Opens Linguist's heuristics and classifier, if they are installed.
  func detectionFile() -> DetectionFile? { textMate.linguist.flatMap { DetectionFile(path: $0.layout.detection) } }

  var installedGlobs: [PatternClaim] { textMate.allIndexes.flatMap(\.globs) }
  var installedFirstLines: [PatternClaim] { textMate.allIndexes.flatMap(\.firstLines) }
  var mostInstalledExtensionParts: Int { textMate.allIndexes.map(\.mostExtensionParts).max() ?? 0 }

  // MARK: The patterns of definitions

  var globs: [PatternClaim] { allClaims.flatMap(\.globs) }
  var firstLines: [PatternClaim] { allClaims.flatMap(\.firstLines) }
  var usersFirstLines: [PatternClaim] { userClaims.ownFirstLines }
  var mostExtensionParts: Int { allClaims.map(\.mostExtensionParts).max() ?? 0 }

  private var userClaims: UserClaims { claims.user }
  private var allClaims: [any Claims] { [claims.user, claims.builtIn] }

  private var claims: (user: UserClaims, builtIn: BuiltInClaims) {
    loadedClaims.update { loaded in
      if let loaded { return loaded }
      let claims = (UserClaims(store.userFolderNames.compactMap(store.usableDefinition)), BuiltInClaims())
      loaded = claims
      return claims
    }
  }
}
