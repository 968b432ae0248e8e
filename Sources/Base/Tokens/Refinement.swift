/// How the tokens of a semantic or supplied layer are laid over the colours below them.
package enum Blend: Sendable {
  /// The upper tokens win wherever they are.
  case covering
  /// The upper tokens only tell more about names. So a coarse string or comment erases no escape, tag or injection.
  case refiningNames
}

extension [Token] {
  /// The colours that result from laying these tokens over `base`.
  package func blended(over base: [Token], _ blend: Blend) -> [Token] {
    guard !isEmpty else { return base }
    // Refining compares names, which is slow, so the outcome is kept for each pair of an upper and a lower kind.
    var decisions = TokenKindTable { upper in
      TokenKindTable { lower in blend == .covering ? upper : lower.refined(by: upper) }
    }
    var result: [Token] = []
    var offset = 0
    for token in self {
      result.add(base, in: offset..<token.range.lowerBound)
      offset = token.range.lowerBound
      var table = decisions[token.kind]
      // An empty token at the end makes the loop also fill the gap after the last lower token.
      let endMarker = Token(token.range.suffix(0), .plain)
      for below in base.clipped(to: token.range) + [endMarker] {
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

  /// Whether this kind is given to identifiers.
  package var isName: Bool { lineage.last.map(Self.nameFamilies.contains) ?? false }

  /// Whether this kind is a string, a comment or prose, where brackets and names mean nothing to the language.
  package var isText: Bool { ["string", "character", "comment", "markup"].contains(lineage.last) }

  fileprivate func refined(by upper: TokenKind) -> TokenKind {
    guard upper.isName, isName || self == .plain else { return self }
    let own = name
    let other = upper.name
    // A macro that is called gets a kind that neither layer has.
    if other == "constant.macro", own.hasPrefix("function") { return TokenKind("function.macro") }
    // What only the syntax knows stays: that this is a call, or a word such as `self`.
    let saysMore = [".call", ".builtin", ".definition"].contains { own == other + $0 } || own == "variable.builtin"
    return saysMore ? self : upper
  }
}
