import Languages
import Resources
import Text
import TreeSitter

/// Finds text objects with each language's `textobjects.scm`.
///
/// Helix's dialect needs quantifiers for a parameter's comma and for a run of comments, and only tree-sitter's slow
/// compiler takes those. So a pattern can instead name a `Completion`, which works out the second object of a pair.
struct TextObjectFinder {
  private enum Completion: String, CaseIterable {
    /// Each `.inside` gets an `.around` that takes in a comma.
    case comma
    /// The `.inside` objects on successive lines get one `.around`.
    case run
    /// Each `.around` gets an `.inside` that lacks its first and last byte.
    case brackets
    /// Each `.around` gets an `.inside` between its node's first and last child.
    case children

    static let key = "textobject.complete"
  }

  /// A comma, or the next comment of a run, lies at most this far from a node.
  private static let gapLimit = 128
  private static let comma = UInt8(ascii: ",")

  private let placed: PlacedTree
  private var rope: Rope { placed.text.rope }

  /// The objects that touch a range and some more around it, in a tree and in those inside it.
  static func objects(near range: Range<Int>, of root: PlacedTree) -> [TextObject] {
    root.fromEachTree(in: range.widened(by: 1)) { Self(placed: $0).objects(near: range) }
  }

  /// Throws if a pattern names a completion that there is not.
  static func validate(_ pattern: QueryPattern) throws(Problem) {
    for call in pattern.calls
    where call.texts.first == Completion.key && call.texts.last.flatMap(Completion.init) == nil {
      let names = Completion.allCases.map(\.rawValue).joined(separator: ", ")
      throw pattern.problem("\(Completion.key) takes one of: \(names)", line: call.line)
    }
  }

  /// The objects that touch a range, and some more around it.
  private func objects(near range: Range<Int>) -> [TextObject] {
    var searched = range.widened(by: Self.gapLimit)
    while true {
      var objects: [TextObject] = []
      var runMembers: [TextObject] = []
      for match in placed.matches(.textobjects, in: searched) ?? [] {
        let completion = match.properties[Completion.key].flatMap(Completion.init)
        // A wildcard among a list's items matches the comments there too.
        if completion == .comma, match.captures.allSatisfy({ $0.node.type.hasSuffix("comment") }) { continue }
        let captured = self.objects(of: match)
        objects += captured + captured.compactMap { partner(of: $0, in: match, by: completion) }
        if completion == .run { runMembers += captured }
      }
      let runs = runs(of: runMembers).filter { $0.range.touches(range) }
      // A run that comes near an end of the searched text may go on beyond it.
      let cut = runs.map(\.range).filter { !searched.encloses($0.widened(by: Self.gapLimit)) }
      guard !cut.isEmpty else { return objects + runs }
      searched = cut.reduce(searched) { $0.hull($1.widened(by: Self.gapLimit + $1.count)) }
    }
  }

  /// One object for each capture name, from its first node to its last. A name with no dot only serves a predicate.
  private func objects(of match: StructureMatch) -> [TextObject] {
    Set(match.captures.map(\.name)).filter { $0.contains(".") && !$0.hasPrefix("_") }.compactMap { name in
      match.range(of: name).map { TextObject(range: rope.withoutLineEnd(placed.inDocument($0)), name: name) }
    }
  }

  private func partner(of object: TextObject, in match: StructureMatch, by completion: Completion?) -> TextObject? {
    switch completion {
    case .comma: object.partner("around", at: withComma(object.range))
    case .brackets where object.range.count > 1: object.partner("inside", at: object.range.dropFirst().dropLast())
    case .children: match.captures.first.flatMap { interior(of: $0.node) }.map { object.partner("inside", at: $0) }
    default: nil
    }
  }

  /// The text between a node's first and last child, if it has two.
  private func interior(of node: Node) -> Range<Int>? {
    let first = node.descendants(holding: node.range.prefix(1)).dropFirst().first
    let last = node.descendants(holding: node.range.suffix(1)).dropFirst().first
    guard let start = first?.range.upperBound, let end = last?.range.lowerBound, start <= end else { return nil }
    return placed.inDocument(start..<end)
  }

  /// An item with the comma after it. The last item takes the comma before it, so deleting any leaves a sound list.
  private func withComma(_ item: Range<Int>) -> Range<Int> {
    let after = rope.bytes(in: item.upperBound..<item.upperBound + Self.gapLimit)
    if let index = after.firstIndex(where: { $0 > .space }), after[index] == Self.comma {
      return item.lowerBound..<item.upperBound + index + 1
    }
    let before = rope.bytes(in: item.lowerBound - Self.gapLimit..<item.lowerBound)
    guard let index = before.lastIndex(where: { $0 > .space }), before[index] == Self.comma else { return item }
    return item.lowerBound - (before.count - index)..<item.upperBound
  }

  /// Joins the objects that stand alone on successive lines.
  private func runs(of members: [TextObject]) -> [TextObject] {
    var runs: [TextObject] = []
    var mayGoOn = false
    for member in members.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      var range = member.range
      if mayGoOn, let last = runs.last, isOneLineEnd(from: last.range.upperBound, to: range.lowerBound) {
        range = runs.removeLast().range.hull(range)
      } else {
        let before = rope.bytes(in: range.lowerBound - Self.gapLimit..<range.lowerBound)
        mayGoOn = before.last { $0 > .space || $0 == .lineFeed }.map { $0 == .lineFeed } ?? true
      }
      runs.append(member.partner("around", at: range))
    }
    return runs
  }

  private func isOneLineEnd(from start: Int, to end: Int) -> Bool {
    guard (0...Self.gapLimit).contains(end - start) else { return false }
    let gap = rope.bytes(in: start..<end)
    return gap.allSatisfy { $0 <= .space } && gap.count { $0 == .lineFeed } == 1
  }
}

extension TextObject {
  /// The object whose name has another last part, as `parameter.around` is to `parameter.inside`.
  fileprivate func partner(_ part: String, at range: Range<Int>) -> Self {
    Self(range: range, name: (name.split(separator: ".").dropLast() + [part[...]]).joined(separator: "."))
  }
}
