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

  package var comments: [Comment] = []
  /// The pattern of a name. It is nil in a language that has no names.
  package var identifier: String?
  /// Whether plain text in this language is written for people, as in Markdown.
  package var isProse = false

  package init() {}
}
