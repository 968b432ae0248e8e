import Platform

/// Finds a language by the file types that were adopted from an editor. It is the last strategy, so that an adoption
/// takes no text from the language that limn would give it.
struct AdoptedStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(index.adoptedIndexes.lazy.compactMap { language(of: evidence, in: $0) }.first)
  }

  private func language(of evidence: Evidence, in index: SetIndex) -> String? {
    let suffixes = evidence.extensions(mostParts: index.mostExtensionParts)
    let program = ShebangStrategy.command(in: evidence.firstLine).first.map(Files.name(of:))
    return evidence.exactFileName.flatMap { index.languages(withExactFileName: $0).first }
      ?? index.globs.first { $0.matchesName(in: evidence) }?.language
      ?? suffixes.lazy.compactMap { index.languages(claiming: $0, as: .extension).first }.first
      ?? program.flatMap { index.languages(claiming: $0, as: .interpreter).first }
  }
}
