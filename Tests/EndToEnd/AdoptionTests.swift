import JSON
import Replay
import TestSupport
import Testing

/// `limn grammars adopt`, on folders that are laid out as the editors' are. Each grammar is the toy one under another
/// name. `Tests/Tools/check_adoption` adopts the real Helix.
@Suite struct AdoptionTests {
  private static let queries = "hx/lib/helix/runtime/queries"
  private static let libraries = "hx/lib/helix/runtime/grammars"
  private static let adopted = ".local/share/limn/grammars/adopted"
  private static let program = """
    \u{7f}ELF\0[[language]]
    name = "my-toy"
    grammar = "words"
    shebangs = ["toyrun"]
    comment-tokens = ["\\\\", "#"]
    block-comment-tokens = { end = "\\">", start = "<\\"" }
    file-types = [
      "toy", # "not-this"
      "py", "pl",
      { glob = "Toy{file,box}" },
    ]

    [[language]]
    name = "perl"
    comment-token = ";"

    [[grammar]]
    name = "other"\0
    """

  /// Builds the toy grammar under each name.
  private func build(_ names: String, into folder: String, of scratch: Scratch) throws {
    let source = "\(Project.root)/Tests/Grammars/toy/src/parser.c"
    let command = "cc -shared -fPIC -Dtree_sitter_toy=tree_sitter_$name '\(source)' -o \(folder)/$name.so || exit"
    try #require(try scratch.run("mkdir -p \(folder); for name in \(names); do \(command); done").status == 0)
  }

  private func helix(grammars: String = "words", _ queries: [String: String]) throws -> Scratch {
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: queries.map { ("\(Self.queries)/\($0)", $1) }))
    try scratch.write("hx/bin/hx", Array(Self.program.utf8))
    try build(grammars, into: Self.libraries, of: scratch)
    return scratch
  }

  /// Adopts, and returns the lines of the list with single spaces.
  @discardableResult
  private func adopt(_ arguments: String, in scratch: Scratch) throws -> [String] {
    let result = try scratch.run("limn grammars adopt \(arguments)")
    try #require(result.status == 0, "\(result)")
    return result.output.split(separator: "\n").map { $0.split(separator: " ").joined(separator: " ") }
  }

  /// Returns each token of a text as its text and its name.
  private func tokens(_ text: String, _ file: String, in scratch: Scratch, options: String = "") throws -> [String] {
    try scratch.write(file, Array(text.utf8))
    let result = try scratch.run("limn highlight --format json \(options) \(file)")
    #expect(result.errors == "")
    let listing: JSON = try JSON.decode(from: Array(result.output.utf8))
    return try #require(listing["tokens"]?.elements).map { token in
      let bytes = Array(text.utf8)[(token["start"]?.integer ?? 0)..<(token["end"]?.integer ?? 0)]
      return "\(String(decoding: bytes, as: UTF8.self)) \(token["name"]?.string ?? "")"
    }
  }

  @Test(arguments: ["hx", "hx/lib/helix", "hx/lib/helix/runtime"])
  func helixsNamesFilesAndInheritedQueriesOutliveHelix(folder: String) throws {
    let scratch = try helix([
      "_base/highlights.scm": "(word) @variable.other.member",
      "my-toy/highlights.scm": """
      ; A comment\r\n\r\n; inherits: _base,absent\r
      ((word) @constant.numeric.integer (#match? @constant.numeric.integer "^\\\\d"))
      ((word) @ui.text (#eq? @ui.text "b"))
      (no_such_node) @string
      """,
    ])
    let list = try adopt(folder, in: scratch)
    #expect(list.contains("my-toy my-toy adopted, without 1 pattern"))
    #expect(list.contains("_base - skipped: it matches no language, but others inherit its queries"))
    #expect(list.contains { $0.hasPrefix("Left out:") && $0.hasSuffix("the grammar has no node 'no_such_node'.") })
    _ = try scratch.run("rm -r hx")
    for file in ["a.toy", "Toybox"] {
      #expect(try tokens("1 b", file, in: scratch) == ["1 number", "b variable.member"])
    }
    try scratch.write("script", Array("#!/usr/bin/toyrun".utf8))
    #expect(try scratch.run("limn highlight --format json --layers lexer script").output.contains("my-toy"))
    let line = try scratch.run("limn languages | grep ^my-toy").output
    #expect(line.contains("syntax") && line.contains("*.toy") && !line.contains("*.p") && !line.contains("not-this"))
  }

  @Test(arguments: [(".variable.parameter", "a type"), ("", "a label")])
  func helixsLocalsTellItsAgeAndSoItsPrecedence(kind: String, expected: String) throws {
    let scratch = try helix([
      "my-toy/highlights.scm": "(word) @label (word) @type",
      "my-toy/locals.scm": "(text) @local.scope (text . (word) @local.definition\(kind)) (word) @local.reference",
    ])
    try adopt("hx", in: scratch)
    #expect(try tokens("a a", "a.toy", in: scratch) == [expected, kind.isEmpty ? expected : "a variable.parameter"])
  }

  @Test func helixsCommentMarksCountWhereLimnHasNone() throws {
    let scratch = try helix(
      grammars: "words perl", ["my-toy/highlights.scm": "(word) @tag", "perl/highlights.scm": "(word) @tag"])
    try adopt("hx", in: scratch)
    let server = try ServerConnection(scratch.environment + [Project.limn, "serve"], patience: .seconds(120))
    _ = try server.request("initialize", ["capabilities": [:]])
    func language(_ name: String) throws -> JSON {
      let uri = JSON.string("file:///\(name)")
      let item: JSON = ["uri": uri, "languageId": .string(name), "version": 1, "text": "a"]
      server.notify("textDocument/didOpen", ["textDocument": item])
      let place: JSON = ["textDocument": ["uri": uri], "position": ["line": 0, "character": 0]]
      return try #require(server.request("limn/language", place)["result"])
    }
    let toy = try language("my-toy")
    #expect(toy["lineComment"] == "\\" && toy["blockComment"] == ["<\"", "\">"])
    #expect(try language("perl")["lineComment"] == "#")
  }

  @Test func badGrammarsAreListedAndSkipped() throws {
    let bodies = ["crashes": "abort();", "hangs": "for (;;) sleep(1);", "future": "static int abi = 99; return &abi;"]
    let folders = Array(bodies.keys) + ["my-toy", "lonely", "garbage"]
    let scratch = try helix(
      grammars: "words unused",
      Dictionary(uniqueKeysWithValues: folders.map { ("\($0)/highlights.scm", "(word) @tag") }))
    for (name, body) in bodies {
      try scratch.write(
        "a.c", Array("#include <stdlib.h>\n#include <unistd.h>\nvoid *tree_sitter_\(name)() {\(body)}".utf8))
      try #require(try scratch.run("cc -shared -fPIC a.c -o \(Self.libraries)/\(name).so").status == 0)
    }
    try scratch.write("\(Self.libraries)/garbage.so", [1, 2, 3])
    let list = try adopt("hx --trial-seconds 4", in: scratch)
    let starts = [
      "crashes crashes skipped: its grammar crashed", "hangs hangs skipped: its grammar did not answer in 4 s",
      "future future skipped: the grammar 'future' has ABI 99", "garbage garbage skipped:", "my-toy my-toy adopted",
      "lonely - skipped: it matches no language", "unused.so - skipped: this grammar has no queries",
    ]
    for start in starts { #expect(list.contains { $0.hasPrefix(start) }, "\(start) in \(list)") }
    #expect(try scratch.run("cd \(Self.adopted)/helix; echo */*").output == "grammars/words.so languages/my-toy\n")

    // An adoption that fails leaves the earlier one.
    #expect(try scratch.run("limn grammars adopt hx crashes").status == 1)
    #expect(try scratch.run("limn grammars adopt hx my-toi").errors.contains("Did you mean 'my-toy'?"))
    #expect(try scratch.run("limn grammars adopt hx/bin").errors.contains("neither a Helix runtime"))
    #expect(try tokens("a", "a.toy", in: scratch) == ["a tag"])
  }

  @Test func builtInLanguagesStayUnlessAskedAndUndoingKeepsTheUsersFiles() throws {
    let scratch = try helix(
      grammars: "words c toy",
      ["c/highlights.scm": "(word) @tag", "my-toy/highlights.scm": "(word) @tag", "toy/highlights.scm": "(word) @tag"])
    for (name, text) in ToyGrammar.files { try scratch.write(name, Array(text.utf8)) }
    try ToyGrammar.install(in: scratch)
    let files = try scratch.run("find .config .local | sort").output
    let inC = try tokens("int a;", "a.c", in: scratch)
    let inCPlusPlus = try tokens("int a;", "a.cpp", in: scratch)

    let list = try adopt("hx", in: scratch)
    #expect(list.contains("c c built in, and kept as it is"))
    #expect(list.contains("toy toy skipped: your own definition has a grammar"))
    #expect(try tokens("int a;", "a.c", in: scratch) == inC && tokens("a", "a.toy", in: scratch) == ["a label"])

    try adopt("hx --replace c", in: scratch)
    #expect(try tokens("int a;", "a.c", in: scratch) == ["int tag", "a; tag"])
    #expect(try tokens("int a;", "a.cpp", in: scratch) == inCPlusPlus)

    #expect(try scratch.run("limn grammars unadopt").status == 0)
    #expect(try scratch.run("find .config .local | sort").output == files)
    #expect(try scratch.run("limn grammars unadopt helix").status == 1)
  }

  @Test func theTextMateGrammarShowsWhereItSaysMore() throws {
    let query = #"((word) @variable (#any-of? @variable "if" "z")) ((word) @string (#match? @string "^\"")) "#
    let scratch = try helix(grammars: "perl", ["perl/highlights.scm": query + #"((word) @tag (#eq? @tag "7"))"#])
    try adopt("hx", in: scratch)
    let text = #"if z "a\n" 7 #c"#
    let expected = ["if keyword", "z variable", "\"a string", #"\n string.escape"#, "\" string", "7 tag", "#c comment"]
    let lexed = try tokens(text, "a.pl", in: scratch, options: "-l perl --layers lexer")
    let adopted = try tokens(text, "a.pl", in: scratch, options: "-l perl")
    #expect(adopted.dropFirst().dropLast() == expected.dropFirst().dropLast())
    #expect(adopted.first == lexed.first && lexed.first?.hasPrefix("if keyword") == true)
    #expect(adopted.last == lexed.last && lexed.last == expected.last)
    #expect(try tokens("```perl\n\(text)\n```\n", "a.md", in: scratch).filter(adopted.contains) == adopted)
  }

  @Test func anAdoptionInAnotherFormatIsReportedAndNotUsed() throws {
    let scratch = try helix(grammars: "perl", ["perl/highlights.scm": "(word) @tag"])
    try adopt("hx", in: scratch)
    let healthy = try scratch.run("limn doctor")
    #expect(healthy.status == 0 && healthy.output.contains("\(Self.adopted)/helix"))
    try scratch.write("\(Self.adopted)/helix/languages/perl/entry", Array("format 2\ngrammar perl\n".utf8))
    let result = try scratch.run("echo '#c' | limn highlight -l perl --format json")
    #expect(result.output.contains("comment") && result.errors.contains("limn grammars unadopt helix"))
    #expect(try scratch.run("limn doctor").status == 1)
  }

  @Test(arguments: ["nv", "nv/lib/nvim", "nv/share/nvim/runtime"]) func neovimKeepsItsOwnConventions(folder: String)
    throws
  {
    let runtime = "nv/share/nvim/runtime"
    let scratch = try Scratch([
      "\(runtime)/lua/vim/filetype.lua":
        "local extension = {\n  toy = 'my_toy',\n  pl = 'my_toy',\n  t = detect.t,\n}\n",
      "\(runtime)/queries/my_toy/highlights.scm": #"""
      ((word) @text.title (#match? @text.title "^<%(a|b)\\a{-1,}>$"))
      ((word) @string (#contains? @string "x" "y"))
      ((word) @number (#match? @number "%V"))
      (text . (word) @type)
      """#,
      "\(runtime)/after/queries/my_toy/highlights.scm": ";; extends\n((word) @tag (#eq? @tag \"t\"))",
      "\(runtime)/queries/my_toy/locals.scm":
        "(text) @local.scope (text . (word) @local.definition) (word) @local.reference",
      "\(runtime)/queries/my_toy/indents.scm": "(text) @indent.begin",
      "\(runtime)/queries/my_toy/textobjects.scm": "(word) @function.outer",
    ])
    try build("my_toy", into: "nv/lib/nvim/parser", of: scratch)
    #expect(try adopt(folder, in: scratch).contains { $0.hasSuffix("Vim's '%V' is not supported") })
    #expect(try tokens("d bc x yx t d", "a.toy", in: scratch) == ["d type", "bc markup.heading", "yx string", "t tag"])
    #expect(try tokens("d", "a", in: scratch, options: "-l my_toy") == ["d type"])
    #expect(
      try scratch.run("cd \(Self.adopted)/neovim/languages/my-toy; echo *").output
        == "entry highlights.scm locals.scm\n")
  }

  /// Neovim's own grammars have ABI 15, which only the current runtime loads.
  @Test func theRealNeovimIsAdoptedAsFarAsItsABIAllows() throws {
    let scratch = try Scratch()
    let result = try scratch.run(#"limn grammars adopt "$(dirname "$(readlink -f "$(command -v nvim)")")/..""#)
    let line = try #require(result.output.split(separator: "\n").first { $0.hasPrefix("vim ") })
    let isLoadable = try scratch.run("limn --version").output.contains("0.25 or later")
    #expect(line.contains("vim-script") && line.contains(isLoadable ? "adopted" : "has ABI 15"))
    #expect(result.status == (isLoadable ? 0 : 1))
  }
}
