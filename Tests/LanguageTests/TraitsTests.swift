import Languages
import Resources
import TestSupport
import Testing

@Suite struct TraitsTests {
  private typealias Marks = LanguageTraits.Comment

  private func traits(_ definition: String) throws -> LanguageTraits {
    let file = SourceFile(path: "toy.limn", bytes: Array("format 1\n\(definition)".utf8))
    return Catalog(.init()).traits(of: try Language(name: "toy", files: [file]))
  }

  @Test func marksAreThoseOfPlainCommentsInAnyState() throws {
    let found = try traits("comment /// as comment.documentation\ncomment //\nstring '\nstate a\ncomment /* */ nested")
    #expect(found.comments == [Marks(open: "//", close: nil), Marks(open: "/*", close: "*/")])
  }

  @Test func jsonHasBothKindsOfComment() throws {
    let found = Project.catalog.traits(of: try Project.language("json"))
    #expect(found.comments == [Marks(open: "//", close: nil), Marks(open: "/*", close: "*/")])
  }

  @Test func identifierIsTheLastOneOfTheMainState() throws {
    #expect(try traits("define a /x/\nidentifier\nidentifier /{{a}}+/\nstate b\nidentifier /y/").identifier == "(?:x)+")
    #expect(try traits("state b\nidentifier /y/").identifier == nil)
  }

  @Test func extendsPassesOnMarksAndReturnsToTheMainState() throws {
    let found = try traits("state b\nextends python\nidentifier /z/")
    #expect(found.comments == [Marks(open: "#", close: nil)])
    #expect(found.identifier == "z")
  }

  @Test func statedMarksCountInTheOrderOfTheDefinition() throws {
    let found = try traits("line-comment ! unindented\nblock-comment {* *} in a b\ncomment ;;\nextends c")
    #expect(found.comments(inNode: "b") == [Marks(open: "{*", close: "*}", nodeTypes: ["a", "b"])])
    #expect(found.comments(inNode: "c").map(\.open) == ["!", ";;", "//", "/*"] && found.comments[0].isUnindented)
  }

  @Test func pairsComeFromTheShorthandsUnlessTheyAreStated() throws {
    let lexer = "brackets () <>\nstring \"\nstring [[ ]]\nstate a\nbrackets ()\n"
    #expect(try traits(lexer).autoClosingPairs.map { $0.open + $0.close } == ["()", "<>", "\"\""])
    #expect(try traits(lexer + "pairs «» ''\nextends c").brackets == [.init(open: "«", close: "»")])
  }

  @Test(arguments: [
    ("line-comment", "needs a mark"), ("block-comment /*", "needs an opening and a closing mark"),
    ("line-comment # ;", "unexpected ';'"), ("line-comment # in", "unexpected 'in'"), ("pairs (", "'(' is no pair"),
    ("keyword-pairs end", "needs one or more opening words"), ("prose-nodes", "needs a type of node"),
  ]) func mistakeNamesItsLine(line: String, message: String) throws {
    let problem = try #require(throws: Problem.self) { try traits(line) }
    #expect(problem.description.hasPrefix("toy.limn:2: ") && problem.description.contains(message))
  }

  @Test func fileWithOnlyTraitsKeepsWhatColoursTheLanguage() throws {
    let file = "\u{FEFF}format 1\r\nline-comment %%\r\n"
    let scratch = try Scratch([
      "perl/language.limn": file, "c/language.limn": file, "go/language.limn": "format 1\ncomment ;",
    ])
    let catalog = Project.catalog(queries: scratch.path)
    func marks(_ name: String) throws -> [String] {
      try catalog.traits(of: #require(catalog.language(named: name))).comments.map(\.open)
    }
    #expect(try marks("perl") == ["%%"] && catalog.language(named: "perl")?.scopeName == "source.perl")
    #expect(try marks("c") == ["%%", "//", "/*"])
    #expect(try marks("go") == [";"])
  }

  /// None of these is in limn's table.
  @Test(arguments: [
    ("zephir", "// /*"), ("smalltalk", "\""), ("lean", "-- /-"), ("autohotkey", ";"),
    ("source.ocaml", "(*"), ("source.erlang", "%"), ("brainfuck", ""),
  ]) func marksAreDerivedFromTheGrammar(language: String, marks: String) throws {
    let found = try Project.catalog.traits(of: Project.language(language))
    #expect(found.comments.map(\.open).joined(separator: " ") == marks)
  }

  @Test(arguments: ["scss", "vue", "erlang"]) func quotesAreFoundWhereAValueStands(language: String) throws {
    #expect(try Project.catalog.traits(of: Project.language(language)).autoClosingPairs.map(\.open).contains("\""))
  }

  @Test func quotesAreDerivedFromTheGrammar() throws {
    func quotes(_ name: String) throws -> [String] {
      try Project.catalog.traits(of: Project.language(name)).autoClosingPairs.dropFirst(3).map(\.open)
    }
    #expect(try quotes("dart") == ["\"", "'"] && quotes("clojure") == ["\""])
  }

  @Test func tableOfCommentsHasNoMistake() throws {
    let rows = try #require(SourceFile(builtIn: "grammars/comments.txt")).text.split(separator: "\n")
    let names = rows.filter { $0.hasPrefix("languages ") }.flatMap { $0.split(separator: " ").dropFirst() }
    #expect(names.filter { Project.catalog.usableDefinition(String($0))?.installed == nil } == [])
    let directives = rows.filter { !$0.hasPrefix("languages ") && !$0.hasPrefix("#") }
    #expect(try traits(directives.joined(separator: "\n")).comments.count == directives.count)
  }

  @Test func proseIsSaidByTheHeaderAlone() throws {
    #expect(Project.catalog.languages.filter(\.isProse).map(\.name) == ["git-commit", "markdown"])
    #expect(try traits("prose").isProse)
    #expect(try !traits("extends markdown").isProse)
  }
}
