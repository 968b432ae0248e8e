import JSON
import Scopes
import Text
import Tokens

/// One object per file, on one line. Offsets are in bytes; lines and columns count from 1, and columns in scalars.
package struct JSONFormat: Format {
  /// Whether the tokens of a TextMate grammar are written with their scopes, and end wherever those change.
  package let usesScopes: Bool
  /// With `pygments`, the tokens have Pygments' classes as their names.
  private let classStyle: ClassStyle?

  package init(usesScopes: Bool = false, classStyle: ClassStyle? = nil) {
    self.usesScopes = usesScopes
    self.classStyle = classStyle
  }

  package var fileExtension: String { "json" }

  package func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8] {
    let listing = classStyle == .pygments ? PygmentsClasses.translate(listing) : listing
    var shown: [Range<Int>] = []
    for line in listing.lines(layout.lines) {
      let start = shown.last?.upperBound == line.text.lowerBound ? shown.removeLast().lowerBound : line.text.lowerBound
      shown.append(start..<line.end.upperBound)
    }
    let object: JSON = [
      "path": .string(listing.path),
      "language": .string(listing.language ?? Self.plainLanguage),
      "tokens": .raw(tokenArray(of: listing, in: shown)),
    ]
    return object.bytes + [.lineFeed]
  }

  /// Returns the tokens in some ranges as a JSON array. It is written by hand, since a value for each token would be slow.
  private func tokenArray(of listing: Listing, in shown: [Range<Int>]) -> [UInt8] {
    var counter = PositionCounter(Rope(validUTF8: listing.bytes), .utf32)
    var quotedNames = TokenKindTable { JSON.string($0.name).bytes }
    var quotedScopes: [ScopeStack: [UInt8]] = [:]
    let startsWithMark = listing.bytes.starts(with: byteOrderMark)
    var array = [UInt8(ascii: "[")]

    func add(_ prefix: StaticString, _ number: Int) {
      prefix.withUTF8Buffer { array += $0 }
      array.append(decimal: number)
    }
    func addPosition(_ linePrefix: StaticString, _ columnPrefix: StaticString, at offset: Int) {
      let position = counter.position(at: offset)
      // A byte order mark takes no column.
      let hiddenScalars = startsWithMark && position.line == 0 ? 1 : 0
      add(linePrefix, position.line + listing.firstLine)
      add(columnPrefix, max(1, position.character + 1 - hiddenScalars))
    }

    func addToken(_ whole: Range<Int>, _ kind: TokenKind, scopes: ScopeStack?) {
      let range = counter.trimmingLineEnds(whole)
      guard !range.isEmpty else { return }
      if array.count > 1 { array.append(ascii: ",") }
      add(#"{"start":"#, range.lowerBound)
      add(#","end":"#, range.upperBound)
      array += #","name":"#.utf8
      array += quotedNames[kind]
      addPosition(#","line":"#, #","column":"#, at: range.lowerBound)
      addPosition(#","endLine":"#, #","endColumn":"#, at: range.upperBound)
      if let scopes {
        let quoted = quotedScopes[scopes] ?? JSON.string(scopes.names.joined(separator: " ")).bytes
        quotedScopes[scopes] = quoted
        array += #","scopes":"#.utf8
        array += quoted
      }
      array.append(ascii: "}")
    }

    if usesScopes, let scoped = listing.scopes {
      for token in scoped where token.scopes.parent != nil && shown.contains(where: token.range.overlaps) {
        addToken(token.range, token.kind, scopes: token.scopes)
      }
    } else {
      for range in shown {
        for token in listing.tokens.clipped(to: range) { addToken(token.range, token.kind, scopes: nil) }
      }
    }
    array.append(ascii: "]")
    return array
  }
}
