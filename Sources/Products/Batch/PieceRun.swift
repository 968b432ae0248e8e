import Engine
import Languages
import Text
import Tokens

/// Colours the pieces of one text on several threads, and hands them over in order.
///
/// A lexer cannot know its state in the middle of a text. So each thread guesses that its piece starts at rest, which
/// means outside all strings, comments and blocks. If a piece does not end at rest, the calling thread lexes the pieces
/// after it again, until one does.
struct PieceRun: Sendable {
  private struct Outcome<Output: Sendable>: Sendable {
    let piece: TextPiece
    let output: Output
    let endsAtRest: Bool
    let notices: [String]
  }

  /// A further thread and its worker take about as long to get ready as this much text takes to parse.
  private static let bytesPerThread = 16 << 10

  let text: Rope
  /// The language is nil if the text gets no colours.
  let language: Language?
  /// The name by which notices call the text.
  let name: String

  /// How many of the threads that may be used are worth starting for this much text.
  static func threads(forBytes count: Int, atMost limit: Int) -> Int { max(1, min(limit, count / bytesPerThread)) }

  /// `planner` has made the pieces. Each thread has a highlighter of its own, and passes a piece's tokens, counted from
  /// its start, to `finish`. `deliver` gets the results, each with the notices that came up.
  func run<Output: Sendable>(
    _ pieces: TextPieces, planner: BatchHighlighter, threads: Int,
    makeHighlighter: @escaping @Sendable () -> BatchHighlighter,
    finish: @escaping @Sendable (TextPiece, [Token]) -> Output, deliver: (Output, [String]) throws -> Void
  ) throws {
    var isGuessRight = true
    planner.startFile()
    try processInOrder(pieces, threads: threads) {
      let highlighter = makeHighlighter()
      highlighter.startFile()
      return { piece, _ in
        let (tokens, endsAtRest) = colour(piece, with: highlighter)
        return Outcome(
          piece: piece, output: finish(piece, tokens), endsAtRest: endsAtRest, notices: highlighter.takeNotices())
      }
    } deliver: { outcome in
      guard isGuessRight else {
        let (tokens, endsAtRest) = planner.lexOn(outcome.piece, in: text)
        isGuessRight = endsAtRest
        return try deliver(finish(outcome.piece, tokens), [])
      }
      try deliver(outcome.output, outcome.notices)
      guard !outcome.endsAtRest, outcome.piece.range.upperBound < text.count else { return }
      // A lexer's state cannot pass between threads, so this thread lexes the piece again to reach that state.
      _ = colour(outcome.piece, with: planner)
      isGuessRight = false
    }
  }

  private func colour(_ piece: TextPiece, with highlighter: BatchHighlighter) -> (tokens: [Token], endsAtRest: Bool) {
    language.map { highlighter.colour(piece, in: text, language: $0, name: name) } ?? ([], true)
  }
}
