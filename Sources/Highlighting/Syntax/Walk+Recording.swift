import Text
import TreeSitter

extension Walk {
  /// Adds a capture to the findings. `match` is nil for a chain, which has no other captures.
  mutating func record(_ capture: Capture, in match: Match?) {
    let slot = tables.slots[capture.slot]
    switch slot.role {
    case .highlight(let kind):
      let depth = capture.depth ?? capture.node.ancestors.count
      let stroke = Canvas.Stroke(kind, priority: slot.priority, depth: depth, rank: slot.rank)
      let highlight = Findings.Highlight(range: moved(capture.range, by: slot.offset), stroke: stroke)
      if let requiresLocal = slot.requiresLocal {
        findings.conditionalHighlights.append((highlight, name(at: capture.range), requiresLocal))
      } else {
        findings.highlights.append(highlight)
      }
    case .scope:
      findings.scopes.append(capture.range)
      if slot.isClosed { findings.closedScopes.insert(capture.range) }
    case .reference: findings.references.append(name(at: capture.range))
    case .ignoredReference: findings.ignoredReferences.append(capture.range.lowerBound)
    case .definition:
      let end = captures(.definitionValue, in: match).reduce(capture.range.upperBound) { max($0, $1.range.upperBound) }
      findings.definitions.append(
        .init(
          range: capture.range, fingerprint: name(at: capture.range).fingerprint,
          visibleFrom: slot.isHoisted ? nil : end, belongsToParentScope: slot.belongsToParentScope))
    case .injectionContent:
      let injection = injection(of: match == nil ? [capture] : captures(.injectionContent, in: match), in: match)
      if findings.injections.last != injection { findings.injections.append(injection) }
    case .unused, .definitionValue, .injectionLanguage: break
    }
  }

  private func captures(_ role: Query.Role, in match: Match?) -> [Capture] {
    match?.captures.filter { tables.slots[$0.slot].role == role } ?? []
  }

  private func injection(of contents: [Capture], in match: Match?) -> Findings.Injection {
    let pattern = tables.slots[contents[0].slot].pattern
    let settings = query.patterns[pattern].injection
    var language = settings.language
    if language == .captured, let name = captures(.injectionLanguage, in: match).first {
      language = .named(String(decoding: bytes(in: name.range.prefix(256)), as: UTF8.self))
    }
    var ranges = RangeSet<Int>()
    for content in contents {
      let whole = moved(content.range, by: tables.slots[content.slot].offset)
      var children = RangeSet<Int>()
      if settings.children != .included {
        var cursor = Cursor(content.node)
        var hasChild = cursor.goToFirstChild()
        while hasChild {
          let child = cursor.node
          let isChosen =
            settings.children == .namedLeftOut
            ? child.isNamed : settings.children == .only(child.symbol(errorSymbol: tables.errorSymbol))
          if isChosen { children.insert(contentsOf: child.range) }
          hasChild = cursor.goToNextSibling()
        }
      }
      if case .only = settings.children {
        ranges.formUnion(RangeSet(whole).intersection(children))
      } else {
        ranges.formUnion(RangeSet(whole).subtracting(children))
      }
    }
    let extent = contents.reduce(contents[0].range) { $0.hull($1.range) }
    return Findings.Injection(pattern: pattern, language: language, extent: extent, ranges: Array(ranges.ranges))
  }

  /// `#offset!` only shrinks a range: a walk finds a capture by its node, so it would miss any part outside.
  private func moved(_ range: Range<Int>, by offset: Query.Offset?) -> Range<Int> {
    guard let offset else { return range }
    let rope = text.rope
    func move(_ position: Int, by step: (rows: Int, columns: Int)) -> Int {
      var target = position + text.origin + step.columns
      if step.rows != 0 {
        let line = rope.line(at: position + text.origin)
        target = min(
          target - rope.start(ofLine: line) + rope.start(ofLine: line + step.rows), rope.end(ofLine: line + step.rows))
      }
      return min(max(rope.boundary(atOrBefore: target) - text.origin, range.lowerBound), range.upperBound)
    }
    let start = move(range.lowerBound, by: offset.start)
    return start..<max(start, move(range.upperBound, by: offset.end))
  }
}
