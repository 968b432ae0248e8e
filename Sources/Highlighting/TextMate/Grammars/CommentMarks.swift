import Text

extension PackedGrammar {
  /// The marks that the grammar's rules for comments seem to look for. Some may hold only in special places.
  package func commentMarks() -> [(open: String, close: String?)] {
    (0..<ruleCount).map(rule).flatMap { rule -> [(open: String, close: String?)] in
      guard let opening = rule.opening else { return [] }
      let names = [rule.name, rule.contentName] + opening.captures.map(\.name)
      guard names.contains(where: { $0.starts(with: "comment".utf8) }) else { return [] }
      // A rule whose end is no mark, or that has no end, runs to the end of its line.
      let close = rule.kind == .beginWhile ? nil : rule.closing.flatMap { PatternStart.marks(of: $0.translation).first }
      return PatternStart.marks(of: opening.translation).map { ($0, close) }
    }
  }
}

/// A text with which a match of a pattern can start, with each repetition taken as seldom as it may be.
private struct PatternStart {
  /// The most starts that are followed. Each choice in a pattern multiplies them.
  private static let countLimit = 8
  /// No comment mark is longer.
  private static let byteLimit = 12
  /// A class with more characters than this stands for the comment's text, and not for a choice of marks.
  private static let classLimit = 4

  private var bytes: [UInt8] = []
  /// Whether the mark is over, because the pattern has gone on to something else.
  private var isEnded = false

  static func marks(of pattern: Translation) -> [String] {
    guard let expression = ExpressionParser.parse(Array(pattern.original)) else { return [] }
    let starts = extend([PatternStart()], by: expression)
    return starts.filter { (1...byteLimit).contains($0.bytes.count) }.map { String(decoding: $0.bytes, as: UTF8.self) }
  }

  private static func extend(_ starts: [Self], by expression: Expression) -> [Self] {
    guard starts.contains(where: { !$0.isEnded }) else { return starts }
    switch expression {
    case .character(let set, _):
      return Array(starts.flatMap { $0.extended(by: set) }.prefix(countLimit))
    case .sequence(let items):
      return items.reduce(starts, extend)
    case .alternatives(let branches):
      return Array(branches.flatMap { extend(starts, by: $0) }.prefix(countLimit))
    case .capture(let inner), .atomic(let inner):
      return extend(starts, by: inner)
    case .repeated(.character(let set, _), _, _, _) where set.count > classLimit && !set.isSubset(of: .space):
      return starts.map(\.ended)
    case .repeated(let inner, let least, _, _):
      // A group is taken at most once, so that nested counts do not multiply the work.
      let times = if case .character = inner { min(least, byteLimit + 1) } else { min(least, 1) }
      return repeatElement(inner, count: times).reduce(starts, extend)
    case .look, .anchor:
      return starts
    case .backReference, .foreign:
      return starts.map(\.ended)
    }
  }

  private var ended: Self { Self(bytes: bytes, isEnded: true) }

  private func extended(by set: ASCIISet) -> [Self] {
    let visible = set - .space
    if visible.isEmpty, !set.isEmpty, bytes.isEmpty { return [self] }
    guard !isEnded, bytes.count <= Self.byteLimit, (1...Self.classLimit).contains(visible.count) else { return [ended] }
    return (0..<UInt8(ASCIISet.size)).filter(visible.contains).map { Self(bytes: bytes + [$0]) }
  }
}
