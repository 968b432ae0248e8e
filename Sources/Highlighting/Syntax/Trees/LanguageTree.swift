import Text
import Tokens
import TreeSitter

/// One language's tree over a document, or over an injection in another tree. Its offsets count from its origin, and
/// each method takes the text as it is seen from there.
///
/// Only the tree is state. Injected trees, scopes and error zones are kept to save work, and are made again when they are missing.
final class LanguageTree {
  /// Error recovery depends on the old tree. Up to this size a parse from scratch fits into a keystroke, so a tree with
  /// errors is made again, and colours do not depend on how the text came about.
  private static let freshParseByteLimit = 1 << 14

  let language: LoadedLanguage
  /// How many trees this one is injected in.
  let depth: Int
  /// Where this tree starts in its parent.
  private(set) var origin: Int
  /// The parts of the text that belong to this tree, or nil for a whole document.
  private(set) var ranges: [Range<Int>]?
  let largeScopes = LargeScopeCache()
  let fileScope: FileScope

  /// A tree that gives no colours need not find what an edit makes dirty, nor its error zones.
  private let givesColours: Bool
  private let parentLanguage: LoadedLanguage?
  /// This is nil before the first parse, and for a language that has only its lexer.
  private(set) var tree: Tree?
  /// The tree with its matches. This is nil from an edit until the next parse.
  private var parsed: ParsedTree?
  /// The text that is new since the last parse, or nil before the first.
  private var edited: RangeSet<Int>?
  private var injected = InjectedTreeCache()
  private var combinedPieces = CombinedPieces()
  private var zones = ErrorZones()
  /// An injection uses the first of these, and a whole document the second.
  private var injectionLexing = InjectionLexing()
  private var documentLexing = DocumentLexing()

  init(
    _ language: LoadedLanguage, in parent: LanguageTree? = nil, origin: Int = 0, ranges: [Range<Int>]? = nil,
    givesColours: Bool = true
  ) {
    self.language = language
    self.givesColours = givesColours
    self.origin = origin
    self.ranges = ranges
    parentLanguage = parent?.language
    fileScope = FileScope(hasSeenAllPainting: parent == nil)
    depth = parent.map { $0.depth + 1 } ?? 0
  }

  var root: Node? { tree?.root }
  /// Whether this tree itself has a syntax error, whatever is injected in it.
  var hasError: Bool { root?.hasError == true }
  /// The errors of this tree itself, in the order of their starts.
  var errors: [Range<Int>] { zones.errors }
  /// The text in which the lexer's word holds.
  var errorZones: RangeSet<Int> { zones.area }
  var needsParse: Bool { edited?.isEmpty != true }

  func extent(in text: TreeText) -> Range<Int> { 0..<(ranges?.last?.upperBound ?? text.rope.count - text.origin) }

  // MARK: Following the text

  /// Moves the tree in its parent, after an edit that lies before it.
  func move(by distance: Int) { origin += distance }

  /// Moves the nodes and all that is cached with an edit. The parse waits for `update`.
  func apply(_ edit: TextEdit, before: TreeText, after: TreeText, _ pass: Pass) {
    guard edited != nil else { return }
    if let tree {
      tree.apply(edit, before: before, after: after)
      pass.countTreeEdit()
    }
    parsed = nil
    ranges = ranges?.map(edit.stretch)
    edited?.apply(edit)
    // The new text is widened, so that a deletion leaves a trace.
    edited?.insert(contentsOf: edit.new.widened(by: 1))
    injectionLexing.forgetTokens()
    documentLexing.apply(edit, in: after.rope)
    zones.apply(edit)
    largeScopes.apply(edit, before: before)
    fileScope.apply(edit)
    combinedPieces.apply(edit)
    injected.apply(edit, before: before, after: after, pass)
  }

  /// Parses if the text has changed, and marks as dirty every byte whose colour may have changed with it.
  func update(_ text: TreeText, _ pass: Pass) {
    guard needsParse else { return }
    let old = tree
    let whole = extent(in: text)
    var dirty = edited ?? RangeSet(whole)
    edited = RangeSet()
    if let old { pass.discard(old) }
    tree = parse(text, previous: old, pass)

    let isCompared = givesColours && tree != nil && old != nil
    if !isCompared {
      forgetScopes()
      dirty = RangeSet(whole)
    }
    if let tree, let query = language.syntax?.query {
      let new = ParsedTree(tree, query: query)
      parsed = new
      if let old, isCompared {
        let finder = DirtyRangeFinder(
          old: ParsedTree(old, query: query), new: new, largeScopes: largeScopes, text: text, pass: pass)
        dirty = finder.dirtyText(afterEditing: dirty)
        if query.hasLocals, language.hasFileLevelColours {
          dirty.formUnion(fileScope.update(dirty: dirty, in: self, text, pass))
        }
      }
      if query.hasCombinedInjections { combinedPieces.update(in: &dirty, of: new, text, pass) }
    }
    guard givesColours else { return }
    if injectionLexing.isShown {
      dirty = RangeSet(whole)
      injectionLexing.markHidden()
    }
    let errors = root.map { ErrorSearch.errors(below: $0, in: whole, known: zones.errors, dirty: dirty) } ?? []
    dirty.formUnion(
      zones.update(errors: errors, dirty: dirty, survey: errors.isEmpty ? nil : ZoneSurvey(self, text, pass)))
    for range in dirty.ranges { pass.markDirty(range.clamped(to: whole).shifted(by: text.origin)) }
  }

  private func parse(_ text: TreeText, previous: Tree?, _ pass: Pass) -> Tree? {
    guard let parser = language.syntax?.parser else { return nil }
    pass.willParse(language.name)
    let isSmall = extent(in: text).count <= Self.freshParseByteLimit
    // A text that was broken is likely to be broken still.
    let reused = isSmall && previous?.root.hasError == true ? nil : previous
    let tree = parser.parse(text, ranges: ranges, previous: reused)
    guard isSmall, reused != nil, tree?.root.hasError == true else { return tree }
    pass.willParse(language.name)
    return parser.parse(text, ranges: ranges)
  }

  /// Drops what is known about definitions, which is then found again as it is needed.
  func forgetScopes() {
    largeScopes.removeAll()
    fileScope.forgetDefinitions()
  }

  // MARK: Reading an updated tree

  func findings(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> Findings {
    parsed?.findings(in: range, text, pass) ?? Findings()
  }

  func fileLevelDefinitions(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> [Findings.Definition] {
    parsed?.fileLevelDefinitions(in: range, text, pass) ?? []
  }

  func lexedTokens(in range: Range<Int>, _ text: TreeText) -> [Token] {
    guard let ranges else { return documentLexing.tokens(in: range, language: language, text.rope) }
    return injectionLexing.tokens(in: range, of: ranges, language: language, text)
  }

  /// Brings a whole document's lexer up to date as far as an offset, and returns where its tokens changed. An injection
  /// needs no such call, since all of it is dirty after an edit once its lexer is in use.
  func lex(upTo offset: Int, _ text: TreeText) -> RangeSet<Int> {
    ranges == nil ? documentLexing.lex(upTo: offset, language: language, text.rope) : RangeSet()
  }

  /// Calls `body` with each injected tree that shows in `range`, up to date, and with the parts of it that lie there.
  /// The parts count from this tree's origin, and there is at least one. `findings` must be those of `range`.
  /// With `countingGaps`, a tree also has a turn, with no parts, if `range` lies between two of its parts.
  func forEachInjected(
    _ findings: Findings, in range: Range<Int>, countingGaps: Bool = false, _ text: TreeText, _ pass: Pass,
    _ body: (_ inner: LanguageTree, _ parts: [Range<Int>]) -> Void
  ) {
    for injection in chosenInjections(among: findings) {
      let parts = injection.ranges.map { $0.clamped(to: range) }.filter { !$0.isEmpty }
      let spansRange =
        countingGaps && injection.ranges.contains { $0.upperBound <= range.lowerBound }
        && injection.ranges.contains { $0.lowerBound >= range.upperBound }
      guard !parts.isEmpty || spansRange else { continue }
      guard let language = resolve(injection.language, in: pass.environment) else { continue }
      guard depth < pass.environment.injectionDepthLimit else {
        pass.addNotice("Languages are nested more deeply than the limit injectionDepth (\(depth)) allows.")
        return
      }
      let origin = injection.ranges[0].lowerBound
      let ranges = injection.ranges.map { $0.shifted(by: -origin) }
      let known = injected.take(language, origin: origin, ranges: ranges)
      let inner = known ?? LanguageTree(language, in: self, origin: origin, ranges: ranges)
      inner.update(text.shifted(by: origin), pass)
      body(inner, parts)

      // A tree that the range cuts is being edited, or will be needed for the next piece.
      let extent = inner.extent(in: text).shifted(by: origin)
      if known != nil || extent.count >= InjectedTreeCache.largeByteCount || !range.encloses(extent) {
        injected.keep(inner)
      }
    }
  }

  /// The injections in a range whose language the text names, and limn does not have.
  func unknownInjections(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> [(name: String, ranges: [Range<Int>])]
  {
    chosenInjections(among: findings(in: range, text, pass)).compactMap { injection in
      guard language.syntax?.query.injections[injection.pattern].language == .captured, !injection.ranges.isEmpty,
        case .named(let name) = injection.language, resolve(injection.language, in: pass.environment) == nil
      else { return nil }
      return (name, injection.ranges)
    }
  }

  /// What is injected where. Of two patterns that claim one node, the later wins. The pieces of a combined injection
  /// come as one injection, with the ranges of all of them.
  private func chosenInjections(among findings: Findings) -> [Findings.Injection] {
    guard let query = language.syntax?.query else { return [] }
    var chosen: [Findings.Injection] = []
    for injection in findings.injections.sorted(by: Findings.Injection.outerFirst) {
      if chosen.last?.extent == injection.extent { chosen.removeLast() }
      chosen.append(injection)
    }
    var combined: [Findings.Injection] = []
    return chosen.compactMap { injection in
      guard query.injections[injection.pattern].isCombined else { return injection }
      guard !combined.contains(where: injection.combines) else { return nil }
      combined.append(injection)
      return combinedPieces.whole(of: injection)
    }
  }

  private func resolve(_ name: InjectionSettings.Language, in environment: TreeEnvironment) -> LoadedLanguage? {
    switch name {
    case .captured: nil
    case .own: language
    case .parent: parentLanguage
    case .named(let name): environment.library.injectedLanguage(named: name, withoutGrammar: environment.withoutGrammar)
    }
  }
}
