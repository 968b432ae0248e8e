import JSON
import Syntax
import TestSupport
import Testing
import Text

extension Editor {
  /// An editor that takes nested symbols of every kind.
  fileprivate convenience init(outlining text: String, _ language: String) throws {
    let offer: JSON = ["hierarchicalDocumentSymbolSupport": true, "symbolKind": ["valueSet": [1, 26]]]
    try self.init(text, language, capabilities: ["textDocument": ["documentSymbol": offer]])
  }

  /// The outline on one line, such as `class A (method f)`.
  fileprivate func outline() throws -> String {
    func describe(_ symbols: JSON?) -> String {
      (symbols?.elements ?? []).map { symbol in
        let kind = SymbolKind.allCases.first { $0.number == symbol["kind"]?.integer }?.rawValue ?? "?"
        return "\(kind) \(symbol["name"]?.string ?? "")" + (symbol["children"].map { " (\(describe($0)))" } ?? "")
      }.joined(separator: ", ")
    }
    return describe(try request("textDocument/documentSymbol"))
  }

  fileprivate func position(_ offset: Int) -> JSON? { positions(offset..<offset)["start"] }

  fileprivate func crumbs(at offset: Int) throws -> [String] {
    try request("limn/enclosingSymbols", ["position": position(offset)]).elements?.compactMap { $0["name"]?.string }
      ?? []
  }

  fileprivate func objects(in range: Range<Int>? = nil) throws -> [TextObject] {
    try (request("limn/textObjects", ["range": range.map(positions)]).elements ?? []).map {
      TextObject(range: try offsets($0["range"]), name: $0["name"]?.string ?? "")
    }
  }

  fileprivate func texts(of name: String, in range: Range<Int>? = nil) throws -> [String] {
    try objects(in: range).filter { $0.name == name }.map { text.string(in: $0.range) }
  }
}

@Suite struct OutlineTests {
  /// Each row has a language, a text and its outline.
  private static let outlines: [[String]] = [
    [
      "c",
      "struct s { int *a; };\nstatic char **f(int x) { int y; }\nint g(void);\nint v = 1;\nint (*p)(void);\n#define M 1\n",
      "struct s (field a), function f, function g, variable v, constant M",
    ],
    [
      "cpp", "namespace n { class A { int x; int &f(); void g() {} }; int &A::f() {} }",
      "namespace n (class A (field x, method f, method g), function A::f)",
    ],
    [
      "csharp", "namespace N { class A { int x; A() {} int P { get; } void F() {} } }",
      "namespace N (class A (field x, constructor A, property P, method F))",
    ],
    ["css", "@media print {\n  a,\n  b { top: 0 }\n}\n", "module @media print { (class a, b)"],
    [
      "dockerfile", "FROM a AS build\nARG X=1\nFROM b:2\nENV Y=2\n",
      "module build (variable X), module b:2 (variable Y)",
    ],
    [
      "go", "package p\ntype T struct{ a, b int }\nconst C = 1\nfunc (t T) M() { var x int }\n",
      "struct T (field a, field b), constant C, method M",
    ],
    [
      "haskell", "data T = A | B\nf :: T -> T\nf x = x\nmain = f A\n",
      "struct T (constructor A, constructor B), function f, function main",
    ],
    ["html", "<div><br/><script>function f() {}</script></div>", "field div (field br, field script (function f))"],
    [
      "java", "class A { int x; A() {} enum E { B } void f() {} }",
      "class A (field x, constructor A, enum E (enumMember B), method f)",
    ],
    [
      "javascript", "class A { x = 1; constructor() {} m() { let y } }\nconst f = () => {}, v = 1;\n",
      "class A (property x, constructor constructor, method m), function f, variable v",
    ],
    ["json", #"{"a": {"b": [{"c": 1}]}, "": 2}"#, #"key a (key b (key c)), key """#],
    ["jsonc", "// c\n{\"a\": 1}", "key a"],
    ["kotlin", "class A {\n  val x = 1\n  fun f() {\n    val y = 2\n  }\n}\n", "class A (property x, method f)"],
    [
      "lua", "local M = {}\nfunction M.f() local x = 1 end\nlocal g = function() end\n",
      "variable M, function M.f, function g",
    ],
    ["makefile", "X = 1\n.PHONY: all\nall: a\n\ttrue\n", "variable X, function all"],
    [
      "markdown", "A\n=\n### B\n<p>\n\nC\n-\n```py\ndef f(): pass\n```\n> # Q\n\n# D\n",
      "string A (string B, string C (function f)), string D",
    ],
    [
      "php", "<p><?php class A { const C = 1; public $x; function f() {} }",
      "class A (constant C, property $x, method f)",
    ],
    ["python", "class A:\n  @d\n  def f(self):\n    def g(): pass\n", "class A (method f (function g))"],
    [
      "ruby", "module M\n  class A\n    X = 1\n    def self.f; end\n  end\nend\n",
      "module M (class A (constant X, method f))",
    ],
    ["rust", "struct P { x: u8 }\nimpl T for P { fn f() {} }\n", "struct P (field x), object impl T for P (method f)"],
    ["scala", "object O {\n  val x = 1\n  def f(a: Int) = a\n}\n", "object O (property x, method f)"],
    ["shellscript", "f() { :; }\nfunction g { :; }\n", "function f, function g"],
    ["sql", "CREATE TABLE s.t (id INT);\n", "struct s.t (field id)"],
    [
      "swift", "struct S {\n  var x = 1\n  init() {}\n  func f() -> Int { 1 }\n}\n",
      "struct S (property x, constructor init, method f)",
    ],
    ["toml", "a = 1\n[b.c]\nd = 2\n[[e]]\n", "key a, object b.c (key d), array e"],
    [
      "typescript", "interface I { p: number; m(): void }\nenum E { A, B = 1 }\n",
      "interface I (property p, method m), enum E (enumMember A, enumMember B)",
    ],
    ["typescriptreact", "const App = () => <a/>;\n", "function App"],
    ["xml", "<a><b/></a>", "field a (field b)"],
    ["yaml", "a:\n  'b': 1\n  c:\n    - d: 2\ne: 3\n", "key a (key b, key c (key d)), key e"],
    ["zig", "const S = struct {\n    x: u8,\n    fn f() void {}\n};\n", "struct S (field x, method f)"],
  ]

  @Test(arguments: outlines) func outlineIsTheSameWithAnyLineEnd(row: [String]) throws {
    for lineEnd in ["\n", "\r\n"] {
      #expect(try Editor(outlining: row[1].replacing("\n", with: lineEnd), row[0]).outline() == row[2])
    }
  }

  @Test func everyLanguageWithFilesAndATreeIsCovered() throws {
    let parsed = Project.catalog.languages.filter { $0.hasFiles && $0.grammar != nil }.map(\.name)
    #expect(Set(parsed) == Set(Self.outlines.map { $0[0] }))
    for name in parsed { #expect(try !Project.catalog.queries("textobjects", of: name).isEmpty, "\(name)") }
  }

  /// Each row has a language, a text, the name of an object, and the texts of all objects with that name.
  @Test(arguments: [
    ["c", "int f(int a, /* c */ int b) { g(1, 2); }", "parameter.around", "int a,", "int b", "1,", ", 2"],
    ["c", "int x; // a\n// b\n  // c\n\n// d\n", "comment.around", "// a", "// b\n  // c", "// d"],
    ["rust", "/// a\r\n/// b\r\nfn f() {}", "comment.around", "/// a\r\n/// b"],
    ["go", "package p\nfunc f() { x() }", "block.inside", " x() "],
    ["python", "class A:\n  def f(é): pass\n", "class.inside", "def f(é): pass"],
    ["markdown", "```js\nfunction f(a) { }\n```\n", "function.around", "function f(a) { }"],
    ["html", "<p>a <b>c</b></p>", "block.inside", "a <b>c</b>", "c"],
    ["swift", "func f(a: Int, b: Int) {}", "parameter.inside", "a: Int", "b: Int"],
    ["zig", "fn f(a: u8) void { g(1, 2); }", "parameter.inside", "a: u8", "1", "2"],
    ["json", #"{"a": [1]}"#, "entry.inside", "[1]", "1"],
    ["cmake", "f(a, \"b,c\") # d\n", "parameter.inside", "a", "\"b,c\""],
    ["cmake", "# a\n# b\nf()\n", "comment.around", "# a\n# b"],
    ["plaintext", "a\n{\n  b\n\n  c\n}\nd\n", "block.around", "a\n{\n  b\n\n  c\n}"],
  ]) func objectsHaveTheirText(row: [String]) throws {
    #expect(try Editor(row[1], row[0]).texts(of: row[2]) == Array(row[3...]))
  }

  @Test func longRunOfCommentsIsWholeFromAnyPlace() throws {
    let run = (1...200).map { "# line \($0)" }.joined(separator: "\n")
    let editor = try Editor("x = 1\n\(run)\ny = 2\n", "python")
    #expect(try editor.texts(of: "comment.around", in: 900..<900) == [run])
  }

  @Test func injectedObjectIsFoundBetweenThePartsOfItsTree() throws {
    let block = "if a; then \\\n# note\n      b; \\\n    fi"
    let editor = try Editor("RUN \(block)\n", "dockerfile")
    for line in 1...3 {
      let offset = editor.text.start(ofLine: line)
      #expect(try editor.texts(of: "block.around", in: offset..<offset) == [block])
    }
  }

  /// What is said about one place must be what the answer for the whole text has there.
  @Test(arguments: try Project.samples()) func placesAgreeWithTheWholeText(sample: Sample) throws {
    let (text, language) = try sample.load()
    let editor = try Editor(outlining: text, language.name)
    _ = try editor.settle()
    let all = try editor.objects()
    let symbols = try editor.request("textDocument/documentSymbol")
    for part in 1...4 {
      let offset = editor.text.start(ofLine: part * editor.text.lineCount / 5)
      #expect(try editor.objects(in: offset..<offset) == all.filter { $0.range.touches(offset..<offset) })

      var crumbs: [String] = []
      var level = symbols.elements
      while let holder = try level?.last(where: { try editor.offsets($0["range"]).touches(offset..<offset) }) {
        crumbs.append(holder["name"]?.string ?? "")
        level = holder["children"]?.elements
      }
      #expect(try editor.crumbs(at: offset) == crumbs)

      guard let name = all.first?.name else { continue }
      let starts = all.filter { $0.name == name }.map(\.range.lowerBound)
      for (direction, start) in [("forward", starts.first { $0 > offset }), ("backward", starts.last { $0 < offset })] {
        let params: JSON = [
          "position": editor.position(offset), "name": .string(name), "direction": .string(direction),
        ]
        let found = try editor.request("limn/nextTextObject", params)["range"]
        #expect(try found.map(editor.offsets)?.lowerBound == start)
      }
    }
  }

  @Test func textWithNoTreeIsOutlinedByItsIndentation() throws {
    let editor = try Editor(outlining: "server {\n  if x {\n    a\n  }\n}\nother:\n  b\n", "plaintext")
    #expect(try editor.outline() == "namespace server, namespace other")
    #expect(try editor.crumbs(at: 22) == ["server"])
  }

  @Test func deepOutlineIsCutShort() throws {
    let text = String(repeating: #"{"a":"#, count: 300) + "1" + String(repeating: "}", count: 300)
    #expect(try Editor(outlining: text, "json").crumbs(at: 1500).count == 48)
  }

  @Test func quantifiedCapturesOfAUsersQueryAreJoined() throws {
    let query =
      "(comment)+ @note.around\n(parameters ((_) @parameter.inside . \",\"? @parameter.around) @parameter.around)"
    let session = try Session(files: ["own/python/textobjects.scm": query], call: "--queries own 2>errors")
    session.open("a.py", "# a\n# b\ndef f(x, y): pass\n")
    let text = Rope("# a\n# b\ndef f(x, y): pass\n")
    let found = try session.ask("limn/textObjects", "a.py").elements?.map { object in
      let ends = try ["start", "end"].map { try JSON.decode(Position.self, from: object["range"]?[$0]?.bytes ?? []) }
      return
        "\(object["name"]?.string ?? "") \(text.string(in: text.locate(ends[0], .utf8).offset..<text.locate(ends[1], .utf8).offset))"
    }
    #expect(Set(["note.around # a\n# b", "parameter.around x,", "parameter.inside x"]).isSubset(of: found ?? []))
  }

  @Test func badQueryCostsOnlyItsOwnService() throws {
    let files = ["own/python/outline.scm": "(function_definition) @definition.funtion"]
    let session = try Session(files: files, call: "--queries own 2>errors")
    session.open("a.py", "def f(x):\n  pass\n")
    for _ in 1...2 { #expect(try session.ask("textDocument/documentSymbol", "a.py").elements?.count == 1) }
    #expect(try session.ask("limn/textObjects", "a.py").elements?.contains { $0["name"] == "parameter.inside" } == true)
    #expect(try session.layers("a.py") == ["lexer", "syntax"])
    #expect(try session.notices().count { $0.contains("outline.scm:1") } == 1)

    let check = try Scratch(files).run("limn check --language python --queries own")
    #expect(check.status == 1 && check.output.contains("definition.function"))
  }
}
