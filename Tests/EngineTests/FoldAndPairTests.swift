import Editing
import JSON
import TestSupport
import Testing
import Text

@Suite struct FoldAndPairTests {
  private func folds(_ editor: Editor) throws -> [(lines: ClosedRange<Int>, kind: String?)] {
    try #require(editor.request("textDocument/foldingRange").elements).map {
      (try #require($0["startLine"]?.integer)...#require($0["endLine"]?.integer), $0["kind"]?.string)
    }
  }

  @Test(
    arguments: [
      ("python", "import a\n\n# b\nfrom c import (\n  d,\n)\nx = 1\nimport e\n", "0-5 imports, 3-5"),
      ("c", "#include <a.h>\n#include <b.h>\n\n// c\n// d\nint e; // f\n// g\n", "0-1 imports, 3-4 comment"),
      ("swift", "import A\n@testable import B\npublic let c = 1\n", "0-1 imports"),
      ("rust", "use a;\npub use b;\npub mod c;\n", "0-1 imports"), ("perl", "use a;\nuse b;\n", "0-1 imports"),
      ("lua", "local a = require 'a'\nlocal b = require('b')\nlocal c = required('c')\n", "0-1 imports"),
      ("zig", "const a = @import(\"a\");\npub const b = @import(\"b\");\n", "0-1 imports"),
      ("javascript", "const a = require('a')\nconst { b } = require('b')\n", "0-1 imports"),
      ("javascript", "export const a = 1\nexport const b = 2\n", ""),
      ("javascript", "// #region a\n// b\n//#region\nc()\n//#endregion\n// #endregion\n", "0-5 region, 2-4 region"),
      ("csharp", "#region A\nclass B {}\n#endregion\n", "0-2 region"),
      ("python", "# region\ns = '''\n# endregion\n'''\n# endregion\n", "0-4 region, 1-3"),
      ("cmake", "#[[a\n\nb]]\nf()\n# c\n# d\n", "0-2 comment, 4-5 comment"),
      (
        "java", "class A { void f() {\ntry {\na();\n} catch (E e) {\nb();\n} finally {\nc();\n}\n}}\n",
        "0-8, 1-7, 3-4, 5-7"
      ),
      ("python", "def f(a,\n      b):\n    c()\n    d()\n", "0-3"),
      ("python", "if a:\n    b()\n    c()\nelse:\n    d()\n    e()\n", "0-5, 3-5"),
      ("python", "def f():\n    if a:\n        b()\n    c()\n", "0-3, 1-2"),
      ("ruby", "def f\n  a\n  b\nend\n", "0-3"), ("yaml", "a:\n  b: 1\n  c: 2\n\n\nd: 3\n", "0-2"),
      ("markdown", "# A\ntext\n\n\n# B\ntext\n\n", "0-1, 4-5"), ("toml", "[a]\nb = 1\n\n\n[c]\n", "0-1"),
    ], ["\n", "\r\n"]) func foldsAre(example: (language: String, text: String, folds: String), lineEnd: String) throws
  {
    let found = try folds(Editor(example.text.replacing("\n", with: lineEnd), example.language))
    let described = found.map { "\($0.lines.lowerBound)-\($0.lines.upperBound)" + ($0.kind.map { " \($0)" } ?? "") }
    #expect(described.joined(separator: ", ") == example.folds)
  }

  @Test(arguments: try Project.samples()) func foldsNestAndEndOnText(sample: Sample) throws {
    let (text, language) = try sample.load()
    let editor = try Editor(text, language.name)
    let all = try folds(editor).map(\.lines)
    for (index, fold) in all.enumerated() {
      #expect(!editor.text.isBlank(line: fold.upperBound), "\(fold)")
      let crossing = all[(index + 1)...].filter { $0.overlaps(fold) && $0.upperBound > fold.upperBound }
      #expect(crossing == [], "\(fold)")
    }
  }

  /// Each text marks the two halves with « and ».
  @Test(arguments: [
    ("rust", "fn f(a: Vec«<»Box<T>«>») {}"), ("typescript", "f«<»T«>»(a < b, c > d)"), ("cpp", "a<b«<»c«>»> d;"),
    ("java", "class A«<»T«>» {}"), ("html", "<«div» a=b><div></div></«div»>"), ("html", "«<»br a=b«>»"),
    ("xml", "<«a:b»><c/></«a:b»>"), ("javascript", "x = <«A.B»><c/></«A.B»>"),
    ("lua", "«if» a then if b then end else c() «end»"), ("lua", "local «function» f() «end»"),
    ("lua", "«repeat» a() «until» b"), ("ruby", "«def» f\n  a if b\n«end»"), ("ruby", "«while» a\n  b\n«end»"),
    ("ruby", "a.each «do» |b|\n«end»"), ("shellscript", "«if» a; then b; «fi»"),
    ("shellscript", "for a in b; «do» c; «done»"), ("c", "«#ifdef» A\nint a;\n«#endif»\n"),
    ("sql", "SELECT «CASE» WHEN a THEN b «END»;"),
    ("makefile", "«ifdef» A\nB = 1\n«endif»\n"), ("markdown", "```lua\n«do» a() «end»\n```\n"),
  ]) func treeMatchesThePairFromBothEnds(language: String, marked: String) throws {
    let parts = marked.split(omittingEmptySubsequences: false) { "«»".contains($0) }
    let editor = try Editor(parts.joined(), language)
    let halves = [1, 3].map { parts[..<$0].joined().utf8.count..<parts[...$0].joined().utf8.count }
    for half in halves {
      let params: JSON = ["position": editor.positions(half)["start"]]
      let pair = try #require(editor.request("limn/matchingBracket", params)["at"])
      #expect(pair == ["open": editor.positions(halves[0]), "close": editor.positions(halves[1])])
    }
  }

  @Test(arguments: [
    ("shellscript", "while a; do b; done", "while", "done"), ("lua", "for a = 1, 2 do b() end", "do", "end"),
    ("ruby", "for a in b do\n  c\nend", "for", "end"),
  ]) func bothOpenersOfALoopLeadToItsEnd(language: String, text: String, opener: String, end: String) throws {
    let editor = try Editor(text, language)
    let pair = try editor.request("limn/matchingBracket", at: opener)["at"]
    #expect(try pair?["close"] == editor.positions(editor.text.range(of: end)))
  }

  @Test(arguments: [
    ("python", "a < b > c", "<"), ("c", "int x = a < b > c;", ">"), ("ruby", "a if b", "if"),
    ("ruby", "a if begin b end", "if"),
  ])
  func operatorHasNoPartner(language: String, text: String, at: String) throws {
    #expect(try Editor(text, language).request("limn/matchingBracket", at: at)["at"] == .null)
  }

  @Test func keywordsOfAPairAreHighlighted() throws {
    let editor = try Editor("do a() end", "lua")
    let highlights = try editor.request("textDocument/documentHighlight", at: "end").elements ?? []
    #expect(try highlights.map { try editor.offsets($0["range"]) } == [0..<2, 7..<10])
  }

  @Test(arguments: [
    (
      "python", "#!/bin/python\ndef f():\n  '''Dokk.'''\n  g('a b\\n')  # Sée http://a.example/b now\n",
      ["comment Dokk", "string a b", "comment Sée", "comment now"]
    ),
    ("c", "/* One\r\n * two. */ int a;", ["comment One", "comment two"]),
    (
      "markdown", "# Tïtle\n\nA **b** `code` c\n\n```sh\nls file # note\n```\n\n```nonesuch\nd\n```\n",
      ["text Tïtle", "text A **b", "text c", "comment note"]
    ),
    ("html", "<p class=a>Some text</p><script>b()</script>", ["string a", "text Some text"]),
    ("javascript", "x = <p>Hi there</p>", ["text Hi there"]),
    ("plaintext", "Just words.\n", ["text Just words"]), ("tex", "Words % more\n", ["text Words", "comment more"]),
    ("git-commit", "Title\n\nBody\n", ["text Title", "text Body"]),
  ]) func spellingRangesAre(language: String, text: String, expected: [String]) throws {
    let editor = try Editor(text, language)
    try editor.request("limn/settle")
    let found = try (editor.request("limn/spellingRanges").elements ?? []).map {
      "\($0["kind"]?.string ?? "") \(editor.text.string(in: try editor.offsets($0["range"])))"
    }
    #expect(found == expected)
  }

  @Test func spellingRangeIsWholeWhereTheRequestCutsIt() throws {
    let editor = try Editor("# one\n# two words\n# three\n", "python", encoding: .utf8)
    let found = try editor.request("limn/spellingRanges", ["range": ["offset": 9, "length": 1]]).elements ?? []
    #expect(try found.map { try editor.offsets($0["range"]) } == [8..<17])
    #expect(try editor.exchange("limn/spellingRanges", ["range": ["offset": -1, "length": 1]])["error"] != nil)
  }

  @Test func fencesComeInTheirOrderAndPlainTextIsKnown() throws {
    let editor = try Editor("```c\na\n```\n```text\nb\n```\n```nonesuch\nc\n```\n", "markdown")
    let found = try editor.request("limn/nestedDocuments").elements ?? []
    #expect(found.map { $0["language"]?.string } == ["c", "plaintext", "nonesuch"])
    #expect(found.map { $0["unknown"] } == [nil, nil, true])
  }

  @Test func fencesInUnknownLanguagesAreListed() throws {
    let editor = try Editor("```nonesuch\na\n```\n\n```\nb\n```\n\n```ruby\n<<EOS\nc\nEOS\n```\n", "markdown")
    let found = try editor.request("limn/nestedDocuments").elements ?? []
    #expect(
      found.map { $0["language"]?.string } == ["nonesuch", "ruby"] && found.map { $0["unknown"] } == [true, nil])
    #expect(try editor.offsets(found.first?["ranges"]?.elements?.first) == editor.text.range(of: "a\n"))
  }
}
