import Text

/// The reason why `ExpressionParser` gives up: the pattern is wrong, or has something that it does not know.
struct Untranslatable: Error {}

/// Reads the small parts of a pattern in Oniguruma's dialect: characters, numbers, names, escapes and classes.
struct PatternReader {
  /// What an escape or a member of a class stands for.
  enum Item {
    case character(UInt32)
    case set(ASCIISet)
  }

  /// The deepest nesting of classes, which bounds the recursion.
  private static let classDepthLimit = 16
  /// A number has at most this many digits, so that it cannot overflow.
  private static let digitLimit = 8
  /// The longest name of a class or a group. The limit keeps the search for a name's end short.
  private static let nameLimit = 128

  private let bytes: [UInt8]
  private var offset = 0

  /// The source must be valid UTF-8.
  init(_ source: [UInt8]) { bytes = source }

  var isAtEnd: Bool { offset == bytes.count }

  @inline(__always)
  func isAt(_ character: Unicode.Scalar, ahead: Int = 0) -> Bool {
    offset + ahead < bytes.count && bytes[offset + ahead] == character.value
  }

  @inline(__always)
  mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard isAt(character) else { return false }
    offset += 1
    return true
  }

  mutating func scalar() throws(Untranslatable) -> Unicode.Scalar {
    guard offset < bytes.count else { throw Untranslatable() }
    let start = offset
    offset += 1
    if bytes[start] < ASCIISet.size { return Unicode.Scalar(bytes[start]) }
    while offset < bytes.count, bytes[offset].isContinuation { offset += 1 }
    guard let scalar = String(decoding: bytes[start..<offset], as: UTF8.self).unicodeScalars.first else {
      throw Untranslatable()
    }
    return scalar
  }

  mutating func number(radix: Int = 10, mostDigits: Int = digitLimit) -> Int? {
    var value: Int?
    for byte in bytes[offset...].prefix(mostDigits) {
      guard let digit = Character(Unicode.Scalar(byte)).hexDigitValue, digit < radix else { break }
      value = (value ?? 0) * radix + digit
      offset += 1
    }
    return value
  }

  /// Skips `(?#…)`, and in an extended pattern also white space and comments that start with `#`.
  mutating func skipComments(isExtended: Bool) {
    while offset < bytes.count {
      if isAt("("), isAt("?", ahead: 1), isAt("#", ahead: 2) {
        while offset < bytes.count, !take(")") { offset = min(bytes.count, offset + (isAt("\\") ? 2 : 1)) }
      } else if isExtended, isAt("#") {
        offset = bytes.index(of: .lineFeed, in: offset..<bytes.count)
      } else if isExtended, " \t\n\r\u{C}".utf8.contains(bytes[offset]) {
        offset += 1
      } else {
        return
      }
    }
  }

  /// Reads `<name>` or `'name'`.
  mutating func groupName() throws(Untranslatable) -> ArraySlice<UInt8> {
    if take("<") { return try name(upTo: ">") }
    guard take("'") else { throw Untranslatable() }
    return try name(upTo: "'")
  }

  private mutating func name(upTo end: Unicode.Scalar) throws(Untranslatable) -> ArraySlice<UInt8> {
    let name = bytes[offset...].prefix(Self.nameLimit).prefix { $0 != end.value }
    offset += name.count
    guard take(end) else { throw Untranslatable() }
    return name
  }

  // MARK: Escapes

  /// Reads what follows a backslash, if it means the same inside and outside a class.
  mutating func escapedItem() throws(Untranslatable) -> Item {
    switch try scalar() {
    case "d": return .set(.digits)
    case "D": return .set(~.digits)
    case "w": return .set(.word)
    case "W": return .set(~.word)
    case "s": return .set(.space)
    case "S": return .set(~.space)
    case "h": return .set(.hexDigits)
    case "H": return .set(~.hexDigits)
    case "p": return .set(try property())
    case "P": return .set(~(try property()))
    case "a": return .character(0x07)
    case "t": return .character(0x09)
    case "n": return .character(0x0A)
    case "v": return .character(0x0B)
    case "f": return .character(0x0C)
    case "r": return .character(0x0D)
    case "e": return .character(0x1B)
    case "0": return .character(UInt32(number(radix: 8, mostDigits: 2) ?? 0))
    case "x": return .character(try hexadecimal())
    case let other where other.isASCII && ASCIISet.word.contains(UInt8(other.value)) && other != "_":
      throw Untranslatable()
    case let other: return .character(other.value)
    }
  }

  private mutating func hexadecimal() throws(Untranslatable) -> UInt32 {
    if take("{") {
      guard let value = number(radix: 16), take("}") else { throw Untranslatable() }
      return UInt32(value)
    }
    // Above ASCII, two digits stand for one byte of UTF-8, and not for a character.
    guard let value = number(radix: 16, mostDigits: 2), value < ASCIISet.size else { throw Untranslatable() }
    return UInt32(value)
  }

  private mutating func property() throws(Untranslatable) -> ASCIISet {
    guard take("{") else { throw Untranslatable() }
    return try namedClass(upTo: "}")
  }

  private mutating func namedClass(upTo end: Unicode.Scalar) throws(Untranslatable) -> ASCIISet {
    let isNegated = take("^")
    guard let set = NamedClasses.set(named: try name(upTo: end)) else { throw Untranslatable() }
    return isNegated ? ~set : set
  }

  // MARK: Classes

  /// Reads what follows an opening bracket.
  mutating func bracketedClass(ignoresCase: Bool, depth: Int = 0) throws(Untranslatable) -> ASCIISet {
    guard depth < Self.classDepthLimit else { throw Untranslatable() }
    let isNegated = take("^")
    let start = offset
    // `&&` intersects all that came before it with all that follows.
    var earlier = ASCIISet.all
    var members = ASCIISet.none
    while offset == start || !take("]") {
      if isAt("&"), isAt("&", ahead: 1) {
        offset += 2
        earlier = earlier & members
        members = .none
      } else if take("[") {
        members = members | (try innerClass(depth: depth + 1))
      } else {
        members = members | (try range())
      }
    }
    let set = ignoresCase ? (earlier & members).withBothCases : earlier & members
    return isNegated ? ~set : set
  }

  private mutating func innerClass(depth: Int) throws(Untranslatable) -> ASCIISet {
    guard take(":") else { return try bracketedClass(ignoresCase: false, depth: depth) }
    let set = try namedClass(upTo: ":")
    guard take("]") else { throw Untranslatable() }
    return set
  }

  /// Reads one member of a class, or a range between two.
  private mutating func range() throws(Untranslatable) -> ASCIISet {
    let first = try member()
    let endsOperand = isAt("]", ahead: 1) || (isAt("&", ahead: 1) && isAt("&", ahead: 2))
    switch first {
    case .set(let set): return set
    case .character(let low) where isAt("-") && !endsOperand:
      offset += 1
      guard !isAt("["), case .character(let high) = try member(), low <= high else { throw Untranslatable() }
      return ASCIISet(low...high)
    case .character(let value): return ASCIISet(value)
    }
  }

  private mutating func member() throws(Untranslatable) -> Item {
    guard take("\\") else { return .character(try scalar().value) }
    let backspace: UInt32 = 0x08
    return take("b") ? .character(backspace) : try escapedItem()
  }
}
