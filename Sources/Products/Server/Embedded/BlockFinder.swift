import Syntax
import Text
import Upstream

/// Chooses the nested documents of a host that go to language servers.
struct BlockFinder {
  let host: OpenDocument
  /// Gives the server that takes embedded code of a language, if there is one.
  let server: (_ language: String) -> UpstreamServer?

  /// The blocks in the order of the text, up to a limit. In `nested`, an outer document comes before those inside it.
  ///
  /// Code inside a block is left to that block's server. So is code of the host's own language.
  func blocks(among nested: [NestedDocument], limit: Int) -> [HostDocument.Block] {
    var blocks: [HostDocument.Block] = []
    /// The ranges of the documents around the present one, from the outermost.
    var enclosing: [RangeSet<Int>] = []
    for document in nested.sortedByStart({ $0.ranges.first?.lowerBound ?? 0 }) where blocks.count < limit {
      var ranges = RangeSet(document.ranges)
      guard let start = ranges.ranges.first?.lowerBound, start >= blocks.last?.text.extent.upperBound ?? 0 else {
        continue
      }
      while let outer = enclosing.last, outer.ranges.last?.upperBound ?? 0 <= start { enclosing.removeLast() }
      // A script in a quoted fence is one range, with the marks of the quotation in it. The fence's ranges lack them.
      if let outer = enclosing.last, outer.contains(start) { ranges.formIntersection(outer) }
      enclosing.append(ranges)

      guard document.language != host.document.language?.name, let server = server(document.language),
        let text = EmbeddedText(ranges, in: host.text)
      else { continue }
      blocks.append(HostDocument.Block(language: document.language, server: server, text: text))
    }
    return blocks
  }
}
