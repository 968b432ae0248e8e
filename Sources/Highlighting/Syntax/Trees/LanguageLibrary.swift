import Languages
import Lexer
import Patterns
import Resources
import Tokens
import TreeSitter

/// A language as a worker uses it. An injected one may have only its lexer.
final class LoadedLanguage {
  /// What it takes to make and to colour a language's trees.
  struct Syntax {
    let parser: Parser
    let query: ColourQuery
  }

  let name: String
  let hasFiles: Bool
  let isProse: Bool
  let isAdopted: Bool
  let syntax: Syntax?
  private let readTraits: () -> LanguageTraits
  private(set) lazy var traits = readTraits()
  private let makeLexer: () -> (any Tokenizer)?
  /// The lexer is made when it is first needed, as a worker uses it only for injections and around errors.
  private(set) lazy var lexer = makeLexer()
  /// This is nil if the language has no lexer, or one with no rules.
  private(set) lazy var disputeFinder: DisputeFinder? = {
    guard let kinds = lexer?.tokenKinds.subtracting([.plain]), !kinds.isEmpty else { return nil }
    return DisputeFinder(lexerKinds: kinds)
  }()

  private let readParsingRules: () -> ParsingRules?
  private lazy var parsingRules = readParsingRules()
  /// This is nil if the language is never cut.
  private(set) lazy var sectionPatterns = parsingRules.flatMap { try? SectionPatterns($0) }
  /// Whether a definition outside all scopes can change the colour of a name. In a language that is cut, it cannot. So a
  /// section's colours depend on no other section, and can be written before the rest of the text is read.
  private(set) lazy var hasFileLevelColours = parsingRules?.style == nil

  init(_ language: Language, syntax: Syntax?, catalog: Catalog, guests: GuestLibrary) {
    name = language.name
    hasFiles = language.hasFiles
    isProse = language.isProse
    isAdopted = language.adoption != nil
    self.syntax = syntax
    readParsingRules = { ParsingRules.inForce(for: language, in: catalog) }
    readTraits = { catalog.traits(of: language) }
    makeLexer = { try? guests.makeHost(for: language) }
  }
}

/// Loads each language once per worker.
final class LanguageLibrary {
  /// Every prefix of a fence's language is looked up while it is typed, so only this many answers are kept.
  private static let aliasLimit = 1024

  private let catalog: Catalog
  private let allNative: Bool
  private let budget = SearchBudget()
  private lazy var guests = GuestLibrary(catalog, budget: budget)
  private var notices: [String] = []
  private var loaded: [String: LoadedLanguage] = [:]
  private var lexerOnly: [String: LoadedLanguage] = [:]
  private var aliases: [String: Language?] = [:]
  /// The queries that have been asked for, by language. One that is missing or broken is kept as nil.
  private var structureQueries: [String: [QueryKind: StructureQuery?]] = [:]

  init(_ catalog: Catalog, allNative: Bool = false) {
    self.catalog = catalog
    self.allNative = allNative
  }

  /// Limits each search of the predicates and the lexers of all languages.
  func limitRegexSteps(to steps: Int) { budget.setSteps(steps) }

  /// What users should hear about.
  func takeNotices() -> [String] {
    defer { notices = [] }
    return notices + budget.takeNotices()
  }

  /// The language of a whole document, by its exact name.
  func language(named name: String) -> LoadedLanguage? { catalog.usableDefinition(name).map(load) }

  /// The language that a document names: in a code fence, or as a file name or a media type. One of those in
  /// `withoutGrammar` has only its lexer.
  func injectedLanguage(named name: String, withoutGrammar: Set<String>) -> LoadedLanguage? {
    guard let language = definition(ofAlias: name) else { return nil }
    guard withoutGrammar.contains(language.name) else { return load(language) }
    let result = lexerOnly[language.name] ?? LoadedLanguage(language, syntax: nil, catalog: catalog, guests: guests)
    lexerOnly[language.name] = result
    return result
  }

  /// One of `QueryKind.structure`, which is compiled when it is first asked for. Returns nil if the language has no such
  /// query, or a broken one, of which users hear once.
  func query(_ kind: QueryKind, of language: LoadedLanguage) -> StructureQuery? {
    guard let grammar = language.syntax?.query.matcher.grammar else { return nil }
    if let known = structureQueries[language.name]?[kind] { return known }
    var query: StructureQuery?
    do {
      query = try StructureQuery(kind, of: language.name, grammar: grammar, catalog: catalog, allNative: allNative)
    } catch {
      notices.append("\(language.name) goes without its \(kind.rawValue).scm: \(error)")
    }
    if let query { adopt(query.matcher) }
    structureQueries[language.name, default: [:]][kind] = .some(query)
    return query
  }

  /// Puts a new query's searches under the budget, and passes its warnings on.
  private func adopt(_ matcher: Query) {
    for case .matches(let pattern) in matcher.patterns.flatMap(\.predicates).map(\.test) { pattern.setBudget(budget) }
    notices += matcher.warnings.map(\.description)
  }

  private func definition(ofAlias name: String) -> Language? {
    if let known = aliases[name] { return known }
    if aliases.count > Self.aliasLimit { aliases.removeAll() }
    let language = catalog.language(ofAlias: name)
    aliases[name] = .some(language)
    return language
  }

  private func load(_ language: Language) -> LoadedLanguage {
    if let known = loaded[language.name] { return known }
    let result = LoadedLanguage(language, syntax: loadSyntax(of: language), catalog: catalog, guests: guests)
    loaded[language.name] = result
    return result
  }

  private func loadSyntax(of language: Language) -> LoadedLanguage.Syntax? {
    do {
      guard let query = try ColourQuery(language, catalog: catalog, allNative: allNative) else { return nil }
      adopt(query.matcher)
      notices += query.doubts.map(\.description)
      return LoadedLanguage.Syntax(parser: Parser(query.matcher.grammar), query: query)
    } catch {
      notices.append("\(language.name) has only its lexer: \(error)")
      return nil
    }
  }
}
