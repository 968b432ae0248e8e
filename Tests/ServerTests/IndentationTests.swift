import JSON
import Platform
import TestSupport
import Testing
import Text

@Suite struct IndentationTests {
  /// One case of `Tests/IndentationCases.txt`, which describes the notation.
  struct Case: CustomTestStringConvertible {
    let language: String
    let lines: [String]
    let asked: ClosedRange<Int>
    let expected: [String?]

    init(_ source: some Collection<String>) {
      language = String(source.first?.dropFirst("== ".count) ?? "")
      let written = Array(source.dropFirst())
      let asked = written.firstIndex { $0.contains("‸") }.map { $0...$0 } ?? 0...written.count - 1
      expected = written[asked].map { $0.hasPrefix("¦") ? nil : String($0.prefix(while: \.isWhitespace)) }
      lines = written.enumerated().map { index, line in
        (asked.contains(index) ? line.drop(while: \.isWhitespace) : line[...]).filter { $0 != "‸" && $0 != "¦" }
      }
      self.asked = asked
    }

    var testDescription: String { "\(language): \(lines.prefix(4).joined(separator: "⏎"))" }
  }

  private static func cases() throws -> [Case] {
    let text = String(decoding: try Files.read(Project.root + "/Tests/IndentationCases.txt"), as: UTF8.self)
    let lines = text.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init)
    let starts = lines.indices.filter { lines[$0].hasPrefix("== ") }
    return zip(starts, starts.dropFirst() + [lines.count]).map { Case(lines[$0..<$1]) }
  }

  private func indents(_ editor: Editor, _ lines: ClosedRange<Int>, tabSize: Int = 4, spaces: Bool = true) throws
    -> [String?]
  {
    let range = editor.text.start(ofLine: lines.lowerBound)..<editor.text.end(ofLine: lines.upperBound)
    let options: JSON = ["tabSize": .integer(tabSize), "insertSpaces": .bool(spaces)]
    let result = try editor.request("limn/indentation", ["range": editor.positions(range), "options": options])
    let items = try #require(result.elements)
    try #require(items.map { $0["line"]?.integer } == Array(lines))
    return items.map { $0["indent"]?.string }
  }

  @Test(arguments: try cases()) func linesGetTheirIndentation(_ example: Case) throws {
    let editor = try Editor(example.lines.joined(separator: "\n"), example.language)
    #expect(try indents(editor, example.asked) == example.expected)
    editor.replace(editor.text.all, with: example.lines.joined(separator: "\r\n"), asWholeText: true)
    #expect(try indents(editor, example.asked) == example.expected, "with CRLF")
  }

  @Test func tabsFillAsManyColumnsAsTheyCan() throws {
    let editor = try Editor("void f() {\ng(\"é😀\", h(a,\nb));\n}", "c")
    #expect(try indents(editor, 0...3, tabSize: 8, spaces: false) == ["", "\t", "\t\t  ", ""])
  }

  @Test func aNewWidthKeepsTheBlocksOfPythonAndYAML() throws {
    let python = try Editor("if a:\n  if b:\n    c\n  d\ne", "python")
    #expect(try indents(python, 0...4) == ["", "    ", "        ", "    ", ""])
    let yaml = try Editor("a:\n  - b: 1\n    c:\n      d: 2\ne: 3", "yaml")
    #expect(try indents(yaml, 0...4) == [nil, nil, nil, nil, nil])
  }

  @Test func withNoTreeARangeOutsideBracketsKeepsItsShape() throws {
    let editor = try Editor("a\n  b\n     c\nd", "plaintext")
    #expect(try indents(editor, 1...3) == ["  ", "     ", ""])
  }

  @Test(arguments: [0, -1, 65, Int.max]) func aBadTabSizeIsRefused(size: Int) throws {
    let editor = try Editor("{\n}", "json")
    let options: JSON = ["tabSize": .integer(size), "insertSpaces": true]
    let response = try editor.exchange("limn/indentation", ["range": editor.positions(0..<0), "options": options])
    #expect(response["error"]?["message"]?.string == "tabSize is from 1 to 64, not \(size)")
  }

  @Test func aLineThatIsTooDeepIsLeftAlone() throws {
    let depth = 2000
    let editor = try Editor(String(repeating: "[\n", count: depth) + String(repeating: "]\n", count: depth), "json")
    let answer = try indents(editor, 0...2 * depth - 1)
    #expect(answer[256]?.count == 1024)
    #expect(answer[257..<depth].allSatisfy { $0 == nil })
    #expect(answer.last == "")
  }

  /// Each query is tried on `[⏎[1,⏎2]⏎]`.
  @Test(arguments: [
    ("(array) @indent", [0, 4, 8, 4]),
    ("(array) @indent \"]\" @outdent", [0, 4, 8, 0]),
    ("(array) @indent (document) @indent", [0, 4, 8, 4]),
    ("(array) @indent.always (document) @indent.always", [0, 8, 12, 8]),
    ("(array) @indent (number) @outdent.always (array (number) @outdent.always)", [0, 4, 0, 4]),
    ("((array (array) @indent) (#set! \"scope\" \"all\"))", [0, 4, 4, 0]),
    ("(array) @indent (array . (number) @anchor) @align", [0, 4, 9, 4]),
    ("(array) @indent ((array . (number) @anchor) @align (#set! \"scope\" \"tail\"))", [0, 4, 5, 4]),
    ("((array . (_) @first) @indent (#not-kind-eq? @first \"array\"))", [0, 0, 4, 0]),
    ("((array . (_) @first) @indent (#same-line? @indent @first))", [0, 0, 4, 0]),
    ("((array . (_) @first) @indent (#not-same-line? @indent @first))", [0, 4, 4, 4]),
    ("((array . (_) @first) @indent (#one-line? @first))", [0, 0, 4, 0]),
    ("((array . (_) @first) @indent (#not-one-line? @first))", [0, 4, 4, 4]),
  ])
  func capturesMeanWhatTheyDoInHelix(query: String, columns: [Int]) throws {
    let scratch = try Scratch(["json/indents.scm": query])
    let editor = try Editor("[\n[1,\n2]\n]", "json", catalog: Project.catalog(queries: scratch.path))
    #expect(try indents(editor, 0...3).map { $0?.count } == columns)
  }

  @Test func aBadQueryLeavesColoursAndBrackets() throws {
    let scratch = try Scratch(["json/indents.scm": "((array) @indent (#same-line? @indent \"a\"))"])
    let editor = try Editor("[\n1\n]", "json", catalog: Project.catalog(queries: scratch.path))
    #expect(try indents(editor, 1...2) == ["    ", ""])
    #expect(try editor.name(of: "1") == "number")
    #expect(editor.notices().contains { $0.contains("#same-line? takes two captures") })
  }

  @Test func typingIndentsOnlyIfTheSettingAsks() throws {
    let params: JSON = [
      "position": ["line": 1, "character": 0], "ch": "\n", "options": ["tabSize": 2, "insertSpaces": true],
    ]
    #expect(try Editor("[\n\n]", "json").request("textDocument/onTypeFormatting", params) == [])
    let editor = try Editor("[\n\n]", "json", options: ["indentOnType": true])
    #expect(editor.capabilities["documentOnTypeFormattingProvider"]?["firstTriggerCharacter"] == "\n")
    #expect(try editor.request("textDocument/onTypeFormatting", params).elements?.map { $0["newText"] } == ["  "])
  }

  /// A line is placed once those above have their indentation, so asking again changes nothing.
  @Test func indentingASampleTwiceChangesNothingMore() throws {
    for sample in try Project.samples() {
      let (text, language) = try sample.load()
      let editor = try Editor(text, language.name)
      let lines = 0...editor.text.lineCount - 1
      let first = try indents(editor, lines)
      let changed = zip(lines, first).map { line, indent in
        let old = editor.text.string(in: editor.text.start(ofLine: line)..<editor.text.end(ofLine: line))
        return indent.map { $0 + old.drop { $0 == " " || $0 == "\t" } } ?? old
      }
      editor.replace(editor.text.all, with: changed.joined(separator: "\n"), asWholeText: true)
      let second = try indents(editor, lines)
      #expect(lines.filter { first[$0] != second[$0] } == [], "\(sample.relativePath)")
    }
  }
}
