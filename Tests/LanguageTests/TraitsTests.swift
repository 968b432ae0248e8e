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

  @Test func proseIsSaidByTheHeaderAlone() throws {
    #expect(Project.catalog.languages.filter(\.isProse).map(\.name) == ["git-commit", "markdown"])
    #expect(try traits("prose").isProse)
    #expect(try !traits("extends markdown").isProse)
  }
}
