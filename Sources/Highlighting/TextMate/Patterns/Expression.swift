/// A pattern as a tree, reduced to what it does on ASCII text. A character beyond ASCII is an empty set.
indirect enum Expression {
  enum Anchor {
    case lineStart, lineEnd, wordBoundary, notWordBoundary
    /// These are `\A`, `\G` and `\Z`.
    case textStart, searchStart, textEnd
  }

  enum Greed {
    case greedy, lazy, possessive
  }

  struct Look {
    let isBehind: Bool
    let isNegated: Bool
  }

  /// One character of a set. With `isASCIIOnly`, the pattern accepts nothing beyond ASCII here.
  case character(ASCIISet, isASCIIOnly: Bool)
  case sequence([Expression])
  case alternatives([Expression])
  case capture(Expression)
  case atomic(Expression)
  /// `most` is nil where there is no upper bound.
  case repeated(Expression, least: Int, most: Int?, Greed)
  case look(Look, Expression)
  case anchor(Anchor)
  case backReference(Int, ignoresCase: Bool)
  /// Something that only Oniguruma can match, and that may take any text.
  case foreign
}
