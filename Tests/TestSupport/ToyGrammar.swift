import Testing

/// The grammar in `Tests/Grammars/toy`: words, on some of which it crashes, loops or eats memory.
package enum ToyGrammar {
  package static let files = [
    ".config/limn/queries/toy/language.limn": "format 1\nextensions toy\ngrammar toy\nidentifier\n",
    ".config/limn/queries/toy/highlights.scm": "(word) @label",
  ]

  package static func install(in scratch: Scratch) throws {
    let result = try scratch.run("limn grammars install toy --from '\(Project.root)/Tests/Grammars/toy'")
    try #require(result.status == 0, "\(result.errors)")
  }
}
