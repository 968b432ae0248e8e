import Text
import Tokens
import TreeSitter

/// Turns the captures of a `ColourQuery` into highlights, scopes, names and injections.
struct FindingsRecorder: MatchConsumer {
  /// Code has about one highlight in this many bytes, which tells how much room to reserve.
  private static let bytesPerHighlight = 6
  /// A capture that names a language is read only this far, since a query can capture any amount of text.
  private static let languageNameByteLimit = 256

  private(set) var findings = Findings()
  private let slots: [SlotMeaning]
  private let injections: [InjectionSettings]
  private let reservedWords: ReservedWords
  private let errorSymbol: Grammar.Symbol

  init(for query: ColourQuery, byteCount: Int) {
    slots = query.slots
    injections = query.injections
    reservedWords = query.reservedWords
    errorSymbol = query.matcher.grammar.errorSymbol
    findings.highlights.reserveCapacity(byteCount / Self.bytesPerHighlight)
  }

  mutating func take(_ capture: Capture, in match: Match?, text: inout NearbyText) {
    let slot = slots[capture.slot]
    switch slot.role {
    case .highlight(var kind):
      if slot.yieldsReservedWords, reservedWords.contains(textAt: capture.range, in: &text) { kind = .unknown }
      let depth = capture.depth ?? capture.node.ancestors.count
      let stroke = Canvas.Stroke(kind, priority: slot.priority, depth: depth, rank: slot.rank)
      var range = capture.range
      if let offset = slot.offset { range = offset.shrink(range, in: text.whole) }
      let highlight = Findings.Highlight(range: range, stroke: stroke)
      if let requiresLocal = slot.requiresLocal {
        let name = Findings.Name(range: capture.range, fingerprint: text.fingerprint(of: capture.range))
        findings.conditionalHighlights.append(.init(highlight: highlight, name: name, requiresLocal: requiresLocal))
      } else {
        findings.highlights.append(highlight)
      }
    case .scope:
      // The root's scope is the `FileScope`, which is there whether or not a pattern asks for it.
      guard (capture.depth ?? capture.node.ancestors.count) > 0 else { return }
      findings.scopes.append(capture.range)
      if slot.isClosed { findings.closedScopes.insert(capture.range) }
    case .reference:
      findings.references.append(.init(range: capture.range, fingerprint: text.fingerprint(of: capture.range)))
    case .ignoredReference: findings.ignoredReferences.append(capture.range.lowerBound)
    case .definition:
      // A definition is not visible in its own value.
      let end = captures(.definitionValue, in: match).reduce(capture.range.upperBound) { max($0, $1.range.upperBound) }
      findings.definitions.append(
        .init(
          range: capture.range, fingerprint: text.fingerprint(of: capture.range),
          visibleFrom: slot.isHoisted ? nil : end, belongsToParentScope: slot.belongsToParentScope,
          isBuiltIn: slot.isBuiltIn, kind: slot.referenceKind))
    case .injectionContent:
      // Each content capture of a match gives the same injection, which is recorded once.
      let contents = match == nil ? [capture] : captures(.injectionContent, in: match)
      let injection = injection(of: contents, in: match, text: text)
      if findings.injections.last != injection { findings.injections.append(injection) }
    case .unused, .definitionValue, .injectionLanguage: break
    }
  }

  private func captures(_ role: SlotMeaning.Role, in match: Match?) -> [Capture] {
    match?.captures.filter { slots[$0.slot].role == role } ?? []
  }

  /// `contents` must not be empty.
  private func injection(of contents: [Capture], in match: Match?, text: NearbyText) -> Findings.Injection {
    let pattern = slots[contents[0].slot].pattern
    let settings = injections[pattern]
    var language = settings.language
    if language == .captured, let name = captures(.injectionLanguage, in: match).first {
      language = .named(String(decoding: text.bytes(in: name.range.prefix(Self.languageNameByteLimit)), as: UTF8.self))
    }
    var ranges = RangeSet<Int>()
    for content in contents {
      let whole = RangeSet(slots[content.slot].offset?.shrink(content.range, in: text.whole) ?? content.range)
      switch settings.children {
      case .included: ranges.formUnion(whole)
      case .namedLeftOut: ranges.formUnion(whole.subtracting(children(of: content.node) { $0.isNamed }))
      case .leftOut: ranges.formUnion(whole.subtracting(children(of: content.node) { _ in true }))
      case .only(let symbol):
        let chosen = children(of: content.node) { $0.symbol(errorSymbol: errorSymbol) == symbol }
        ranges.formUnion(whole.intersection(chosen))
      }
    }
    let extent = contents.reduce(contents[0].range) { $0.hull($1.range) }
    return Findings.Injection(pattern: pattern, language: language, extent: extent, ranges: Array(ranges.ranges))
  }

  /// The text of the chosen children of a node.
  private func children(of node: Node, where isChosen: (Node) -> Bool) -> RangeSet<Int> {
    var ranges = RangeSet<Int>()
    var cursor = Cursor(node)
    var hasChild = cursor.goToFirstChild()
    while hasChild {
      let child = cursor.node
      if isChosen(child) { ranges.insert(contentsOf: child.range) }
      hasChild = cursor.goToNextSibling()
    }
    return ranges
  }
}

extension SlotMeaning.Offset {
  /// `#offset!` only shrinks a range: a walk finds a capture by its node, so it would miss any part outside.
  fileprivate func shrink(_ range: Range<Int>, in text: TreeText) -> Range<Int> {
    let rope = text.rope
    func moved(_ position: Int, by move: Move) -> Int {
      var target = position + text.origin + move.columns
      if move.rows != 0 {
        let line = rope.line(at: position + text.origin)
        let column = target - rope.start(ofLine: line)
        target = min(rope.start(ofLine: line + move.rows) + column, rope.end(ofLine: line + move.rows))
      }
      let boundary = rope.boundary(atOrBefore: target) - text.origin
      return min(max(boundary, range.lowerBound), range.upperBound)
    }
    let newStart = moved(range.lowerBound, by: start)
    return newStart..<max(newStart, moved(range.upperBound, by: end))
  }
}
