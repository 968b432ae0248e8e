import Scopes
import Text
import Tokens

/// Gives the tokens of one text their styles, and remembers what it has worked out.
///
/// A theme in limn's format goes by a token's name alone. An imported theme also goes by the language, and by the
/// token's scopes if a TextMate grammar gave it any.
package struct Styler {
  private var imported: ImportedStyler?
  /// For each kind of token, the style that limn's own format gives it. It is nil where the imported rules decide.
  private var ownStyles: TokenKindTable<Style?>

  package init(_ theme: Theme, language: String?) {
    imported = theme.imported.map { ImportedStyler($0, language: language) }
    ownStyles = TokenKindTable { kind in
      guard let overridden = theme.imported?.overriddenNames else { return theme.style(for: kind) }
      let styledName = kind.lineage.first { theme.styles[$0] != nil }
      return styledName.flatMap { overridden.contains($0) ? theme.styles[$0] : nil }
    }
  }

  /// Returns the style of a token. One that has no `scopes` gets those that its name usually has in the language.
  package mutating func style(for kind: TokenKind, scopes: ScopeStack? = nil) -> Style {
    if let own = ownStyles[kind] { return own }
    guard let scopes else { return imported?.style(for: kind) ?? Style() }
    return imported?.style(for: scopes) ?? Style()
  }

  /// Returns the style of text to which a TextMate grammar may have given scopes. Where a higher layer has replaced the
  /// grammar's name, the new name decides.
  package mutating func style(for kind: TokenKind, over scoped: ScopedToken?) -> Style {
    guard let scoped, scoped.kind != kind else { return style(for: kind, scopes: scoped?.scopes) }
    let named = style(for: kind)
    guard scoped.isFallback, kind != .plain, ownStyles[kind] == nil, named == imported?.rootStyle() else {
      return named
    }
    return style(for: scoped.kind, scopes: scoped.scopes)
  }

  /// Returns scopes for the quotes of strings, for a text that has no scopes of its own.
  /// The result is nil if the theme makes quotes look like the rest of a string.
  package mutating func quotes(among tokens: [Token], bytes: (Range<Int>) -> [UInt8]) -> [ScopedToken]? {
    guard let stacks = imported?.quoteStacks() else { return nil }
    var quotes: [ScopedToken] = []
    for token in tokens where token.kind == ImportedStyler.string {
      let (opening, closing) = Quotes.find(in: token.range, bytes: bytes)
      if let opening { quotes.append(ScopedToken(opening, scopes: stacks.opening, kind: token.kind)) }
      if let closing { quotes.append(ScopedToken(closing, scopes: stacks.closing, kind: token.kind)) }
    }
    return quotes
  }

  /// Returns the tokens that overlap a range with their styles. A token is cut where its scopes change its style, and
  /// the text between tokens is included, with the plain kind, where its scopes give it a style.
  ///
  /// `scopes` gives the scopes in a range, if the text has any. It is called only if the theme makes use of them.
  package mutating func runs(
    for tokens: [Token], in range: Range<Int>, of text: Rope, scopes: (Range<Int>) -> [ScopedToken]?
  ) -> [(token: Token, style: Style)] {
    let start = min(range.lowerBound, tokens.first?.range.lowerBound ?? .max)
    let covered = start..<max(range.upperBound, tokens.last?.range.upperBound ?? 0)
    guard imported != nil, let scoped = scopes(covered) ?? quotes(among: tokens, bytes: { text.bytes(in: $0) }) else {
      return tokens.map { ($0, style(for: $0.kind)) }
    }
    var runs: [(token: Token, style: Style)] = []
    var scopeRuns = ScopeRuns(scoped, from: start)
    tokens.forEachStretch(in: covered) { stretch, kind in
      let firstOfStretch = runs.count
      scopeRuns.forEachRun(in: stretch) { run, scoped in
        let style = self.style(for: kind, over: scoped)
        guard kind != .plain || (scoped?.kind == .plain && !style.isPlain) else { return }
        if let last = runs[firstOfStretch...].last, last.style == style, last.token.range.upperBound == run.lowerBound {
          runs[runs.count - 1].token.range = last.token.range.lowerBound..<run.upperBound
        } else {
          runs.append((Token(run, kind), style))
        }
      }
    }
    return runs.filter { $0.token.range.overlaps(range) }
  }
}
