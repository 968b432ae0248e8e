import Engine
import Languages
import Platform
import Rendering
import Text
import Tokens

/// Colours texts that are in memory, one at a time and on any thread. It keeps its workers and its lexers between them.
package final class TextRun: Sendable {
  /// The highlighters for one set of limits. `first` colours small texts, and cuts large ones into pieces.
  private struct Team {
    let limits: Limits
    let first: BatchHighlighter
    /// Each of these colours pieces of a large text on a thread of its own.
    let helpers: [BatchHighlighter]
  }

  /// Each thread's worker stays for as long as the daemon does, so one text gets at most this many threads.
  private static let threadLimit = 4

  /// The teams that have been needed, by whether they have only the lexer.
  private let teams = Monitor<[Bool: Team]>([:])

  package init() {}

  /// Returns what `limn highlight` would write for a text on its standard input. The language is nil for plain text.
  package func run(_ text: String, setup: BatchSetup, format: any Format)
    -> (language: String?, output: [UInt8], notices: [String])
  {
    teams.update { teams in
      let team = teams[setup.lexerOnly].flatMap { $0.limits == setup.limits ? $0 : nil } ?? Self.makeTeam(setup)
      teams[setup.lexerOnly] = team
      var notices: [String] = []
      let listing = setup.listing(
        of: Array(text.utf8), path: "-", usesScopes: format.usesScopes, team.first,
        shortcut: {
          Self.tokensFromHelpers(of: team, PieceRun(text: $0, language: $1, name: $2), notices: &notices)
        })
      let body = format.render(listing, layout: setup.layout, title: false, index: 0)
      let header = format.header
      let output = header.isEmpty ? body : header + body + format.footer
      return (listing.language, output, notices + team.first.takeNotices())
    }
  }

  private static func makeTeam(_ setup: BatchSetup) -> Team {
    let helpers = (0..<min(threadLimit, ThisProcess.coreCount)).map { _ in setup.makeHighlighter(worker: nil) }
    return Team(limits: setup.limits, first: setup.makeHighlighter(worker: nil), helpers: helpers)
  }

  /// The result is nil if the text is not worth sharing out, or if no thread can be started.
  private static func tokensFromHelpers(of team: Team, _ run: PieceRun, notices: inout [String]) -> [Token]? {
    let text = run.text
    let threads = PieceRun.threads(forBytes: text.count, atMost: team.helpers.count)
    guard threads > 1 else { return nil }
    let pieces = team.first.pieces(
      of: text, wanted: RangeSet(text.all), language: run.language, size: text.count, mayGuess: true)
    guard !pieces.isOnePiece else { return nil }
    let idle = Monitor(team.helpers[...])
    var tokens: [Token] = []
    do {
      try run.run(pieces, planner: team.first, threads: threads) {
        idle.update { $0.removeFirst() }
      } finish: { piece, tokens in
        piece.placed(tokens)
      } deliver: { placed, news in
        tokens.add(placed, in: text.all)
        notices += news.filter { !notices.contains($0) }
      }
    } catch {
      return nil
    }
    return tokens
  }
}
