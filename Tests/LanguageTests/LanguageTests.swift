import Engine
import Installer
import Languages
import Lexer
import Platform
import Syntax
import TestSupport
import Testing
import Text
import Tokens
import TreeSitter

@Suite struct LanguageTests {
  static let names = Project.catalog.folderNames.filter(Project.catalog.hasDefinition)

  @Test(arguments: names) func builtInLanguageIsSoundAndQuick(name: String) throws {
    let language = try #require(try Project.catalog.definition(name))
    try language.validate()
    let lexer = try makeTokenizer(for: language, in: Project.catalog)
    try lexer.validate()
    let queries = try QueryCheck(language, catalog: Project.catalog, findsImpossiblePatterns: false)
    #expect((queries == nil) == (language.grammar == nil))
    #expect(queries?.warnings ?? [] == [] && queries?.slowPatterns ?? [] == [])
    let used = lexer.tokenKinds.union(queries?.tokenKinds ?? []).subtracting([.plain, .unknown])
    #expect(Set(used.map(\.name)).subtracting(vocabulary) == [])
  }

  @Test func everyLanguageWithFilesHasASample() throws {
    let covered = try Project.samples().map { try $0.load().language.name }
    let withFiles = Project.catalog.languages.filter(\.hasFiles)
    #expect(Set(withFiles.map(\.name)).subtracting(covered) == [])
  }

  @Test func annotatedSamplesHold() throws {
    let result = try Scratch().run("limn check \(Project.samples().map { "'\($0.path)'" }.joined(separator: " "))")
    #expect(result.status == 0, "\(result.output)\(result.errors)")
  }

  @Test func makersQueriesCaptureWhatTheyDoInPythonsTreeSitter() throws {
    let languages = [
      "c", "cpp", "css", "go", "haskell", "html", "java", "javascript", "json", "lua", "python", "ruby", "rust",
      "swift",
    ]
    let files = languages.map { "'\(Project.root)'/Tests/Samples/\($0)/sample.*" }.joined(separator: " ")
    let requirements = (["tree-sitter==0.27.0"] + Set(Pin.usable.map { "\($0.package)==\($0.version)" }).sorted())
      .joined(separator: " ")
    let script = """
      source '\(Project.root)/scripts/setup.sh' && need_python_tools wheels-\(Runtime.abiVersions.upperBound) \(requirements) &&
        python3 "$root/Tests/Tools/compare_captures.py" '\(Project.limn)' "$tools/wheels-\(Runtime.abiVersions.upperBound)" \(files)
      """
    let result = try Scratch().run("export HOME='\(ThisProcess.variable("HOME") ?? "")'; " + script)
    #expect(result.status == 0, "\(result.output)\(result.errors)")
  }

  @Test func grammarWithoutHighlightsLeavesTheLexer() throws {
    let scratch = try Scratch(["python/highlights.scm": "; Nothing yet.\n"])
    #expect(
      try Editor("import os", "python", catalog: Project.catalog(queries: scratch.path)).name(of: "import")
        == "keyword.import")
  }

  @Test func wrongAnnotationFailsWithItsPlace() throws {
    let result = try Scratch(["a.py": "return 1\n# <- keyword.return\n#      ^ string\n#      ^ !number\n"]).run(
      "limn check a.py")
    #expect(result.status == 1)
    #expect(result.output.contains("a.py:1: column 8: expected string, found number"))
    #expect(result.output.contains("a.py:1: column 8: expected anything but number, found number"))
  }

  @Test(
    arguments: [
      ("a.PY", "", "python"), ("dir.c/Makefile", "", "makefile"), ("CMakeLists.txt", "", "cmake"),
      ("a.d.ts", "", "typescript"),
      ("a.c", "/* vim: set ts=2 ft=cpp: */", "cpp"), ("a", "\u{FEFF}# -*- mode: Ruby; coding: utf-8 -*-", "ruby"),
      ("a.py", "# -*- coding: utf-8 -*-", "python"), ("a", "#!/usr/bin/env -S python3.12 -u\r\n", "python"),
      ("a", "\u{FEFF}#!/bin/sh", "shellscript"), ("a", "\u{FEFF}<?xml version=\"1.0\"?>", "xml"),
      ("a.rs.orig", "", "rust"),
      ("notes.txt", "def f(): pass", nil),
    ] as [(String, String, String?)]) func detection(path: String, text: String, language: String?)
  {
    #expect(Project.catalog.detect(path: path, text: Rope(text))?.name == language)
  }

  @Test(arguments: [
    ("swift", "func f(abc: Int) { g(abc); do { let abc = 1; g(abc) } }"),
    ("lua", "function f(abc) g(abc) do local abc = 1 g(abc) end end"),
    ("c", "void f(int abc) { g(abc); { int abc = 1; g(abc); } }"),
    ("python", "def f(abc):\n g(abc)\n def h():\n  abc = 1\n  g(abc)\n"),
    ("javascript", "function f(abc) { g(abc); { let abc = 1; g(abc); } }"),
    ("typescript", "function f(abc: number) { g(abc); { let abc = 1; g(abc); } }"),
    ("rust", "fn f(abc: u8) { g(abc); let abc = 1; g(abc); }"),
    ("go", "package p\nfunc f(abc int) { g(abc); { abc := 1; g(abc) } }\n"),
    ("ruby", "def f(abc)\n g(abc)\n def h\n  abc = 1\n  g(abc)\n end\nend\n"),
  ]) func referenceFollowsItsParameterUntilShadowed(language: String, text: String) throws {
    let mirror = Mirror(text, language)
    #expect(try [mirror.name(of: "abc", 1), mirror.name(of: "abc", 3)] == ["variable.parameter", "variable"])
  }

  @Test func userAddsALanguageWithNoRebuild() throws {
    let scratch = try Scratch([
      ".config/limn/queries/toy/language.limn": "\u{FEFF}format 1\r\nextensions toy\r\ngrammar toy\r\nidentifier\r\n",
      ".config/limn/queries/toy/highlights.scm": "(word) @label", "a.toy": "abc",
    ])
    #expect(try scratch.run("limn explain a.toy:1:1").errors.contains("limn grammars install toy"))
    try ToyGrammar.install(in: scratch)
    let lines = try scratch.run("limn explain a.toy:1:2").output.split(separator: "\n").map { $0.split(separator: " ") }
    #expect(
      lines.contains(["token", "label"]) && lines.contains(["layer", "syntax"])
        && lines.contains(["nodes", "text", ">", "word"]))
    #expect(lines.contains { $0.first == "pattern" && $0.last?.hasSuffix("toy/highlights.scm:1") == true })
    #expect(try scratch.run("limn grammars remove toy && limn grammars | grep -c '^toy'").output == "0\n")
  }

  @Test func grammarWithAWrongABIIsRefusedWithTheCure() throws {
    let scratch = try Scratch([
      "future.c": "static const unsigned abi[64] = {99}; const void *tree_sitter_c(void) { return abi; }",
      "a.c": "int a;",
    ])
    let refused = try scratch.run("cc -shared -fPIC future.c -o c.so && limn grammars install c --from c.so")
    #expect(
      refused.status == 1 && refused.errors.contains("has ABI 99")
        && refused.errors.contains("tree-sitter generate --abi"))
    let used = try scratch.run("LIMN_GRAMMARS=$PWD limn highlight -f json a.c")
    #expect(used.status == 0 && used.errors.contains("c has only its lexer") && used.output.contains("type.builtin"))
  }
}
