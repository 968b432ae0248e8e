/// Reads a pattern in Oniguruma's dialect, which is that of TextMate's grammars.
///
/// It gives up on what is rare or wrong. Such a pattern is left to Oniguruma, which also words the error message.
struct ExpressionParser {
  private struct Options {
    var ignoresCase = false
    /// White space and comments do not count.
    var isExtended = false
    /// A dot also takes a line feed. Oniguruma calls this option `m`.
    var dotTakesAll = false
  }

  /// The deepest nesting of groups and quantifiers. It bounds every recursion over an `Expression`.
  private static let depthLimit = 100
  /// PCRE2 takes no greater number in a quantifier.
  private static let countLimit = 65_535

  private var reader: PatternReader
  private var groupCount = 0
  /// The numbers of the groups that have each name.
  private var groupsByName: [ArraySlice<UInt8>: [Int]] = [:]

  static func parse(_ source: [UInt8]) -> Expression? {
    var parser = ExpressionParser(reader: PatternReader(source))
    let expression = try? parser.alternatives(Options(), depth: 0)
    return parser.reader.isAtEnd ? expression : nil
  }

  private mutating func alternatives(_ options: Options, depth: Int) throws(Untranslatable) -> Expression {
    guard depth < Self.depthLimit else { throw Untranslatable() }
    var branches = [try sequence(options, depth: depth)]
    while reader.take("|") { branches.append(try sequence(options, depth: depth)) }
    return branches.count == 1 ? branches[0] : .alternatives(branches)
  }

  private mutating func sequence(_ options: Options, depth: Int) throws(Untranslatable) -> Expression {
    var items: [Expression] = []
    while true {
      reader.skipComments(isExtended: options.isExtended)
      guard !reader.isAtEnd, !reader.isAt("|"), !reader.isAt(")") else { break }
      items.append(try quantified(atom(options, depth: depth), options, depth: depth))
    }
    return items.count == 1 ? items[0] : .sequence(items)
  }

  // MARK: Quantifiers

  /// Applies the quantifiers that follow an atom. A second one repeats the first, so `a{2}+` is not possessive.
  private mutating func quantified(
    _ atom: Expression, _ options: Options, depth: Int
  ) throws(Untranslatable) -> Expression {
    var result = atom
    for _ in depth..<Self.depthLimit {
      reader.skipComments(isExtended: options.isExtended)
      if reader.take("*") {
        result = .repeated(result, least: 0, most: nil, greed())
      } else if reader.take("+") {
        result = .repeated(result, least: 1, most: nil, greed())
      } else if reader.take("?") {
        result = .repeated(result, least: 0, most: 1, greed())
      } else if let counted = try counted(result) {
        result = counted
      } else {
        return result
      }
    }
    throw Untranslatable()
  }

  private mutating func greed() -> Expression.Greed {
    if reader.take("?") { return .lazy }
    return reader.take("+") ? .possessive : .greedy
  }

  /// Reads `{n}`, `{n,}`, `{,m}` or `{n,m}`. Any other brace is a plain character, and gives nil.
  private mutating func counted(_ atom: Expression) throws(Untranslatable) -> Expression? {
    guard reader.isAt("{") else { return nil }
    var ahead = reader
    _ = ahead.take("{")
    let least = ahead.number()
    let isRange = ahead.take(",")
    let most = isRange ? ahead.number() : least
    guard ahead.take("}"), least != nil || most != nil else { return nil }
    reader = ahead
    guard least ?? 0 <= most ?? Self.countLimit, most ?? 0 <= Self.countLimit else { throw Untranslatable() }
    // After `{n}`, a question mark is a quantifier of its own.
    return .repeated(atom, least: least ?? 0, most: most, isRange && reader.take("?") ? .lazy : .greedy)
  }

  // MARK: Atoms

  private mutating func atom(_ options: Options, depth: Int) throws(Untranslatable) -> Expression {
    switch try reader.scalar() {
    case "(": return try group(options, depth: depth + 1)
    case "[": return .character(try reader.bracketedClass(ignoresCase: options.ignoresCase), isASCIIOnly: false)
    case ".": return .character(options.dotTakesAll ? .all : ~.lineFeed, isASCIIOnly: false)
    case "^": return .anchor(.lineStart)
    case "$": return .anchor(.lineEnd)
    case "\\": return try escape(options)
    case "*", "+", "?": throw Untranslatable()
    case let scalar: return try literal(scalar.value, options)
    }
  }

  private func literal(_ value: UInt32, _ options: Options) throws(Untranslatable) -> Expression {
    let set = ASCIISet(value)
    guard options.ignoresCase else { return .character(set, isASCIIOnly: !set.isEmpty) }
    // Some letters beyond ASCII equal ASCII ones when case is ignored, as ß equals ss.
    if set.isEmpty, Unicode.Scalar(value)?.properties.isCased == true { throw Untranslatable() }
    return .character(set.withBothCases, isASCIIOnly: !set.isEmpty && (set & .letters).isEmpty)
  }

  private mutating func escape(_ options: Options) throws(Untranslatable) -> Expression {
    var ahead = reader
    let letter = try ahead.scalar()
    let special: Expression
    switch letter {
    case "b": special = .anchor(.wordBoundary)
    case "B": special = .anchor(.notWordBoundary)
    case "A": special = .anchor(.textStart)
    case "G": special = .anchor(.searchStart)
    case "Z": special = .anchor(.textEnd)
    case "N": special = .character(~.lineFeed, isASCIIOnly: false)
    // A line holds no carriage return, so a line break is one character.
    case "R": special = .character(ASCIISet("\n\u{B}\u{C}"), isASCIIOnly: false)
    case "1"..."9":
      ahead = reader
      guard let number = ahead.number(), number <= groupCount else { throw Untranslatable() }
      special = .backReference(number, ignoresCase: options.ignoresCase)
    case "k":
      special = namedReference(try ahead.groupName(), options)
    case "g":
      // A call of a group sets that group's captures in Oniguruma, and leaves them alone in PCRE2.
      _ = try ahead.groupName()
      special = .foreign
    default:
      switch try reader.escapedItem() {
      case .character(let value): return try literal(value, options)
      case .set(let set): return .character(set, isASCIIOnly: false)
      }
    }
    reader = ahead
    return special
  }

  private func namedReference(_ name: ArraySlice<UInt8>, _ options: Options) -> Expression {
    guard let numbers = groupsByName[name], numbers.count == 1 else { return .foreign }
    return .backReference(numbers[0], ignoresCase: options.ignoresCase)
  }

  // MARK: Groups

  /// Reads what follows an opening parenthesis.
  private mutating func group(_ options: Options, depth: Int) throws(Untranslatable) -> Expression {
    guard reader.take("?") else {
      groupCount += 1
      return .capture(try body(options, depth: depth))
    }
    if reader.take(":") { return try body(options, depth: depth) }
    if reader.take(">") { return .atomic(try body(options, depth: depth)) }
    var ahead = reader
    let isBehind = ahead.take("<")
    let isNegated = ahead.take("!")
    if isNegated || ahead.take("=") {
      reader = ahead
      return .look(.init(isBehind: isBehind, isNegated: isNegated), try body(options, depth: depth))
    }
    if reader.isAt("<") || reader.isAt("'") {
      groupCount += 1
      groupsByName[try reader.groupName(), default: []].append(groupCount)
      return .capture(try body(options, depth: depth))
    }
    return try groupWithOptions(options, depth: depth)
  }

  private mutating func groupWithOptions(_ outer: Options, depth: Int) throws(Untranslatable) -> Expression {
    var options = outer
    var isOn = true
    while true {
      switch try reader.scalar() {
      case "-": isOn = false
      case "i": options.ignoresCase = isOn
      case "x": options.isExtended = isOn
      case "m": options.dotTakesAll = isOn
      case ":": return try body(options, depth: depth)
      // Options alone make a group of all that follows, so `a(?i)b|c` means `a(?i:b|c)`.
      case ")": return try alternatives(options, depth: depth)
      default: throw Untranslatable()
      }
    }
  }

  private mutating func body(_ options: Options, depth: Int) throws(Untranslatable) -> Expression {
    let body = try alternatives(options, depth: depth)
    guard reader.take(")") else { throw Untranslatable() }
    return body
  }
}
