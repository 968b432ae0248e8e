import Engine
import Lexer
import Platform
import Rendering
import Resources
import Scopes
import Text

/// Colours standard input with the lexer, and writes each whole line as soon as it has arrived.
package struct StreamRun {
  private let setup: BatchSetup

  package init(_ setup: BatchSetup) { self.setup = setup }

  package func run(to output: Descriptor, complain: (String) -> Void) throws {
    let format = setup.makeFormat("")
    let highlighter = BatchHighlighter(catalog: setup.catalog, limits: setup.limits, launch: nil)
    var reader = LineReader(whileOpen: output)
    var lexer: StreamLexer?
    var hadStrayBytes = false
    var languageName: String?
    var nextLine = setup.firstLine
    while let raw = try reader.nextLines() {
      let isFirst = nextLine == setup.firstLine
      if isFirst, raw.contains(0) { throw Problem("--stream cannot read UTF-16 or binary data", in: "-") }
      let decoded = DecodedText(setup.transcoder?.utf8(from: raw) ?? raw, isStartOfFile: false)
      if decoded.hasStrayBytes, !hadStrayBytes { complain(Input.strayByteNotice(about: "-")) }
      hadStrayBytes = hadStrayBytes || decoded.hasStrayBytes
      let bytes = decoded.utf8
      let lines = Rope(validUTF8: bytes)
      if isFirst {
        let language = setup.language.language(of: lines, path: setup.fileName, in: setup.catalog)
        languageName = language?.name
        lexer = language.flatMap(highlighter.tokenizer).map { StreamLexer($0) }
      }
      let scopes = format.usesScopes ? lexer?.scopedTokens(ofNext: lines) : nil
      let tokens = scopes?.tokens ?? lexer?.tokens(ofNext: lines) ?? []
      highlighter.takeNotices().forEach(complain)
      let listing = Listing(
        path: "-", language: languageName, bytes: bytes, tokens: tokens, scopes: scopes, firstLine: nextLine)
      nextLine += lines.lineCount - 1
      try output.write(all: format.render(listing, layout: setup.layout, title: false, index: 0))
    }
  }
}
