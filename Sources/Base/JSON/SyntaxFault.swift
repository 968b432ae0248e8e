import Text

/// Finds where JSON goes wrong. Foundation's decoder on Linux says only that it does.
struct SyntaxFault {
  private struct Fault: Error {
    let reason: String
  }

  /// How much of a number or a word is read. The largest finite number, written out in full, is shorter.
  private static let wordLimit = 400
  /// The most bytes that one scalar takes in UTF-8.
  private static let longestScalar = 4

  private let bytes: [UInt8]
  private let allowsComments: Bool
  private var index = 0

  /// The line, column and nature of the first fault, or nil if the syntax is sound.
  static func describe(_ bytes: [UInt8], allowsComments: Bool) -> String? {
    var finder = SyntaxFault(bytes: bytes, allowsComments: allowsComments)
    do {
      try finder.document()
      return nil
    } catch {
      let before = bytes.prefix(finder.index)
      let line = 1 + before.count { $0 == .lineFeed }
      let beforeOnLine = before.reversed().prefix { $0 != .lineFeed }
      let column = 1 + beforeOnLine.count { !$0.isContinuation }
      return "line \(line), column \(column): \(error.reason)"
    }
  }

  /// Reads the whole text, one value in each turn. It keeps a stack of the brackets that are still to be closed and does
  /// not recurse, since the depth comes from outside.
  private mutating func document() throws(Fault) {
    var closers: [Unicode.Scalar] = []
    while true {
      if closers.last == "}" {
        guard peek() == "\"" else { throw expected("a name in double quotes") }
        try string()
        guard take(":") else { throw expected("':'") }
      }
      if let closer = takeOpeningBracket() {
        guard closers.count < JSON.depthLimit else { throw Fault(reason: "it nests more than \(JSON.depthLimit) deep") }
        if !take(closer) {
          closers.append(closer)
          continue
        }
      } else {
        try scalar()
      }
      while let closer = closers.last {
        let hasComma = take(",")
        let isTrailingComma = hasComma && allowsComments && peek() == closer
        if hasComma, !isTrailingComma { break }
        guard take(closer) else { throw expected("',' or '\(closer)'") }
        closers.removeLast()
      }
      guard closers.isEmpty else { continue }
      guard peek() == nil else { throw expected("the end") }
      return
    }
  }

  /// Takes the start of an object or array, if one is next, and returns the bracket that will close it.
  private mutating func takeOpeningBracket() -> Unicode.Scalar? {
    if take("{") { return "}" }
    if take("[") { return "]" }
    return nil
  }

  /// Reads a value that is neither an object nor an array.
  private mutating func scalar() throws(Fault) {
    if peek() == "\"" { return try string() }
    let wordBytes = bytes[index...].prefix(Self.wordLimit).prefix { $0 > .space && !",]}/".utf8.contains($0) }
    let word = String(decoding: wordBytes, as: UTF8.self)
    guard ["true", "false", "null"].contains(word) || Double(word)?.isFinite == true else { throw expected("a value") }
    index += word.utf8.count
  }

  private mutating func string() throws(Fault) {
    index += 1
    while index < bytes.count, bytes[index] != UInt8(ascii: "\"") {
      guard bytes[index] >= .space else { throw Fault(reason: "a string holds a line end or a control character") }
      if bytes[index] == UInt8(ascii: "\\") {
        index += 1
        guard index < bytes.count, #""\/bfnrtu"#.utf8.contains(bytes[index]) else { throw expected("an escape") }
      }
      index += 1
    }
    guard take("\"") else { throw expected("a closing quote") }
  }

  /// Skips white space and comments, and returns the next byte without taking it.
  private mutating func peek() -> Unicode.Scalar? {
    while index < bytes.count {
      if " \t\r\n".utf8.contains(bytes[index]) {
        index += 1
      } else if allowsComments, bytes[index...].starts(with: "//".utf8) {
        index = bytes[index...].firstIndex(of: .lineFeed) ?? bytes.count
      } else if allowsComments, bytes[index...].starts(with: "/*".utf8) {
        let closer = (index + 2..<bytes.count).first { bytes[$0...].starts(with: "*/".utf8) }
        index = closer.map { $0 + 2 } ?? bytes.count
      } else {
        return Unicode.Scalar(bytes[index])
      }
    }
    return nil
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard peek() == scalar else { return false }
    index += 1
    return true
  }

  private func expected(_ thing: String) -> Fault {
    let next = String(decoding: bytes.dropFirst(index).prefix(Self.longestScalar), as: UTF8.self).unicodeScalars.first
    let found = next.map { "'\($0.escaped(asASCII: true))'" } ?? "the end"
    return Fault(reason: "expected \(thing), found \(found)")
  }
}
