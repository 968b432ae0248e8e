/// How tokens from above limn's own layers are laid over them.
package enum Blend: Sendable {
  /// They win wherever they are.
  case covering
  /// They only tell more about names. So a coarse string or comment erases no escape, tag or injection.
  case refiningNames
}

extension [Token] {
  package func blended(over base: [Token], _ blend: Blend) -> [Token] {
    guard !isEmpty else { return base }
    var decisions = TokenKindTable { upper in TokenKindTable { blend == .covering ? upper : $0.refined(by: upper) } }
    var (result, offset): ([Token], Int) = ([], 0)
    for token in self {
      result.add(base, in: offset..<token.range.lowerBound)
      offset = token.range.lowerBound
      var table = decisions[token.kind]
      for below in base.clipped(to: token.range) + [Token(token.range.suffix(0), .plain)] {
        if offset < below.range.lowerBound { result.add(offset..<below.range.lowerBound, table[.plain]) }
        if !below.range.isEmpty { result.add(below.range, table[below.kind]) }
        offset = below.range.upperBound
      }
      decisions.store(table, for: token.kind)
    }
    result.add(base, in: offset..<Int.max)
    return result
  }
}

extension TokenKind {
  private static let nameFamilies: Set = [
    "variable", "constant", "module", "label", "type", "attribute", "property", "function", "constructor",
  ]

  package var isName: Bool { lineage.last.map(Self.nameFamilies.contains) ?? false }

  /// Whether it is in a string, a comment or prose, where brackets and names mean nothing to the language.
  package var isText: Bool { ["string", "character", "comment", "markup"].contains(lineage.last) }

  fileprivate func refined(by upper: TokenKind) -> TokenKind {
    guard upper.isName, isName || self == .plain else { return self }
    let (own, other) = (name, upper.name)
    if other == "constant.macro", own.hasPrefix("function") { return TokenKind("function.macro") }
    // What only the syntax knows stays: that this is a call, or a word such as `self`.
    let saysMore = [".call", ".builtin", ".definition"].contains { own == other + $0 } || own == "variable.builtin"
    return saysMore ? self : upper
  }
}
