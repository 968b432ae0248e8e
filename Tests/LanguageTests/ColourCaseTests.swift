import JSON
import Platform
import TestSupport
import Testing

/// A small text with the colours that it must have. The cases are in `Tests/ColourCases`, and are model-labelled.
struct ColourCase: Decodable, CustomTestStringConvertible {
  struct Expectation: Decodable {
    /// The claim is about the first byte of this text, at its first occurrence.
    let at: String
    /// The token name that the byte has, or a refinement of it.
    let `is`: String?
    /// The token name that the byte lacks, with all its refinements.
    let not: String?
  }

  let kind: String
  let file: String
  let text: String
  /// Either `all` or `lexer`.
  let layers: String
  let expect: [Expectation]

  var testDescription: String { kind }

  static func all() throws -> [ColourCase] {
    try Project.files(in: "Tests/ColourCases").flatMap {
      try JSON.decode([ColourCase].self, from: Files.read("\(Project.root)/\($0)"))
    }
  }
}

@Suite struct ColourCaseTests {
  @Test(arguments: try ColourCase.all()) func textHasItsColours(_ colourCase: ColourCase) throws {
    let scratch = try Scratch([colourCase.file: colourCase.text])
    let layers = try #require(["all": "syntax", "lexer": "lexer"][colourCase.layers])
    let result = try scratch.run("limn highlight --format json --layers \(layers) './\(colourCase.file)'")
    try #require(result.status == 0 && result.errors == "" && !colourCase.expect.isEmpty, "\(result.errors)")
    let tokens = try #require(JSON.decode(JSON.self, from: Array(result.output.utf8))["tokens"]?.elements)

    let bytes = Array(colourCase.text.utf8)
    for expectation in colourCase.expect {
      let offset = try #require(bytes.indices.first { bytes[$0...].starts(with: expectation.at.utf8) })
      let token = tokens.first { $0["start"]?.integer ?? 0 <= offset && offset < $0["end"]?.integer ?? 0 }
      let name = token?["name"]?.string ?? "none"
      let claimed = try #require(expectation.is ?? expectation.not)
      let hasName = name == claimed || name.hasPrefix(claimed + ".")
      #expect(hasName == (expectation.is != nil), "'\(expectation.at)' is \(name)")
    }
  }
}
