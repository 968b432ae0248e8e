import Engine
import Text
import Tokens
import Upstream

/// An open document with the embedded documents in it. It keeps them in step, and paints their tokens.
///
/// The embedded documents are of the text as it was last surveyed. A keystroke is only noted, and costs them nothing.
final class HostDocument {
  /// Code that a server is to have.
  struct Block {
    let language: String
    let server: UpstreamServer
    let text: EmbeddedText
  }

  let open: OpenDocument
  /// The embedded documents in the order of the text. No two overlap.
  private(set) var documents: [EmbeddedDocument] = []
  private let highlighter: Highlighter
  private var editsSince = EditMap()

  init(_ open: OpenDocument, highlighter: Highlighter) {
    self.open = open
    self.highlighter = highlighter
  }

  /// Whether the embedded documents count in the host's present text.
  var isInStep: Bool { editsSince.isEmpty }

  func apply(_ edit: TextEdit) { editsSince.append(edit) }

  /// Where a range of the surveyed text is now. It takes in the edits that touch it.
  func moved(_ range: Range<Int>) -> Range<Int> { editsSince.edits.reduce(range) { $1.stretch($0) } }

  /// Makes `blocks` the embedded documents. A block that lies where a document of its language was continues that
  /// document, and `open` makes one for any other. Returns the documents that have ended.
  func adopt(_ blocks: [Block], open: (Block) -> EmbeddedDocument) -> [EmbeddedDocument] {
    var earlier = documents.map { (document: $0, place: moved($0.text.extent)) }[...]
    var vacated = RangeSet(earlier.map(\.place))
    var ended: [EmbeddedDocument] = []
    documents = blocks.map { block in
      while let first = earlier.first, first.place.upperBound < block.text.extent.lowerBound {
        ended.append(earlier.removeFirst().document)
      }
      guard let (document, place) = earlier.first, place.touches(block.text.extent),
        document.language == block.language, document.server === block.server
      else { return open(block) }
      earlier.removeFirst()
      vacated.remove(contentsOf: place.clamped(to: block.text.extent))
      document.update(to: block.text)
      return document
    }
    ended += earlier.map(\.document)
    editsSince = EditMap()

    for range in vacated.ranges { supply([], in: range) }
    // An edit that leaves the code as it was, such as one that is undone, has still wiped the tokens under it.
    paintAll()
    return ended
  }

  func paintAll() { documents.forEach(paint) }

  /// Code that waits for new tokens keeps its old ones, which the layer has moved with the edits.
  func paint(_ document: EmbeddedDocument) {
    guard let tokens = document.tokens else { return }
    supply(document.text.hostTokens(of: tokens), in: document.text.extent)
  }

  private func supply(_ tokens: [Token], in range: Range<Int>) {
    guard !tokens.isEmpty || open.document.layers.contains(.semantic) else { return }
    var supply = Supply(layer: .semantic, blend: .refiningNames, range: range, tokens: tokens)
    supply.editsSince = editsSince
    highlighter.supply(supply, to: open.document)
  }
}
