/// The indentation that a query asks for: a number of levels from the margin, or from an anchor.
struct IndentLevels: Equatable {
  var count = 0
  var anchor: Int?
}

/// Adds up the captures of the nodes from a root downwards, as Helix does.
///
/// A capture takes effect on its node's first line or on the line below. The captures that take effect on one line form
/// a group, in which `@indent` and `@outdent` each count once. A group with an `@align` replaces itself and all outer
/// groups with its anchor. So in `f({`, two nodes indent the lines below by one level together.
struct IndentSum {
  private struct Group {
    var indents = false
    var outdents = false
    var forcedIndents = 0
    var forcedOutdents = 0
    var anchor: Int?
    /// How many `@indent.always` lie inside the `@align`. Helix drops them, and so cannot indent from `- key:` in YAML.
    var forcedAfterAnchor = 0

    var count: Int {
      max(forcedIndents, indents ? 1 : 0) - max(forcedOutdents, outdents ? 1 : 0)
    }

    /// An anchor from `limit` on lies on the line that is being placed, and so cannot place it.
    func added(to levels: IndentLevels, anchorsBefore limit: Int = .max) -> IndentLevels {
      if let anchor, anchor < limit { return IndentLevels(count: forcedAfterAnchor, anchor: anchor) }
      return IndentLevels(count: levels.count + count, anchor: levels.anchor)
    }
  }

  /// The first line of the innermost node so far.
  private var line = 0
  /// The sum of the groups above `line`, which no further node can join.
  private var above = IndentLevels()
  private var onLine = Group()
  private var belowLine = Group()

  /// Whether the nodes that start on the innermost node's first line indent the lines below it.
  var indentsBelow: Bool { belowLine.count > 0 && belowLine.anchor == nil }

  /// Goes on to a child that starts on a line.
  mutating func enterNode(on newLine: Int) {
    guard newLine > line else { return }
    above = onLine.added(to: above)
    if newLine == line + 1 {
      onLine = belowLine
    } else {
      above = belowLine.added(to: above)
      onLine = Group()
    }
    belowLine = Group()
    line = newLine
  }

  mutating func add(_ capture: IndentCaptures.Capture, onFirstLine: Bool) {
    var group = onFirstLine ? onLine : belowLine
    switch capture.kind {
    case .indent: group.indents = true
    case .outdent: group.outdents = true
    case .indentAlways:
      group.forcedIndents += 1
      group.forcedAfterAnchor += 1
    case .outdentAlways: group.forcedOutdents += 1
    case .align:
      group.anchor = capture.anchor
      group.forcedAfterAnchor = 0
    default: return
    }
    if onFirstLine { onLine = group } else { belowLine = group }
  }

  /// The levels of a line of the innermost node. `start` is where the text of that line starts.
  func levels(ofLine target: Int, start: Int) -> IndentLevels {
    let levels = onLine.added(to: above, anchorsBefore: start)
    return target > line ? belowLine.added(to: levels, anchorsBefore: start) : levels
  }
}
