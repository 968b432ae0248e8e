import Text
import Tokens

/// Works out which layer a shown token comes from.
struct Attribution {
  private let stack: LayerStack
  private let hasLanguage: Bool
  private let parsed: [Token]
  /// The tokens of the supplied layers, from the highest.
  private let supplied: [(id: LayerID, tokens: [Token])]

  /// The tokens that are asked about must start inside `range`.
  init(_ stack: LayerStack, in range: Range<Int>, hasLanguage: Bool) {
    self.stack = stack
    self.hasLanguage = hasLanguage
    parsed = stack.syntaxTokens(in: range) ?? []
    supplied = stack.supplied.reversed().map { ($0.id, $0.store.tokens(in: range)) }
  }

  func layer(of token: Token) -> LayerID {
    let start = token.range.lowerBound
    // Over limn's own colours, a language server decides only names.
    let mayBeSemantic = token.kind.isName || !hasLanguage
    for (id, tokens) in supplied where tokens.kind(at: start) == token.kind && (id != .semantic || mayBeSemantic) {
      return id
    }
    if parsed.kind(at: start) == token.kind { return .syntax }
    // Blending can make a kind that neither layer has: function.call and constant.macro give function.macro.
    if token.kind.isName, parsed.kind(at: start) != .unknown {
      for (id, tokens) in supplied where tokens.kind(at: start).isName { return id }
    }
    let isLexed = stack.lexer?.store.tokens(in: token.range.prefix(1)).first?.kind == token.kind
    return isLexed || stack.processors == nil ? .lexer : .processors
  }
}
