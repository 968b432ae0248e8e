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
/// is looked up, and theirs win.
package final class LanguageIndex: Sendable {
  private let store: DefinitionStore
  private let loadedClaims = Monitor<[any Claims]?>(nil)

  init(_ store: DefinitionStore) { self.store = store }

  /// Returns the language that has a name, an alias or an extension, in any letter case.
  package func language(named name: String) -> String? {
    let key = name.lowercased()
    if store.usableDefinition(key) != nil { return key }
    return language(claiming: key, as: .alias) ?? language(claiming: key, as: .extension)
  }

  package func language(claiming key: String, as kind: ClaimKind) -> String? {
    for claims in allClaims {
      if let language = claims.language(claiming: key, as: kind) { return language }
    }
    return nil
  }

  var globs: [PatternClaim] { allClaims.flatMap(\.globs) }
  var firstLines: [PatternClaim] { allClaims.flatMap(\.firstLines) }
  var mostExtensionParts: Int { allClaims.map(\.mostExtensionParts).max() ?? 0 }

  /// The user's claims, and then the built-in ones.
  private var allClaims: [any Claims] {
    loadedClaims.update { loaded in
      if let loaded { return loaded }
      let userLanguages = store.userFolderNames.compactMap(store.usableDefinition)
      let claims: [any Claims] = [UserClaims(userLanguages), BuiltInClaims()]
      loaded = claims
      return claims
    }
  }
}
