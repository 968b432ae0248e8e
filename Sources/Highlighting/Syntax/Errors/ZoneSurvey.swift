import Text
import Tokens
import TreeSitter

/// Reads both layers of one parsed tree, for finding its error zones and for painting them. Offsets count from the
/// tree's origin.
struct ZoneSurvey {
  /// The search for a token's ends first looks this far, and then ever further.
  private static let usualTokenBytes = 64

  /// The length of the tree's text.
  let length: Int
  private let tree: LanguageTree
  private let finder: DisputeFinder
  private let text: TreeText
  private let pass: Pass

  /// A language with no lexer has no zones, so it gets no survey.
  init?(_ tree: LanguageTree, _ text: TreeText, _ pass: Pass) {
    guard let finder = tree.language.disputeFinder else { return nil }
    length = tree.extent(in: text).upperBound
    self.tree = tree
    self.finder = finder
    self.text = text
    self.pass = pass
  }

  /// Brings the lexer up to date as far as an offset, and returns where its tokens changed.
  func lex(upTo offset: Int) -> RangeSet<Int> { tree.lex(upTo: offset, text) }

  func lines(around range: Range<Int>) -> Range<Int> {
    text.rope.lines(around: range.shifted(by: text.origin)).shifted(by: -text.origin).clamped(to: 0..<length)
  }

  /// Widens a range so that neither end lies inside a string or a comment of the lexer, and cuts it to the text.
  func wholeTexts(around range: Range<Int>) -> Range<Int> {
    let range = range.clamped(to: 0..<length)
    return range.hull(textToken(across: range.lowerBound)).hull(textToken(across: range.upperBound))
  }

  /// The disputes in a window, each widened to whole strings and comments of the lexer. The window must cut none of those.
  func disputes(in window: Range<Int>) -> [Range<Int>] {
    let lexed = tree.lexedTokens(in: window, text)
    let parsed = Canvas(window, tree.findings(in: window, text, pass).highlights).tokens
    func textToken(at offset: Int) -> Range<Int> {
      let index = lexed.firstIndex(endingAfter: offset)
      let isInText = index < lexed.count && lexed[index].range.contains(offset) && finder.isText(lexed[index].kind)
      return isInText ? lexed[index].range : offset..<offset
    }
    return finder.disputes(parsed: parsed, lexed: lexed).map {
      $0.hull(textToken(at: $0.lowerBound)).hull(textToken(at: $0.upperBound - 1))
    }
  }

  /// Lets the lexer show in the zones: where it overrules the tree, and where nothing else gives a colour. `tokens` are
  /// the finished ones, and `parsed` are the tree's own, without locals and injections.
  func yielding(_ tokens: [Token], parsed: [Token], in zones: RangeSet<Int>) -> [Token] {
    var overruled: [Range<Int>] = []
    var uncoloured: [Range<Int>] = []
    for zone in zones.ranges {
      let lexed = tree.lexedTokens(in: zone, text)
      overruled += finder.overruled(parsed: parsed.clipped(to: zone), lexed: lexed)
      // An editor's queries make no allowance for errors, so an adopted tree colours only what the lexer leaves plain.
      uncoloured += tokens.clipped(to: zone).ranges(against: lexed) { kind, lexedKind in
        kind == .plain || (tree.language.isAdopted && lexedKind != .plain)
      }
    }
    return tokens.withUnknown(in: overruled).withUnknown(in: uncoloured)
  }

  /// The string or comment that has bytes on both sides of an offset, or else the empty range there.
  private func textToken(across offset: Int) -> Range<Int> {
    var reach = Self.usualTokenBytes
    while true {
      let window = (offset..<offset).widened(by: reach).clamped(to: 0..<length)
      let tokens = tree.lexedTokens(in: window, text)
      let index = tokens.firstIndex(endingAfter: offset)
      guard index < tokens.count, tokens[index].range.lowerBound < offset, finder.isText(tokens[index].kind) else {
        return offset..<offset
      }
      let token = tokens[index].range
      let startIsKnown = token.lowerBound > window.lowerBound || window.lowerBound == 0
      let endIsKnown = token.upperBound < window.upperBound || window.upperBound == length
      if startIsKnown, endIsKnown { return token }
      reach *= 4
    }
  }
}
