/// The claims of the languages that have a folder on disk, gathered from their definitions.
struct UserClaims: Claims {
  private struct Key: Hashable {
    let kind: ClaimKind
    let text: String
  }

  /// A file name with none of these characters matches only itself.
  private static let wildcards = #"*?[\/"#

  private var languagesByKey: [Key: String] = [:]
  private(set) var globs: [PatternClaim] = []
  private(set) var firstLines: [PatternClaim] = []
  private(set) var mostExtensionParts = 0
  /// A folder can add queries to a built-in language, and so bring its claims along. These are the user's own.
  let ownExtensions: Set<String>
  let ownFirstLines: [PatternClaim]

  init(_ languages: [Language]) {
    ownExtensions = Set(languages.flatMap(\.usersExtensions))
    ownFirstLines = languages.flatMap { language in
      language.usersFirstLines.compactMap(\.pattern).map { PatternClaim(language: language.name, pattern: $0) }
    }
    for language in languages { add(language.usersExtensions, as: .extension, for: language) }
    for language in languages {
      let fileNames = language.fileNames.map { $0.lowercased() }
      add(language.aliases, as: .alias, for: language)
      add(language.extensions, as: .extension, for: language)
      add(fileNames, as: .filename, for: language)
      add(language.interpreters, as: .interpreter, for: language)

      for name in fileNames where name.utf8.contains(where: { Self.wildcards.utf8.contains($0) }) {
        globs.append(PatternClaim(language: language.name, pattern: name))
      }
      for pattern in language.firstLines.compactMap(\.pattern) {
        firstLines.append(PatternClaim(language: language.name, pattern: pattern))
      }
      for suffix in language.extensions {
        mostExtensionParts = max(mostExtensionParts, 1 + suffix.count { $0 == "." })
      }
    }
  }

  func language(claiming key: String, as kind: ClaimKind) -> String? { languagesByKey[Key(kind: kind, text: key)] }

  private mutating func add(_ texts: [String], as kind: ClaimKind, for language: Language) {
    for text in texts {
      let key = Key(kind: kind, text: text)
      if languagesByKey[key] == nil { languagesByKey[key] = language.name }
    }
  }
}
