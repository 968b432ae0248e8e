import Resources

/// A directive that tells editing services about a language, and adds no rule to its lexer.
package enum TraitDirective {
  case comment(LanguageTraits.Comment)
  case pairs([LanguageTraits.Pair])
  case keywordPairs(close: String, opens: [String])
  case proseNodes([String])

  package static let names = ["line-comment", "block-comment", "pairs", "keyword-pairs", "prose-nodes"]

  /// Reads a directive. The result is nil if it is of another kind.
  package init?(_ directive: Directive) throws(Problem) {
    let words = directive.words
    switch directive.name {
    case "line-comment", "block-comment":
      self = .comment(try Self.comment(directive))
    case "pairs":
      _ = try directive.firstWord("a pair, such as ()")
      if let word = words.first(where: { LanguageTraits.Pair($0) == nil }) {
        throw directive.problem("'\(word)' is no pair: a pair is two characters, such as ()")
      }
      self = .pairs(words.compactMap(LanguageTraits.Pair.init))
    case "keyword-pairs":
      guard let close = words.last, words.count > 1 else {
        throw directive.problem("'keyword-pairs' needs one or more opening words, and then the closing one")
      }
      self = .keywordPairs(close: close, opens: words.dropLast())
    case "prose-nodes":
      _ = try directive.firstWord("a type of node")
      self = .proseNodes(words)
    default: return nil
    }
  }

  /// Reads `MARK… [unindented] [in NODE…]`.
  private static func comment(_ directive: Directive) throws(Problem) -> LanguageTraits.Comment {
    let isBlock = directive.name == "block-comment"
    let marks = directive.words.prefix(isBlock ? 2 : 1)
    guard marks.count == (isBlock ? 2 : 1) else {
      throw directive.problem("'\(directive.name)' needs \(isBlock ? "an opening and a closing mark" : "a mark")")
    }
    var options = directive.words.dropFirst(marks.count)
    let isUnindented = options.first == "unindented"
    if isUnindented { options.removeFirst() }
    if let word = options.first, word != "in" || options.count == 1 {
      throw directive.problem("unexpected '\(word)': only 'unindented' and 'in NODE…' can follow the marks")
    }
    return LanguageTraits.Comment(
      open: marks[0], close: isBlock ? marks[1] : nil, isUnindented: isUnindented, nodeTypes: Array(options.dropFirst())
    )
  }
}
