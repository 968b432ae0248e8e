/// Chooses among the languages that share an extension in Linguist: by its heuristics, and then by its classifier.
struct Contest {
  /// These scores are added to the classifier's, so that a short text stays with the language that its reader expects.
  /// One token that only one language's samples have gives about 7.
  private static let builtInHeadStart = 15.0
  private static let favouriteHeadStart = 10.0
  private static let popularHeadStart = 5.0
  /// A text with more tokens than this is judged as Linguist judges it, with no regard to popularity.
  private static let shortTextTokens = 50

  private let file: DetectionFile
  private let rules: ExtensionRules
  private let index: LanguageIndex
  private let text: [UInt8]

  /// Returns nil if there is nothing to choose, or if Linguist's data is not installed.
  init?(extension suffix: String, evidence: Evidence, index: LanguageIndex) {
    guard let file = index.detectionFile(), let rules = file.rules(forExtension: suffix) else { return nil }
    self.file = file
    self.rules = rules
    self.index = index
    text = evidence.sample()
  }

  /// Returns the text's language. It is nil if the extension is generic, and nothing in the text confirms it.
  func winner() -> String? {
    let isBlank = text.allSatisfy { $0 <= UInt8(ascii: " ") }
    // A heuristic with no conditions would give a new, empty file to whichever language is the hardest to recognise.
    if isBlank, !rules.isGeneric, let title = Popularity.favourite(of: rules.rivals) { return language(title) }

    guard let titles = rules.titles(for: text) ?? (rules.isGeneric ? nil : rules.rivals) else { return nil }
    if titles.count == 1 { return titles.first.map(language) }
    let classifier = Classifier(text, file: file)
    let isShort = classifier.tokenCount <= Self.shortTextTokens
    let favourite = Popularity.favourite(of: titles)
    func headStart(of title: String) -> Double {
      guard isShort, Popularity.isPopular(title) else { return 0 }
      return title == favourite ? Self.favouriteHeadStart : Self.popularHeadStart
    }
    return likeliest(of: titles, by: classifier, headStart: headStart).map(language)
  }

  /// Returns the language that takes the text from the built-in one that has the extension, if any does. A heuristic
  /// is not enough for that; the classifier must agree.
  func rival(of holder: String) -> String? {
    func isHolder(_ title: String) -> Bool { index.language(titled: title) == holder }
    let titles = (rules.titles(for: text) ?? rules.rivals) + rules.rivals.filter(isHolder)
    if titles.allSatisfy(isHolder) { return nil }
    let classifier = Classifier(text, file: file)
    let winner = likeliest(of: titles, by: classifier) { isHolder($0) ? Self.builtInHeadStart : 0 }.map(language)
    return winner == InstalledLanguage.plainText ? nil : winner
  }

  private func likeliest(of titles: [String], by classifier: Classifier, headStart: (String) -> Double) -> String? {
    let scores = titles.map { (classifier.score(ofTitle: $0) ?? -.infinity) + headStart($0) }
    return scores.indices.max { scores[$0] < scores[$1] }.map { titles[$0] }
  }

  /// A language for which limn has no colours is plain text.
  private func language(_ title: String) -> String { index.language(titled: title) ?? InstalledLanguage.plainText }
}

/// Says which language a reader expects, of several that share an extension or an interpreter.
enum Popularity {
  /// Linguist's titles of the well-known languages that have such rivals, roughly the most used first. It is
  /// model-labelled. A language that is not here counts as obscure.
  private static let titles = [
    "Objective-C", "Objective-C++", "Perl", "R", "MATLAB", "Elixir", "OCaml", "F#", "TeX", "Fortran", "Verilog", "GLSL",
    "HLSL", "Unix Assembly", "Assembly", "Common Lisp", "D", "GDScript", "Java Properties", "RPM Spec", "Puppet",
    "Pascal", "Raku", "ActionScript", "SaltStack", "Scheme", "ReScript", "Reason", "Odin", "Starlark", "jq", "CUE",
    "M4", "Lex", "Yacc", "SubRip Text", "Roff Manpage", "Parrot Internal Representation",
  ]

  /// Raku has extensions of its own, and its samples make most short Perl look like it. So it gets no head start.
  static func isPopular(_ title: String) -> Bool { title != "Raku" && titles.contains(title) }

  static func favourite(of rivals: [String]) -> String? { titles.first(where: rivals.contains) }

  /// Moves the most popular of some languages, which are given by name, to the front.
  static func sorted(_ languages: [String], in index: LanguageIndex) -> [String] {
    guard languages.count > 1,
      let favourite = titles.lazy.compactMap(index.language(titled:)).first(where: languages.contains)
    else { return languages }
    return [favourite] + languages.filter { $0 != favourite }
  }
}
