import Resources

/// What editing services need to know about a language, apart from its colours.
package struct LanguageTraits: Equatable, Sendable {
  /// The marks around a comment. A line comment has no closing mark.
  package struct Comment: Hashable, Sendable {
    package let open: String
    package let close: String?
    /// Whether the mark has to stand at the very start of its line.
    package let isUnindented: Bool
    /// The types of the syntax nodes among whose children this is the only kind of comment. It is empty for a comment
    /// of the language in general.
    package let nodeTypes: [String]

    package init(open: String, close: String?, isUnindented: Bool = false, nodeTypes: [String] = []) {
      self.open = open
      self.close = close
      self.isUnindented = isUnindented
      self.nodeTypes = nodeTypes
    }
  }

  /// Two marks that stand around a text, such as brackets or quotes.
  package struct Pair: Hashable, Sendable {
    package let open: String
    package let close: String

    package init(open: String, close: String) {
      self.open = open
      self.close = close
    }

    /// Reads a word of two characters, such as `()`.
    init?(_ word: String) {
      let halves = word.unicodeScalars.map(String.init)
      guard halves.count == 2 else { return nil }
      self.init(open: halves[0], close: halves[1])
    }
  }

  /// The kinds of plain comment, the preferred ones first. A comment may be listed more than once.
  package var comments: [Comment] = []
  package var brackets: [Pair] = []
  /// The pairs whose second half an editor should add when the first is typed.
  package var autoClosingPairs: [Pair] = []
  /// The keywords that end a construct, each with those that can start it.
  package var openersByClosingKeyword: [String: Set<String>] = [:]
  /// The types of the syntax nodes whose plain text is written for people.
  package var proseNodeTypes: Set<String> = []
  /// The pattern of a name. It is nil in a language that has no names.
  package var identifier: String?
  /// Whether plain text in this language is written for people, as in Markdown.
  package var isProse = false

  package init() {}

  /// Reads the traits from a definition, and takes what that does not say from the language's TextMate set. If the
  /// directives cannot be read, they say nothing.
  init(_ language: Language, in catalog: Catalog) {
    self = (try? TraitsReader.traits(of: language, in: catalog)) ?? LanguageTraits()
    isProse = language.isProse
    guard let installed = language.installed else { return }
    let source = InstalledTraits(installed, scopeName: language.scopeName, in: catalog)
    if comments.isEmpty { comments = source.comments() }
    if autoClosingPairs.isEmpty { (brackets, autoClosingPairs) = source.pairs() }
  }

  /// The kinds of comment that can stand directly inside a syntax node of some type, or with nil, anywhere else.
  package func comments(inNode type: String?) -> [Comment] {
    let special = comments.filter { comment in comment.nodeTypes.contains { $0 == type } }
    return special.isEmpty ? comments.filter(\.nodeTypes.isEmpty) : special
  }
}
