import Resources

/// Collects a language's traits from the directives that state them, and from the lexer's shorthands.
struct TraitsReader {
  private var traits = LanguageTraits()
  /// What the first `pairs` directive says.
  private var statedPairs: [LanguageTraits.Pair]?
  /// The pairs of the `brackets` and `string` directives, which serve where no pairs are stated.
  private var lexedPairs: [LanguageTraits.Pair] = []

  static func traits(of language: Language, in catalog: Catalog) throws(Problem) -> LanguageTraits {
    var reader = TraitsReader()
    for directive in language.traitDirectives { try reader.add(directive) }
    var expander = DefinitionExpander(language, in: catalog)
    var isInMainState = true
    while let item = try expander.next() {
      guard case .directive(let directive) = item else {
        isInMainState = true
        continue
      }
      switch directive.name {
      case "state": isInMainState = directive.words.first == DefinitionExpander.mainState
      case "identifier" where isInMainState: reader.traits.identifier = try expander.identifierPattern(of: directive)
      default: try reader.add(directive)
      }
    }
    var seen: Set<LanguageTraits.Pair> = []
    let pairs = (reader.statedPairs ?? reader.lexedPairs).filter { seen.insert($0).inserted }
    reader.traits.autoClosingPairs = pairs
    reader.traits.brackets = pairs.filter { $0.open != $0.close }
    return reader.traits
  }

  private mutating func add(_ directive: Directive) throws(Problem) {
    switch try TraitDirective(directive) {
    case .comment(let comment): traits.comments.append(comment)
    case .pairs(let pairs): statedPairs = statedPairs ?? pairs
    case .keywordPairs(let close, let opens): traits.openersByClosingKeyword[close, default: []].formUnion(opens)
    case .proseNodes(let types): traits.proseNodeTypes.formUnion(types)
    case nil: try addShorthand(directive)
    }
  }

  private mutating func addShorthand(_ directive: Directive) throws(Problem) {
    switch directive.name {
    case "comment":
      // Marks with another token, such as those of documentation, are not the ones to comment code out with.
      let marks = try Delimiters(directive)
      if marks.tokenName == "comment" { traits.comments.append(.init(open: marks.open, close: marks.close)) }
    case "string":
      let marks = try Delimiters(directive)
      if marks.open == marks.close, let quotes = LanguageTraits.Pair(marks.open + marks.open) {
        lexedPairs.append(quotes)
      }
    case "brackets": lexedPairs += directive.words.compactMap(LanguageTraits.Pair.init)
    default: break
    }
  }
}
