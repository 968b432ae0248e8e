import Editing
import JSON
import Languages
import TestSupport
import Testing
import Text

extension Editor {
  /// Sends a request about the position at which a text starts.
  func request(_ method: String, at part: String, _ occurrence: Int = 0) throws -> JSON {
    try request(method, ["position": positions(text.range(of: part, occurrence))["start"]])
  }

  var string: String { text.string(in: text.all) }

  /// Toggles the comments of some lines, and makes the edits.
  fileprivate func toggle(_ lines: ClosedRange<Int>) throws {
    let range = text.start(ofLine: lines.lowerBound)..<text.end(ofLine: lines.upperBound)
    let argument: JSON = ["textDocument": ["uri": .string(uri)], "range": positions(range)]
    let result = try request("workspace/executeCommand", ["command": "limn.toggleComment", "arguments": [argument]])
    for edit in try #require(result["changes"]?[uri]?.elements).reversed() {
      replace(try offsets(edit["range"]), with: try #require(edit["newText"]?.string))
    }
  }

  /// The name of each byte's token, once settled.
  fileprivate func namesOfBytes() throws -> [String] {
    try request("limn/settle")
    var names = [String](repeating: "none", count: text.count)
    for token in try request("limn/tokens")["tokens"]?.elements ?? [] {
      for byte in try offsets(token["range"]) { names[byte] = token["name"]?.string ?? "none" }
    }
    return names
  }
}

@Suite struct CommentTests {
  /// These are transcripts, patches and parts of other languages.
  private static let languagesWithoutComments: Set = [
    "console", "diff", "jsdoc", "log", "markdown_inline", "printf", "pycon", "python-traceback", "regex", "rust_macro",
  ]

  static var languages: [String] {
    Project.catalog.languages.map(\.name).filter { !languagesWithoutComments.contains($0) }
  }

  @Test func onlyTheListedLanguagesHaveNoComments() {
    let without = Project.catalog.languages.filter { Project.catalog.traits(of: $0).comments.isEmpty }
    #expect(Set(without.map(\.name)) == Self.languagesWithoutComments)
  }

  @Test(arguments: languages) func togglingTwiceRestoresTheTextAndGivesCommentsBetween(language: String) throws {
    let path = try #require(Project.files(in: "Tests/Samples/\(language)").first)
    let sample = try #require(Project.samples().first { $0.relativePath == path })
    // The sample of a language that is only ever injected is a file in the host's language.
    let (text, host) = try sample.load()
    let source = text.split(separator: "\n", omittingEmptySubsequences: false).prefix(60)
    let options: JSON = ["shippedProcessors": false, "steady": false]
    let editor = try Editor(source.joined(separator: "\n") + "\n", host.name, options: options)
    let original = editor.text
    let names = try editor.namesOfBytes()
    func firstByte(_ line: Int) -> Int {
      original.start(ofLine: line) + original.indentation(in: original.content(ofLine: line))
    }
    // No mark makes a comment inside a string, and a line that is a comment already is toggled the other way.
    let starts = (1..<original.lineCount).filter { line in
      let around = [names[original.start(ofLine: line) - 1], names[min(firstByte(line), names.count - 1)]]
      let isText = around.contains { $0.hasPrefix("comment") || $0.hasPrefix("string") || $0.hasPrefix("markup.raw") }
      return !original.isBlank(line: line) && !isText
    }
    func languageName(ofLine line: Int) throws -> JSON? {
      let position = editor.positions(firstByte(line)..<firstByte(line))["start"]
      return try editor.request("limn/language", ["position": position])["language"]
    }
    var random = Random(seed: 1)
    for _ in 0..<5 * Project.effort {
      let first = random.pick(starts)
      let last = min(first + random.below(3), original.lineCount - 1)
      // No one mark serves lines in two languages, such as front matter and the line that ends it.
      let languages = try (first...last).map { try languageName(ofLine: $0) }
      let lines = first...first + languages.prefix { $0 == languages[0] }.count - 1
      try editor.toggle(lines)
      let between = try editor.namesOfBytes()
      for line in lines where !editor.text.isBlank(line: line) {
        let content = editor.text.content(ofLine: line)
        let words = content.filter { editor.text[$0]?.isWordByte == true }
        #expect(content.count > original.content(ofLine: line).count)
        #expect(words.allSatisfy { between[$0].hasPrefix("comment") }, "\(lines): \(editor.text.string(in: content))")
      }
      try editor.toggle(lines)
      try #require(editor.string == original.string(in: original.all), "\(lines)")
    }
  }

  @Test(arguments: [
    ("shellscript", "ls", "# ls"), ("yaml", "a: 1", "# a: 1"), ("makefile", "a: b", "# a: b"), ("ini", "a=1", "; a=1"),
    ("markdown", "# Title", "<!-- # Title -->"), ("zig", "_ = a;", "// _ = a;"),
    ("c", "a(); /* b */ c();", "// a(); /* b */ c();"), ("cpp", "a; /* b */", "// a; /* b */"),
    ("haskell", "a = {- b -} 1", "-- a = {- b -} 1"), ("rust", "/// Doc", "// /// Doc"),
    ("python", "#!/bin/python", "# #!/bin/python"), ("git-commit", "  indented", "#   indented"),
    ("css", "/* a */ b {} /* c *\\/ */", #"/* /\* a *\/ b {} /\* c *\\/ *\/ */"#),
    ("html", "<p><!-- a --></p>", #"<!-- <p><!-\- a -\-></p> -->"#), ("perl", "print 1;", "# print 1;"),
    ("batchfile", "REMOVE a", "REM REMOVE a"),
  ]) func lineIsCommentedOutAndBack(language: String, line: String, commented: String) throws {
    let editor = try Editor(line + "\r\n", language)
    try editor.toggle(0...0)
    #expect(editor.string == commented + "\r\n")
    try editor.toggle(0...0)
    #expect(editor.string == line + "\r\n")
  }

  @Test(
    arguments: [
      (1, "// <a"), (2, "// b={1}>"), (3, "{/* text */}"), (4, "{/* <c /> */}"), (5, "{/* {d( */}"), (6, "// 2)}"),
      (7, "{/* </a> */}"),
    ], ["javascript", "typescriptreact"])
  func jsxChildrenGetBraces(expected: (line: Int, text: String), language: String) throws {
    let source = "x = (\n<a\nb={1}>\ntext\n<c />\n{d(\n2)}\n</a>\n)\n"
    let editor = try Editor(source, language)
    try editor.toggle(expected.line...expected.line)
    #expect(editor.text.string(in: editor.text.content(ofLine: expected.line)) == expected.text)
    try editor.toggle(expected.line...expected.line)
    #expect(editor.string == source)
  }

  @Test(arguments: [
    ("php", "<p><?php here(); ?>", "php", "//"), ("markdown", "```sh\nhere\n```\n", "shellscript", "#"),
    ("vue", "<script>\nhere()\n</script>\n", "javascript", "//"),
  ]) func embeddedCodeHasItsOwnMarks(host: String, text: String, language: String, mark: String) throws {
    let answer = try Editor(text, host).request("limn/language", at: "here")
    #expect(answer["language"]?.string == language && answer["lineComment"]?.string == mark)
  }

  @Test func recipeIsCommentedOutForMakeToo() throws {
    let editor = try Editor("a:\n\techo $(shell b)\n", "makefile")
    try editor.toggle(1...1)
    #expect(editor.string == "a:\n# \techo $(shell b)\n")
  }

  @Test func languageGivesItsPairs() throws {
    let answer = try Editor("fn f<'a>() {}", "rust").request("limn/language", at: "fn")
    #expect(answer["brackets"] == [["(", ")"], ["[", "]"], ["{", "}"]])
    #expect(answer["autoClosingPairs"] == [["(", ")"], ["[", "]"], ["{", "}"], ["\"", "\""]])
  }
}
