import Text

/// Recognises the parts of a frame's header, both where they belong and where they do not.
enum HeaderSyntax {
  /// The name of the field that gives the length of the body, in lower case and with its colon.
  static let lengthName = Array("content-length:".utf8)
  /// How far before the end of a line a length field is looked for. That is room for the name and any length.
  static let lengthLineLimit = 64

  /// Whether the bytes start with the name of the length field, in any case.
  static func startsWithLengthName(_ bytes: ArraySlice<UInt8>) -> Bool {
    bytes.starts(with: lengthName) { $0.caseFolded == $1 }
  }

  /// Whether a line starts with a field's name. Leftovers of a body, run together with the next header, do not.
  static func isField(_ line: [UInt8]) -> Bool {
    let name = line.prefix { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "-") }
    guard line.dropFirst(name.count).first == UInt8(ascii: ":") else { return false }
    let endsInLengthName = startsWithLengthName(line.prefix(name.count + 1).suffix(lengthName.count))
    return !endsInLengthName
  }

  /// Where the length field starts with which `line` ends, if it ends with one. With `mayBeCut`, the first letters of
  /// the field's name are enough if they follow the end of an object.
  static func startOfLengthField(ending line: ArraySlice<UInt8>, mayBeCut: Bool) -> Int? {
    // The first letter of the name occurs nowhere else in the field.
    guard let start = line.lastIndex(where: { $0.caseFolded == lengthName[0] }) else { return nil }
    let name = line[start...].prefix(lengthName.count)
    let value = line[start...].dropFirst(lengthName.count)
    let nameFits = lengthName.starts(with: name) { $0 == $1.caseFolded }
    guard nameFits, value.allSatisfy({ $0 <= .space || $0.isDigit }) else { return nil }
    if name.count == lengthName.count { return start }
    let followsObject = line[..<start].last { $0 > .space } == UInt8(ascii: "}")
    return mayBeCut && followsObject ? start : nil
  }
}

extension UInt8 {
  /// This byte with the bit set that makes an ASCII letter lower case. Digits, `-` and `:` have that bit already.
  fileprivate var caseFolded: UInt8 { self | 0x20 }
  fileprivate var isLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(caseFolded) }
  fileprivate var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
