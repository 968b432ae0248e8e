/// Where the trees would start one line. It names no widths, so the front can apply any style, and can take into
/// account what it has just done to the lines above.
package struct LinePlacement: Equatable, Sendable {
  package enum Rule: Equatable, Sendable {
    /// The line is left alone.
    case keep
    /// The line starts with one tab, whatever the style is.
    case tab
    case fromMargin(levels: Int)
    /// The levels count from the indentation of an earlier line.
    case fromLine(Int, levels: Int)
    /// The levels count from the column of a byte on an earlier line.
    case fromColumn(of: Int, levels: Int)
    /// The tree cannot tell, so brackets and the line above decide. The flags say whether a word such as `then` opens a
    /// block on the line above, and whether one such as `end` starts this line.
    case loose(followsOpening: Bool, closes: Bool)
  }

  package let line: Int
  package let rule: Rule

  package init(line: Int, rule: Rule) {
    self.line = line
    self.rule = rule
  }
}

extension LinePlacement: AnswerItem {
  private enum Tag: Int {
    case keep, tab, fromMargin, fromLine, fromColumn, loose
  }

  var reach: Int { if case .fromColumn(let offset, _) = rule { offset } else { 0 } }

  func write(to writer: inout WireWriter) {
    func write(_ tag: Tag, from place: Int, _ levels: Int) {
      writer.tag(tag)
      writer.number(place)
      writer.flag(levels < 0)
      writer.number(abs(levels))
    }
    writer.number(line)
    switch rule {
    case .keep: writer.tag(Tag.keep)
    case .tab: writer.tag(Tag.tab)
    case .fromMargin(let levels): write(.fromMargin, from: 0, levels)
    case .fromLine(let line, let levels): write(.fromLine, from: line, levels)
    case .fromColumn(let offset, let levels): write(.fromColumn, from: offset, levels)
    case .loose(let followsOpening, let closes):
      writer.tag(Tag.loose)
      writer.flag(followsOpening)
      writer.flag(closes)
    }
  }

  init(from reader: inout WireReader) throws {
    line = try reader.number()
    let tag = try reader.tag(Tag.self)
    switch tag {
    case .keep: rule = .keep
    case .tab: rule = .tab
    case .loose: rule = try .loose(followsOpening: reader.flag(), closes: reader.flag())
    case .fromMargin, .fromLine, .fromColumn:
      let place = try reader.number()
      let levels = try (reader.flag() ? -1 : 1) * reader.number()
      rule =
        switch tag {
        case .fromLine: .fromLine(place, levels: levels)
        case .fromColumn: .fromColumn(of: place, levels: levels)
        default: .fromMargin(levels: levels)
        }
    }
  }
}
