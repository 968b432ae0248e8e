import Resources

/// What a `comment` or `string` directive says: `OPEN [CLOSE] [OPTION…] [as TOKEN]`.
package struct Delimiters {
  package enum Option: String {
    case nested, multiline, raw
  }

  package let open: String
  /// The closing mark. It is nil for a comment that ends with its line.
  package let close: String?
  package let options: Set<Option>
  /// The name of the token, which is that of the directive unless `as` gives another.
  package let tokenName: String
  /// Whether the directive is `comment`, whatever its token is.
  package let isComment: Bool

  package init(_ directive: Directive) throws(Problem) {
    isComment = directive.name == "comment"
    var words = directive.words
    if words.dropLast().last == "as" {
      tokenName = words.removeLast()
      words.removeLast()
    } else {
      tokenName = directive.name
    }

    let allowed: [Option] = isComment ? [.nested] : [.multiline, .raw]
    var options: Set<Option> = []
    while let option = words.last.flatMap(Option.init), allowed.contains(option) {
      options.insert(option)
      words.removeLast()
    }
    self.options = options

    guard let open = words.first, words.count <= 2 else {
      throw directive.problem("'\(directive.name)' takes an opening delimiter, perhaps a closing one, and its options")
    }
    self.open = open
    close = words.dropFirst().first ?? (isComment ? nil : open)
  }
}
