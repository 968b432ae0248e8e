import Text
import TreeSitter

/// Places lines by one tree's `indents.scm`.
///
/// The query gives each line a number of levels. A line is then placed by the difference to a reference: the first line
/// of the node before it, or of a node around it. So an answer follows the style of the lines above, and a fault in the
/// query or in the parse stays local.
struct LinePlacer {
  typealias Rule = LinePlacement.Rule
  private typealias Step = IndentPath.Step

  /// A reference above the range costs a run of the query, so only this many lines are tried for each line.
  private static let referenceLimit = 8
  /// A reference is looked for among this many of the nodes around a line.
  private static let depthLimit = 32
  /// Queries seldom mark strings and comments, but the types of their nodes have one of these words.
  private static let textWords = ["string", "comment", "heredoc"]
  /// A type with one of these words holds code, or several strings.
  private static let codeWords = ["concatenated", "chained", "interpolation", "statement"]

  private let tree: PlacedTree
  private let root: Node
  private let lines: ClosedRange<Int>
  private let captures: IndentCaptures
  private var rope: Rope { tree.text.rope }
  /// The levels of the lines that have been looked at. A line that cannot be a reference has nil.
  private var levelsByLine: [Int: IndentLevels?] = [:]
  private var holdsTextByType: [Grammar.Symbol: Bool] = [:]

  /// Places the lines that a range touches. A line that is missing from the result has no tree with a query.
  static func placements(in range: Range<Int>, of tree: PlacedTree) -> [LinePlacement] {
    let rope = tree.text.rope
    var rules: [Int: Rule] = [:]
    place(rope.line(at: range.lowerBound)...rope.line(at: range.upperBound), by: tree, into: &rules)
    return rules.map(LinePlacement.init).sorted { $0.line < $1.line }
  }

  /// Lets a tree and then those inside it overrule the outer ones. Code in a string or a comment is left alone.
  private static func place(_ lines: ClosedRange<Int>, by tree: PlacedTree, into rules: inout [Int: Rule]) {
    let rope = tree.text.rope
    let parts = tree.tree.ranges?.map(tree.inDocument)
    var partIndex = 0
    let starts = lines.map { (line: $0, offset: rope.skippingBlanks(from: rope.start(ofLine: $0))) }.filter { start in
      guard let parts else { return true }
      while partIndex < parts.count, parts[partIndex].upperBound <= start.offset { partIndex += 1 }
      let isInPart = partIndex < parts.count && parts[partIndex].contains(start.offset)
      return isInPart && rules[start.line] != .keep && rules[start.line] != .tab
    }
    guard let first = starts.first, let last = starts.last else { return }

    let lineAbove = rope.previousVisibleByte(before: first.offset).map(rope.line) ?? first.line
    let surroundings = rope.start(ofLine: lineAbove)..<rope.nextVisibleByte(from: last.offset)
    if let root = tree.tree.root, let captures = IndentCaptures(tree, in: surroundings.clamped(to: tree.extent)) {
      var placer = LinePlacer(tree: tree, root: root, lines: lines, captures: captures)
      placer.place(starts, into: &rules)
    } else if parts != nil, tree.tree.language.hasFiles {
      for start in starts where start.line > rope.line(at: rope.nextVisibleByte(from: tree.text.origin)) {
        rules[start.line] = nil
      }
    }
    tree.forEachInjected(in: first.offset..<last.offset + 1) { inner in
      let innerLines = rope.line(at: inner.extent.lowerBound)...rope.line(at: inner.extent.upperBound)
      if innerLines.overlaps(lines) { place(innerLines.clamped(to: lines), by: inner, into: &rules) }
    }
  }

  private init(tree: PlacedTree, root: Node, lines: ClosedRange<Int>, captures: IndentCaptures) {
    self.tree = tree
    self.root = root
    self.lines = lines
    self.captures = captures
  }

  private mutating func place(_ starts: [(line: Int, offset: Int)], into rules: inout [Int: Rule]) {
    var path = IndentPath(tree, root: root, captures: captures)
    var blankAbove: Place?
    for (line, offset) in starts {
      let isBlank = rope[offset]?.isLineEnd ?? true
      // Of a run of blank lines, only the first costs a search.
      var place = Place(line: line, offset: offset, isBlank: isBlank)
      let blank = blankAbove.take().flatMap { $0.line == line - 1 ? $0 : nil }
      if let blank {
        place.byteAbove = blank.byteAbove
        place.left = blank.left
      } else if let byteAbove = rope.previousVisibleByte(before: offset), byteAbove >= tree.text.origin {
        place.byteAbove = byteAbove
        path.move(to: byteAbove)
      }
      if blank != nil, isBlank {
        rules[line] = rules[line - 1]
      } else {
        place.left += path.move(to: offset)
        if let rule = rule(for: place, on: &path) { rules[line] = rule }
      }
      if isBlank { blankAbove = place }
    }
  }

  /// The start of a line's text, or the end of a blank line.
  private struct Place {
    let line: Int
    let offset: Int
    let isBlank: Bool
    /// The tree's last visible byte before the line.
    var byteAbove: Int?
    /// The nodes that hold `byteAbove` and end before the line, the innermost first.
    var left: [Step] = []
  }

  /// Returns nil if the tree around this one places the line.
  private mutating func rule(for place: Place, on path: inout IndentPath) -> Rule? {
    let containerIndex = Self.containerIndex(at: place.offset, in: path.steps)
    let extendedIndex = place.isBlank ? extendedIndex(at: place) : nil
    let innermost = extendedIndex.map { place.left[$0] } ?? path.innermost
    let exception = innermost.exception(onLine: place.line)
    var levels = innermost.sum.levels(ofLine: place.line, start: place.offset)
    let isInText = isInText(at: place.offset, path.steps[containerIndex])
    levelsByLine[place.line] = .some(exception == nil && !isInText ? levels : nil)

    if exception == .opaque, extendedIndex != nil, let byteAbove = place.byteAbove {
      return .fromLine(rope.line(at: byteAbove), levels: 0)
    }
    if isInText || exception == .opaque { return .keep }
    if !place.isBlank, path.steps[0].has(.layout) { return .keep }
    if exception == .tab { return .tab }
    if exception == .margin { return .fromMargin(levels: 0) }
    guard let byteAbove = place.byteAbove else { return tree.tree.ranges == nil ? .fromMargin(levels: 0) : nil }
    if place.isBlank, let comment = place.left.last(where: \.node.isComment), comment.startsLine {
      return .fromLine(comment.line, levels: 0)
    }
    let ownSteps = path.steps[(containerIndex + 1)...]
    let loose = Rule.loose(
      followsOpening: captures.leavesBlockOpen(row: rope.line(at: byteAbove) - path.firstLine),
      closes: ownSteps.contains { $0.has(.close) })
    let isInError = path.steps[containerIndex...].contains { $0.node.isError }
    if exception == .loose || isInError || followsUnfinishedNode(place, in: path.steps[containerIndex]) { return loose }

    // The body of an `if` with no braces starts after a new line that is typed before it.
    if place.isBlank, extendedIndex == nil, let next = path.nextChild(after: place.offset), next.startsLine {
      if next.captures.contains(where: { $0.kind == .indent && $0.coversFirstLine }) {
        levels = next.sum.levels(ofLine: next.line, start: place.offset)
      }
    }
    let sibling = extendedIndex.map { $0 > 0 ? place.left[$0 - 1] : nil } ?? place.left.last
    let extended = extendedIndex.map { place.left[$0...] } ?? []
    let around =
      Array(extended.prefix(Self.depthLimit)) + path.steps[...containerIndex].suffix(Self.depthLimit).reversed()
    return rule(for: levels, at: place, sibling: sibling, around: around) ?? loose
  }

  /// Finds a reference for a line. `around` lists the nodes around it from the innermost. Returns nil if there is none.
  private mutating func rule(for levels: IndentLevels, at place: Place, sibling: Step?, around: [Step]) -> Rule? {
    // Where the parent is placed too, it is the better reference, since no mistake can then pass from line to line.
    if let sibling, sibling.startsLine, around[0].line < lines.lowerBound, !isCommentAtMargin(sibling),
      self.levels(ofLine: sibling.line) == levels
    {
      return .fromLine(sibling.line, levels: 0)
    }
    var tried: Set<Int> = []
    for step in around where step.line < place.line {
      if step.node.isError { return nil }
      if step.node.id == root.id, tree.tree.ranges == nil { break }
      if let anchor = levels.anchor, step.range.lowerBound <= anchor { break }
      tried.insert(step.line)
      guard tried.count <= Self.referenceLimit else { return nil }
      guard let other = self.levels(ofLine: step.line), other.anchor == levels.anchor else { continue }
      let own = step.sum.levels(ofLine: step.line, start: step.range.lowerBound)
      if step.startsLine { return .fromLine(step.line, levels: levels.count - other.count) }
      // A node that starts in the middle of a broken line may be pieced together from the remains of others.
      let outer = around.first { $0.range.lowerBound < step.range.lowerBound }
      if outer?.node.isError == true { return nil }
      // A line that continues a header, as `b) {` does, is no reference for the body.
      guard other.count <= own.count, own.anchor == other.anchor else { continue }
      // A line that closes one node and opens another, as `}, {` does, stands less deep than the new node.
      return .fromLine(step.line, levels: levels.count - (step.sum.indentsBelow ? own.count : other.count))
    }
    if let anchor = levels.anchor { return .fromColumn(of: anchor, levels: levels.count) }
    return tree.tree.ranges == nil ? .fromMargin(levels: levels.count) : nil
  }

  /// The levels of a line that is not blank, or nil if the query does not place it by levels.
  private mutating func levels(ofLine line: Int) -> IndentLevels? {
    if let known = levelsByLine[line] { return known }
    let offset = max(rope.skippingBlanks(from: rope.start(ofLine: line)), tree.text.origin)
    var levels: IndentLevels?
    if let captures = IndentCaptures(tree, in: offset..<offset) {
      var path = IndentPath(tree, root: root, captures: captures)
      path.move(to: offset)
      let isInText = isInText(at: offset, path.steps[Self.containerIndex(at: offset, in: path.steps)])
      if !isInText, path.innermost.exception(onLine: line) == nil {
        levels = path.innermost.sum.levels(ofLine: line, start: offset)
      }
    }
    levelsByLine[line] = .some(levels)
    return levels
  }

  /// The index of the innermost node that starts before an offset, or of the root.
  private static func containerIndex(at offset: Int, in steps: [Step]) -> Int {
    steps.lastIndex { $0.range.lowerBound < offset } ?? 0
  }

  /// The index in `place.left` of the node that `@extend` stretches over a blank line, if there is one.
  private func extendedIndex(at place: Place) -> Int? {
    var isPrevented = false
    for (index, step) in place.left.enumerated() {
      if step.has(.preventExtension) { isPrevented = true }
      guard step.has(.extend) else { continue }
      if !isPrevented { return index }
      isPrevented = false
    }
    return nil
  }

  /// Whether the code before a line ends in an error, or with a word that opens a block and has nothing after it.
  private func followsUnfinishedNode(_ place: Place, in container: Step) -> Bool {
    guard let before = place.left.last, let token = place.left.first else { return false }
    if place.left.count > 1, token.has(.open) || token.has(.openAtEnd) { return true }
    let followsComment = before.node.isComment
    let suspect = followsComment ? container.node : before.node
    guard suspect.hasError else { return false }
    let lastCode = followsComment ? rope.previousVisibleByte(before: before.range.lowerBound) : nil
    let end = (lastCode.map { $0 + 1 } ?? before.range.upperBound) - tree.text.origin
    return suspect.faultyNodes(touching: end..<end).contains { $0.isError || $0.isMissing }
  }

  private mutating func isInText(at offset: Int, _ container: Step) -> Bool {
    guard container.range.lowerBound < offset else { return false }
    let symbol = container.node.symbol(errorSymbol: .max)
    if let known = holdsTextByType[symbol] { return known }
    let words = container.node.type.lowercased().split(separator: "_").map(String.init)
    let holdsText = words.contains(where: Self.textWords.contains) && !words.contains(where: Self.codeWords.contains)
    holdsTextByType[symbol] = holdsText
    return holdsText
  }

  /// Code is often commented out at the margin, which says nothing of the style.
  private func isCommentAtMargin(_ step: Step) -> Bool {
    step.node.isComment && step.range.lowerBound == rope.start(ofLine: step.line)
  }
}
