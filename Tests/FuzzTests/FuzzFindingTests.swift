import JSON
import Languages
import Lexer
import Platform
import Resources
import Syntax
import TestSupport
import Testing
import Themes

/// Inputs that once crashed a parser, or took it time or memory out of all proportion.
@Suite struct FuzzFindingTests {
  private func repeated(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }

  private func file(_ text: String) -> SourceFile { SourceFile(path: "input", bytes: Array(text.utf8)) }

  @Test func definitionCannotMultiplyWithoutBound() throws {
    let defines = "format 1\ndefine a /\(repeated("a", 250))/\ndefine b /\(repeated("{{a}}", 250))/\n"
    for body in [
      "match /\(repeated("{{b}}", 1600))/", "state s\nmatch /{{b}}/\nstate main\n" + repeated("include s\n", 2000),
      repeated("extends ruby\n", 700),
    ] {
      let language = try Language(name: "large", files: [file(defines + body)])
      let problem = #expect(throws: Problem.self) { try makeTokenizer(for: language, in: Project.catalog) }
      #expect(problem?.description.contains("the lexer is too large") == true)
    }
  }

  @Test func choicesThatMultiplyAreLeftToTreeSitter() throws {
    let choices = "(array " + repeated("[(true) (null)] ", 12)
    let scratch = try Scratch(["json/highlights.scm": "\(choices)) @a\n\(choices)\(repeated("(true) ", 40))) @b"])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Project.catalog(queries: scratch.path)
    let check = try QueryCheck(Project.language("json"), catalog: catalog, findsImpossiblePatterns: false)
    #expect(check?.slowPatterns.map { $0.description.contains("highlights.scm:2:") } == [true])
  }

  @Test(arguments: ["<array>", "<dict><key>a</key>", "<array><!--</array>-->", "<array><?a </array>?>"])
  func deepPropertyListIsRefused(level: String) {
    let problem = #expect(throws: Problem.self) { try Theme(file(repeated(level, 20_000))) }
    #expect(problem?.description == "input: this .tmTheme nests too deeply")
  }

  @Test(arguments: [#"{"include": "pipe"}"#, #"{"tokenColors": "pipe"}"#, #"{"format": 1, "extends": "FOLDER/pipe"}"#])
  func themeDoesNotWaitOnAPipe(text: String) throws {
    let scratch = try Scratch()
    defer { withExtendedLifetime(scratch) {} }
    try #require(mkfifo("\(scratch.path)/pipe", 0o600) == 0)
    let path = try scratch.write("a.json", Array(text.replacing("FOLDER", with: scratch.path).utf8))
    let problem = #expect(throws: Problem.self) { try Theme(path, folder: nil) }
    #expect(problem?.description.hasSuffix("a pipe or a device, and not a regular file") == true)
  }

  @Test func malformedNumberBesideCommentsIsRefused() throws {
    #expect(throws: Problem.self) { try Theme(file("0x0x\n\n")) }
    let json: JSON = try file(#"/* "a */ {"b": ["//\"/*", 1,], /**/} // c"#).decode()
    #expect(json == ["b": [#"//"/*"#, 1]])
  }

  @Test func deepJSONValueIsRefused() throws {
    func nested(_ depth: Int) -> [UInt8] { Array((repeated("[", depth) + "1.5" + repeated("]", depth)).utf8) }
    #expect(try JSON.decode(JSON.self, from: nested(64)).bytes == nested(64))
    let error = #expect(throws: JSONError.self) { try JSON.decode(JSON.self, from: nested(500)) }
    #expect(error?.description.hasSuffix("it nests more than 64 deep") == true)
  }
}
