import JSON
import Text
import Tokens

/// One object per file, on one line. Offsets are in bytes; lines and columns count from 1, and columns in scalars.
package struct JSONFormat: Format {
  package init() {}

  package var fileExtension: String { "json" }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    let lines = listing.lines(layout.lines)
    let shown = (lines.first?.text.lowerBound ?? 0)..<(lines.last?.end.upperBound ?? 0)
    var counter = PositionCounter(Rope(validUTF8: listing.bytes), .utf32)
    var names = TokenKindTable { JSON.string($0.name).bytes }
    let markWidth = listing.bytes.starts(with: byteOrderMark) ? 1 : 0
    var tokens = [UInt8(ascii: "[")]
    func add(_ name: StaticString, _ number: Int) {
      name.withUTF8Buffer { tokens += $0 }
      tokens.append(decimal: number)
    }
    func add(_ line: StaticString, _ column: StaticString, at offset: Int) {
      let position = counter.position(at: offset)
      add(line, position.line + listing.firstLine)
      add(column, max(1, position.character + 1 - (position.line == 0 ? markWidth : 0)))
    }
    for token in listing.tokens.clipped(to: shown) {
      let range = counter.trimmingLineEnds(token.range)
      guard !range.isEmpty else { continue }
      if tokens.count > 1 { tokens.append(ascii: ",") }
      add(#"{"start":"#, range.lowerBound)
      add(#","end":"#, range.upperBound)
      tokens += #","name":"#.utf8
      tokens += names[token.kind]
      add(#","line":"#, #","column":"#, at: range.lowerBound)
      add(#","endLine":"#, #","endColumn":"#, at: range.upperBound)
      tokens.append(ascii: "}")
    }
    tokens.append(ascii: "]")
    let object: JSON = [
      "path": .string(listing.path), "language": .string(listing.language ?? "plaintext"), "tokens": .raw(tokens),
    ]
    return object.bytes + [.lineFeed]
  }
}
