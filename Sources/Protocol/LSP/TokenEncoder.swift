// LSP has the Language Server Protocol's types, and its encoding of semantic tokens. It knows no layers.
//
// `Parameters.swift` and `WireRange` decode what clients send. A `Legend` maps token kinds to LSP's types and
// modifiers. A `TokenEncoder` uses it to turn tokens into `WireToken`s, and each document's `TokenHistory` keeps those
// to answer with deltas.

import Text
import Tokens

/// Turns tokens into LSP's form for one client.
package final class TokenEncoder {
  /// How much of one line is encoded. Tokens past either limit are left out.
  package struct LineLimits: Equatable {
    package var bytes: Int
    package var tokens: Int

    package init(bytes: Int, tokens: Int) {
      self.bytes = bytes
      self.tokens = tokens
    }
  }

  /// Which of the `LineLimits` have cut a line short.
  package struct Cuts: Equatable {
    package var byBytes = false
    package var byTokens = false

    package init() {}
  }

  /// Tokens and text are fetched in pieces of this size, so that the part of a line past the limit costs nothing.
  private static let pieceBytes = 32 << 10

  package let encoding: PositionEncoding
  package private(set) var limits: LineLimits
  /// The limits that have cut a line in any call so far.
  package private(set) var cuts = Cuts()
  /// The bytes of text that all calls have gone through, as a measure of work.
  package private(set) var bytesEncoded = 0
  private var codes: TokenKindTable<Legend.Code?>

  package init(legend: Legend, encoding: PositionEncoding, limits: LineLimits) {
    self.encoding = encoding
    self.limits = limits
    codes = TokenKindTable(legend.code)
  }

  /// Changes the limits for later calls. Tokens that were encoded under other limits may need encoding again.
  package func setLimits(_ limits: LineLimits) { self.limits = limits }

  /// The tokens on some lines. The first is placed relative to the start of `previousLine`.
  package func encode(lines: Range<Int>, after previousLine: Int, in text: Rope, tokens: (Range<Int>) -> [Token])
    -> [WireToken]
  {
    var offset = text.start(ofLine: lines.lowerBound)
    let end = text.start(ofLine: lines.upperBound)
    var writer = WireTokenWriter(
      encoding: encoding, limits: limits, cuts: cuts, line: lines.lowerBound, previousLine: previousLine)
    // The loop works on a local copy of the table, so that it need not go through `self` for each token.
    var codes = codes
    while offset < end {
      let piece = offset..<min(end, text.boundary(atOrBefore: offset + Self.pieceBytes))
      let bytes = text.bytes(in: piece)
      var index = 0
      for token in tokens(piece) {
        guard let code = codes[token.kind] else { continue }
        let range = token.range.shifted(by: -piece.lowerBound)
        writer.pass(bytes, index..<range.lowerBound, as: nil)
        writer.pass(bytes, range, as: WireTokenWriter.Colour(kind: token.kind, code: code))
        index = range.upperBound
      }
      writer.pass(bytes, index..<bytes.count, as: nil)
      bytesEncoded += piece.count
      offset = writer.isPastLimit ? max(piece.upperBound, text.end(ofLine: writer.line)) : piece.upperBound
    }
    self.codes = codes
    cuts = writer.cuts
    return writer.result
  }

  /// The tokens that overlap a range, just as they are in the whole array.
  package func encode(_ range: Range<Int>, in text: Rope, tokens: (Range<Int>) -> [Token]) -> [WireToken] {
    let bounds = PositionRange(range, in: text, encoding)
    let endLine = bounds.end.line + (bounds.end.character > 0 ? 1 : 0)
    var start = Position(line: 0, character: 0)
    var lastKeptStart = start
    return encode(lines: bounds.start.line..<endLine, after: 0, in: text, tokens: tokens).compactMap { token in
      start = token.start(after: start)
      let end = Position(line: start.line, character: start.character + Int(token.length))
      guard start < bounds.end, end > bounds.start else { return nil }
      defer { lastKeptStart = start }
      return WireToken(start, after: lastKeptStart, length: Int(token.length), code: token.code)
    }
  }
}

/// Counts lines and columns as a text goes by, and writes a token for each coloured stretch of a line.
private struct WireTokenWriter {
  /// A token's kind with its code. Neighbours are joined by kind, since different kinds can have the same code.
  struct Colour {
    let kind: TokenKind
    let code: Legend.Code
  }

  private let encoding: PositionEncoding
  private let limits: TokenEncoder.LineLimits
  private(set) var cuts: TokenEncoder.Cuts
  private(set) var result: [WireToken] = []
  private(set) var line: Int
  private var column = 0
  private var bytesOnLine = 0
  private var tokensOnLine = 0
  private var isPastByteLimit = false
  /// Where the last token that was written starts.
  private var previous: Position
  /// The kind of the last token, if that token reaches up to `column` and so can still grow.
  private var openKind: TokenKind?

  init(
    encoding: PositionEncoding, limits: TokenEncoder.LineLimits, cuts: TokenEncoder.Cuts, line: Int, previousLine: Int
  ) {
    self.encoding = encoding
    self.limits = limits
    self.cuts = cuts
    self.line = line
    previous = Position(line: previousLine, character: 0)
  }

  /// Whether the rest of the current line is left out.
  var isPastLimit: Bool { isPastByteLimit || isPastTokenLimit }

  private var isPastTokenLimit: Bool { tokensOnLine > limits.tokens }

  /// Goes over the next bytes of the text, which all have one colour, or none.
  mutating func pass(_ bytes: [UInt8], _ range: Range<Int>, as colour: Colour?) {
    var start = column
    for index in range {
      let byte = bytes[index]
      guard byte.isLineEnd else {
        advance(over: byte)
        continue
      }
      add(from: start, as: colour)
      // The CR of a CRLF leaves the counting of the line to its LF.
      if byte == .lineFeed || index + 1 == bytes.count || bytes[index + 1] != .lineFeed { line += 1 }
      returnToLineStart()
      start = 0
    }
    add(from: start, as: colour)
  }

  @inline(__always) private mutating func advance(over byte: UInt8) {
    // A scalar that starts within the limit counts whole.
    if !byte.isContinuation, bytesOnLine >= limits.bytes {
      isPastByteLimit = true
      cuts.byBytes = true
    }
    guard !isPastByteLimit else { return }
    column += encoding.width(of: byte)
    bytesOnLine += 1
  }

  @inline(__always) private mutating func returnToLineStart() {
    column = 0
    bytesOnLine = 0
    tokensOnLine = 0
    isPastByteLimit = false
    openKind = nil
  }

  /// Writes the token from the column `start` to the current one, or lengthens the last token if this continues it.
  private mutating func add(from start: Int, as colour: Colour?) {
    guard column > start else { return }
    defer { openKind = isPastTokenLimit ? nil : colour?.kind }
    guard let colour else { return }
    if openKind == colour.kind {
      result[result.count - 1].length += UInt32(clamping: column - start)
      return
    }
    tokensOnLine += 1
    guard !isPastTokenLimit else {
      cuts.byTokens = true
      return
    }
    let place = Position(line: line, character: start)
    result.append(WireToken(place, after: previous, length: column - start, code: colour.code))
    previous = place
  }
}
