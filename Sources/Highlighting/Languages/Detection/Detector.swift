/// One way to tell a text's language, such as by its extension or by its `#!` line.
package protocol DetectionStrategy: Sendable {
  /// Returns the names of the languages that the evidence points to, the likeliest first, or none if it says nothing.
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String]
}

/// Finds the language of a text by trying strategies in order, until one candidate is left.
///
/// The first strategy that has candidates sets the field. Each later one narrows it to the candidates that it shares,
/// unless it shares none. If several are left at the end, the first of them wins.
package struct Detector: DetectionStrategy {
  /// The claims of definitions come before those of TextMate grammars, so that a file in a built-in language is found
  /// with no look at what is installed.
  package static let standard = Detector(
    [ModelineStrategy()] + byDefinitions + [BackupSuffixStrategy()] + byInstalledNames + [
      FirstLineStrategy(), XMLStrategy(), SettingsStrategy(), AdoptedStrategy(),
    ])
  /// These strategies are tried on the name of a backup, once its suffix is removed.
  static let byName = Detector(byDefinitions + byInstalledNames)

  private static let byDefinitions: [any DetectionStrategy] = [FileNameStrategy(), ExtensionStrategy(), GlobStrategy()]
  /// A `#!` line comes first, so that a script in a built-in language needs no set.
  private static let byInstalledNames: [any DetectionStrategy] = [
    ShebangStrategy(), InstalledFileNameStrategy(), UsersFirstLineStrategy(), InstalledGlobStrategy(),
    InstalledExtensionStrategy(), AnyCaseFileNameStrategy(), ManPageStrategy(),
  ]

  private let strategies: [any DetectionStrategy]

  package init(_ strategies: [any DetectionStrategy]) { self.strategies = strategies }

  func language(of evidence: Evidence, in index: LanguageIndex) -> String? {
    candidates(for: evidence, in: index).first
  }

  package func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    var remaining: [String] = []
    for strategy in strategies {
      let found = strategy.candidates(for: evidence, in: index)
      let narrowed = remaining.isEmpty ? found : remaining.filter(found.contains)
      if !narrowed.isEmpty { remaining = narrowed }
      if remaining.count == 1 { break }
    }
    return remaining
  }
}
