import Text
import Tokens

/// Translates limn's tokens into the short classes of Pygments, such as `k` and `s2`, for which sites have style sheets.
enum PygmentsClasses {
  /// The classes of each token name. The first is the usual one, and the token's text chooses among the others.
  /// A name that is missing has the classes of its nearest fallback.
  private static let table: KeyValuePairs<String, [String]> = [
    "variable": ["n", "nv"], "variable.builtin": ["bp"], "constant": ["no"], "boolean": ["kc"],
    "constant.builtin": ["kc"], "module": ["nn"], "label": ["nl"], "attribute": ["nd"],
    "string": ["s", "s1", "s2"], "string.documentation": ["sd"], "string.regexp": ["sr"], "string.escape": ["se"],
    "string.special": ["sx"], "string.special.symbol": ["ss"], "character": ["sc"], "character.special": ["se"],
    "number": ["mi", "mh"], "number.float": ["mf"],
    "type": ["nc"], "type.builtin": ["kt"], "constructor": ["nc"],
    "function": ["nf"], "function.builtin": ["nb"], "function.macro": ["fm"],
    "operator": ["o"], "keyword": ["k"], "keyword.operator": ["ow"], "keyword.import": ["kn"],
    "keyword.modifier": ["kd"], "keyword.directive": ["cp"], "keyword.conditional.ternary": ["o"],
    "punctuation": ["p"], "punctuation.special": ["p", "si", "gp"], "comment": ["c1", "cm"],
    "tag": ["nt"], "tag.attribute": ["na"], "tag.delimiter": ["p"], "property": ["nt"],
    "markup.strong": ["gs"], "markup.italic": ["ge"], "markup.heading": ["gh"], "markup.quote": ["ge"],
    "markup.math": ["sx"], "markup.link": ["na"], "markup.raw": ["sb"], "markup.list": ["k"],
    "diff.plus": ["gi"], "diff.minus": ["gd"], "diff.delta": ["gu"],
  ]

  /// In these languages, sites find prompts and output by their classes, to leave them out of what a reader copies.
  private static let sessions = ["console", "pycon"]
  /// A string's opening quote comes after at most this many letters, as in `u8R"`.
  private static let longestStringPrefix = 3
  /// A token with one of these before or at its start is a variable with a sigil.
  private static let sigils = Array("$@".utf8)

  /// The usual class of each kind of token that has been seen. It is plain for a kind that has no class.
  private static let usualClasses = Memo<TokenKind, TokenKind>()

  /// The classes that depend on a token's text or place. Each is the name of a kind.
  private enum Class {
    static let name = TokenKind("n")
    static let variable = TokenKind("nv")
    static let string = TokenKind("s")
    static let singleQuoted = TokenKind("s1")
    static let doubleQuoted = TokenKind("s2")
    static let escape = TokenKind("se")
    static let interpolation = TokenKind("si")
    static let integer = TokenKind("mi")
    static let hexadecimal = TokenKind("mh")
    static let lineComment = TokenKind("c1")
    static let blockComment = TokenKind("cm")
    static let prompt = TokenKind("gp")
    static let output = TokenKind("go")
    static let strings = [string, singleQuoted, doubleQuoted, escape]
  }

  private static let specialPunctuation = TokenKind("punctuation.special")

  /// Each class, with the token name whose style it gets in a style sheet.
  static var styledNames: [(className: String, name: String)] {
    var seen: Set<String> = []
    let pairs = table.flatMap { name, classes in classes.map { (className: $0, name: name) } }
    return pairs.filter { seen.insert($0.className).inserted }
  }

  /// Returns the same text with tokens whose names are Pygments' classes.
  static func translate(_ listing: Listing) -> Listing {
    var usual = TokenKindTable { kind in usualClasses.value(for: kind, make: usualClass) }
    let source = sessions.contains(listing.language ?? "") ? withPromptsAndOutput(listing) : listing.tokens
    let bytes = listing.bytes
    var tokens: [Token] = []
    tokens.reserveCapacity(source.count)
    for (index, token) in source.enumerated() {
      let start = token.range.lowerBound
      let before = tokens.last.flatMap { $0.range.upperBound == start ? $0.kind : nil }
      var kind = usual[token.kind]
      if kind == Class.name {
        if bytes[max(0, start - 1)...start].contains(where: sigils.contains) { kind = Class.variable }
      } else if kind == Class.string {
        kind = stringClass(of: bytes[token.range], after: before, earlier: tokens)
      } else if kind == Class.integer {
        if ["0x", "0X"].contains(where: { bytes[token.range].starts(with: $0.utf8) }) { kind = Class.hexadecimal }
      } else if kind == Class.lineComment {
        let text = bytes[token.range]
        if text.starts(with: "/*".utf8) || text.dropLast().contains(.lineFeed) { kind = Class.blockComment }
      } else if token.kind == specialPunctuation {
        let after = source[(index + 1)...].first.map { usual[$0.kind] }
        if Class.strings.contains(where: { $0 == before || $0 == after }) { kind = Class.interpolation }
      }
      tokens.add(token.range, kind)
    }
    return Listing(
      path: listing.path, language: listing.language, bytes: bytes, tokens: tokens, firstLine: listing.firstLine)
  }

  private static func usualClass(of kind: TokenKind) -> TokenKind {
    if kind == Class.prompt || kind == Class.output { return kind }
    let classes = kind.lineage.lazy.compactMap { name in table.first { $0.key == name }?.value }.first
    return classes?.first.map { TokenKind($0) } ?? .plain
  }

  /// Escapes and interpolations cut a string into pieces. A piece that has no quote of its own goes by the one before.
  private static func stringClass(of text: ArraySlice<UInt8>, after before: TokenKind?, earlier: [Token]) -> TokenKind {
    func quoteClass(_ byte: UInt8) -> TokenKind? {
      byte == UInt8(ascii: "\"") ? Class.doubleQuoted : byte == UInt8(ascii: "'") ? Class.singleQuoted : nil
    }
    if before == Class.escape, let piece = earlier.dropLast().last, Class.strings.contains(piece.kind) {
      return piece.kind == Class.escape ? Class.string : piece.kind
    }
    let opening = text.prefix(longestStringPrefix + 1).lazy.compactMap(quoteClass).first
    return opening ?? text.last.flatMap(quoteClass) ?? Class.string
  }

  /// Returns a session's tokens, in which a prompt takes the space after it, and a line with no token is output.
  private static func withPromptsAndOutput(_ listing: Listing) -> [Token] {
    var tokens: [Token] = []
    for line in listing.lines(.all) {
      var inLine = listing.tokens.clipped(to: line.text)
      if inLine.isEmpty { tokens.add(line.text, Class.output) }
      if let prompt = inLine.first, prompt.kind == specialPunctuation {
        let limit = inLine.dropFirst().first?.range.lowerBound ?? line.text.upperBound
        let hasSpace = prompt.range.upperBound < limit && listing.bytes[prompt.range.upperBound] == .space
        inLine[0] = Token(prompt.range.lowerBound..<prompt.range.upperBound + (hasSpace ? 1 : 0), Class.prompt)
      }
      tokens += inLine
    }
    return tokens
  }
}
