import JSON
import Text

/// One token as LSP sends it: on one line, and placed relative to the token before it.
package struct WireToken: Equatable, TreeElement {
  /// How many numbers a token takes in LSP's array.
  static let numberCount = 5

  package var deltaLine: UInt32
  package var deltaStart: UInt32
  package var length: UInt32
  package var code: Legend.Code

  package static var leafCapacity: Int { 64 }
  /// The summary of some tokens is the number of lines by which they move on.
  package static func summarize(_ tokens: ArraySlice<Self>) -> Int { tokens.reduce(0) { $0 + Int($1.deltaLine) } }
}

extension WireToken {
  /// Makes the token that starts at `place`, when the token before it starts at `previous`.
  init(_ place: Position, after previous: Position, length: Int, code: Legend.Code) {
    let deltaStart = place.character - (place.line == previous.line ? previous.character : 0)
    self.init(
      deltaLine: UInt32(clamping: place.line - previous.line), deltaStart: UInt32(clamping: deltaStart),
      length: UInt32(clamping: length), code: code)
  }

  /// Where this token starts, when the token before it starts at `previous`.
  func start(after previous: Position) -> Position {
    let origin = deltaLine == 0 ? previous.character : 0
    return Position(line: previous.line + Int(deltaLine), character: origin + Int(deltaStart))
  }
}

extension JSON {
  /// Writes tokens as LSP's flat array of numbers.
  package init(_ tokens: [WireToken]) {
    // Five numbers with their commas seldom take more than this.
    let usualBytesPerToken = 12
    var bytes = [UInt8(ascii: "[")]
    bytes.reserveCapacity(usualBytesPerToken * tokens.count + "[]".utf8.count)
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
