import Text
import Tokens
import TreeSitter

extension Layer {
  private static let injectedLimit = 64
  /// Injections and scopes from this size on are kept. Smaller ones are quicker to make again than to look after.
  static let largeSize = 4096

  /// The tokens in a range of an updated layer. Injections that turn out to have changed add to the pass's dirty set.
  func tokens(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> [Token] {
    guard tree != nil else { return lexed(range, text) }
    let findings = findings(in: range, text, pass)
    paintedDepth = findings.greatestDepth
    var canvas = findings.canvas(range)
    paintLocals(findings, on: &canvas, text, pass)
    var (order, strokes): (Int, [Findings.Highlight]) = (0, [])
    forEachInjected(findings, in: range, text, pass) { layer, parts in
      order += 1
      let inner = parts[0].hull(parts[parts.count - 1]).shifted(by: -layer.origin)
      let tokens = layer.tokens(in: inner, text.shifted(by: layer.origin), pass)
      for part in parts {
        for token in tokens.clipped(to: part.shifted(by: -layer.origin), shiftedBy: layer.origin) {
          strokes.append(.init(range: token.range, stroke: .init(injected: token.kind, order: order)))
        }
      }
    }
    canvas.paint(strokes)
    // The document's own lexer runs in the front process.
    return depth == 0 ? canvas.tokens : canvas.tokens.overlaid(on: lexed(range, text))
  }

  /// Where to end a piece that would end at `offset`. To cut an injection, or a scope whose definitions are not known
  /// yet, means to go through all of it once more.
  func endOfPiece(near offset: Int, _ text: TreeText, _ pass: Pass) -> Int {
    guard let query = language.syntax?.query, query.hasLocals || query.hasInjections else { return offset }
    let found = findings(in: offset..<offset, text, pass)
    let known = Set(largeScopes.map(\.range))
    return (found.scopes.filter { !known.contains($0) } + found.injections.map(\.extent))
      .reduce(offset) { $1.contains(offset) ? max($0, $1.upperBound) : $0 }
  }

  /// Calls `body` with each injected layer that shows in `range`, up to date, and the parts of it that lie there.
  func forEachInjected(
    _ findings: Findings, in range: Range<Int>, _ text: TreeText, _ pass: Pass, _ body: (Layer, [Range<Int>]) -> Void
  ) {
    for (name, ranges) in injections(findings) {
      let parts = ranges.map { $0.clamped(to: range) }.filter { !$0.isEmpty }
      guard !parts.isEmpty, let language = resolve(name, pass) else { continue }
      guard depth < pass.injectionDepthLimit else {
        pass.notices.insert("Languages are nested more deeply than the limit injectionDepth (\(depth)) allows.")
        return
      }
      let origin = ranges[0].lowerBound
      let relative = ranges.map { $0.shifted(by: -origin) }
      let known = injected.firstIndex { $0.origin == origin && $0.language === language && $0.ranges == relative }
      // With other ranges, nothing of an old tree can be trusted.
      let layer = known.map { injected.remove(at: $0) } ?? Layer(language, in: self, origin: origin, ranges: relative)
      layer.update(text.shifted(by: origin), pass)
      body(layer, parts)

      let extent = layer.extent(in: text).shifted(by: origin)
      if extent.count >= Self.largeSize || !range.encloses(extent) || known != nil {
        // An earlier form of this injection is of no more use.
        injected.removeAll { $0.origin == origin && $0.language === language && $0.isEdited }
        injected = injected.suffix(Self.injectedLimit - 1) + [layer]
      }
    }
  }

  /// What is injected where. Of two patterns that claim one node, the later wins.
  private func injections(_ findings: Findings) -> [(Query.InjectionSettings.Language, [Range<Int>])] {
    guard let query = language.syntax?.query else { return [] }
    var chosen: [Findings.Injection] = []
    for injection in findings.injections.sorted(by: Findings.Injection.outerFirst) {
      if chosen.last?.extent == injection.extent { chosen.removeLast() }
      chosen.append(injection)
    }
    var combined: [Findings.Injection] = []
    return chosen.compactMap { injection in
      guard query.patterns[injection.pattern].injection.isCombined else {
        return (injection.language, injection.ranges)
      }
      func belongs(_ other: Findings.Injection) -> Bool {
        other.pattern == injection.pattern && other.language == injection.language
      }
      guard !combined.contains(where: belongs) else { return nil }
      combined.append(injection)
      return (injection.language, Array(RangeSet(combinedPieces.filter(belongs).flatMap(\.ranges)).ranges))
    }
  }

  private func resolve(_ name: Query.InjectionSettings.Language, _ pass: Pass) -> LoadedLanguage? {
    switch name {
    case .captured: nil
    case .own: language
    case .parent: parentLanguage
    case .named(let name): pass.library.injected(name, withoutGrammar: pass.withoutGrammar)
    }
  }

  /// The lexer's view of an injection, in which all between its ranges is blank.
  private func lexed(_ range: Range<Int>, _ text: TreeText) -> [Token] {
    guard let lexer = language.lexer, let ranges else { return [] }
    showsLexer = true
    if let lexedTokens { return lexedTokens.clipped(to: range) }
    var bytes: [UInt8] = []
    for part in ranges {
      let gap = min(bytes.count, part.lowerBound)..<part.lowerBound
      bytes += text.rope.bytes(in: gap.shifted(by: text.origin)).map { $0.isLineEnd ? $0 : .space }
      bytes += text.rope.bytes(in: part.shifted(by: text.origin))
    }
    let tokens = lexer.tokens(of: Rope(validUTF8: bytes))
    lexedTokens = tokens
    return tokens.clipped(to: range)
  }
}
