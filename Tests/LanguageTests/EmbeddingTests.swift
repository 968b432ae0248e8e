import Languages
import Lexer
import TestSupport
import Testing
import Text
import Tokens

@Suite struct EmbeddingTests {
  private static let page = """
    <p class="a">é</p><style>a { color: red } /* b
    c */</style>
    <script type="module">let a = `x
    ${1}`; // d</script><script type="application/json">{"a": 1}</script>\r

    """
  private static let template = """
    <a href="<?= $a ?>/b" <?php if ($c): ?>id="d"<?php endif ?>>
    <script>f("a<?php echo 'é';
    ?>b", 1)</script>

    """
  private static let notes = """
    ---
    a: 1
    ---
    ```python
    a = '''b
    c'''
    ```
    - ```diff
      +a
      ```
    > ```c
    > /* a
    > b */ int c;

    ````markdown
    ```php
    \(template)```
    ````

    """
  static let texts = ["html": page, "php": template, "markdown": notes]

  private func tokenizer(_ language: String, in catalog: Catalog = Project.catalog) throws -> any Tokenizer {
    try makeTokenizer(for: Project.language(language), in: catalog)
  }

  @Test(arguments: texts) func embeddedCodeIsExactUnderEdits(language: String, source: String) throws {
    try holdIncrementalEqualToFresh(String(repeating: source, count: 4), tokenizer(language), rounds: 50)
  }

  @Test(arguments: texts) func streamGivesTheTokensOfTheWholeText(language: String, source: String) throws {
    let tokenizer = try tokenizer(language)
    var stream = StreamLexer(tokenizer)
    var streamed: [Token] = []
    var offset = 0
    for bytes in Array(source.utf8).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).dropLast() {
      let line = Rope(String(decoding: bytes, as: UTF8.self) + "\n")
      streamed.add(stream.tokens(ofNext: line), in: line.all, shiftedBy: offset)
      offset += line.count
    }
    try requireSame(streamed, tokenizer.tokens(of: Rope(source)), in: Rope(source), "")
  }

  @Test func scriptInOneLongLineIsLexedAsItIsAlone() throws {
    let script = String(repeating: #"a = "é\"" + f(12) /* c */ / /'/.b;"#, count: 400)
    let opening = "<?php ?><script>"
    let source = opening + script + "</script><p>"
    let place = opening.utf8.count..<opening.utf8.count + script.utf8.count
    let embedded = try tokenizer("php").tokens(of: Rope(source)).clipped(to: place, shiftedBy: -place.lowerBound)
    try requireSame(embedded, tokenizer("javascript").tokens(of: Rope(script)), in: Rope(script), "")
    try holdIncrementalEqualToFresh(source, tokenizer("php"), rounds: 10)
  }

  @Test func hostEndsAnOpenCommentOfItsGuest() throws {
    let rules = "match /</ push code\nidentifier\nstate code\nembed c\nmatch />/ pop"
    #expect(try lex("</* a>b<1>", rules) == ["/* a comment", "b variable", "1 number"])
  }

  @Test func guestGoesOnAfterItsHostInterrupts() throws {
    let rules = "embed json\nmatch /</ push code\nstate code label\nmatch />/ pop"
    #expect(try lex("\"a<\n>b\" 1", rules) == ["\"a string", "\n> label", "b\" string", "1 number"])
  }

  @Test func unknownGuestLeavesTheStatesOwnToken() throws {
    #expect(try lex("1", "state main string\nembed no-such-language") == ["1 string"])
  }

  @Test func brokenGuestStaysPlain() throws {
    let scratch = try Scratch(["broken/language.limn": "format 1\nnumber\nmatch /(/\n"])
    let catalog = Catalog(Catalog.Sources(user: scratch.path))
    let text = Rope("```broken\n1\n```\n```c\n2\n```\n")
    let tokens = try tokenizer("markdown", in: catalog).tokens(of: text)
    #expect(tokens.filter { $0.kind.name == "number" }.described(in: text) == ["2 number"])
    #expect(catalog.hasDefinition("broken"))
  }

  @Test func depthIsBounded() throws {
    func hasNumber(atDepth depth: Int) throws -> Bool {
      let fences = (1..<depth).map { String(repeating: "`", count: 20 - $0) + "md\n" }.joined()
      return try tokenizer("markdown").tokens(of: Rope(fences + "```c\n1\n")).contains { $0.kind.name == "number" }
    }
    #expect(try hasNumber(atDepth: 4))
    #expect(try !hasNumber(atDepth: 5))
  }
}
