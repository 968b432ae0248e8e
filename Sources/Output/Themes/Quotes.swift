/// Finds the quotes of a string, which a TextMate grammar gives scopes of their own and a built-in language does not.
///
/// It looks at one token alone, so the result does not depend on which range of a text is asked for.
enum Quotes {
  private static let marks = Array("\"'`".utf8)
  private static let tripleLength = 3
  /// The most letters before an opening quote, as in Python's `rb"…"`.
  private static let prefixLimit = 2

  /// Returns the opening and the closing quote in a string's token. Either is missing where an escape or an
  /// interpolation has cut the string into several tokens.
  static func find(in token: Range<Int>, bytes: (Range<Int>) -> [UInt8]) -> (Range<Int>?, Range<Int>?) {
    let head = bytes(token.prefix(prefixLimit + tripleLength))
    let prefix = head.prefix(prefixLimit).prefix { Unicode.Scalar($0).properties.isAlphabetic }.count
    // An apostrophe after letters is likelier to be part of a word, unless the same mark ends the token.
    let mayOpen = prefix == 0 || head.dropFirst(prefix).first == bytes(token.suffix(1)).first
    let openingLength = mayOpen ? quoteLength(atStartOf: head.dropFirst(prefix)) : 0
    let opening = token.dropFirst(prefix).prefix(openingLength)
    let rest = opening.isEmpty ? token : opening.upperBound..<token.upperBound
    let closing = rest.suffix(quoteLength(atStartOf: bytes(rest.suffix(tripleLength)).reversed()[...]))
    return (opening.isEmpty ? nil : opening, closing.isEmpty ? nil : closing)
  }

  private static func quoteLength(atStartOf bytes: ArraySlice<UInt8>) -> Int {
    guard let mark = bytes.first, marks.contains(mark) else { return 0 }
    return bytes.starts(with: repeatElement(mark, count: tripleLength)) ? tripleLength : 1
  }
}
