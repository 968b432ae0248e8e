/// Puts the text of a match's groups into closing patterns and into scope names, as VS Code does.
enum CapturedText {
  private static let backslash = UInt8(ascii: "\\")
  private static let dollar = UInt8(ascii: "$")
  /// The characters that get a backslash when captured text becomes part of a pattern.
  private static let special = ASCIISet("-\\{}*+?|^$.,[]()#") | .space

  /// Whether a closing pattern has a reference such as `\1`.
  static func isReferred(toIn pattern: ArraySlice<UInt8>) -> Bool {
    var rest = pattern
    while let mark = rest.firstIndex(of: backslash) {
      rest = rest[(mark + 1)...]
      if rest.first.map(isDigit) == true { return true }
    }
    return false
  }

  /// Whether a name may have a reference such as `$1`.
  static func isReferred(toInName name: ArraySlice<UInt8>) -> Bool { name.contains(dollar) }

  /// Returns a closing pattern in which each reference matches just its group's text.
  static func pattern(_ pattern: ArraySlice<UInt8>, group: (Int) -> ArraySlice<UInt8>?) -> [UInt8] {
    replacing(in: pattern, after: backslash) { rest in
      guard let number = takeNumber(from: &rest) else { return nil }
      return (group(number) ?? []).flatMap { $0 < ASCIISet.size && special.contains($0) ? [backslash, $0] : [$0] }
    }
  }

  /// Returns a name with each `$1`, `${1:/downcase}` and `${1:/upcase}` filled in. A reference to no group stays.
  static func name(_ name: ArraySlice<UInt8>, group: (Int) -> ArraySlice<UInt8>?) -> [UInt8] {
    replacing(in: name, after: dollar) { rest in
      let hasBrace = take("{", from: &rest)
      guard let bytes = takeNumber(from: &rest).flatMap(group)?.drop(while: { $0 == UInt8(ascii: ".") }) else {
        return nil
      }
      guard hasBrace else { return Array(bytes) }
      let text = String(decoding: bytes, as: UTF8.self)
      if take(":/downcase}", from: &rest) { return Array(text.lowercased().utf8) }
      return take(":/upcase}", from: &rest) ? Array(text.uppercased().utf8) : nil
    }
  }

  /// Calls `replacement` with what follows each mark. It takes what it replaces, or returns nil to leave the mark.
  private static func replacing(
    in text: ArraySlice<UInt8>, after mark: UInt8, with replacement: (inout ArraySlice<UInt8>) -> [UInt8]?
  ) -> [UInt8] {
    var result: [UInt8] = []
    var rest = text
    while let index = rest.firstIndex(of: mark) {
      result += rest[..<index]
      var after = rest[(index + 1)...]
      if let bytes = replacement(&after) {
        result += bytes
        rest = after
      } else {
        result.append(mark)
        rest = rest[(index + 1)...]
      }
    }
    return result + rest
  }

  private static func isDigit(_ byte: UInt8) -> Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) }

  /// A number that is too large to hold names no group, just as any other large one.
  private static func takeNumber(from text: inout ArraySlice<UInt8>) -> Int? {
    let digits = text.prefix(while: isDigit)
    text.removeFirst(digits.count)
    return digits.isEmpty ? nil : Int(String(decoding: digits, as: UTF8.self)) ?? .max
  }

  private static func take(_ word: String, from text: inout ArraySlice<UInt8>) -> Bool {
    guard text.starts(with: word.utf8) else { return false }
    text.removeFirst(word.utf8.count)
    return true
  }
}
