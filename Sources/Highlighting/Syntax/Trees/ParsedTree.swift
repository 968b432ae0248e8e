import TreeSitter

/// A tree that is ready to be walked with its language's query. It is valid until the tree is edited.
struct ParsedTree {
  let tree: Tree
  let query: ColourQuery
  /// The matches that tree-sitter found, once for the whole tree.
  let nativeMatches: [Match]

  init(_ tree: Tree, query: ColourQuery) {
    self.tree = tree
    self.query = query
    nativeMatches = query.matcher.nativeMatches(in: tree)
  }

  /// Walks the nodes that touch `range`. `checksPredicates` must be false for an old tree, whose text is gone.
  func findings(in range: Range<Int>, _ text: TreeText, _ pass: Pass, checksPredicates: Bool = true) -> Findings {
    let (recorder, counts) = query.matcher.match(
      in: tree, nativeMatches: nativeMatches, text: text, range: range, checksPredicates: checksPredicates,
      consumer: FindingsRecorder(for: query, byteCount: range.count))
    pass.count(nodesVisited: counts.nodesVisited)
    var findings = recorder.findings
    findings.greatestDepth = counts.greatestDepth
    return findings
  }

  /// The definitions that touch `range` and belong to no scope but the file's.
  func fileLevelDefinitions(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> [Findings.Definition] {
    guard query.hasLocals else { return [] }
    let (recorder, counts) = query.matcher.match(
      in: tree, nativeMatches: nativeMatches, text: text, range: range, consumer: FileLevelRecorder(for: query))
    pass.count(nodesVisited: counts.nodesVisited)
    return recorder.definitions(in: range)
  }
}
