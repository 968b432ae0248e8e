import JSON
import Patterns
import Resources
import Scopes
import Text
import TextMate
import Tokens

/// A world in which one grammar is all there is.
private struct LoneGrammar: GrammarSource {
  /// A long text would only find slow patterns.
  private static let textLimit = 200

  let grammar: PackedGrammar
  let budget = SearchBudget()

  func textMateGrammar(_ scope: String) -> PackedGrammar? { nil }

  func textMateInjections(into scope: String) -> [String] { [] }

  static func text(from bytes: [UInt8]) -> Rope { Rope(validUTF8: DecodedText(Array(bytes.prefix(textLimit))).utf8) }

  /// Scans a text in pieces that end after each `step` bytes.
  func tokens(of text: Rope, step: Int) -> [Token] {
    let scanner = TextMateGrammar(grammar, source: self, budget: budget).makeScanner()
    var offset = 0
    var state: Int32 = 0
    var tokens: [Token] = []
    while offset < text.count { scanner.scan(text, offset: &offset, state: &state, to: offset + step, into: &tokens) }
    return tokens
  }
}

/// The input is a TextMate grammar, and a text to scan with it.
struct GrammarsTarget: FuzzTarget {
  static let name = "grammars"
  static let dictionary =
    [
      "match", "begin", "end", "while", "name", "contentName", "captures", "patterns", "repository", "include",
      "injections", "applyEndPatternLast", "$self", "$base", "#a", "0", "1",
    ].map { "\"\($0)\"" } + ["$1", "${1:/upcase}", #"\\1"#, #"\\G"#, #"\\A"#, #"\\K"#, "(?=", "<dict>", "<key>", "é"]

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    let text = "#!x\n<<END a(b) 'é\\n'\r\n> q (\n> r\nEND\n"
    let json = ##"""
      {"scopeName": "source.a", "injections": {"L:string - comment": {"match": "\\\\.", "name": "constant.character"}},
       "patterns": [{"match": "\\A#!.*", "name": "comment"}, {"include": "#a"},
         {"begin": "<<(\\w+)", "end": "^\\1", "contentName": "string.$1", "patterns": [{"include": "$base"}]},
         {"begin": ">", "while": "(^|\\G)>", "name": "markup.quote", "patterns": [{"include": "$self"}]}],
       "repository": {"a": {"match": "(\\w)\\((.*)\\)", "captures": {"2": {"patterns": [{"include": "#a"}]}}}}}
      """##
    let plist = """
      <?xml version="1.0"?><plist><dict><key>scopeName</key><string>a</string><key>patterns</key><array><dict>
      <key>match</key><string>\\w</string><key>name</key><string>keyword</string></dict></array></dict></plist>
      """
    return [json, plist].map { .init(parts: [$0, text]) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.parts(2)
    guard let grammar = try? PackedGrammar(SourceFile(path: "a.json", bytes: parts[0])) else { return false }
    let world = LoneGrammar(grammar: grammar)
    let text = LoneGrammar.text(from: parts[1])
    let tokens = world.tokens(of: text, step: text.count)
    try checkForm(of: tokens, inside: text.all)
    try check(tokens.allSatisfy { text.scalars(covering: $0.range) == $0.range }, "no token splits a scalar")
    try check(world.tokens(of: text, step: 1) == tokens, "scanning can resume at any line")
    _ = TextMateGrammar(grammar, source: world, budget: world.budget).mistakes()
    return true
  }
}

/// The input is a pattern in Oniguruma's dialect, and a text.
struct OnigPatternsTarget: FuzzTarget {
  static let name = "onig-patterns"
  static let dictionary = [
    "(?i)", "(?x)", "(?m)", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?>", "(?<n>", #"\k<n>"#, #"\1"#, "[^", "&&",
    "[:alpha:]", #"\p{L}"#, #"\x{41}"#, #"\h"#, #"\b"#, #"\B"#, #"\s"#, #"\W"#, #"\Z"#, "{,2}", "{1,2}+", "*+", "+?",
    "é",
  ]

  /// This matches the empty text, and only Oniguruma knows it. With it, a pattern gets neither translation nor filter.
  private static let untranslatable = #"(?:\y|\Y)"#

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    [
      #"\b(?i:if|else)\b(?!\s*=)"#, #"(?x) (["']) [^\n&&[^"]]*? \1 (?# a string)"#, #"(?<=^|[ (])-?\h{1,2}+(\.\d*)?$"#,
      #"(?<![\w.])([[:upper:]]\p{Alnum}*)\s*+(?=\()"#,
    ].map { .init(parts: [$0, "IF x = 'a' else Foo (-1f.5\n\"é\" Bar( 12"]) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.parts(2)
    let pattern = String(decoding: parts[0], as: UTF8.self)
    let text = LoneGrammar.text(from: parts[1])
    let translated = try world(of: pattern)
    let tokens = translated.tokens(of: text, step: text.count)
    let reference = try world(of: Self.untranslatable + "(?:\(pattern))")
    let isValid = [translated, reference].allSatisfy {
      TextMateGrammar($0.grammar, source: $0, budget: $0.budget).mistakes().isEmpty
    }
    guard isValid else { return false }
    let expected = reference.tokens(of: text, step: text.count)
    // The engines count steps differently, so one may give up where the other does not.
    guard translated.budget.takeNotices().isEmpty, reference.budget.takeNotices().isEmpty else { return false }
    try check(tokens == expected, "the translation and the filter match what Oniguruma matches")
    return true
  }

  private func world(of pattern: String) throws -> LoneGrammar {
    let captures: JSON = ["1": ["name": "string"], "2": ["name": "comment"]]
    let rule: JSON = ["match": .string(pattern), "name": "keyword", "captures": captures]
    let grammar: JSON = ["scopeName": "a", "patterns": [rule]]
    return LoneGrammar(grammar: try PackedGrammar(SourceFile(path: "a.json", bytes: grammar.bytes)))
  }
}

/// The input is a selector, and a stack of scopes with spaces between them.
struct SelectorsTarget: FuzzTarget {
  static let name = "selectors"
  static let dictionary = ["L:", "R:", " - ", " | ", ", ", " > ", "(", ")", "source.a", "string"]

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    ["L:source.a string - (comment | meta.b), text", "source > string | -(a, b)"].map {
      .init(parts: [$0, "source.a string.quoted meta.b"])
    }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.parts(2).map { String(decoding: $0, as: UTF8.self) }
    let scopes = parts[1].split(separator: " ").map(String.init)
    for dialect in [ScopeSelector.Dialect.injection, .theme] {
      let selector = ScopeSelector(parts[0], dialect: dialect)
      // The name holds no operator, so it is a whole alternative.
      let longer = ScopeSelector("unheard.of.anywhere, " + parts[0], dialect: dialect)
      try check(
        longer.alternatives.dropFirst().map(\.condition) == selector.alternatives.map(\.condition),
        "an alternative does not change those after it")
      try check(!selector.matches(scopes) || longer.matches(scopes), "another alternative loses no match")
    }
    return !parts[0].isEmpty
  }
}
