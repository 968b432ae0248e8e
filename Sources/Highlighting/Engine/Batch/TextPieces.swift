import Lexer
import Syntax
import Text
import Tokens

/// Some whole lines of a text, which any thread can colour.
package struct TextPiece: Sendable {
  enum Work {
    /// The lexer has coloured the lines already. The tokens count from their start.
    case done([Token])
    /// These sections follow one another, and hold the lines.
    case parse([Section])
    /// The lines are still to be lexed, on the guess that the lexer is at rest before them.
    case guess
  }

  package let range: Range<Int>
  let work: Work

  /// Moves tokens that count from the piece's start to their places in the text.
  package func placed(_ tokens: [Token]) -> [Token] { tokens.clipped(to: 0..<range.count, shiftedBy: range.lowerBound) }

  /// How far the text must reach for the piece to be the same as in any longer text.
  package var reach: Int {
    guard case .parse(let sections) = work else { return range.upperBound }
    return sections.last?.range.upperBound ?? range.upperBound
  }
}

/// Hands out the wanted lines of a text in pieces, and does only the work that cannot be shared out: finding the cuts,
/// or else lexing from the start, where that is not left to guesses.
package struct TextPieces: IteratorProtocol {
  enum Source {
    case plain
    case lexer(StreamLexer)
    case guesses
    case sections(CutList)
    case wholeTree
  }

  /// Sections are handed out in runs of this size. Short runs share the work evenly, and long ones save round trips.
  private static let runBytes = 16 << 10
  /// The lexer takes this much at a time, which is enough for it to use its fastest patterns.
  private static let lexedBytes = 32 << 10
  /// A piece for guesses ends within this many bytes of its usual size.
  private static let restSearchBytes = 4 << 10

  private let text: Rope
  private var source: Source
  /// What is still to be handed out.
  private var wanted: RangeSet<Int>
  private var lexedEnd = 0

  init(of text: Rope, wanted: RangeSet<Int>, source: Source) {
    self.text = text
    self.wanted = wanted.intersection(RangeSet(text.all))
    self.source = source
  }

  package var isOnePiece: Bool { if case .wholeTree = source { true } else { false } }

  package var needsWorkers: Bool {
    switch source {
    case .plain, .lexer, .guesses: false
    case .sections, .wholeTree: true
    }
  }

  package mutating func next() -> TextPiece? {
    guard let first = wanted.ranges.first, let last = wanted.ranges.last else { return nil }
    let piece: TextPiece
    // The source is taken out while it changes, so that its arrays are not copied.
    var taken = Source.plain
    swap(&taken, &source)
    switch consume taken {
    case .plain:
      piece = TextPiece(range: first.clamped(to: lines(from: first.lowerBound)), work: .done([]))
    case .lexer(var lexer):
      piece = lex(first, with: &lexer)
      source = .lexer(lexer)
    case .guesses:
      let end = likelyRest(near: lines(from: first.lowerBound).upperBound)
      piece = TextPiece(range: first.lowerBound..<end, work: .guess)
      source = .guesses
    case .sections(var cuts):
      piece = run(in: first, from: &cuts)
      source = .sections(cuts)
    case .wholeTree:
      piece = TextPiece(range: first.hull(last), work: .parse([Section(text.all)]))
      source = .wholeTree
    }
    wanted.remove(contentsOf: piece.range)
    return piece
  }

  private func lines(from start: Int) -> Range<Int> {
    start..<text.start(ofLine: text.line(at: min(start + Self.lexedBytes, text.count)) + 1)
  }

  /// Returns the start of a line, at or soon after `start`, that is likely to lie outside all strings and comments. That
  /// is the least indented line, and among those the first after a blank line.
  private func likelyRest(near start: Int) -> Int {
    let bytes = text.bytes(in: start..<start + Self.restSearchBytes)
    var best = (rank: Int.max, index: 0)
    var followsBlank = false
    var index = 0
    while index < bytes.count {
      let end = bytes.index(of: .lineFeed, in: index..<bytes.count)
      let indentation = bytes[index..<end].prefix(while: \.isWhiteSpace).count
      let isBlank = indentation == end - index
      let rank = 2 * indentation + (followsBlank ? 0 : 1)
      if !isBlank, rank < best.rank { best = (rank, index) }
      followsBlank = isBlank
      index = end + 1
    }
    return start + best.index
  }

  private mutating func lex(_ range: Range<Int>, with lexer: inout StreamLexer) -> TextPiece {
    while true {
      let end = lexedEnd < range.lowerBound ? range.lowerBound : range.upperBound
      let next = lines(from: lexedEnd).clamped(to: lexedEnd..<end)
      let tokens = lexer.tokens(ofNext: Rope(validUTF8: text.bytes(in: next)))
      lexedEnd = next.upperBound
      if next.lowerBound >= range.lowerBound { return TextPiece(range: next, work: .done(tokens)) }
    }
  }

  private func run(in range: Range<Int>, from cuts: inout CutList) -> TextPiece {
    var sections: [Section] = []
    var end = range.lowerBound
    while end < min(range.upperBound, range.lowerBound + Self.runBytes) {
      let section = cuts.section(at: end, in: text)
      sections.append(section)
      end = section.range.upperBound
    }
    // Later lines in the last section come along, so that it is parsed once.
    let covered = wanted.intersection(RangeSet(range.lowerBound..<end)).ranges.reduce(range.prefix(1)) { $0.hull($1) }
    return TextPiece(range: covered, work: .parse(sections))
  }
}
