import Languages
import Syntax
import TestSupport
import Testing
import Text
import Tokens

@Suite struct SyntaxTests {
  static func samples() throws -> [Sample] { try Project.samples().filter { try $0.load().language.grammar != nil } }

  /// Edits a text at random, and holds its colours against those of a fresh open.
  static func holdIncrementalEqualToFresh(
    _ source: String, _ language: String, catalog: Catalog = Project.catalog, comparesEveryNode: Bool = false
  ) throws {
    var trial = try EditTrial(source, language, catalog: catalog, comparesEveryNode: comparesEveryNode)
    let rounds = 8 * Project.effort
    for _ in 0..<rounds { try trial.editWildlyAndUndo() }
    // Most wild edits break the text, so gentle ones make up the number of comparisons on sound text.
    let wantedComparisons = 2 * rounds
    for _ in 0..<4 * wantedComparisons where trial.soundComparisons < wantedComparisons { try trial.editGently() }
    #expect(trial.soundComparisons >= wantedComparisons)
  }

  @Test(arguments: try samples(), [false, true])
  func incrementalEqualsFresh(sample: Sample, comparesEveryNode: Bool) throws {
    let (text, language) = try sample.load()
    // XML's scanner asks the C library what a letter is. Outside a worker process only ASCII has any, so this tag's
    // name would be an error that no edit mends.
    let source = text.replacing("<größe ", with: "<size ")
    try Self.holdIncrementalEqualToFresh(source, language.name, comparesEveryNode: comparesEveryNode)
  }

  @Test func comparingEveryNodeSkipsNoSibling() throws {
    let service = SyntaxService(Project.catalog, comparesEveryNode: true)
    var mirror = Mirror(try #require(Self.wideTexts["json"]), "json", service: service)
    let nodeCount = mirror.lastWork.nodesVisited
    try mirror.replace("true", 250, with: "null")
    #expect(try mirror.name(of: "null") == "constant.builtin")
    #expect(mirror.lastWork.nodesCompared >= nodeCount && mirror.lastWork.bytesPainted < 100)
  }

  @Test func incrementalEqualsFreshInLargeScopes() throws {
    let inner = (0..<60).map {
      "  function f\($0)(b, c) { var d = a + b; return c(d, e\($0 % 7)); }\n  var e\($0) = 1;\n"
    }
    try Self.holdIncrementalEqualToFresh("(function (a, e3) {\n\(inner.joined())})();\n", "javascript")
  }

  @Test func incrementalEqualsFreshWithPatternsThatTreeSitterRuns() throws {
    let query = """
      (identifier) @variable
      ((comment)+ @comment.documentation . (function_definition))
      (call function: (primary_expression/identifier) @function.call arguments: (argument_list (string)* @string))
      """
    let scratch = try Scratch(["python/highlights.scm": query])
    let source = String(repeating: "# a\n# b\ndef f(x):\n    return g('s', 't', x)\n\n", count: 4)
    try Self.holdIncrementalEqualToFresh(source, "python", catalog: Project.catalog(queries: scratch.path))
  }

  @Test(arguments: try samples()) func ownMatchingEqualsTreeSitters(sample: Sample) throws {
    let (text, language) = try sample.load()
    let native = Mirror(text, language.name, service: SyntaxService(Project.catalog, allNative: true))
    #expect(native.notices == [])
    try requireSame(Mirror(text, language.name).tokens, native.tokens, in: native.text, "")
  }

  private static let wideTexts = [
    "json": "[\n" + (0..<300).map { #"  {"key": "value", "list": [\#($0), true]}"# }.joined(separator: ",\n") + "\n]\n",
    "python": (0..<300).map { "def f\($0)(a):\n    return g(a, 'b')\n\n" }.joined(),
    "c": "int t[][2] = {\n" + (0..<400).map { "  {NAME_\($0), f(\($0))},\n" }.joined() + "};\n",
  ]

  @Test(arguments: ["json", "python", "c"]) func incrementalEqualsFreshAmongManySiblings(language: String) throws {
    try Self.holdIncrementalEqualToFresh(try #require(Self.wideTexts[language]), language)
  }

  @Test func deletingADefinitionWithAScopeInItRecoloursItsUses() throws {
    var mirror = Mirror("def f():\n# aa\n    list = [s for s in i]\n# bb\n# cc\n    a()\n    g(list)\n", "python")
    #expect(try mirror.name(of: "list", 1) == "variable")
    try mirror.replace("a\n    list = [s for s in i]\n# b", with: "")
    #expect(try mirror.name(of: "list") == "type.builtin")
  }

  @Test func siblingsFarFromAnEditAreNotCompared() throws {
    var mirror = Mirror(try #require(Self.wideTexts["json"]), "json")
    mirror.apply([
      (try mirror.text.range(of: "true", 250), Array("null".utf8)), (try mirror.text.range(of: "90"), [0x31]),
    ])
    #expect(try mirror.name(of: "null") == "constant.builtin" && (1..<200).contains(mirror.lastWork.nodesCompared))
  }

  @Test func scopeLongerThanAPieceIsWalkedOnce() {
    let body = String(repeating: "f(a, b);\n", count: 12_000)
    let inScope = Mirror("function g(a) {\n\(body)}", "javascript").lastWork.nodesVisited
    #expect(inScope < Mirror(body, "javascript").lastWork.nodesVisited + 100)
  }

  @Test func deepTreeIsWalkedAFewTimes() {
    let mirror = Mirror(String(repeating: "[", count: 150_000) + String(repeating: "]", count: 150_000), "json")
    #expect(mirror.lastWork.nodesVisited < 5 * 150_000 && mirror.tokens.count == 1)
  }

  @Test func fieldThatChangesInPlaceChangesTheColour() throws {
    let scratch = try Scratch(["c/highlights.scm": "(for_statement condition: (identifier) @label)"])
    var mirror = Mirror(
      "void f() { for (aaa;bbb;) {} }", "c", service: SyntaxService(Project.catalog(queries: scratch.path)))
    mirror.apply([(23..<24, []), (16..<16, [0x3B])])
    #expect(mirror.tokens.described(in: mirror.text) == ["aaa label"])
  }

  @Test func editToAnUncapturedNodeChangesTheCapturedOne() throws {
    let query =
      #"((call function: (identifier) @_name arguments: (argument_list (string) @string.regexp)) (#eq? @_name "rx"))"#
    let scratch = try Scratch(["python/highlights.scm": query])
    var mirror = Mirror(
      "rx(1,\n   2,\n   'a+')\n", "python", service: SyntaxService(Project.catalog(queries: scratch.path)))
    #expect(try mirror.name(of: "'a+'") == "string.regexp")
    try mirror.replace("x", with: "y")
    #expect(try mirror.name(of: "'a+'") == "none")
  }

  @Test func statementBeforeADocstringUnmakesIt() throws {
    let query = "(string) @string (block . (expression_statement (string) @string.documentation))"
    let scratch = try Scratch(["python/highlights.scm": query])
    var mirror = Mirror(
      "def f():\n    \n\n    'text'\n", "python", service: SyntaxService(Project.catalog(queries: scratch.path)))
    #expect(try mirror.name(of: "'text'") == "string.documentation")
    try mirror.replace("    \n", with: "    pass\n")
    #expect(try mirror.name(of: "'text'") == "string")
  }
}
