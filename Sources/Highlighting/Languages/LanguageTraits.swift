import Resources

/// What editing services need to know about a language, apart from its colours.
package struct LanguageTraits: Equatable, Sendable {
  /// The marks around a comment. A line comment has no closing mark.
  package struct Comment: Equatable, Sendable {
    package let open: String
    package let close: String?

    package init(open: String, close: String?) {
      self.open = open
      self.close = close
    }
  }

  /// The kinds of plain comment, in the order of the definition. A comment may be listed more than once.
  package var comments: [Comment] = []
  /// The pattern of a name. It is nil in a language that has no names.
  package var identifier: String?
  /// Whether plain text in this language is written for people, as in Markdown.
  package var isProse = false

  package init() {}

  /// Reads the traits from a definition. If its directives cannot be read, it has no comments and no identifier.
  init(_ language: Language, in catalog: Catalog) {
    self = (try? Self.readingLexer(of: language, in: catalog)) ?? LanguageTraits()
    if comments.isEmpty { comments = language.installed?.language.comments ?? [] }
    isProse = language.isProse
  }

  /// Collects the `comment` directives of all states, and the last `identifier` directive of the main state.
  private static func readingLexer(of language: Language, in catalog: Catalog) throws(Problem) -> LanguageTraits {
    var traits = LanguageTraits()
    var expander = DefinitionExpander(language, in: catalog)
    var isInMainState = true
    while let item = try expander.next() {
      guard case .directive(let directive) = item else {
        isInMainState = true
        continue
      }
      switch directive.name {
      case "state":
        isInMainState = directive.words.first == DefinitionExpander.mainState
      case "identifier" where isInMainState:
        traits.identifier = try expander.identifierPattern(of: directive)
      case "comment":
        // Marks with another token, such as those of documentation, are not the ones to comment code out with.
        let marks = try Delimiters(directive)
        if marks.tokenName == "comment" { traits.comments.append(Comment(open: marks.open, close: marks.close)) }
      default: break
      }
    }
    return traits
  }
}
