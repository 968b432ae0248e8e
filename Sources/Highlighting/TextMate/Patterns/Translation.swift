/// One of a grammar's patterns, made ready for both engines.
struct Translation {
  /// The pattern in Oniguruma's dialect.
  let original: ArraySlice<UInt8>
  /// The pattern for PCRE2, on lines of ASCII. It is empty if only Oniguruma can match the pattern.
  let ascii: ArraySlice<UInt8>
  let filter: StartFilter
  /// Whether the pattern has `\A`, and whether it has `\G`.
  let hasTextStart: Bool
  let hasSearchStart: Bool
}

extension Translation {
  /// Translates a pattern, which must be valid UTF-8.
  init(_ pattern: [UInt8]) {
    var letters = ASCIISet.none
    // VS Code adds a line feed to each line, and lets `\z` match only where a subject ends without one.
    let source = Self.replacingEscapes(in: pattern[...]) { letter in
      letters = letters | ASCIISet(letter)
      return letter == UInt8(ascii: "z") ? #"$(?!\n)(?<!\n)"# : nil
    }
    let expression = ExpressionParser.parse(source)
    original = source[...]
    ascii = expression.flatMap(PCREWriter.source)?[...] ?? []
    filter = expression.map(StartFilter.init) ?? StartFilter()
    hasTextStart = letters.contains(UInt8(ascii: "A"))
    hasSearchStart = letters.contains(UInt8(ascii: "G"))
  }

  /// Returns a pattern in which some escapes are replaced. `replacement` gets the byte after each backslash.
  static func replacingEscapes(in pattern: ArraySlice<UInt8>, with replacement: (UInt8) -> String?) -> [UInt8] {
    var result: [UInt8] = []
    var rest = pattern
    while let backslash = rest.dropLast().firstIndex(of: UInt8(ascii: "\\")) {
      result += rest[..<backslash]
      if let text = replacement(rest[backslash + 1]) {
        result += text.utf8
      } else {
        result += rest[backslash...][...(backslash + 1)]
      }
      rest = rest[(backslash + 2)...]
    }
    return result + rest
  }
}
