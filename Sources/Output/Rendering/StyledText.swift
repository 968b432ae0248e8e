import Scopes
import Themes
import Tokens

/// A listing's text, cut into spans that each have a format's markup. The markup is made once for all that look alike.
struct StyledText<Markup> {
  private struct Span {
    var end: Int
    /// An index into `markups`.
    let markup: Int
  }

  /// The markup of plain text is made first.
  private static var plainIndex: Int { 0 }

  private let tokens: [Token]
  private var markups: [Markup] = []
  /// The index into `markups` for each kind of token in the text, by the kind's raw value.
  private var indexByKind: [Int?] = []
  /// The spans of a text that is cut by its scopes. They cover it, so each starts where the one before it ends.
  /// Any other text has none, since its tokens serve as they are.
  private var scopedSpans: [Span] = []

  /// Makes a span of each token, and of each stretch between tokens.
  init(_ listing: Listing, markup: (TokenKind) -> Markup) {
    tokens = listing.tokens
    add(.plain, markup: markup)
    for token in listing.tokens { add(token.kind, markup: markup) }
  }

  /// Cuts a text by its styles in some themes.
  init(_ listing: Listing, themes: ThemePair, markup: (StylePair) -> Markup) {
    var main = Styler(themes.main, language: listing.language)
    var dark = themes.dark.map { Styler($0, language: listing.language) }
    let bytes = { (range: Range<Int>) in Array(listing.bytes[range]) }
    let scoped =
      listing.scopes ?? main.quotes(among: listing.tokens, bytes: bytes)
      ?? dark?.quotes(among: listing.tokens, bytes: bytes)
    func styles(_ kind: TokenKind, _ scoped: ScopedToken?) -> StylePair {
      StylePair(main: main.style(for: kind, over: scoped), dark: dark?.style(for: kind, over: scoped))
    }
    if let scoped, themes.usesScopes {
      self.init(listing, runs: ScopeRuns(scoped), styles: styles, markup: markup)
    } else {
      self.init(listing) { markup(styles($0, nil)) }
    }
  }

  /// Makes spans that end where the styles change. Stacks change far more often, and most look like their neighbours.
  private init(
    _ listing: Listing, runs: ScopeRuns, styles: (TokenKind, ScopedToken?) -> StylePair, markup: (StylePair) -> Markup
  ) {
    tokens = []
    var runs = runs
    var indexByStyles: [StylePair: Int] = [:]
    var indexByRun: [RunKey: Int] = [:]
    listing.tokens.forEachStretch(in: listing.bytes.indices) { range, kind in
      runs.forEachRun(in: range) { run, scoped in
        let key = RunKey(kind: kind, scopes: scoped.map { ObjectIdentifier($0.scopes) })
        if let index = indexByRun[key] { return extend(to: run.upperBound, withMarkupAt: index) }
        let styles = styles(kind, scoped)
        let index = indexByStyles[styles] ?? markups.count
        if index == markups.count { markups.append(markup(styles)) }
        indexByStyles[styles] = index
        indexByRun[key] = index
        extend(to: run.upperBound, withMarkupAt: index)
      }
    }
  }

  /// Calls `body` with each span in a line.
  ///
  /// `cursor` only moves forwards. It starts at 0, and is passed on from line to line.
  @inline(__always)
  func forEachSpan(in line: Listing.Line, cursor: inout Int, _ body: (Range<Int>, Markup) -> Void) {
    var offset = line.text.lowerBound
    while offset < line.text.upperBound {
      let span = span(at: offset, cursor: &cursor)
      let end = min(line.text.upperBound, span.end)
      body(offset..<end, markups[span.markup])
      offset = end
    }
  }

  @inline(__always)
  private func span(at offset: Int, cursor: inout Int) -> Span {
    guard scopedSpans.isEmpty else {
      while scopedSpans[cursor].end <= offset { cursor += 1 }
      return scopedSpans[cursor]
    }
    while cursor < tokens.count, tokens[cursor].range.upperBound <= offset { cursor += 1 }
    guard cursor < tokens.count else { return Span(end: .max, markup: Self.plainIndex) }
    let token = tokens[cursor]
    guard token.range.lowerBound <= offset else { return Span(end: token.range.lowerBound, markup: Self.plainIndex) }
    return Span(end: token.range.upperBound, markup: indexByKind[Int(token.kind.rawValue)] ?? Self.plainIndex)
  }

  @inline(__always)
  private mutating func add(_ kind: TokenKind, markup: (TokenKind) -> Markup) {
    let place = Int(kind.rawValue)
    while indexByKind.count <= place { indexByKind.append(nil) }
    guard indexByKind[place] == nil else { return }
    indexByKind[place] = markups.count
    markups.append(markup(kind))
  }

  private mutating func extend(to end: Int, withMarkupAt index: Int) {
    guard scopedSpans.last?.markup == index else { return scopedSpans.append(Span(end: end, markup: index)) }
    scopedSpans[scopedSpans.count - 1].end = end
  }
}

/// All that the styles of a run depend on.
private struct RunKey: Hashable {
  let kind: TokenKind
  let scopes: ObjectIdentifier?
}
