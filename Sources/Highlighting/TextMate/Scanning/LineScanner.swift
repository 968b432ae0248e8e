import Patterns
import Scopes
import Tokens

/// Runs a grammar's rules over one line after another. It owns the stacks that one text reaches.
///
/// It does what VS Code's tokenizer does, step for step, including where that stops a grammar that makes no progress.
/// Only the search differs: it walks along the line, and tries at each place the rules whose filters pass there.
final class LineScanner {
  /// A stretch of a line with its stack of scopes. It starts where the one before it ends.
  struct Run {
    let end: Int
    let scopes: Int32
  }

  /// How far the scan of a subject has come.
  private struct Cursor {
    var top: Int32
    var offset: Int
    /// Where `\G` can match.
    var anchor = Int(Frame.none)
    /// Whether `\A` can match.
    var isAtTextStart: Bool
    /// How many captures around the subject are being scanned again.
    var captureDepth = 0

    var search: Search {
      let anchors: LiveAnchors = isAtTextStart ? .textStart : []
      return Search(start: offset, anchors: offset == anchor ? anchors.union(.searchStart) : anchors)
    }

    mutating func advance(to end: Int) {
      guard end > offset else { return }
      offset = end
      isAtTextStart = false
    }
  }

  /// The most rules that can be open. One more colours its opening text, and does not open.
  static let depthLimit = 1000
  /// The most captures that are scanned again inside one another. A deeper one gets only its names.
  static let captureDepthLimit = 24

  private let book: RuleBook
  private let contexts: Contexts
  private let matcher: Matcher
  private let notices: SearchBudget
  private var frames = FrameTable()
  private var scopes: ScopeTable
  /// The runs of the last line.
  private(set) var runs: [Run] = []
  /// The captures that the text in hand is inside, with where each ends.
  private var openCaptures: [Run] = []

  init(book: RuleBook, contexts: Contexts, matcher: Matcher, notices: SearchBudget) {
    self.book = book
    self.contexts = contexts
    self.matcher = matcher
    self.notices = notices
    scopes = ScopeTable(root: book.mainGrammar.scopeName)
  }

  var stateCount: Int { frames.count + scopes.count }

  func kind(of run: Run) -> TokenKind { scopes.kind(of: run.scopes) }

  func stack(of run: Run) -> ScopeStack { scopes.object(of: run.scopes) }

  /// Fills `runs` for a line that ends in LF, and returns the state after it.
  func scan(line: [UInt8], from state: Int32) -> Int32 {
    runs.removeAll(keepingCapacity: true)
    openCaptures.removeAll(keepingCapacity: true)
    matcher.startLine(length: line.count)
    let subject = Subject(line: line)
    var cursor = Cursor(top: max(state, FrameTable.root), offset: 0, isAtTextStart: state == FrameTable.firstRoot)
    do {
      if frames[cursor.top].tookLineEnd { cursor.anchor = 0 }
      if frames[cursor.top].hasWhile { try checkWhileRules(in: subject, &cursor) }
      try scan(subject, &cursor)
      return frames.finishLine(at: cursor.top)
    } catch {
      notices.note(error.notice)
      return skipLine(length: line.count, from: state)
    }
  }

  /// Leaves a line plain, and the open rules as they were.
  func skipLine(length: Int, from state: Int32) -> Int32 {
    runs = [Run(end: length, scopes: 0)]
    return frames.finishLine(at: max(state, FrameTable.root))
  }

  // MARK: Stepping

  /// Closes the outermost rule whose `while` does not match, with all that is open inside it.
  private func checkWhileRules(in subject: Subject, _ cursor: inout Cursor) throws(Overrun) {
    let open = sequence(first: cursor.top) { self.frames[$0].parent }.prefix { self.frames[$0].hasWhile }
    for number in open.reversed() where book[frames[number].rule].kind == .beginWhile {
      let frame = frames[number]
      let rule = book[frame.rule]
      guard let pattern = frames.closingPattern(of: frame, rule),
        let match = try firstMatch(of: pattern, in: subject, cursor.search)
      else {
        cursor.top = frame.parent
        return
      }
      addRun(upTo: match.range.lowerBound, frame.contentScopes)
      try colour(match, captures: rule.closing?.captures ?? [], of: rule, in: subject, frame: number, cursor)
      cursor.anchor = match.range.upperBound
      cursor.advance(to: match.range.upperBound)
      matcher.release(match)
    }
  }

  private func scan(_ subject: Subject, _ cursor: inout Cursor) throws(Overrun) {
    while true {
      let frame = frames[cursor.top]
      guard let (match, rule) = try nextMatch(in: subject, frame: frame, cursor.search) else { break }
      addRun(upTo: match.range.lowerBound, frame.contentScopes)
      let goesOn =
        if let rule { try enter(rule, at: match, in: subject, &cursor) } else {
          try leave(at: match, in: subject, &cursor)
        }
      matcher.release(match)
      guard goesOn else { break }
      cursor.advance(to: match.range.upperBound)
    }
    addRun(upTo: subject.count, frames[cursor.top].contentScopes)
  }

  /// Closes the top rule. Returns false if it was opened at the same place, which would repeat for ever.
  private func leave(at match: Match, in subject: Subject, _ cursor: inout Cursor) throws(Overrun) -> Bool {
    var frame = frames[cursor.top]
    frame.contentScopes = frame.nameScopes
    let closing = frames.add(frame)
    let rule = book[frame.rule]
    try colour(match, captures: rule.closing?.captures ?? [], of: rule, in: subject, frame: closing, cursor)
    let isStuck = match.range.upperBound <= cursor.offset && frame.entry == cursor.offset
    cursor.top = isStuck ? closing : frame.parent
    cursor.anchor = Int(frame.outerAnchor)
    return !isStuck
  }

  /// Colours a rule's match, and opens the rule if it has `begin`. Returns false if that would repeat for ever.
  private func enter(_ rule: Rule, at match: Match, in subject: Subject, _ cursor: inout Cursor) throws(Overrun) -> Bool
  {
    let outer = frames[cursor.top]
    let named = adding(rule.name, to: outer.contentScopes, match, in: subject)
    var frame = Frame(
      parent: cursor.top, rule: rule.number, nameScopes: named, contentScopes: named, depth: outer.depth + 1,
      tookLineEnd: match.range.upperBound == subject.count, hasWhile: outer.hasWhile || rule.kind == .beginWhile,
      entry: Int32(cursor.offset), outerAnchor: Int32(cursor.anchor))
    try colour(match, captures: rule.opening?.captures ?? [], of: rule, in: subject, frame: frames.add(frame), cursor)
    let hasAdvanced = match.range.upperBound > cursor.offset

    guard rule.kind != .match else {
      if !hasAdvanced, outer.parent != Frame.none { cursor.top = outer.parent }
      return hasAdvanced
    }
    guard hasAdvanced || !isOpen(rule, since: cursor.offset, at: cursor.top) else { return false }
    guard frame.depth <= Self.depthLimit else {
      notices.note("\(rule.origin.problem("more than \(Self.depthLimit) rules are open, so no more are opened")).")
      return hasAdvanced
    }
    frame.contentScopes = adding(rule.contentName, to: named, match, in: subject)
    if rule.closesOnCapturedText, let template = rule.closing?.pattern.translation.original {
      let source = CapturedText.pattern(template) { text(ofGroup: $0, match, in: subject) }
      try matcher.spend(source.count, at: rule.origin)
      frame.closing = frames.number(ofClosing: source)
    }
    cursor.top = frames.add(frame)
    cursor.anchor = match.range.upperBound
    return true
  }

  /// Whether a rule is among those that were opened at an offset of this line.
  private func isOpen(_ rule: Rule, since offset: Int, at top: Int32) -> Bool {
    var number = top
    while number != Frame.none, frames[number].entry == offset {
      if frames[number].rule == rule.number { return true }
      number = frames[number].parent
    }
    return false
  }

  // MARK: Searching

  /// Returns the leftmost match in a frame's context, with its rule. The rule is nil for the frame's own end.
  private func nextMatch(in subject: Subject, frame: Frame, _ search: Search) throws(Overrun) -> (Match, Rule?)? {
    let owner = book[frame.rule]
    let table = contexts.table(of: frame.rule, injections: scopes.injectionSet(of: frame.contentScopes, in: contexts))
    let end = owner.kind == .beginWhile ? nil : frames.closingPattern(of: frame, owner)
    let endFilter = end?.translation.filter ?? .impossible
    let endRank = owner.kind == .beginEndLast ? table.own.upperBound : table.own.lowerBound

    for offset in search.start...subject.count {
      let place = subject[offset]
      var mayEnd = endFilter.passes(place)
      for word in 0..<table.wordCount {
        var candidates = table.candidates(at: place, word: word)
        while candidates != 0 {
          let index = word * UInt64.bitWidth + candidates.trailingZeroBitCount
          candidates &= candidates - 1
          guard table.entries[index].required.isSubset(of: place.rest) else { continue }
          if mayEnd, index >= endRank, let end {
            if let match = try matcher.match(end, in: subject, at: offset, of: search) { return (match, nil) }
            mayEnd = false
          }
          guard let match = try matcher.match(table.entries[index].pattern, in: subject, at: offset, of: search)
          else { continue }
          let rule = table.entries[index].rule
          if rule.kind == .match || !book.isHollow(rule) { return (match, rule) }
          matcher.release(match)
        }
      }
      if mayEnd, let end, let match = try matcher.match(end, in: subject, at: offset, of: search) {
        return (match, nil)
      }
    }
    return nil
  }

  private func firstMatch(of pattern: RulePattern, in subject: Subject, _ search: Search) throws(Overrun) -> Match? {
    for offset in search.start...subject.count where pattern.translation.filter.passes(subject[offset]) {
      if let match = try matcher.match(pattern, in: subject, at: offset, of: search) { return match }
    }
    return nil
  }

  // MARK: Colouring

  /// Adds the runs up to the end of a match. They have a frame's scopes, with those of the captures that they are in.
  private func colour(
    _ match: Match, captures: [Rule.Capture], of rule: Rule, in subject: Subject, frame number: Int32, _ cursor: Cursor
  ) throws(Overrun) {
    let base = frames[number].contentScopes
    let outerCount = openCaptures.count
    func closeCaptures(upTo offset: Int) {
      while openCaptures.count > outerCount, let last = openCaptures.last, last.end <= offset {
        addRun(upTo: last.end, last.scopes)
        openCaptures.removeLast()
      }
    }

    for capture in captures {
      let range = matcher.group(capture.group, of: match)
      guard !range.isEmpty else { continue }
      guard range.lowerBound <= match.range.upperBound else { break }
      closeCaptures(upTo: range.lowerBound)
      let enclosing = openCaptures.count > outerCount ? openCaptures[openCaptures.count - 1].scopes : base
      addRun(upTo: range.lowerBound, enclosing)
      if let inner = capture.rule, cursor.captureDepth < Self.captureDepthLimit,
        let inner = book.rule(inner, ofGrammar: rule.grammar)
      {
        let named = adding(capture.name, to: base, match, in: subject)
        let frame = Frame(
          parent: number, rule: inner.number, nameScopes: named,
          contentScopes: adding(capture.contentName, to: named, match, in: subject), depth: frames[number].depth,
          entry: Int32(range.lowerBound))
        try scanAgain(range, of: subject, in: frame, cursor)
      } else if capture.name != nil {
        openCaptures.append(Run(end: range.upperBound, scopes: adding(capture.name, to: enclosing, match, in: subject)))
      }
    }
    closeCaptures(upTo: .max)
    addRun(upTo: match.range.upperBound, base)
  }

  /// Scans the text of a capture that has rules of its own. Whatever they leave open ends with it.
  @inline(never)
  private func scanAgain(_ range: Range<Int>, of subject: Subject, in frame: Frame, _ outer: Cursor) throws(Overrun) {
    try matcher.spend(range.count, at: book[frame.rule].origin)
    var cursor = Cursor(
      top: frames.add(frame), offset: range.lowerBound, isAtTextStart: outer.isAtTextStart && range.lowerBound == 0,
      captureDepth: outer.captureDepth + 1)
    try scan(Subject(range, of: subject), &cursor)
  }

  @inline(__always)
  private func addRun(upTo end: Int, _ scopes: Int32) {
    if end > runs.last?.end ?? 0 { runs.append(Run(end: end, scopes: scopes)) }
  }

  @inline(__always)
  private func adding(_ name: ScopeTemplate?, to stack: Int32, _ match: Match, in subject: Subject) -> Int32 {
    guard let name else { return stack }
    guard name.refersToGroups else { return scopes.adding(name, to: stack, in: book) }
    let filled = CapturedText.name(book.text(of: name)) { text(ofGroup: $0, match, in: subject) }
    return scopes.adding(filled[...], to: stack)
  }

  private func text(ofGroup number: Int, _ match: Match, in subject: Subject) -> ArraySlice<UInt8>? {
    number < match.groupCount ? subject.bytes[matcher.group(number, of: match)] : nil
  }
}
