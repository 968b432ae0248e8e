import Languages
import Lexer
import Patterns
import Platform
import TestSupport
import Testing
import Text
import Tokens

/// Tests Linguist's grammars on real files, as first layers.
@Suite struct TextMateLanguageTests {
  /// Debug builds are slow, so a long file is cut.
  private static let sampleBytes = 3000

  private func example(_ path: String) throws -> String {
    let text = Rope(
      validUTF8: DecodedText(try Files.read("\(Project.root)/.build/tools/pygments-examples/\(path)")).utf8)
    return text.string(in: 0..<text.boundary(atOrBefore: Self.sampleBytes))
  }

  private func tokenizer(_ language: String) throws -> any Tokenizer {
    try makeTokenizer(for: Project.language(language), in: Project.catalog)
  }

  @Test(
    arguments: [
      ("vue", "vue/test.vue"), ("perl", "perl/perl_misc.pl"),
      ("elixir", "elixir/example_elixir.ex"), ("erlang", "erlang/test.erl"), ("ocaml", "ocaml/format.ml"),
      ("r", "splus/test.R"), ("clojure", "clojure/genclass.clj"), ("powershell", "powershell/test.ps1"),
      ("source.gfm", "md/example.md"), ("source.yaml", "yaml/example.yaml"),
    ]) func editsGiveWhatAFreshPassGives(language: String, path: String) throws
  {
    try holdEdits(of: example(path), in: language)
  }

  @Test func editsInTeXGiveWhatAFreshPassGives() throws {
    let source = #"""
      \documentclass[a4paper]{article} % Größe
      \newcommand{\norm}[1]{\lVert #1 \rVert}
      \begin{document}
      \section{Sums}\label{sums} With $x_1^2 < 10\%$ and \emph{some \textbf{bold}
      words}, see~\cite{book} and \verb|a{b|.
      \begin{align*}
        \sum_{i=1}^n i &= \frac{n(n+1)}{2} \\
      \end{align*}
      \begin{verbatim}
      $ not math % nor a comment
      \end{verbatim}
      \[ e^{i\pi} = -1 \]
      \end{document}

      """#
    try holdEdits(of: source + source, in: "tex")
  }

  private func holdEdits(of source: String, in language: String) throws {
    #expect(try Project.language(language).scopeName != nil)
    let tokenizer = try tokenizer(language)
    #expect(Set(tokenizer.tokens(of: Rope(source)).map(\.kind)).count >= 3)
    try holdIncrementalEqualToFresh(source, tokenizer, rounds: 15)
  }

  @Test func onlyACheckTellsOfAShippedGrammarsMistake() throws {
    let budget = SearchBudget()
    let tokenizer = try makeTokenizer(for: Project.language("source.sy"), in: Project.catalog, budget: budget)
    _ = tokenizer.tokens(of: Rope("a é"))
    #expect(budget.takeNotices() == [])
    let mistakes = tokenizer.ruleMistakes().map(\.description)
    #expect(mistakes.count == 3 && mistakes.allSatisfy { $0.hasSuffix("bad pattern: invalid code point value") })
  }

  @Test func aStreamGivesTheTokensOfTheWholeText() throws {
    let text = Rope(try example("perl/perl_misc.pl"))
    let tokenizer = try tokenizer("perl")
    var stream = StreamLexer(tokenizer)
    var tokens: [Token] = []
    for number in 0..<text.lineCount {
      let line = text.start(ofLine: number)..<text.start(ofLine: number + 1)
      tokens.add(stream.tokens(ofNext: Rope(text.string(in: line))), in: 0..<line.count, shiftedBy: line.lowerBound)
    }
    #expect(tokens == tokenizer.tokens(of: text))
    #expect(tokenizer.scopedTokens(of: text)?.tokens == tokens)
  }

  @Test func aDocumentGivesTheScopesOfAnyPart() throws {
    let text = Rope(try example("elixir/example_elixir.ex"))
    let tokenizer = try tokenizer("elixir")
    var lexer = IncrementalLexer(tokenizer, length: text.count)
    finish(&lexer, text)
    let part = 1500..<1700
    let whole = try #require(tokenizer.scopedTokens(of: text)).filter { $0.range.overlaps(part) }
    let found = try #require(lexer.scopedTokens(in: part, of: text)).filter { $0.range.overlaps(part) }
    #expect(found.map(\.range) == whole.map(\.range) && found.map(\.scopes.names) == whole.map(\.scopes.names))
  }

  @Test func aFenceHoldsATextMateLanguageUpToItsEnd() throws {
    let source = "```perl\nmy $x = \"open\n```\n\nmy text\n"
    let tokenizer = try tokenizer("markdown")
    let described = tokenizer.tokens(of: Rope(source))
    #expect(described.kind(at: 8).name.hasPrefix("keyword"))
    #expect(described.kind(at: 18).name == "string")
    #expect(described.kind(at: source.utf8.count - 3) == .plain)
    try holdIncrementalEqualToFresh(source + source, tokenizer, rounds: 25)
  }
}
