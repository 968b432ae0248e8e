import Languages
import Lexer
import Patterns
import Resources
import TreeSitter

/// A language as a worker uses it. An injected one may have only its lexer.
final class LoadedLanguage {
  let name: String
  let syntax: (parser: Parser, query: Query)?
  private let makeLexer: () -> LexerMachine?
  private(set) lazy var lexer = makeLexer()

  init(_ language: Language, syntax: (parser: Parser, query: Query)?, catalog: Catalog, budget: SearchBudget) {
    (name, self.syntax) = (language.name, syntax)
    makeLexer = { try? LexerMachine(language, in: catalog, budget: budget) }
  }
}

/// Loads each language once per worker.
final class LanguageLibrary {
  let catalog: Catalog
  let budget = SearchBudget()
  private var notices: [String] = []
  private let allNative: Bool
  private var loaded: [String: LoadedLanguage] = [:]
  private var lexerOnly: [String: LoadedLanguage] = [:]
  private var aliases: [String: Language?] = [:]

  init(_ catalog: Catalog, allNative: Bool = false) { (self.catalog, self.allNative) = (catalog, allNative) }

  /// What users should hear about.
  func takeNotices() -> [String] {
    defer { notices = [] }
    return notices + [budget.takeNotice()].compactMap { $0 }
  }

  func load(_ language: Language) -> LoadedLanguage {
    if let known = loaded[language.name] { return known }
    var syntax: (parser: Parser, query: Query)?
    do {
      if let query = try Query(language, catalog: catalog, allNative: allNative) {
        syntax = (Parser(query.grammar), query)
        for case .matches(let pattern) in query.patterns.flatMap(\.predicates).map(\.test) { pattern.budget = budget }
        notices += query.warnings.map(\.description)
      }
    } catch {
      notices.append("\(language.name) has only its lexer: \(error)")
    }
    let result = LoadedLanguage(language, syntax: syntax, catalog: catalog, budget: budget)
    loaded[language.name] = result
    return result
  }

  /// The language that a document names: in a code fence, or as a file name or a media type.
  func injected(_ name: String, withoutGrammar: Set<String>) -> LoadedLanguage? {
    if aliases[name] == nil {
      // Every prefix of a fence's language is looked up while it is typed.
      if aliases.count > 1024 { aliases.removeAll() }
      let word = name.split { $0.isWhitespace || "{},:;\"'".contains($0) }.first?.split { "./".contains($0) }.last
      aliases[name] = .some(catalog.language(named: name) ?? word.flatMap { catalog.language(named: String($0)) })
    }
    guard let language = aliases[name] ?? nil else { return nil }
    guard withoutGrammar.contains(language.name) else { return load(language) }
    let result = lexerOnly[language.name] ?? LoadedLanguage(language, syntax: nil, catalog: catalog, budget: budget)
    lexerOnly[language.name] = result
    return result
  }
}

extension Query {
  /// Nil if the language has no grammar, or it is not installed.
  convenience init?(_ language: Language, catalog: Catalog, allNative: Bool = false) throws(Problem) {
    guard let name = language.grammar, let path = catalog.grammarPath(name) else { return nil }
    let grammar: Grammar
    do { grammar = try Grammar(name: name, path: path) } catch { throw Problem(error.description) }
    try self.init(language: language.name, grammar: grammar, catalog: catalog, allNative: allNative)
  }
}
