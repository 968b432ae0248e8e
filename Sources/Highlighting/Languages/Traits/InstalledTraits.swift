import JSON
import Resources
import TextMate

/// Finds the traits of a language of a TextMate set. An extension's configuration comes first, then limn's table of
/// common languages, and last what the grammar shows.
struct InstalledTraits {
  typealias Pair = LanguageTraits.Pair

  /// What limn reads of a `language-configuration.json` on demand. Its comments are in the set's index.
  private struct Configuration: Decodable {
    let brackets: JSON?
    let autoClosingPairs: JSON?
  }

  private static let usualBrackets = ["()", "[]", "{}"].compactMap(Pair.init)

  private let installed: Language.Installed
  private let scopeName: String?
  private let catalog: Catalog

  init(_ installed: Language.Installed, scopeName: String?, in catalog: Catalog) {
    self.installed = installed
    self.scopeName = scopeName
    self.catalog = catalog
  }

  func comments() -> [LanguageTraits.Comment] {
    guard installed.language.comments.isEmpty else { return installed.language.comments }
    return Self.tabledComments(of: installed.language.name) ?? probe()?.comments() ?? []
  }

  func pairs() -> (brackets: [Pair], autoClosing: [Pair]) {
    let file = installed.language.configurationFile.flatMap { try? SourceFile(reading: "\(installed.folder)/\($0)") }
    let configuration: Configuration? = try? file?.decode()
    let brackets = Self.pairs(in: configuration?.brackets) ?? Self.usualBrackets
    return (brackets, Self.pairs(in: configuration?.autoClosingPairs) ?? brackets + (probe()?.quotes() ?? []))
  }

  private func probe() -> GrammarProbe? {
    guard let scopeName, let grammar = try? catalog.textMateGrammar(scopeName) else { return nil }
    return GrammarProbe(grammar, in: catalog)
  }

  /// A configuration writes a pair as a list of two, or as an object.
  private static func pairs(in list: JSON?) -> [Pair]? {
    list?.elements?.compactMap { entry in
      let halves = (entry.elements ?? [entry["open"] ?? .null, entry["close"] ?? .null]).compactMap(\.string)
      return halves.count == 2 && !halves.contains("") ? Pair(open: halves[0], close: halves[1]) : nil
    }
  }

  /// The table's rows for a language, or nil if it has none.
  private static func tabledComments(of name: String) -> [LanguageTraits.Comment]? {
    guard let table = SourceFile(builtIn: "grammars/comments.txt") else { return nil }
    var reader = Directive.Reader(table)
    var comments: [LanguageTraits.Comment]?
    var applies = false
    while let directive = reader.next() {
      if directive.name == "languages" {
        applies = directive.words.contains(name)
        if applies { comments = comments ?? [] }
      } else if applies, case .comment(let comment) = try? TraitDirective(directive) {
        comments?.append(comment)
      }
    }
    return comments
  }
}
