import Text

/// Cuts a text of any language into the tokens that Linguist counted in its samples.
///
/// The classifier's numbers mean something only for exactly these tokens, so a test holds them equal to Linguist's.
/// A token is a word or a run of punctuation. A comment or a `#!` line gives one token that names its kind, and strings
/// and numbers give none. Where several readings start at one byte, the longest counts.
package struct SampleTokenizer: Sequence, IteratorProtocol {
  /// Linguist keeps only this much of a word.
  private static let longestTokenBytes = 16

  /// Where one comment opens with the start of another's opening, the longer stands first.
  private static let blockComments: [(open: String, close: String, kind: String)] = [
    ("/**/", "", "/*"), ("/**", "*/", "/**"), ("/*!", "*/", "/*!"), ("/*", "*/", "/*"), ("<!--", "-->", "<!--"),
    ("{-", "-}", "{-"), ("(*", "*)", "(*"), (#"""""#, #"""""#, #"""""#), ("'''", "'''", "'''"),
  ]
  private static let blockCommentStarts = ByteSet(String(blockComments.compactMap(\.open.first)))

  /// These comments count only at the start of a line. Each takes the rest of its line.
  private static let lineComments: [(open: Shape, kind: String)] = [
    ([.any(" \t"), .many("#"), .one(" \n")], "#"),
    ([.any(" \t"), .one("/"), .one("/"), .one("!"), .optional(" "), .one("\n")], "//!"),
    ([.any(" \t"), .one("/"), .one("/")], "//"),
    ([.any(" \t"), .one("-"), .one("-"), .one(" \n")], "--"),
    ([.any(" \t"), .many("%"), .one(" \n")], "%"),
    ([.any(" \t"), .one("\""), .one(" \n")], "\""),
    ([.any(" \t"), .many(";"), .one(" \n")], ";"),
    ([.one("."), .any(" \t"), .one("\\"), .one("\"")], #".\""#),
    ([.one("'"), .any(" \t"), .one("\\"), .one("\"")], #"'\""#),
    (Shape(literal: "$! "), "$!"),
  ]

  private static let letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
  private static let digits = "0123456789"
  private static let envLine: Shape = [.one("#"), .one("!"), .any(" \t"), .many(letters + digits + "/")]
  private static let programLine: Shape = [.one("#"), .one("!"), .any(" \t"), .many(letters + "/")]
  private static let programName: Shape = [.many(letters)]

  private static let numbers: ShapeSet = {
    let decimal: Shape = [.one(digits), .any(digits + ".")]
    let hexadecimal: Shape = [.one("0"), .one("x"), .one(digits + "abcdefABCDEF"), .any(digits + "abcdefABCDEF.")]
    let suffixes: [Shape] = [
      [.one("uU"), .optional("lL"), .optional("lL")], [.any("fFlL")],
      [.one("eE"), .one("-+"), .any(digits), .any("fFlL")],
    ]
    return ShapeSet(suffixes.flatMap { [decimal.followed(by: $0), hexadecimal.followed(by: $0)] })
  }()

  private static let wordsAndPunctuation: ShapeSet = {
    let shapes: [Shape] = [
      [.optional(".@#$"), .many(letters + digits)],
      [.many("("), .any(")")], [.many("{"), .any("}")], [.many("["), .any("]")],
      [.one("$"), .many("(")], [.one("$"), .many("{")], [.one("$"), .one("["), .many("]")],
      [.many("-"), .any(">")], [.many("<"), .many("-")], [.many("!"), .any("=")], [.many("<>/")],
      [.any("<>"), .many("="), .any("<>")], [.one("-+*/%&|^~:"), .many("=")],
      [.one("<"), .optional("/"), .one("?%!#@")], [.one("?%!"), .one(">")], [.one("!="), .one("~")],
      [.one("."), .many("*"), .optional("?")], [.one("."), .many("+"), .optional("?")],
    ]
    let runs = #")}]#$%&*+,.:;?@\^`|~"#.map { [.many(String($0))] as Shape }
    let literals = ["(...)", "{...}", "[...]", "(?:", "&>", "&>>", "<&", "<&-", ">&", "|&", "&|", ":-"]
    return ShapeSet(shapes + runs + literals.map(Shape.init(literal:)))
  }()

  private let text: [UInt8]
  private var position = 0

  /// The text's lines must end in LF.
  package init(_ text: [UInt8]) { self.text = text }

  package mutating func next() -> ArraySlice<UInt8>? {
    while position < text.count {
      let start = position
      let startsLine = start == 0 || text[start - 1] == .lineFeed
      if startsLine, let token = takeShebang() ?? takeLineComment() { return token }
      if position > start { continue }
      if let token = takeBlockComment() { return token }
      if skipString() { continue }

      let numberEnd = Self.numbers.longestEnd(in: text, from: start)
      let tokenEnd = Self.wordsAndPunctuation.longestEnd(in: text, from: start)
      position = Swift.max(numberEnd, tokenEnd, start + 1)
      if tokenEnd > numberEnd { return text[start..<tokenEnd].prefix(Self.longestTokenBytes) }
    }
    return nil
  }

  /// Passes a `#!` line, and returns the token that names its program. A line with `env` alone gives no token.
  private mutating func takeShebang() -> ArraySlice<UInt8>? {
    guard let end = Self.programLine.end(in: text, from: position) else { return nil }
    let path = text[position..<end]
    let ownProgram = path.lastIndex(of: UInt8(ascii: "/")).map { path[($0 + 1)...] } ?? path
    let program = programAfterEnv() ?? ownProgram
    skipLine(from: end)
    if program.elementsEqual("env".utf8) { return nil }
    return ArraySlice("SHEBANG#!".utf8) + program.prefix(Self.longestTokenBytes)
  }

  /// Returns the program that `env` runs, if the `#!` line names it after nothing but variables.
  private func programAfterEnv() -> ArraySlice<UInt8>? {
    guard let end = Self.envLine.end(in: text, from: position) else { return nil }
    let pathParts = text[position..<end].split { "#! \t/".utf8.contains($0) }
    guard pathParts.last?.elementsEqual("env".utf8) == true else { return nil }
    let words = text[end..<text.index(of: .lineFeed, in: end..<text.count)].split(separator: .space)
    guard let word = words.first(where: { !$0.contains(UInt8(ascii: "=")) }), word.startIndex > end else { return nil }
    return Self.programName.end(in: text, from: word.startIndex).map { text[word.startIndex..<$0] }
  }

  private mutating func takeLineComment() -> ArraySlice<UInt8>? {
    for comment in Self.lineComments {
      guard let end = comment.open.end(in: text, from: position) else { continue }
      // The opening can end with the line's LF.
      skipLine(from: end - 1)
      return Self.commentToken(comment.kind)
    }
    // Roff ignores the lines from `.ig` to `..`.
    return takeComment(open: ".ig\n", close: "..\n", kind: ".ig")
  }

  private mutating func takeBlockComment() -> ArraySlice<UInt8>? {
    guard Self.blockCommentStarts.contains(text[position]) else { return nil }
    for (open, close, kind) in Self.blockComments {
      if let token = takeComment(open: open, close: close, kind: kind) { return token }
    }
    return nil
  }

  private mutating func takeComment(open: String, close: String, kind: String) -> ArraySlice<UInt8>? {
    guard text[position...].starts(with: open.utf8) else { return nil }
    position += open.utf8.count
    while position < text.count, !text[position...].starts(with: close.utf8) { position += 1 }
    position += close.utf8.count
    return Self.commentToken(kind)
  }

  /// Passes a string, if one starts here. It ends with its line at the latest.
  private mutating func skipString() -> Bool {
    let quote = text[position]
    guard quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") else { return false }
    position += 1
    while position < text.count {
      let byte = text[position]
      position += byte == UInt8(ascii: "\\") ? 2 : 1
      if byte == quote || byte == .lineFeed { break }
    }
    return true
  }

  private mutating func skipLine(from start: Int) { position = text.index(of: .lineFeed, in: start..<text.count) + 1 }

  private static func commentToken(_ kind: String) -> ArraySlice<UInt8> { ArraySlice("COMMENT\(kind)".utf8) }
}

/// A set of ASCII characters.
private struct ByteSet {
  private let bits: UInt128

  init(_ characters: String) { bits = characters.utf8.reduce(0) { $0 | 1 << $1 } }

  func contains(_ byte: UInt8) -> Bool { bits >> byte & 1 == 1 }
}

/// A row of runs of characters. Each run takes all that it can, and gives nothing back.
private struct Shape {
  struct Run {
    let bytes: ByteSet
    let lengths: ClosedRange<Int>

    static func one(_ characters: String) -> Run { Run(bytes: ByteSet(characters), lengths: 1...1) }
    static func optional(_ characters: String) -> Run { Run(bytes: ByteSet(characters), lengths: 0...1) }
    static func many(_ characters: String) -> Run { Run(bytes: ByteSet(characters), lengths: 1...Int.max) }
    static func any(_ characters: String) -> Run { Run(bytes: ByteSet(characters), lengths: 0...Int.max) }
  }

  let runs: [Run]

  func followed(by other: Shape) -> Shape { Shape(runs: runs + other.runs) }

  func mayStart(with byte: UInt8) -> Bool {
    for run in runs {
      if run.bytes.contains(byte) { return true }
      if run.lengths.lowerBound > 0 { break }
    }
    return false
  }

  /// Returns where the shape ends, or nil if the text does not have it at `start`.
  func end(in text: [UInt8], from start: Int) -> Int? {
    var end = start
    for run in runs {
      let runStart = end
      while end < text.count, end - runStart < run.lengths.upperBound, run.bytes.contains(text[end]) { end += 1 }
      if end - runStart < run.lengths.lowerBound { return nil }
    }
    return end
  }
}

extension Shape: ExpressibleByArrayLiteral {
  init(arrayLiteral runs: Run...) { self.runs = runs }
  init(literal: String) { runs = literal.map { .one(String($0)) } }
}

/// Shapes that compete for the longest match.
private struct ShapeSet {
  private let byFirstByte: [[Shape]]

  init(_ shapes: [Shape]) {
    byFirstByte = (UInt8.min...UInt8.max).map { byte in shapes.filter { $0.mayStart(with: byte) } }
  }

  /// Returns where the longest match ends, which is `start` if there is none.
  func longestEnd(in text: [UInt8], from start: Int) -> Int {
    byFirstByte[Int(text[start])].reduce(start) { max($0, $1.end(in: text, from: start) ?? start) }
  }
}
