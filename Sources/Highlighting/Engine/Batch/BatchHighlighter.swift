import Languages
import Lexer
import Scopes
import Syntax
import Text
import Tokens

/// Colours texts that will not be edited. It plans layers and cuts sections as a `Highlighter` does, but it keeps no
/// stores, and runs the lexer only if its tokens will show. It belongs to one thread.
package final class BatchHighlighter {
  /// A text's tokens, with what its trees said.
  package struct Analysis {
    package let tokens: [Token]
    /// The syntax layer's own tokens. They are nil if the text has no tree.
    package let parsed: [Token]?
    /// One answer for each question, or none if the text has no tree.
    package let answers: [SyntaxAnswer]
  }

  private let notices = Notices()
  private let planner: LayerPlanner
  private let parser: BatchParser?
  /// The compiled rules for sections, by language.
  private var sectionPatterns: [String: SectionPatterns] = [:]
  /// The lexer for the guessed pieces of the present text. It keeps the state in which its last piece ended.
  private var pieceLexer: StreamLexer?

  /// Without `launch`, there is only the lexer. `worker` is a worker that runs already.
  package init(
    catalog: Catalog, limits: Limits = Limits(), launch: WorkerLauncher?, worker: (any SyntaxWorker)? = nil
  ) {
    planner = LayerPlanner(catalog, limits: limits, notices: notices)
    parser = launch.map { [planner, notices] in
      BatchParser(planner: planner, notices: notices, limits: limits, launch: $0, worker: worker)
    }
  }

  /// Takes the messages for the user that have gathered since the last call.
  package func takeNotices() -> [String] { planner.takeNotices() }

  /// Starts the worker ahead of need, so that it gets ready while the first text is read.
  package func warmUp() { parser?.warmUp() }

  /// Lets the worker end after the last text. Freeing a large tree takes a while, and can go on beside the caller's work.
  package func dismissWorker() { parser?.dismissWorker() }

  /// Forgets what has failed on the last text, and the states that its pieces reached.
  package func startFile() {
    parser?.startFile()
    pieceLexer = nil
  }

  package func tokenizer(for language: Language) -> (any Tokenizer)? { planner.tokenizer(for: language) }

  /// The scopes of a text, or nil if no TextMate grammar colours it.
  package func scopedTokens(of text: Rope, language: Language) -> [ScopedToken]? {
    guard language.scopeName != nil, plan(for: language, text: text).hasLexer else { return nil }
    return planner.tokenizer(for: language)?.scopedTokens(of: text)?.underTree(of: language)
  }

  /// The tokens of a text. `name` appears in notices. `scopes` spares a second scan, if the caller has them.
  package func tokens(of text: Rope, language: Language, name: String, scopes: [ScopedToken]? = nil) -> [Token] {
    let plan = plan(for: language, text: text)
    let lexed = { scopes?.tokens ?? self.lex(text, as: language, if: plan.hasLexer) }
    startFile()
    switch source(for: text, language: language, plan: plan) {
    case .plain, .lexer, .guesses: return lexed()
    case .wholeTree:
      let request = BatchParser.Request(bytes: text.bytesForParser(in: text.all), wanted: text.all, lex: lexed)
      return parser?.parse([request], language: language, name: name)?.first?.tokens ?? lexed()
    case .sections(let cuts):
      var pieces = TextPieces(of: text, wanted: RangeSet(text.all), source: .sections(cuts))
      var all: [Token] = []
      while let piece = pieces.next() {
        let found = colour(piece, in: text, language: language, name: name).tokens
        all.add(found, in: 0..<piece.range.count, shiftedBy: piece.range.lowerBound)
      }
      return all
    }
  }

  /// Plans the work for some whole lines of a text, so that several highlighters can share it. `text` may be only the
  /// start of a file of `size` bytes. The pieces use this highlighter's patterns, and so need its thread or a lock.
  /// With `mayGuess`, the lexing of a whole text is shared out too.
  package func pieces(of text: Rope, wanted: RangeSet<Int>, language: Language?, size: Int, mayGuess: Bool = false)
    -> TextPieces
  {
    guard let language else { return TextPieces(of: text, wanted: wanted, source: .plain) }
    let plan = plan(for: language, text: text, size: size)
    let guesses = mayGuess && plan.hasLexer && !plan.coloursByTree && wanted == RangeSet(text.all)
    return TextPieces(
      of: text, wanted: wanted, source: guesses ? .guesses : source(for: text, language: language, plan: plan))
  }

  /// Lexes the piece that follows the last one that this highlighter has lexed.
  package func lexOn(_ piece: TextPiece, in text: Rope) -> (tokens: [Token], endsAtRest: Bool) {
    let tokens = pieceLexer?.tokens(ofNext: Rope(validUTF8: text.bytes(in: piece.range)))
    return (tokens ?? [], pieceLexer?.isAtRest ?? true)
  }

  /// Returns the tokens of a piece, counted from its start. `endsAtRest` is false only after a guessed piece that makes
  /// the guess wrong for the next one. A grammar that fails is not tried again on later pieces.
  package func colour(_ piece: TextPiece, in text: Rope, language: Language, name: String) -> (
    tokens: [Token], endsAtRest: Bool
  ) {
    switch piece.work {
    case .done(let tokens): return (tokens, true)
    case .parse(let sections):
      return (tokens(of: sections, in: piece.range, of: text, language: language, name: name), true)
    case .guess:
      pieceLexer = pieceLexer ?? planner.tokenizer(for: language).map(StreamLexer.init)
      pieceLexer?.restart(atStart: piece.range.lowerBound == 0)
      return lexOn(piece, in: text)
    }
  }

  private func tokens(of sections: [Section], in range: Range<Int>, of text: Rope, language: Language, name: String)
    -> [Token]
  {
    let hasLexer = planner.mayLex(size: text.count)
    let requests = sections.map { section in
      let bytes = section.wrappedBytes(in: text)
      let wanted = section.range.clamped(to: range).shifted(by: -section.shift)
      return BatchParser.Request(bytes: bytes, wanted: wanted) { [self] in
        lex(section.range == text.all ? text : Rope(validUTF8: bytes), as: language, if: hasLexer)
      }
    }
    let parsed = parser?.parse(requests, language: language, name: name)?.map(\.tokens)
    var tokens: [Token] = []
    for (index, request) in requests.enumerated() {
      let shift = sections[index].shift - range.lowerBound
      tokens.add(parsed?[index] ?? request.lex?() ?? [], in: request.wanted, shiftedBy: shift)
    }
    return tokens
  }

  /// Parses a text whole, even in a language whose colours need no tree.
  package func analyse(_ text: Rope, language: Language, name: String, questions: [SyntaxQuestion]) -> Analysis {
    let plan = plan(for: language, text: text)
    let request = BatchParser.Request(bytes: text.bytesForParser(in: text.all), wanted: text.all, questions: questions)
    startFile()
    let parse = plan.parsing == nil ? nil : parser?.parse([request], language: language, name: name)?.first
    let lexed = lex(text, as: language, if: plan.hasLexer)
    let parsed = language.adoption == nil ? parse?.tokens : parse?.tokens.yielding(to: lexed)
    return Analysis(
      tokens: parsed?.overlaid(on: lexed) ?? lexed, parsed: parsed, answers: parse?.answers ?? [])
  }

  private func plan(for language: Language, text: Rope, size: Int? = nil) -> LayerPlan {
    planner.reportBrokenDefinitions()
    return planner.plan(for: language, text: text, size: size ?? text.count, mayParse: parser != nil)
  }

  private func source(for text: Rope, language: Language, plan: LayerPlan) -> TextPieces.Source {
    guard plan.coloursByTree else {
      let tokenizer = plan.hasLexer ? planner.tokenizer(for: language) : nil
      return tokenizer.map { .lexer(StreamLexer($0)) } ?? .plain
    }
    guard let leastBytes = plan.parsing?.leastSectionBytes, CutList.mayCut(length: text.count, leastBytes: leastBytes),
      let rules = planner.parsingRules(of: language),
      let patterns = sectionPatterns[language.name] ?? (try? SectionPatterns(rules))
    else { return .wholeTree }
    sectionPatterns[language.name] = patterns
    return .sections(CutList(patterns, leastBytes: leastBytes))
  }

  private func lex(_ text: Rope, as language: Language, if hasLexer: Bool) -> [Token] {
    hasLexer ? planner.tokenizer(for: language)?.tokens(of: text) ?? [] : []
  }
}
