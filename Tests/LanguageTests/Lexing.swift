import Languages
import Lexer
import Resources
import TestSupport
import Testing
import Text
import Tokens

func toyTokenizer(_ definition: String) throws -> any Tokenizer {
  let language = try Language(name: "toy", files: [SourceFile(path: "toy.limn", bytes: Array(definition.utf8))])
  return try makeTokenizer(for: language, in: Project.catalog)
}

func lex(_ text: String, _ rules: String) throws -> [String] {
  try toyTokenizer("format 1\n" + rules).tokens(of: Rope(text)).described(in: Rope(text))
}

func finish(_ lexer: inout IncrementalLexer, _ text: Rope) {
  while lexer.frontier != nil { _ = lexer.advance(in: text, upTo: .max) }
}

/// Makes seeded edits, and requires after each round that the tokens are those of a fresh pass.
func holdIncrementalEqualToFresh(_ source: String, _ tokenizer: any Tokenizer, rounds: Int) throws {
  var random = Random(seed: source.utf8.count)
  var text = Rope(source)
  var lexer = IncrementalLexer(tokenizer, length: text.count, checkpointSpacing: 16)
  for round in 0..<rounds * Project.effort {
    for _ in 0...random.below(3) {
      let (range, bytes) = random.edit(of: text)
      text.replace(range, with: bytes)
      lexer.apply(TextEdit(old: range, newLength: bytes.count), in: text)
      // Edits also arrive while a pass is halfway, or after a guess.
      if random.oneIn(2) { _ = lexer.advance(in: text, upTo: random.below(text.count)) }
      if random.oneIn(5) { _ = lexer.guess(random.range(in: text, longest: 300), in: text) }
    }
    finish(&lexer, text)
    try requireSame(lexer.store.tokens(in: text.all), tokenizer.tokens(of: text), in: text, "round \(round)")
  }
}
