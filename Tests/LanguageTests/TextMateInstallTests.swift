import Languages
import Platform
import TestSupport
import Testing
import Text

/// Tests the user's own TextMate grammars: in a folder that `--textmate` names, and installed.
@Suite struct TextMateInstallTests {
  private static let sets = ".local/share/limn/grammars/textmate"
  private static let propertyList = """
    \u{FEFF}<?xml version="1.0" encoding="UTF-8"?>\r
    <plist version="1.0"><dict>\r
    <key>name</key><string>Toy Script</string>\r
    <key>fileTypes</key><array><string>toy</string><string>Toyfile</string></array>\r
    <key>patterns</key><array><dict>\r
    <key>match</key><string>hey</string><key>name</key><string>keyword.other</string></dict></array>\r
    <key>scopeName</key>\r
    <string>source.toy</string></dict></plist>\r
    """

  private static func grammar(_ scope: String, word: String = "hey", more: String = "") -> String {
    #"{"scopeName": "\#(scope)", \#(more) "patterns": [{"match": "\#(word)", "name": "keyword.other"}]}"#
  }

  /// The files of an extension in the folder `extension`, as a `.vsix` has them.
  private static func vsCodeExtension(grammarPath: String = "./syntaxes/[toy].json") -> [String: String] {
    [
      "extension/package.json": """
      {"name": "toy-support", "main": "./run.js", "contributes": {
        "languages": [{"id": "toy", "aliases": ["Toy Script", null], "extensions": [".toy", ".pl", ".toy.json"],
          "filenames": ["Toyfile"], "filenamePatterns": ["**/toy.*.cfg2", "**/.toy/*.ex"], "firstLine": "^%toy",
          "configuration": "./language-configuration.json"}],
        "grammars": [{"language": "toy", "scopeName": "source.toy.macro", "path": "macro.json"},
          {"language": "toy", "scopeName": "source.toy", "path": "\(grammarPath)"},
          {"scopeName": "toy.notes", "path": "notes.json", "injectTo": ["source.toy"]}]}}
      """,
      "extension/syntaxes/[toy].json": grammar("source.toy"),
      "extension/macro.json": grammar("source.toy.macro"),
      "extension/notes.json": grammar("toy.notes", word: "NOTE", more: #""injectionSelector": "L:source.toy","#),
      "extension/language-configuration.json":
        "{\r\n// Marks\r\n\"comments\": {\"lineComment\": {\"comment\": \";;\"}, \"blockComment\": [\"(;\", \";)\"],},\r\n}",
    ]
  }

  private func catalog(in scratch: Scratch) -> Catalog {
    Catalog(.init(grammars: ["\(scratch.path)/.local/share/limn/grammars", Project.grammars]))
  }

  /// Returns the texts that `limn highlight` makes keywords of.
  private func keywords(in text: String, _ arguments: String, _ scratch: Scratch) throws -> String {
    try scratch.write("input", Array(text.utf8))
    let pick = #"grep -o 'keyword[^>]*>[^<]*' | sed 's/.*>//' | xargs"#
    let result = try scratch.run("limn highlight --format html --classes \(arguments) <input | \(pick)")
    #expect(result.errors == "")
    return String(result.output.dropLast())
  }

  @Test func folderOfGrammarsComesFirstUnderAnyFileNames() throws {
    let scratch = try Scratch([
      "g/Toy.tmLanguage": Self.propertyList, "g/x": Self.grammar("source.perl"), "g/README": "words",
      "g/source.toy.json": Self.grammar("source.other", more: #""injectTo": ["source.toy"],"#),
      "g/broken.json": #"{"scopeName": "source.broken", "patterns": ["#,
    ])
    let catalog = Catalog(.init(grammars: [Project.grammars], textMate: "\(scratch.path)/g"))
    #expect(catalog.textMateInjections(into: "source.toy") == ["source.other"])
    #expect(try catalog.textMateGrammar("source.elixir") != nil && catalog.textMateGrammar("source.none") == nil)
    for path in ["a.toy", "Toyfile"] { #expect(catalog.detect(path: path, text: Rope(""))?.scopeName == "source.toy") }

    #expect(try keywords(in: "hey if", "--textmate g -l source.toy", scratch) == "hey")
    #expect(try keywords(in: "hey if", "--textmate g -l perl", scratch) == "hey")
    #expect(try keywords(in: "```source.toy\nhey\n```\n", "--textmate g -l markdown", scratch) == "hey")
    #expect(
      try scratch.run("limn highlight -f json --textmate g -l source.broken input").errors.contains("broken.json"))
  }

  @Test(arguments: ["syntax", "lexer"]) func fenceInATextMateLanguageHasColours(layers: String) throws {
    #expect(try keywords(in: "```Perl\nreturn 1;\n```\n", "-l markdown --layers \(layers)", Scratch()) == "return")
  }

  @Test func grammarAloneIsInstalledAndOutlivesItsPackedForm() throws {
    let scratch = try Scratch(["Toy.tmLanguage": Self.propertyList])
    #expect(try scratch.run("limn grammars install --from Toy.tmLanguage && rm Toy.tmLanguage").status == 0)
    #expect(catalog(in: scratch).detect(path: "a.toy", text: Rope(""))?.name == "toy-script")
    #expect(try keywords(in: "hey", "-l toy", scratch) == "hey")
    try scratch.write("\(Self.sets)/toy-script/packed/source.toy.plist", Array("another version".utf8))
    #expect(try keywords(in: "hey", "-l 'Toy Script'", scratch) == "hey")

    #expect(try scratch.run("limn grammars | grep -c '^toy-script'").output == "1\n")
    #expect(try scratch.run("limn grammars remove toy-script && ls -A \(Self.sets)") == (0, "", ""))
    #expect(catalog(in: scratch).language(named: "toy") == nil)
  }

  @Test(arguments: ["extension", "extension/package.json", "'a [1].vsix'"])
  func extensionBringsItsNamesFilesAndComments(source: String) throws {
    let scratch = try Scratch(Self.vsCodeExtension())
    let result = try scratch.run(
      "zip -qr a.zip extension && mv a.zip 'a [1].vsix' && limn grammars install --from \(source)")
    try #require(result.status == 0, "\(result.errors)")
    let catalog = catalog(in: scratch)
    for path in ["a.toy", "a.pl", "Toyfile", "toy.a.cfg2", "a.toy.json", "src/.toy/a.ex"] {
      #expect(catalog.detect(path: path, text: Rope(""))?.name == "toy", "\(path)")
    }
    #expect(catalog.detect(path: nil, text: Rope("%toy\n"))?.name == "toy")
    let toy = try #require(catalog.language(named: "toy script"))
    #expect(toy.scopeName == "source.toy")
    #expect(catalog.traits(of: toy).comments == [.init(open: ";;", close: nil), .init(open: "(;", close: ";)")])
    #expect(try scratch.read("\(Self.sets)/toy-support/configurations/toy.json").contains("// Marks"))
    #expect(try keywords(in: "hey a NOTE", "-l toy", scratch) == "hey NOTE")
  }

  @Test(arguments: [
    ("../outside.json", "leads out"), ("link.json", "leads out"), ("missing.json", "no such file"),
    ("huge.json", "more than 16 MiB"), ("pipe.json", "no ordinary file"), ("package.json", "package.json"),
  ]) func badExtensionLeavesTheOldOneInPlace(grammarPath: String, message: String) throws {
    let scratch = try Scratch(Self.vsCodeExtension(grammarPath: grammarPath))
    try scratch.write("outside.json", Array(Self.grammar("source.toy", word: "old").utf8))
    let result = try scratch.run(
      """
      (cd extension && ln -s ../outside.json link.json && truncate -s 17M huge.json && mkfifo pipe.json) &&
        limn grammars install toy --from outside.json 2>/dev/null && limn grammars install toy --from extension
      """)
    #expect(result.status == 1 && result.errors.contains(message), "\(result.errors)")
    #expect(try Files.list("\(scratch.path)/\(Self.sets)") == ["toy"])
    #expect(try keywords(in: "hey old", "-l toy", scratch) == "old")
  }

  @Test func archiveThatInflatesPastTheLimitIsRefused() throws {
    let scratch = try Scratch(Self.vsCodeExtension(grammarPath: "huge.json"))
    let result = try scratch.run(
      "truncate -s 17M extension/huge.json && zip -qr a.vsix extension && limn grammars install --from a.vsix")
    #expect(result.status == 1 && result.errors.contains("more than 16 MiB"))
  }

  @Test func grammarInYAMLIsRefusedByName() throws {
    let result = try Scratch(["a.YAML-tmLanguage": "scopeName: source.toy\n"]).run("limn grammars install --from a.*")
    #expect(result.status == 1 && result.errors.contains("convert this one to JSON"))
  }

  @Test func scopeCannotNameAPath() throws {
    let scratch = try Scratch(["a.json": Self.grammar("../../a")])
    #expect(try scratch.run("limn grammars install toy --from a.json").status == 0)
    #expect(try Files.list("\(scratch.path)/\(Self.sets)/toy/originals") == ["..%2f..%2fa.json"])
  }

  @Test func builtInLanguageKeepsItsColoursBesideAnInstalledGrammar() throws {
    let scratch = try Scratch(["a.json": Self.grammar("source.python")])
    #expect(try scratch.run("limn grammars install --from a.json").errors.contains("--language source.python"))
    #expect(try keywords(in: "import hey", "-l python", scratch) == "import")
    #expect(try keywords(in: "import hey", "-l source.python", scratch) == "hey")
  }

  @Test func packageWithOtherDataIsRefused() throws {
    let scratch = try Scratch([
      "p/DEBIAN/control": "Package: a\nVersion: 1\nArchitecture: all\nMaintainer: a\nDescription: a\n",
      "p/usr/github-linguist-7.22.1/grammars/a.json": Self.grammar("a"),
    ])
    let result = try scratch.run("chmod -R 755 p && dpkg-deb -b p a.deb && limn grammars install linguist --from a.deb")
    #expect(result.status == 1 && result.errors.contains("not the pinned one"), "\(result.errors)")
    #expect(try Files.list("\(scratch.path)/\(Self.sets)") == [])
  }
}
