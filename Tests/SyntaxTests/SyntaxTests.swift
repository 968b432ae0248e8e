import Engine
import Languages
import Syntax
import TestSupport
import Testing
import Text
import Tokens

@Suite struct SyntaxTests {
  static func samples() throws -> [Sample] { try Project.samples().filter { try $0.load().language.grammar != nil } }

  /// Error recovery depends on the old tree, so broken text is held against its own trees, and sound text against new ones.
  static func holdIncrementalEqualToFresh(_ source: String, _ language: String, catalog: Catalog = Project.catalog)
    throws
  {
    var mirror = Mirror(source, language, service: SyntaxService(catalog))
    let (original, freshService) = (mirror.tokens, SyntaxService(catalog))
    try #require(mirror.notices == [] && original.contains { $0.kind != .unknown })
    var random = Random(seed: 1)
    for round in 0..<8 * Project.effort {
      var undo: [(range: Range<Int>, bytes: [UInt8])] = []
      for _ in 0...random.below(3) {
        var edit = random.edit(of: mirror.text)
        edit.bytes = edit.bytes.filter { $0 != .carriageReturn }
        undo.append((TextEdit(old: edit.range, newLength: edit.bytes.count).new, mirror.text.bytes(in: edit.range)))
        mirror.apply([edit], budget: random.pick([97, 1 << 20]))
        let context = "round \(round), \(edit.range) to \(String(decoding: edit.bytes, as: UTF8.self).debugDescription)"
        let (repainted, hasError) = try #require(mirror.service.repainted(1))
        try requireSame(mirror.tokens, repainted, in: mirror.text, "repainted; \(context)")
        guard !hasError else { continue }
        let fresh = Mirror(mirror.text.string(in: mirror.text.all), language, service: freshService)
        try requireSame(mirror.tokens, fresh.tokens, in: mirror.text, "fresh; \(context)")
      }
      mirror.apply(undo.reversed())
      try requireSame(
        mirror.tokens, original, in: mirror.text,
        "after undoing \(undo.map { ($0.range, String(decoding: $0.bytes, as: UTF8.self)) })")
    }
  }

  @Test(arguments: try samples()) func incrementalEqualsFresh(sample: Sample) throws {
    let (text, language) = try sample.load()
    try Self.holdIncrementalEqualToFresh(text, language.name)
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

  @Test func siblingsFarFromAnEditAreNotCompared() throws {
    var mirror = Mirror(try #require(Self.wideTexts["json"]), "json")
    mirror.apply([
      (try mirror.text.range(of: "true", 250), Array("null".utf8)), (try mirror.text.range(of: "90"), [0x31]),
    ])
    #expect(try mirror.name(of: "null") == "constant.builtin" && (1..<200).contains(mirror.lastWork.nodesCompared))
  }

  @Test func scopeLongerThanAPieceIsWalkedOnce() {
    func nodesVisited(around body: (String, String)) -> Int {
      Mirror(body.0 + String(repeating: "f(a, b);\n", count: 12_000) + body.1, "javascript").lastWork.nodesVisited
    }
    #expect(nodesVisited(around: ("function g(a) {\n", "}")) < nodesVisited(around: ("", "")) + 100)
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

  @Test func garbledReportsAreRejected() throws {
    var job = SyntaxJob(document: 1)
    (job.opening, job.budget) = (.init(language: "json", limits: .init(injectionDepth: 1, regexSteps: 1_000_000)), 100)
    job.replacements = [.init(range: 0..<0, bytes: Array(#"{"a": [1, true]}"#.utf8))]
    let message = WorkerMessage.report(SyntaxService(Project.catalog).run(job))
    let content = Array(message.frame.dropFirst(4))
    #expect(try WorkerMessage(content: content) == message)
    for length in content.indices {
      #expect(throws: GarbledMessage.self) { try WorkerMessage(content: Array(content[..<length])) }
    }
  }
}
