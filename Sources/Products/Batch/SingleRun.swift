import Engine
import Languages
import Platform
import Rendering
import Text
import Tokens

/// Colours one text on all cores, and does only the work that the wanted lines need. Text for a terminal is written
/// piece by piece, so it starts at once, and the work stops when its reader does.
struct SingleRun {
  /// What is known before any piece is coloured.
  private struct Plan: Sendable {
    let excerpt: Excerpt
    let text: Rope
    let language: Language?
    /// The layout's lines are given by their numbers.
    let layout: Layout
    let wanted: RangeSet<Int>
  }

  /// A cut depends on the lines after it, so it is trusted only if an excerpt goes on for this long.
  private static let cutMarginBytes = 32 << 10

  private let input: Input
  private let setup: BatchSetup
  private let format: any Format
  private let name: String
  /// This highlighter has no worker of its own. It only plans, and lexes.
  private let planner: BatchHighlighter

  init(_ input: Input, setup: BatchSetup, format: any Format) {
    self.input = input
    self.setup = setup
    self.format = format
    name = setup.name(ofPath: input.path)
    planner = setup.makeHighlighter(worker: nil)
  }

  /// This process must have no other thread, since it forks its workers.
  func run(threads: Int, write: ([UInt8]) throws -> Void, notify: ([String]) -> Void) throws {
    let lastLine = setup.layout.lines.numbers.map { ($0.last?.upperBound ?? 0) - setup.firstLine + 1 }
    guard var plan = try plan(lineLimit: format.usesScopes ? nil : lastLine) else { return }
    if !plan.excerpt.isWhole, !isEnough(plan), let whole = try self.plan(lineLimit: nil) { plan = whole }
    notify(plan.excerpt.notices)
    if format.usesScopes, plan.language?.scopeName != nil {
      let highlighter = setup.makeHighlighter(worker: nil)
      let listing = setup.listing(of: plan.excerpt.bytes, path: input.path, usesScopes: true, highlighter)
      notify(highlighter.takeNotices())
      return try write(format.render(listing, layout: plan.layout, title: false, index: 0))
    }

    let usefulThreads = PieceRun.threads(forBytes: plan.wanted.byteCount, atMost: threads)
    let pieces = pieces(of: plan, mayGuess: usefulThreads > 1)
    notify(planner.takeNotices())
    let threads = pieces.isOnePiece ? 1 : usefulThreads
    let workers = Monitor((0..<(pieces.needsWorkers ? threads : 0)).map { _ in setup.forkWorker() })
    var tokens: [Token] = []
    let run = PieceRun(text: plan.text, language: setup.showsTokens ? plan.language : nil, name: name)
    try run.run(pieces, planner: planner, threads: threads) { [setup] in
      setup.makeHighlighter(worker: workers.update { $0.popLast() ?? nil })
    } finish: { [plan, setup, format, name] piece, tokens -> (output: [UInt8], tokens: [Token]) in
      guard format.joinsPieces else { return ([], piece.placed(tokens)) }
      let listing = Listing(
        path: name.displayable, language: plan.language?.name, bytes: Array(plan.excerpt.bytes[piece.range]),
        tokens: tokens, firstLine: setup.firstLine + plan.text.line(at: piece.range.lowerBound))
      return (format.render(listing, layout: plan.layout, title: false, index: 0), [])
    } deliver: { result, notices in
      notify(notices)
      tokens.add(result.tokens, in: plan.text.all)
      try write(result.output)
    }
    notify(planner.takeNotices())
    guard !format.joinsPieces else { return }
    let listing = Listing(
      path: name.displayable, language: plan.language?.name, bytes: plan.excerpt.bytes, tokens: tokens,
      firstLine: setup.firstLine)
    try write(format.render(listing, layout: plan.layout, title: false, index: 0))
  }

  /// The result is nil for a binary file in a folder.
  private func plan(lineLimit: Int?) throws -> Plan? {
    guard let excerpt = try input.read(with: setup.transcoder, lineLimit: lineLimit) else { return nil }
    let text = Rope(validUTF8: excerpt.bytes)
    var bothEnds = text
    bothEnds.replace(text.count..<text.count, with: excerpt.tail)

    // A line end at the end of the text starts no line.
    let lastLine = setup.firstLine + text.line(at: max(0, text.boundary(atOrBefore: text.count - 1)))
    let numbers = setup.layout.lines.numbers(lastLine: lastLine).filter { $0.overlaps(setup.firstLine...lastLine) }
      .map { $0.clamped(to: setup.firstLine...lastLine) }
    var layout = setup.layout
    layout.lines = LineSelection(numbers)
    layout.highestNumber = numbers.last?.upperBound
    let places = numbers.map {
      text.start(ofLine: $0.lowerBound - setup.firstLine)..<text.start(ofLine: $0.upperBound - setup.firstLine + 1)
    }
    // A theme can tell a string's quotes from the rest only if it sees the whole token.
    let needsAll = format.usesScopes && !places.isEmpty
    return Plan(
      excerpt: excerpt, text: text, language: setup.language.language(of: bothEnds, path: name, in: setup.catalog),
      layout: layout, wanted: needsAll ? RangeSet(text.all) : RangeSet(places))
  }

  private func pieces(of plan: Plan, wanted: RangeSet<Int>? = nil, mayGuess: Bool = false) -> TextPieces {
    planner.pieces(
      of: plan.text, wanted: wanted ?? plan.wanted, language: setup.showsTokens ? plan.language : nil,
      size: plan.excerpt.fileSize, mayGuess: mayGuess)
  }

  /// Whether the start of a file holds all that the colours of the wanted lines depend on.
  private func isEnough(_ plan: Plan) -> Bool {
    var last = pieces(of: plan, wanted: RangeSet(plan.wanted.ranges.last?.suffix(1) ?? 0..<0))
    guard last.needsWorkers, let piece = last.next() else { return true }
    return piece.reach + Self.cutMarginBytes < plan.text.count
  }
}
