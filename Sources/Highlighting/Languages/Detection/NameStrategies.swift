import Patterns
import Platform
import Text

/// Finds the language whose definition claims the whole file name, such as `Makefile`.
struct FileNameStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(evidence.fileName.flatMap { index.language(claiming: $0, as: .filename) })
  }
}

/// Finds the language whose definition claims the longest extension of the file name: `d.ts` comes before `ts`.
///
/// A built-in language gives way where the text or the rest of the name clearly speaks of another. The user's never does.
struct ExtensionStrategy: DetectionStrategy {
  /// Programs of these languages also start scripts in others, as `node` does TypeScript.
  private static let launchers = ["shellscript", "javascript", "typescript"]
  /// An extension of a TextMate grammar can have at most this many parts to beat a shorter one of a built-in language.
  private static let longerExtensionParts = 3

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    for suffix in evidence.extensions(mostParts: index.mostExtensionParts) {
      guard let holder = index.language(claiming: suffix, as: .extension) else { continue }
      if index.isUsersExtension(suffix) { return [holder] }
      let rival =
        Self.rivalByName(for: evidence, longerThan: suffix, in: index)
        ?? Self.rivalByShebang(of: holder, for: evidence, in: index)
        ?? SharedExtensions.rival(of: holder, forExtension: suffix, evidence: evidence, index: index)
      return [rival ?? holder]
    }
    return []
  }

  /// Returns the language of a TextMate grammar with a longer extension, as `blade.php` is.
  private static func rivalByName(for evidence: Evidence, longerThan suffix: String, in index: LanguageIndex) -> String?
  {
    for longer in evidence.extensions(mostParts: longerExtensionParts) where longer.utf8.count > suffix.utf8.count {
      let claimants =
        SharedExtensions.longerInLinguist.contains(longer)
        ? index.installedLanguages(claiming: longer, as: .extension)
        : index.usersInstalledLanguages(claiming: longer, as: .extension)
      if let language = claimants.first { return language }
    }
    guard let name = evidence.fileName, SharedExtensions.fileNamesInLinguist.contains(name) else { return nil }
    return index.installedLanguages(claiming: name, as: .filename).first
  }

  /// That a `#!` line beats an extension is Linguist's rule, so it holds only where Linguist's set is installed.
  private static func rivalByShebang(of holder: String, for evidence: Evidence, in index: LanguageIndex) -> String? {
    let found = ShebangStrategy().candidates(for: evidence, in: index)
    guard let first = found.first, !found.contains(holder), !launchers.contains(first) else { return nil }
    return index.hasLinguist ? first : nil
  }
}

/// Finds the language whose definition claims the file name through wildcards, such as `Dockerfile.*`, or with its
/// folder, such as `.git/config`.
struct GlobStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(index.globs.first { $0.matchesName(in: evidence) }?.language)
  }
}

/// Finds the languages of TextMate grammars that claim the whole file name, in its own letter case.
struct InstalledFileNameStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    evidence.exactFileName.map(index.installedLanguages(withExactFileName:)) ?? []
  }
}

/// Finds the languages of TextMate grammars that claim the whole file name in another letter case.
struct AnyCaseFileNameStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard let exactName = evidence.exactFileName, let name = evidence.fileName else { return [] }
    // `BUILD` and `ROOT` are claimed, but files called `build` and `root` are something else.
    let isPlainWord = exactName.utf8.allSatisfy { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains($0) }
    return isPlainWord ? [] : index.installedLanguages(claiming: name, as: .filename)
  }
}

/// Finds the language of a TextMate grammar by the longest extension, and by the text where several share that.
struct InstalledExtensionStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard evidence.fileName != nil else { return [] }
    for suffix in evidence.extensions(mostParts: index.mostInstalledExtensionParts) {
      let claimants = index.installedLanguages(claiming: suffix, as: .extension)
      if claimants.isEmpty { continue }
      if !index.usersInstalledLanguages(claiming: suffix, as: .extension).isEmpty { return claimants }
      // Only a modeline makes a `.txt` file Vim's help, and a diff or a script that is saved as one is still found.
      if suffix == "txt" { return [] }
      guard let contest = Contest(extension: suffix, evidence: evidence, index: index) else {
        return Popularity.sorted(claimants, in: index)
      }
      return listed(contest.winner())
    }
    return []
  }
}

/// Finds the language of a TextMate grammar by a file name with wildcards or folders.
struct InstalledGlobStrategy: DetectionStrategy {
  /// Linguist has no claims with folders. These are for files whose names say nothing without them.
  private static let pathsByTitle: KeyValuePairs = [
    "SSH Config": [".ssh/config", "ssh_config.d/*.conf", "sshd_config.d/*.conf"],
    "Nginx": ["nginx/*.conf", "nginx/sites-available/*", "nginx/sites-enabled/*"],
    "ApacheConf": ["apache2/*.conf", "httpd/*.conf"],
    "Debian Package Control File": ["debian/control"],
    "Ignore List": [".git/info/exclude", ".config/git/ignore"],
  ]

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard evidence.fileName != nil else { return [] }
    if let claim = index.installedGlobs.first(where: { $0.matchesName(in: evidence) }) { return [claim.language] }
    let titled = Self.pathsByTitle.first { title, paths in
      paths.contains { PatternClaim(language: title, pattern: $0).matchesName(in: evidence) }
    }
    return listed(titled.flatMap { index.language(titled: $0.key) })
  }
}

/// Finds a manual page in a section with a suffix, such as `ssl.3ssl`. Its text must be Roff, as that of `ls.1` must.
struct ManPageStrategy: DetectionStrategy {
  private static let section = #"^(?:[1-9](?![0-9])[a-z_0-9]+|0p)$"#

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard let suffix = evidence.extensions(mostParts: 1).first, suffix.first?.isNumber == true,
      (try? Pattern(Self.section, unicode: false))?.matches(ArraySlice(suffix.utf8)) == true
    else { return [] }
    return listed(Contest(extension: "1", evidence: evidence, index: index)?.winner())
  }
}

/// Finds the language of a backup or a template, such as `a.rs.orig`, by the name without such suffixes.
struct BackupSuffixStrategy: DetectionStrategy {
  private static let suffixes = [
    "~", ".bak", ".orig", ".old", ".in", ".dist", ".example", ".sample", ".dpkg-old", ".dpkg-dist", ".dpkg-new",
    ".rpmnew", ".rpmsave", ".pacnew",
  ]
  /// Only the shortest names are tried, which keeps the work linear. A claimed name has few of these suffixes itself.
  private static let triedNameLimit = 4

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard let exactName = evidence.exactFileName else { return [] }
    var names: [ArraySlice<UInt8>] = []
    var name = ArraySlice(exactName.utf8)
    while let suffix = Self.suffixes.first(where: { Self.name(name, endsWith: $0) }) {
      name = name.dropLast(suffix.utf8.count)
      names.append(name)
    }
    for name in names.suffix(Self.triedNameLimit) where !name.isEmpty {
      let found = Detector.byName.candidates(for: evidence.renamed(String(decoding: name, as: UTF8.self)), in: index)
      if !found.isEmpty { return found }
    }
    return []
  }

  private static func name(_ name: ArraySlice<UInt8>, endsWith suffix: String) -> Bool {
    String(decoding: name.suffix(suffix.utf8.count), as: UTF8.self).lowercased() == suffix
  }
}

/// Finds INI in settings that no language has claimed: a `.properties` file, or a `.conf` file that starts a section.
struct SettingsStrategy: DetectionStrategy {
  private static let startsSection = #"\A(?:[ \t]*+(?:[#;].*+)?\n)*+\[[\w][^\]\n]*+\][ \t]*+(?:\n|\z)"#

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    switch evidence.extensions(mostParts: 1).first {
    case "properties": ["ini"]
    case "conf":
      (try? Pattern(Self.startsSection, unicode: false))?.matches(evidence.sample()[...]) == true ? ["ini"] : []
    default: []
    }
  }
}

extension PatternClaim {
  /// No file system has longer names. Wildcards could take more than linear time on one that an editor makes up.
  private static let longestPathBytes = 4096

  /// Whether this pattern with wildcards fits the file's name. A pattern with a slash must fit the end of its path.
  func matchesName(in evidence: Evidence) -> Bool {
    guard let name = evidence.fileName, name.utf8.count <= Self.longestPathBytes else { return false }
    guard pattern.utf8.contains(UInt8(ascii: "/")) else { return fnmatch(pattern, name, 0) == 0 }
    guard evidence.folders.utf8.count <= Self.longestPathBytes else { return false }
    return fnmatch("*/" + pattern.drop { $0 == "/" }, evidence.folders + name, 0) == 0
  }
}
