import Tokens

extension [Token] {
  /// These tokens of an adopted tree, with the kind `unknown` wherever the first layer says more.
  ///
  /// limn's own queries colour all that its lexers do. An editor's were written with no first layer in mind, and often
  /// leave out escapes, built-in names or whole constructs that a TextMate grammar knows.
  package func yielding(to lexed: [Token]) -> [Token] {
    var decisions = TokenKindTable { parsed in TokenKindTable { lexed in lexed.saysMore(than: parsed) } }
    let yielded = ranges(against: lexed) { parsed, lexed in
      var table = decisions[parsed]
      defer { decisions.store(table, for: parsed) }
      return table[lexed]
    }
    return withUnknown(in: yielded)
  }
}

extension TokenKind {
  /// Whether this kind from the first layer is worth more than what an adopted tree gives the same text.
  fileprivate func saysMore(than parsed: TokenKind) -> Bool {
    guard self != .plain, self != .unknown, self != parsed else { return false }
    if parsed == .plain || lineage.contains(parsed.name) { return true }
    let family = lineage.last
    return switch parsed.lineage.last {
    // Most queries start by calling every name a variable.
    case "variable" where parsed.name == "variable": !isText && family != "punctuation" && family != "operator"
    // The first layer has found an escape, a placeholder, a character or code inside the text.
    case "string", "markup": !isText || ["string.escape", "string.special", "character"].contains(name)
    default: false
    }
  }
}
