import Languages
import Platform
import Syntax
import TestSupport
import Testing
import Text
import Tokens

@Suite struct SectionTests {
  /// For each language that is cut, some items that put all of its rules to use. A text is a row of these.
  private static let items: [String: [String]] = [
    "python": [
      "def f(a, b=1):\n    return a + len(b)\n", "@cache\ndef g(x):\n    '''\n\ndef not_code():\n'''\n    return x\n",
      "class A(B,\n        C):\n    x = 1\n\n    def m(self, y):\n        return y\n\n    # Why.\n    @property\n    def n(self):\n        def inner():\n            pass\n\n        def other():\n            return self\n",
      "TABLE = [\n1,\n\n2]\n", "if x:\n    def h(z): pass\n\n    def i(): pass\nelse:\n    pass\n",
      "s = 'a\\\n(' # (\n",
    ],
    "c": [
      "int f(int a) {\n  return a + '{';\n}\n", "/*\n\nint no(void);\n*/\nstatic char *s = \"}\";\n",
      "#ifdef A\n\nint g(int b);\n\n#define M(x) { \\\n  x\n\nint h;\n#else\n\nlong h;\n\nlong i;\n#endif\n",
      "#if 0\nint a;\n\nint dead(void) { return 1; }\n#endif\n", "void j(int c)\n{\nint d = c;\n\nint e = c;\n}\n",
      "typedef struct {\n  int x;\n}\n\nname_t;\n",
    ],
    "cpp": [
      "namespace a { namespace b {\n\nint f(int x) { return x; }\n\ntemplate <class T>\nT g(T y) { return y; }\n\nA::A()\n    : m(1) {\n}\n\nint h;\n} }\n",
      "auto s = R\"x(\n\nint no;\n)\")x\";\n", "class C {\npublic:\n  int m(int z) { return z; }\n\n  int n;\n};\n",
    ],
    "rust": [
      "fn f<'a>(x: &'a str) -> char {\n    '{'\n}\n", "const S: &str = r#\"\"\n\nfn no() {}\n\"#;\n",
      "/* /* */\n\nfn no() {}\n*/\n#[derive(Debug)]\n\nstruct A;\n",
      "mod m {\n    use a::b;\n\n    impl<T> A<T>\n    where\n        T: B,\n    {\n        fn g(y: u8) { y; }\n\n        /// Doc.\n        pub fn h(&self) { m! { self.a } }\n    }\n\n    fn i() {}\n}\n",
    ],
    "go": [
      "// F is one.\nfunc F(a int) int {\n\treturn a\n}\n", "var s = `\n\nfunc no() {}\n`\n",
      "type T struct{ a int }\n",
    ],
    "javascript": [
      "function f(a) {\n  return a / 2 + /[{]/.test(a);\n}\n", "const t = `${`{`}\n\nfunction no() {}\n`;\n",
      "export class A extends B {\n  m(x) { return x; }\n\n  // Why.\n  static n(y) { return <p>don't {y}</p>; }\n\n  o = 1;\n}\n",
      "(function (w) {\n\nvar inner = w;\n\nfunction g() { return w; }\n\n})(window);\n", "let u = 1 +\n\nf(2)\n",
    ],
    "typescript": [
      "interface I { a: number }\n",
      "@Thing()\n\nclass A<T extends B<C>> {\n  private m(x: T) { return x; }\n\n  public n(y: T) { return y; }\n}\n",
      "namespace N {\nconst v = 1;\n\nfunction f() { return v; }\n}\n",
    ],
    "typescriptreact": [
      "const a = (p: P) => <b>{p}</b>;\n", "export function f(x: number) {\n  return <i>'</i>;\n}\n",
    ],
    "java": [
      "public class A extends B {\n  int x;\n\n  /** Doc. */\n  A(int y) { x = y; }\n\n  @Override\n  String s() { return \"\"\"\n\n  int no;\n  \"\"\"; }\n\n  interface I {\n    void f(int z);\n\n    void g();\n  }\n}\n",
      "enum E {\n  A, B;\n\n  int f() { return '}'; }\n}\n",
    ],
    "csharp": [
      "namespace N\n{\n  public class A : B\n  {\n    int x;\n\n    [Test]\n    public string F(int y) => @\"\n\n    public int no;\"\"\";\n\n#if X\n    public int a;\n\n    public int b;\n#endif\n\n    private int P { get; }\n  }\n}\n"
    ],
    "kotlin": [
      "fun f(a: Int) = \"${g(\"{\")} $a\"\n", "val s = \"\"\"\n\nfun no() {}\n\"\"\"\n",
      "class A(val x: Int) : B() {\n  fun m(y: Int) = y\n\n  @Test\n\n  fun n() {}\n\n  override fun o(z: Int) { z }\n}\n",
    ],
    "swift": [
      "func f(a: Int) -> String { \"\\(g(\"{\")) \\(a)\" }\n", "let s = #\"\"\"\n\nfunc no() {}\n\"\"\"#\n",
      "public struct A: B {\n  var x = 1\n\n  /// Doc.\n  @inlinable\n  func m(y: Int) -> Int { y }\n\n  init(z: Int) { x = z }\n}\n",
    ],
    "css": [
      "a { color: red; }\n", "/*\n\nb { no: 1; }\n*/\n.c { background: url(a/b); content: '('; }\n",
      "@media print {\n\nd { top: 0; }\n\ne { top: 0; }\n}\n",
    ],
    "markdown": [
      "# Title\n", "Some *text*\nand `code`.\n", "## Part\n",
      "```python\ndef f(): pass\n\nx = 1\n\n# No heading\n```\n",
      "- ```\n  a\n\n  b\n  ```\n- c\n", "<!--\n\nHidden\n\n-->\n", "~~~~\n~~~\n\nText\n~~~~\n", "<div>\n~~~\n</div>\n",
    ],
  ]

  private func text(of language: String, _ random: inout Random) throws -> String {
    let items = try #require(Self.items[language])
    return (0..<3).flatMap { _ in items.shuffled(using: &random) }.joined(separator: "\n")
  }

  private func sections(of mirror: Mirror) throws -> [Section] {
    try #require(mirror.service.repainted(Mirror.document)).sections
  }

  @Test func everyLanguageWithRulesIsTried() throws {
    var cut: Set<String> = []
    for language in Project.catalog.languages {
      guard let rules = try ParsingRules(of: language.name), try SectionPatterns(rules) != nil else { continue }
      cut.insert(language.name)
    }
    #expect(cut == Set(Self.items.keys))
  }

  @Test(arguments: items.keys.sorted(), ["\n", "\r\n"])
  func sectionsGiveTheColoursAndTheStructureOfTheWholeText(language: String, lineEnd: String) throws {
    var random = Random(seed: 1)
    let source = try text(of: language, &random).replacing("\n", with: lineEnd)
    let whole = Mirror(source, language)
    let cut = Mirror(source, language, parsing: .inSections(leastBytes: 1))
    try #require(whole.service.repainted(Mirror.document)?.hasError == false, "\(whole.answer(.errors) as Any)")
    try requireSame(cut.tokens, whole.tokens, in: whole.text, language)
    #expect(try sections(of: cut).count >= 5)

    var questions: [SyntaxQuestion] = [
      .folds, .errors, .nestedDocuments, .symbols(cut.text.all), .prose(in: cut.text.all),
    ]
    questions += [.indentation(cut.text.all), .textObjects(cut.text.all, search: nil)]
    for _ in 0..<30 {
      let offset = random.range(in: cut.text, longest: 0).lowerBound
      let search = TextObjectSearch(name: "function.around", isForward: random.oneIn(2))
      questions += [.uses(at: offset), .pair(at: offset), .indentation(offset..<offset)]
      questions.append(.textObjects(offset..<offset, search: search))
    }
    for question in questions {
      #expect(Self.sorted(cut.answer(question)) == Self.sorted(whole.answer(question)), "\(question)")
    }
  }

  /// The order of these answers is no part of their meaning.
  private static func sorted(_ answer: SyntaxAnswer?) -> SyntaxAnswer? {
    switch answer {
    case .folds(let items): .folds(items.sorted { "\($0)" < "\($1)" })
    case .symbols(let items): .symbols(items?.sorted { "\($0)" < "\($1)" })
    default: answer
    }
  }

  @Test(arguments: items.keys.sorted())
  func editsThatMoveCutsEndAsAFreshOpenDoes(language: String) throws {
    var random = Random(seed: 2)
    let parsing = Parsing.inSections(leastBytes: random.pick([4, 24]))
    let service = SyntaxService(Project.catalog)
    var mirror = Mirror(try text(of: language, &random), language, parsing: parsing)
    var cutCounts: Set<Int> = []
    for round in 0..<60 * Project.effort {
      var edits: [(range: Range<Int>, bytes: [UInt8])] = []
      var text = mirror.text
      for _ in 0...random.below(2) {
        var edit = random.edit(of: text)
        if random.oneIn(5) { edit.bytes = Array(("\n\n" + random.pick(try #require(Self.items[language]))).utf8) }
        // Workers never get a lone CR.
        edit.bytes.removeAll { $0 == .carriageReturn }
        text.replace(edit.range, with: edit.bytes)
        edits.append(edit)
      }
      mirror.apply(edits, budget: random.pick([16, 1 << 20]))
      let fresh = Mirror(text.string(in: text.all), language, service: service, parsing: parsing)
      try requireSame(mirror.tokens, fresh.tokens, in: text, "round \(round)")
      let (edited, opened) = (try sections(of: mirror), try sections(of: fresh))
      try #require(edited == opened, "round \(round)")
      cutCounts.insert(try sections(of: mirror).count)
      try #require(mirror.answer(.errors) == fresh.answer(.errors), "round \(round)")
      if round % 15 == 14 { mirror.apply([(text.all, Array(try self.text(of: language, &random).utf8))]) }
    }
    #expect(cutCounts.count > 1)
  }

  @Test(arguments: [
    ("rust", "fn f(a: u8) {\n    if a {\n        g(a);\n    }\n}\n\n", "g(a)", "{"),
    ("c", "int f(int a) {\n  if (a) {\n    g(a);\n  }\n}\n\n", "g(a)", "("),
    ("python", "def f(a):\n    g(a)\n    return a\n\n", "g(a)", "["),
    ("markdown", "Some *text* that\ngoes on.\n\n", "goes", "*"),
  ])
  func openedBracketCostsOneSection(language: String, item: String, place: String, bracket: String) throws {
    var mirror = Mirror(String(repeating: item, count: 400), language, parsing: .inSections(leastBytes: 64))
    try mirror.replace(place, 200, with: bracket + place)
    #expect(mirror.lastWork.bytesPainted > 0 && mirror.lastWork.bytesPainted < 20 * item.utf8.count)
  }

  @Test func openedCommentJoinsSectionsUntilItIsClosed() throws {
    let source = String(repeating: "int f(int a) {\n  return a;\n}\n\n", count: 1000)
    var mirror = Mirror(source, "c", parsing: .inSections(leastBytes: 16))
    let before = try sections(of: mirror)
    try mirror.replace("int f", 10, with: "/* int f")
    mirror.apply([(mirror.text.count..<mirror.text.count, Array("*/".utf8))])
    #expect(try mirror.name(of: "return", 900) == "comment")
    try mirror.replace("/* ", with: "")
    try mirror.replace("*/", with: "")
    #expect(try sections(of: mirror) == before && mirror.name(of: "return", 900) == "keyword.return")
  }

  @Test func fileLevelNameIsFoundInEveryPart() throws {
    let filler = String(repeating: "def other(total):\n    return total\n\n", count: 50)
    let source = "def first():\n    return total\n\n\(filler)total = 1\n\n\(filler)print(total)\n"
    let mirror = Mirror(source, "python", parsing: .inSections(leastBytes: 16))
    guard case .uses(let uses) = mirror.answer(.uses(at: mirror.text.count - 3)) else { throw CancellationError() }
    #expect(try uses.map(\.range) == [0, 101, 202].map { try mirror.text.range(of: "total", $0) })
    #expect(uses.map(\.isDefinition) == [false, true, false])
  }

  @Test func changedDefinitionInALargeScopeRepaintsOnlyItsUses() throws {
    let filler = String(repeating: "  other(1);\n", count: 1000)
    var mirror = Mirror("function f(given) {\n  use(given);\n\(filler)  use(given, givens);\n}\n", "javascript")
    #expect(try mirror.name(of: "given", 2) == "variable.parameter")
    try mirror.replace("given", with: "givens")
    #expect(try mirror.name(of: "given", 2) == "variable" && mirror.name(of: "givens", 1) == "variable.parameter")
    #expect(mirror.lastWork.bytesPainted < 100 && mirror.lastWork.nodesVisited < 1000)
  }

  @Test func textThatIsParsedOnDemandIsParsedOnlyForQuestions() throws {
    var mirror = Mirror("[1,\n2]", "json", parsing: .onDemand)
    try mirror.replace("2]", with: "2")
    #expect(mirror.lastWork == SyntaxWork())
    #expect(mirror.answer(.errors) != .errors([]))
    try mirror.replace("2", with: "3]")
    #expect(mirror.answer(.errors) == .errors([]))
  }

  @Test(arguments: ["javascript/highlights.scm", "ecma/locals.scm", "jsx/highlights.scm", "ecma/injections.scm"])
  func usersQueriesTurnTheRulesOff(name: String) throws {
    let scratch = try Scratch([name: "; extends\n"])
    let language = try Project.language("javascript")
    #expect(ParsingRules.inForce(for: language, in: Project.catalog) != nil)
    #expect(ParsingRules.inForce(for: language, in: Catalog(.init(user: scratch.path, grammars: []))) == nil)
  }
}
