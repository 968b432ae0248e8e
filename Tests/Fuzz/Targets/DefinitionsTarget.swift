import Languages
import Lexer
import Resources
import Text
import Tokens

/// The input is a `language.limn`, and a text to lex with it.
struct DefinitionsTarget: FuzzTarget {
  static let name = "definitions"
  static let dictionary = [
    "\nmatch /", "\nstate ", "\ninclude ", "\ndefine a /", "\nextends ", "\nwords ", "\nstring ", "\ncomment ",
    "\nescape /", "\nignore-case", "\nbrackets ", "\nnumber", "\nidentifier", "\nfirst-line /", " push ", " pop",
    " switch ", " keep 1", " 1=lookup", " nested", " multiline", " raw", " as ", "{{a}}", "{{kept}}", "(?=", "(?<=",
    #"\K"#, #"\G"#, #"\X"#, "(*ACCEPT)", "(*:1)", "\r\n", "\u{FEFF}", "😀",
  ]

  /// Each step may backtrack up to PCRE2's limit, so a long text would only find slow patterns.
  private static let textLimit = 200
  private let catalog = Catalog(.init())

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    let text = "if (a1 < 0x2F) { /* é */ f(\"s\\n${b}\", 'c') } // 😀\r\n# x\n<<END\nEND\n"
    let small = #"""
      format 1
      define a /\w+/
      match /<<({{a}})/ 1=label keep 1 push here
      comment /* */ nested
      string " multiline as string.special
      identifier
      words keyword if
      state here string
        match /^{{kept}}$/ label pop
        include main
      """#
    let definitions = builtInFiles(in: "queries/", suffix: Language.fileName).filter { $0.bytes.count < 4096 }
    return ([small] + definitions.map(\.text)).map { .init(parts: [$0, text]) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.parts(2)
    guard let language = try? Language(name: "fuzzed", files: [SourceFile(path: Language.fileName, bytes: parts[0])]),
      (try? language.validate()) != nil, let tokenizer = try? makeTokenizer(for: language, in: catalog)
    else { return false }

    let text = Rope(validUTF8: DecodedText(Array(parts[1].prefix(Self.textLimit))).utf8)
    let tokens = tokenizer.tokens(of: text)
    try checkForm(of: tokens, inside: text.all)
    try check(tokens.allSatisfy { text.scalars(covering: $0.range) == $0.range }, "no token splits a scalar")

    var lexer = IncrementalLexer(tokenizer, length: text.count, checkpointSpacing: 16)
    while let frontier = lexer.frontier { _ = lexer.advance(in: text, upTo: frontier + 1) }
    try check(lexer.store.tokens(in: text.all) == tokens, "lexing can resume at any step")
    return true
  }
}
