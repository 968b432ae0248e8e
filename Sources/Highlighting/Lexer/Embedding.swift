import Languages
import Patterns
import Resources
import Text
import Tokens

/// A part of one line, which a host language hands to the language that it embeds, its guest.
///
/// The guest sees nothing after the piece. So none of its strings or comments can run past the host's closing mark, and
/// an edit reaches no further than it does in the host.
package struct Piece {
  package struct Result {
    /// The tokens, with offsets into the piece's `text`.
    package let tokens: [Token]
    package let end: Checkpoint
  }

  package let text: Rope
  /// Where to start in `text`. What lies before is there for patterns that look behind.
  package let start: Int
  /// Scanning takes whole steps until it is at or past this offset. What lies after is there to be looked ahead at.
  package let target: Int
  /// Whether the line goes on after `text`, which otherwise ends in LF.
  package let endsMidLine: Bool
  /// Whether the host's text is long enough for faster patterns to be worth making.
  let isInLongText: Bool
}

/// How deeply a text is embedded, and where the languages that it embeds come from.
package struct Nesting {
  /// A script in the HTML of PHP in a fence is at depth 3, and this allows for a fence around that. The limit bounds
  /// the recursion, and how often a line is searched.
  private static let depthLimit = 4

  fileprivate let library: GuestLibrary
  private var depth = 0

  /// Makes the nesting of a whole document.
  init(_ library: GuestLibrary) { self.library = library }

  /// The nesting of this text's guests, or nil if it is too deep to have any.
  fileprivate var inner: Nesting? {
    guard depth < Self.depthLimit else { return nil }
    var inner = self
    inner.depth += 1
    return inner
  }
}

/// The tokenizers of embedded languages, each made when a text first needs it. Hosts on one thread can share them.
package final class GuestLibrary {
  private let catalog: Catalog
  private let budget: SearchBudget
  /// Each language's tokenizer by its name, or nil where its definition has a mistake.
  private var tokenizers: [String: (any Tokenizer)?] = [:]

  package init(_ catalog: Catalog, budget: SearchBudget) {
    self.catalog = catalog
    self.budget = budget
  }

  /// Returns a new tokenizer whose guests come from here.
  package func makeHost(for language: Language) throws(Problem) -> any Tokenizer {
    if let scope = language.scopeName { return try TextMateTokenizer(scope: scope, in: catalog, budget: budget) }
    return try RegexTokenizer(language, in: catalog, budget: budget, guests: self)
  }

  fileprivate func language(ofAlias alias: String) -> Language? { catalog.language(ofAlias: alias) }

  fileprivate func tokenizer(for language: Language) -> (any Tokenizer)? {
    if let known = tokenizers[language.name] { return known }
    // A guest gets an empty library of its own, since a reference to this library would make a cycle.
    let tokenizer = try? makeTokenizer(for: language, in: catalog, budget: budget)
    tokenizers[language.name] = .some(tokenizer)
    return tokenizer
  }
}

/// The state tables of the languages that one text embeds.
struct GuestTables {
  /// The most aliases that are remembered. They come from the text, which can have any number of them.
  private static let aliasLimit = 256

  private let nesting: Nesting
  private var tablesByLanguage: [String: any StateTable] = [:]
  private var tablesByAlias: [String: (any StateTable)?] = [:]

  init(at nesting: Nesting) { self.nesting = nesting }

  /// How many states the tables hold in all.
  var stateCount: Int { tablesByLanguage.values.reduce(0) { $0 + $1.count } }

  /// Returns a language's table, or nil if the language is unknown, broken, or would be embedded too deeply.
  mutating func table(forAlias alias: String) -> (any StateTable)? {
    if let known = tablesByAlias[alias] { return known }
    if tablesByAlias.count >= Self.aliasLimit { tablesByAlias.removeAll() }
    let table = nesting.library.language(ofAlias: alias).flatMap { self.table(for: $0) }
    tablesByAlias[alias] = .some(table)
    return table
  }

  private mutating func table(for language: Language) -> (any StateTable)? {
    if let known = tablesByLanguage[language.name] { return known }
    guard let inner = nesting.inner, let tokenizer = nesting.library.tokenizer(for: language) else { return nil }
    let table = tokenizer.makeStateTable(at: inner)
    tablesByLanguage[language.name] = table
    return table
  }
}
