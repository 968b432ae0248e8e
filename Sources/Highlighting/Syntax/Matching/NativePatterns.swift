import Resources
import Text
import TreeSitter

/// The patterns of a query that only tree-sitter can match, compiled by it.
struct NativePatterns {
  /// A pattern as it is written, with its number and slots in the whole query.
  struct Source {
    let pattern: QueryPattern
    let number: Int
    let slots: PatternSlots
  }

  private let query: NativeQuery
  /// For each of tree-sitter's patterns, its number in the whole query.
  let patternNumbers: [Int]
  /// For each of tree-sitter's patterns and each of its capture numbers, the slot.
  private let slots: [[Int?]]

  /// Optional patterns that tree-sitter refuses are dropped. Returns nil if no pattern is left.
  init?(_ sources: [Source], grammar: Grammar) throws(Problem) {
    var sources = sources
    while !sources.isEmpty {
      var text: [UInt8] = []
      var starts: [Int] = []
      for source in sources {
        starts.append(text.count)
        text += source.pattern.file.bytes[source.pattern.span] + [.lineFeed]
      }
      func sourceIndex(at offset: Int) -> Int { starts.lastIndex { $0 <= offset } ?? 0 }
      do {
        let query = try NativeQuery(text, grammar: grammar)
        self.init(query, owners: query.patternOffsets.map { sources[sourceIndex(at: $0)] })
        return
      } catch {
        let refused = sourceIndex(at: error.offset)
        let pattern = sources.remove(at: refused).pattern
        if pattern.isOptional || pattern.isLenient { continue }
        let linesBefore = text[starts[refused]..<min(error.offset, text.count)].count { $0 == .lineFeed }
        throw pattern.problem(error.reason, line: pattern.root.line + linesBefore)
      }
    }
    return nil
  }

  /// `owners` has the source of each of tree-sitter's patterns.
  private init(_ query: NativeQuery, owners: [Source]) {
    self.query = query
    patternNumbers = owners.map(\.number)
    slots = owners.map { owner in query.captureNames.map { owner.slots[$0] } }
  }

  /// The matches in a tree or a range of it, without regard to their predicates.
  func matches(in tree: Tree, range: Range<Int>?) -> [Match] {
    var matches: [Match] = []
    query.forEachMatch(in: tree, range: range) { pattern, nodes in
      let captures = nodes.compactMap { name, node in
        slots[pattern][name].map { Capture(slot: $0, node: node, range: node.range, depth: nil) }
      }
      matches.append(Match(pattern: patternNumbers[pattern], captures: captures))
    }
    return matches
  }
}
