import Languages
import Platform
import Syntax
import TestSupport
import Testing
import Text

@Suite struct FileScopeTests {
  /// With a query of the user's, a language is parsed whole, and its file-level definitions give colours.
  private static let usersQueries = [
    "python/highlights.scm": "; extends\n", "javascript/highlights.scm": "; extends\n",
  ]

  private func catalog(user: Scratch) -> Catalog { Catalog(.init(user: user.path, grammars: [Project.grammars])) }

  private func uses(of part: String, _ occurrence: Int = 0, in mirror: Mirror) throws -> [String] {
    var job = SyntaxJob(document: Mirror.document)
    job.questions = [.uses(at: try mirror.text.range(of: part, occurrence).lowerBound)]
    guard case .uses(let uses) = mirror.service.run(job).answers.first else { return [] }
    return uses.map { "\(mirror.text.line(at: $0.range.lowerBound))\($0.isDefinition ? "=" : "")" }
  }

  @Test func moduleLevelPythonNamesHaveOccurrences() throws {
    let mirror = Mirror(
      """
      import os.path
      size = 1
      def grow(size): return size + os.sep
      @cached
      def area(): return grow(size) + a.size + sizes
      class Box:
          size = 2
          def get(self): return size, Box, area
      """, "python")
    #expect(try uses(of: "size", in: mirror) == ["1=", "4", "7"])
    #expect(try uses(of: "size", 2, in: mirror) == ["2=", "2"])
    #expect(try uses(of: "grow", 1, in: mirror) == ["2=", "4"])
    #expect(try [uses(of: "os", in: mirror), uses(of: "area", in: mirror)] == [["0=", "2"], ["4=", "7"]])
    #expect(try uses(of: "Box", in: mirror) == ["5=", "7"])
  }

  @Test(arguments: [
    ("python", "try:\n  import name\nexcept E: pass\nname.a()\n", ["1=", "3"]),
    ("python", "if a:\n  def name(): pass\n@name\ndef f(): pass\n", ["1=", "2"]),
    ("python", "class Name: pass\ndef f(a: Name): pass\n", ["0=", "1"]),
    ("javascript", "import { name } from 'a'\nname()\n", ["0=", "1"]),
    ("go", "package p\nfunc name() {}\nfunc f() { name() }\n", ["1=", "2"]),
  ]) func otherFileLevelNamesHaveOccurrences(language: String, text: String, expected: [String]) throws {
    #expect(try uses(of: "ame", in: Mirror(text, language)) == expected)
  }

  @Test func fileLevelNameHidesABuiltinUntilItIsRenamed() throws {
    let source = "def f(): return list, id\nclass A:\n    id = 1\nlist = 1\n"
    #expect(try Mirror(source, "python").name(of: "list") == "type.builtin")
    let scratch = try Scratch(Self.usersQueries)
    var mirror = Mirror(source, "python", service: SyntaxService(catalog(user: scratch)))
    #expect(try [mirror.name(of: "list"), mirror.name(of: "id")] == ["variable", "function.builtin"])
    try mirror.replace("list", 1, with: "lost")
    #expect(try mirror.name(of: "list") == "type.builtin")
    try mirror.replace("lost", with: "list")
    #expect(try mirror.name(of: "list") == "variable")
  }

  @Test func parameterOfASignatureStaysThere() throws {
    let mirror = Mirror("interface A { f(size: number): void }\ng(size)\n", "typescript")
    #expect(try mirror.name(of: "size", 1) == "variable")
  }

  /// The queries are those in the grammar's wheel.
  private func mirror(_ text: String, withMakersQueriesOf language: String) throws -> Mirror {
    let pins = try String(
      decoding: Files.read("\(Project.root)/Sources/Base/Resources/grammars/pins.tsv"), as: UTF8.self)
    let pin = try #require(pins.split(separator: "\n").first { $0.hasPrefix("\(language)\t") }).split(separator: "\t")
    let scratch = try Scratch()
    let result = try scratch.run(
      """
      source '\(Project.root)/scripts/setup.sh' && need_python_tools makers-\(language) \(pin[1])==\(pin[2]) &&
        mkdir \(language) && cp "$tools"/makers-\(language)/*/queries/{highlights,locals}.scm \(language)
      """)
    try #require(result.status == 0, "\(result.errors)")
    return Mirror(text, language, service: SyntaxService(Project.catalog(queries: scratch.path)))
  }

  @Test func rubysOwnQueriesTellVariablesFromCalls() throws {
    let mirror = try mirror(
      "top = 1\ntop\nother\ndef f\n  own = top\n  own\nend\n[].each { top }\n", withMakersQueriesOf: "ruby")
    #expect(
      try (0..<4).map { try mirror.name(of: "top", $0) } == ["variable", "variable", "function.method", "variable"])
    #expect(try [mirror.name(of: "own"), mirror.name(of: "own", 1)] == ["variable", "variable"])
    #expect(try mirror.name(of: "other") == "function.method")
  }

  @Test func javaScriptsOwnQueriesLetADefinitionHideABuiltin() throws {
    let text = "f(window)\nlet window = 1\nf(window)\n{ let module = 2 }\nf(module)\nconst go = () => 1\nf(go)\n"
    let mirror = try mirror(text, withMakersQueriesOf: "javascript")
    #expect(try (0..<3).map { try mirror.name(of: "window", $0) } == ["variable.builtin", "variable", "variable"])
    #expect(try (0..<2).map { try mirror.name(of: "module", $0) } == ["variable", "variable.builtin"])
    #expect(try mirror.name(of: "go", 1) == "function")
  }

  /// With `capturesRoot`, the query has a scope for the whole file, as other editors' queries do.
  @Test(arguments: [false, true]) func keystrokeOnATopLevelNameCostsOnlyItsUses(capturesRoot: Bool) throws {
    let scratch = try Scratch([
      "python/highlights.scm": "(identifier) @variable (function_definition name: (identifier) @function)",
      "python/locals.scm": """
      [(module) (function_definition)] @local.scope (identifier) @local.reference
      ((function_definition name: (identifier) @local.definition.function) (#set! definition.function.scope "parent"))
      """,
    ])
    let user = try Scratch(Self.usersQueries)
    let service = SyntaxService(capturesRoot ? Project.catalog(queries: scratch.path) : catalog(user: user))
    let filler = (0..<1000).map { "def f\($0)(a):\n    return g(a, 'b')\n" }.joined()
    var mirror = Mirror("def target(): pass\n\(filler)h(target)\n", "python", service: service)
    let use = mirror.text.count - "target)\n".utf8.count
    #expect(try mirror.name(of: "target", 1) == "function")
    for (count, letter) in zip(1..., "abc".utf8) {
      mirror.apply([(10..<10, [letter])])
      #expect(mirror.lastWork.bytesPainted < 100 && mirror.lastWork.nodesVisited < 200)
      #expect(mirror.tokens.first { $0.range.contains(use + count) }?.kind.name == "variable")
    }
    mirror.apply([(10..<13, [])])
    #expect(try mirror.name(of: "target", 1) == "function" && mirror.lastWork.bytesPainted < 100)
  }

  @Test(arguments: [
    ("python", "def q(): return Q, qq, len\nlen = q\nclass qq: pass\nq = len(qq)\nimport a\nQ = a\n"),
    ("javascript", "f(q, qq, window)\nfunction q() { return qq }\nconst qq = () => q\nvar window = a\nclass a {}\n"),
    ("lua", "f(q, a)\nlocal function q() return a end\nlocal a = q\nlocal q = q\nf(q, a)\n"),
    ("ruby", "p q\np = 1\ndef q\n  p\nend\n[].each { p }\n"),
    ("markdown", "```python\nf(q, len)\ndef q(): pass\nlen = q\n```\n"),
  ]) func incrementalEqualsFresh(language: String, text: String) throws {
    try SyntaxTests.holdIncrementalEqualToFresh(String(repeating: text, count: 2), language)
  }
}
