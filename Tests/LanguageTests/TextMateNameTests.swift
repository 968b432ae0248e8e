import Installer
import Languages
import Platform
import Resources
import TestSupport
import Testing
import Text

/// Tests the names and claims of Linguist's set, as the set-up scripts install it.
@Suite struct TextMateNameTests {
  private let catalog = Project.catalog

  @Test(
    arguments: [
      ("Emacs Lisp", "emacs-lisp"), ("ELISP", "emacs-lisp"), ("F#", "fsharp"), ("F*", "fstar"), ("Ren'Py", "renpy"),
      ("Shell", "shellscript"), ("C#", "csharp"), ("TSX", "typescriptreact"), ("JSON with Comments", "jsonc"),
      ("ShellSession", "console"), ("Python console", "pycon"), ("Git Config", "ini"),
      ("objective-cpp", "objective-c++"),
      ("ps1", "powershell"), ("exs", "elixir"), ("py2", "python"), ("Slice", "zeroc-slice"), ("slice", "ini"),
      ("graphviz-(dot)", "graphviz-dot"), ("source.c++", "source.c++"), ("etc", "etc"), ("Text", nil),
      ("Plain Text", nil), ("txt", nil), ("../perl", nil), ("perl\tperl", nil),
    ] as [(String, String?)]) func namePicksItsLanguage(name: String, language: String?)
  {
    #expect(catalog.language(named: name)?.name == language)
  }

  @Test func everyInstalledNamePicksALanguage() {
    let names = catalog.allNames
    #expect(catalog.allLanguages.count >= 600)
    #expect(names.keys.filter { catalog.language(named: $0) == nil && !catalog.namesPlainText($0) } == [])
    #expect(catalog.allLanguages.filter { catalog.language(named: $0.name)?.name != $0.name }.map(\.name) == [])
    #expect(catalog.allLanguages.map(\.name).filter { !Language.isPlainName($0) } == [])
  }

  @Test func aliasesOfTheTableReachTheirLanguages() {
    for (alias, language) in LinguistTable.builtIn.aliases {
      #expect(catalog.language(named: alias)?.name == language, "\(alias)")
    }
  }

  @Test func builtInNamesKeepTheirLanguages() {
    let alone = Catalog(.init())
    for name in alone.languages.flatMap({ [$0.name] + $0.aliases + $0.extensions }) {
      let language = catalog.language(named: name)
      #expect(language?.name == alone.language(named: name)?.name && language?.scopeName == nil, "\(name)")
    }
  }

  @Test func everyLanguagesGrammarLoads() throws {
    for scope in Set(catalog.allLanguages.compactMap(\.scopeName)) {
      #expect(try catalog.textMateGrammar(scope) != nil, "\(scope)")
    }
  }

  @Test func scopePicksTheGrammarWithoutTheTree() throws {
    let language = try Project.language("source.python")
    #expect(language.scopeName == "source.python" && language.grammar == nil)
  }

  @Test func borrowerHasTheBuiltInLexerUnderItsOwnName() throws {
    let starlark = try Project.language("Starlark")
    #expect(starlark.name == "starlark" && starlark.scopeName == nil)
    #expect(catalog.traits(of: starlark).comments.first?.open == "#")
    #expect(try catalog.traits(of: Project.language("Apex")).comments.contains(.init(open: "//", close: nil)))
    #expect(try Editor("def f(): pass", "starlark").name(of: "def") == "keyword.function")
  }

  @Test func languageWithNoGrammarIsRecognisedAndPlain() throws {
    let result = try Scratch(["a": "HAI 1.2\n"]).run("limn highlight -l LOLCODE -f json a")
    #expect(result.status == 0 && result.errors == "" && result.output.contains(#""language":"lolcode""#))
    #expect(!result.output.contains(#""name":"#))
  }

  @Test func usersDefinitionLiesOverATextMateLanguage() throws {
    let scratch = try Scratch([
      "perl/language.limn": "format 1\nextensions perlish", "nix/language.limn": "format 1\ncomment #",
      "elm/language.limn": "format 2",
    ])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(user: scratch.path, grammars: [Project.grammars]))
    #expect(catalog.detect(path: "a.perlish", text: Rope(""))?.scopeName == "source.perl")
    #expect(try #require(catalog.language(named: "nix")).scopeName == nil)
    #expect(catalog.language(named: "elm")?.scopeName == "source.elm" && catalog.problems.count == 1)
  }

  @Test func builtInLanguageReadsNoSet() throws {
    let scratch = try Scratch(["textmate/old/index": "format\tversion\t0\n"])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(grammars: [scratch.path]))
    for name in ["python", "py", "pyi", "text"] { _ = catalog.language(named: name) }
    #expect(catalog.problems == [])
    #expect(catalog.language(named: "perl") == nil)
    #expect(catalog.problems.first?.description.contains("another version of limn") == true)
  }

  @Test func listHasOneLineForEachLanguageAndCanBeSearched() throws {
    let scratch = try Scratch()
    let lines = try scratch.run("limn languages").output.split(separator: "\n").dropFirst()
    #expect(lines.count == catalog.allLanguages.count)
    let withTrees = lines.filter { $0.contains("syntax") }.map { String($0.prefix { $0 != " " }) }
    #expect(withTrees == catalog.languages.filter { $0.grammar != nil }.map(\.name).sorted())

    func found(_ word: String) throws -> String { try scratch.run("limn languages \(word) | cut -d ' ' -f 1").output }
    #expect(try found(".PL") == "LANGUAGE\nperl\nprolog\nraku\n")
    #expect(try found(".h") == "LANGUAGE\nc\ncpp\nobjective-c\n")
    #expect(try scratch.run("limn languages pyton").errors.contains("Did you mean 'python'?"))
    #expect(try found("elisp") == "LANGUAGE\nemacs-lisp\n")
    let missing = try scratch.run("limn languages elixer")
    #expect(missing.status == 1 && missing.errors.contains("Did you mean 'elixir'?"))
    #expect(try scratch.run("limn highlight -l powershel </dev/null").errors.contains("Did you mean 'powershell'?"))
  }

  @Test func missingSetIsNamedWithItsCure() throws {
    let scratch = try Scratch()
    for command in ["doctor", "highlight -l perl </dev/null"] {
      let result = try scratch.run("LIMN_GRAMMARS=$PWD limn \(command) 2>&1")
      #expect(result.output.contains("limn grammars install linguist"))
    }
  }
}
