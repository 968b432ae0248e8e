import JSON
import Text
import Tokens

/// One token as LSP sends it: on one line, and placed relative to the token before it.
package struct WireToken: Equatable, TreeElement {
  package var deltaLine: UInt32
  package var deltaStart: UInt32
  package var length: UInt32
  package var code: Legend.Code

  package static var leafCapacity: Int { 64 }
  /// Lines.
  package static func summarize(_ tokens: ArraySlice<Self>) -> Int { tokens.reduce(0) { $0 + Int($1.deltaLine) } }
}

extension JSON {
  package init(_ tokens: [WireToken]) {
    var bytes = [UInt8(ascii: "[")]
    bytes.reserveCapacity(12 * tokens.count + 2)
    func add(_ number: some BinaryInteger) {
      bytes.append(decimal: Int(number))
      bytes.append(ascii: ",")
    }
    for token in tokens {
      add(token.deltaLine)
      add(token.deltaStart)
      add(token.length)
      add(token.code.type)
      add(token.code.modifiers)
    }
    if !tokens.isEmpty { bytes.removeLast() }
    self = .raw(bytes + [UInt8(ascii: "]")])
  }
}

/// Turns tokens into LSP's form for one client.
package final class TokenEncoder {
  /// What lies past either in a line is left out.
  package struct LineLimits: Equatable {
    package var bytes: Int
    package var tokens: Int

    package init(bytes: Int, tokens: Int) { (self.bytes, self.tokens) = (bytes, tokens) }
  }

  /// Tokens and text are fetched in pieces, so that the part of a line past the limit costs nothing.
  private static let pieceBytes = 1 << 15

  package let encoding: PositionEncoding
  package var limits: LineLimits
  /// Which of the limits have left out a token so far.
  package private(set) var hasCut = (bytes: false, tokens: false)
  package private(set) var bytesEncoded = 0
  private var codes: TokenKindTable<Legend.Code?>

  package init(legend: Legend, encoding: PositionEncoding, limits: LineLimits) {
    (self.encoding, self.limits, codes) = (encoding, limits, TokenKindTable(legend.code))
  }

  /// The tokens on some lines. The first is placed relative to the start of `previousLine`.
  package func encode(lines: Range<Int>, after previousLine: Int, in text: Rope, tokens: (Range<Int>) -> [Token])
    -> [WireToken]
  {
    var (offset, end) = (text.start(ofLine: lines.lowerBound), text.start(ofLine: lines.upperBound))
    var writer = Writer(encoding: encoding, limits: limits, line: lines.lowerBound, previousLine: previousLine)
    var codes = codes
    while offset < end {
      let piece = offset..<min(end, text.boundary(atOrBefore: offset + Self.pieceBytes))
      let bytes = text.bytes(in: piece)
      var index = 0
      for token in tokens(piece) {
        guard let code = codes[token.kind] else { continue }
        let range = token.range.shifted(by: -piece.lowerBound)
        writer.pass(bytes, index..<range.lowerBound, as: nil)
        writer.pass(bytes, range, as: (token.kind, code))
        index = range.upperBound
      }
      writer.pass(bytes, index..<bytes.count, as: nil)
      bytesEncoded += piece.count
      offset = writer.isPastLimit ? max(piece.upperBound, text.end(ofLine: writer.line)) : piece.upperBound
    }
    (self.codes, hasCut) = (codes, (hasCut.bytes || writer.hasCut.bytes, hasCut.tokens || writer.hasCut.tokens))
    return writer.result
  }

  /// The tokens that overlap a range, just as they are in the whole array.
  package func encode(_ range: Range<Int>, in text: Rope, tokens: (Range<Int>) -> [Token]) -> [WireToken] {
    let bounds = PositionRange(range, in: text, encoding)
    let lines = bounds.start.line..<bounds.end.line + (bounds.end.character > 0 ? 1 : 0)
    var (place, previous) = (Position(line: 0, character: 0), Position(line: 0, character: 0))
    return encode(lines: lines, after: 0, in: text, tokens: tokens).compactMap { token in
      place = Position(
        line: place.line + Int(token.deltaLine),
        character: Int(token.deltaStart) + (token.deltaLine == 0 ? place.character : 0))
      guard place < bounds.end,
        Position(line: place.line, character: place.character + Int(token.length)) > bounds.start
      else { return nil }
      defer { previous = place }
      return WireToken(place, after: previous, length: Int(token.length), code: token.code)
    }
  }

  /// Counts lines and columns as the text goes by.
  private struct Writer {
    let encoding: PositionEncoding
    let limits: LineLimits
    var line: Int
    var result: [WireToken] = []
    var hasCut = (bytes: false, tokens: false)
    private var onLine = (bytes: 0, tokens: 0)
    private var isPastLength = false
    private var column = 0
    private var previous: Position
    /// The kind of the last token, if that reaches up to here.
    private var open: TokenKind?

    init(encoding: PositionEncoding, limits: LineLimits, line: Int, previousLine: Int) {
      (self.encoding, self.limits, self.line, previous) = (
        encoding, limits, line, Position(line: previousLine, character: 0)
      )
    }

    var isPastLimit: Bool { isPastLength || onLine.tokens > limits.tokens }

    mutating func pass(_ bytes: [UInt8], _ range: Range<Int>, as token: (kind: TokenKind, code: Legend.Code)?) {
      var start = column
      for index in range {
        let byte = bytes[index]
        guard byte.isLineEnd else {
          // A scalar that starts within the limit counts whole.
          if !byte.isContinuation, onLine.bytes >= limits.bytes { (isPastLength, hasCut.bytes) = (true, true) }
          if !isPastLength { (column, onLine.bytes) = (column + encoding.width(of: byte), onLine.bytes + 1) }
          continue
        }
        add(from: start, as: token)
        if byte == .lineFeed || index + 1 == bytes.count || bytes[index + 1] != .lineFeed { line += 1 }
        (start, column, onLine, isPastLength, open) = (0, 0, (0, 0), false, nil)
      }
      add(from: start, as: token)
    }

    private mutating func add(from start: Int, as token: (kind: TokenKind, code: Legend.Code)?) {
      guard column > start else { return }
      defer { open = onLine.tokens > limits.tokens ? nil : token?.kind }
      guard let token else { return }
      if open == token.kind {
        result[result.count - 1].length += UInt32(clamping: column - start)
        return
      }
      onLine.tokens += 1
      hasCut.tokens = hasCut.tokens || onLine.tokens > limits.tokens
      guard onLine.tokens <= limits.tokens else { return }
      let place = Position(line: line, character: start)
      result.append(WireToken(place, after: previous, length: column - start, code: token.code))
      previous = place
    }
  }
}

extension WireToken {
  fileprivate init(_ place: Position, after previous: Position, length: Int, code: Legend.Code) {
    let deltaStart = place.character - (place.line == previous.line ? previous.character : 0)
    self.init(
      deltaLine: UInt32(clamping: place.line - previous.line), deltaStart: UInt32(clamping: deltaStart),
      length: UInt32(clamping: length), code: code)
  }
}
