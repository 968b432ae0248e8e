import Rendering
import Scopes
import Text
import Themes
import Tokens

/// Turns tokens into the pens of a theme, and remembers what it has worked out for each language.
final class SyntaxPens {
  private let theme: Theme
  private let depth: ANSIFormat.Depth?
  /// A theme in limn's own format gives a kind of token the same pen in every language.
  private var penByKind: TokenKindTable<Pen>
  private var stylers: [String: Styler] = [:]

  init(theme: Theme, depth: ANSIFormat.Depth?) {
    self.theme = theme
    self.depth = depth
    penByKind = TokenKindTable { Pen(theme.style(for: $0), depth: depth) }
  }

  var usesScopes: Bool { theme.usesScopes }

  /// Returns runs that cover `range` and count from its start. The tokens must lie in the range.
  func runs(
    for tokens: [Token], in range: Range<Int>, of text: Rope, language: String, scopes: (Range<Int>) -> [ScopedToken]?
  ) -> [PenRun] {
    var runs: [PenRun] = []
    runs.reserveCapacity(2 * tokens.count + 1)
    func add(_ token: Token, with pen: Pen) {
      let place = token.range.clamped(to: range).shifted(by: -range.lowerBound)
      runs.extend(to: place.lowerBound, with: Pen())
      runs.extend(to: place.upperBound, with: pen)
    }
    if usesScopes {
      let styled = stylers[language, default: Styler(theme, language: language)]
        .runs(for: tokens, in: range, of: text, scopes: scopes)
      for run in styled { add(run.token, with: Pen(run.style, depth: depth)) }
    } else {
      for token in tokens { add(token, with: penByKind[token.kind]) }
    }
    runs.extend(to: range.count, with: Pen())
    return runs
  }
}
