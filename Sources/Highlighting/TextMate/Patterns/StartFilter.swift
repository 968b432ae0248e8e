/// What the text around a place must be like for a pattern to match there.
///
/// Most patterns fail at most places, and this says so without compiling or running them. The filter never refuses a
/// place where the pattern matches. It looks at a few symbols, each of which is an ASCII character or `edge`. Any other
/// character passes, and so does everything after it.
struct StartFilter: Equatable, Sendable {
  /// The symbol for the start and the end of the subject. A real NUL counts as a character beyond ASCII.
  static let edge: UInt8 = 0

  /// The symbol before the place.
  var previous = ASCIISet.all
  /// The four symbols from the place on.
  var first = ASCIISet.all
  var second = ASCIISet.all
  var third = ASCIISet.all
  var fourth = ASCIISet.all
  /// The first symbol from the place on that is no space or tab.
  var firstNonBlank = ASCIISet.all
  /// The characters that must all be somewhere from the place on.
  var required = ASCIISet.none

  /// Makes the filter that passes everything.
  init() {}

  init(for expression: Expression) { self = StartFilter().preceded(by: expression) }

  /// The sets of symbols, in the order in which they are stored.
  var symbolSets: [ASCIISet] { [previous, first, second, third, fourth, firstNonBlank] }

  /// Returns the filter of an expression after which the text must pass this filter.
  private func preceded(by expression: Expression) -> StartFilter {
    switch expression {
    case .character(let set, let isASCIIOnly): preceded(by: set, isASCIIOnly: isASCIIOnly)
    case .sequence(let items): items.reversed().reduce(self) { $0.preceded(by: $1) }
    case .alternatives(let branches): branches.map(preceded).reduce(.impossible) { $0.or($1) }
    case .capture(let body), .atomic(let body): preceded(by: body)
    case .repeated(let body, let least, let most, _): preceded(by: body, least: least, most: most)
    case .look(let look, let body): look.isBehind ? after(body, look.isNegated) : before(body, look.isNegated)
    case .anchor(let anchor): at(anchor)
    case .backReference, .foreign: afterAnyText
    }
  }

  private func preceded(by characters: ASCIISet, isASCIIOnly: Bool) -> StartFilter {
    let set = characters - ASCIISet(Self.edge)
    var result = StartFilter()
    result.first = set
    result.second = first
    result.third = second
    result.fourth = third
    result.firstNonBlank = (set - .blank) | ((set & .blank).isEmpty ? .none : firstNonBlank)
    result.required = isASCIIOnly ? required | set : required
    return result
  }

  private func preceded(by body: Expression, least: Int, most: Int?) -> StartFilter {
    var rest = self
    if most != 1 {
      // What follows the first round is more rounds, which are known well only if each is one character.
      if case .character(let set, _) = body {
        for _ in symbolSets.indices { rest = rest.or(rest.preceded(by: set, isASCIIOnly: false)) }
      } else {
        rest = afterAnyText
      }
    }
    let once = rest.preceded(by: body)
    return least == 0 ? or(once) : once
  }

  /// The filter of a place from which any text may lead to this one.
  private var afterAnyText: StartFilter {
    var result = StartFilter()
    result.required = required
    return result
  }

  private func at(_ anchor: Expression.Anchor) -> StartFilter {
    let lineEdges = ASCIISet(Self.edge) | .lineFeed
    var result = self
    switch anchor {
    case .lineStart, .textStart: result.previous = previous & lineEdges
    case .lineEnd, .textEnd:
      result.first = first & lineEdges
      result.firstNonBlank = firstNonBlank & lineEdges
    case .wordBoundary where first.isSubset(of: .word): result.previous = previous - .word
    case .wordBoundary where first.isSubset(of: ~.word): result.previous = previous & .word
    case .wordBoundary, .notWordBoundary, .searchStart: break
    }
    return result
  }

  /// Adds a look-ahead.
  private func before(_ body: Expression, _ isNegated: Bool) -> StartFilter {
    guard isNegated else { return and(StartFilter(for: body)) }
    var result = self
    result.first = first - body.sureCharacters
    return result
  }

  /// Adds a look-behind.
  private func after(_ body: Expression, _ isNegated: Bool) -> StartFilter {
    var result = self
    result.previous = isNegated ? previous - body.sureCharacters : previous & body.lastSymbols
    return result
  }

  /// The filter of a pattern that never matches.
  static var impossible: StartFilter {
    var filter = StartFilter().combined(with: StartFilter()) { _, _ in .none }
    filter.required = .all
    return filter
  }

  private func or(_ other: StartFilter) -> StartFilter {
    var result = combined(with: other, |)
    result.required = required & other.required
    return result
  }

  private func and(_ other: StartFilter) -> StartFilter {
    var result = combined(with: other, &)
    result.required = required | other.required
    return result
  }

  @inline(__always)
  private func combined(with other: StartFilter, _ combine: (ASCIISet, ASCIISet) -> ASCIISet) -> StartFilter {
    var result = self
    result.previous = combine(previous, other.previous)
    result.first = combine(first, other.first)
    result.second = combine(second, other.second)
    result.third = combine(third, other.third)
    result.fourth = combine(fourth, other.fourth)
    result.firstNonBlank = combine(firstNonBlank, other.firstNonBlank)
    return result
  }
}

extension Expression {
  /// Characters that the expression is sure to match, whatever is around them.
  fileprivate var sureCharacters: ASCIISet {
    switch self {
    case .character(let set, _): set - ASCIISet(StartFilter.edge)
    case .alternatives(let branches): branches.reduce(.none) { $0 | $1.sureCharacters }
    case .capture(let body): body.sureCharacters
    default: .none
    }
  }

  /// The symbols that can stand before the end of a match.
  fileprivate var lastSymbols: ASCIISet {
    switch self {
    case .character(let set, _): set - ASCIISet(StartFilter.edge)
    case .sequence(let items): items.last?.lastSymbols ?? .all
    case .alternatives(let branches): branches.reduce(.none) { $0 | $1.lastSymbols }
    case .capture(let body): body.lastSymbols
    case .anchor(.lineStart): ASCIISet(StartFilter.edge) | .lineFeed
    default: .all
    }
  }
}
