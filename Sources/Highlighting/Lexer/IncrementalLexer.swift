import Text
import Tokens

/// One document's lexer layer: its tokens, and the checkpoints from which they can be redone.
///
/// The text is cut into segments, each with the state stack at its start. In a clean segment, lexing from that stack
/// gives the stored tokens and the next segment's stack. An edit makes the segments that could see it one dirty segment.
package struct IncrementalLexer {
  struct Segment: TreeElement {
    struct Summary: TreeSummary {
      var bytes = 0
      var dirty = 0

      static var zero: Self { Self() }
      static func + (left: Self, right: Self) -> Self {
        Self(bytes: left.bytes + right.bytes, dirty: left.dirty + right.dirty)
      }
    }

    var length: Int
    var stack: StateStacks.Stack
    var isDirty: Bool

    static var leafCapacity: Int { 32 }
    static func summarize(_ segments: ArraySlice<Self>) -> Summary {
      segments.reduce(.zero) { $0 + Summary(bytes: $1.length, dirty: $1.isDirty ? 1 : 0) }
    }
  }

  package private(set) var store: TokenStore
  package private(set) var bytesLexed = 0
  /// How far the text has ever been lexed. A change before this is the effect of an edit.
  package private(set) var reach = 0
  private var segments: SummaryTree<Segment>
  private var stacks: StateStacks
  /// Edits leave stacks behind that nothing uses. Past this many, lexing starts again with none.
  private var stackLimit: Int?
  private let spacing: Int

  package init(_ machine: LexerMachine, length: Int, checkpointSpacing: Int = 256) {
    store = TokenStore(length: length)
    segments = SummaryTree([Segment(length: length, stack: StateStacks.initial, isDirty: true)])
    (stacks, spacing) = (StateStacks(machine), checkpointSpacing)
  }

  package var definition: LexerDefinition { stacks.machine.definition }

  package var stackCount: Int { stacks.count }

  /// The tokens before this offset are right. Nil when all are.
  package var frontier: Int? {
    segments.summary.dirty == 0 ? nil : segments.firstIndex { $0.dirty > 0 }.before.bytes
  }

  /// `text` is the text after the edit.
  package mutating func apply(_ edit: TextEdit, in text: Rope) {
    store.apply(edit)
    reach = edit.stretch(0..<reach).upperBound
    if stacks.count > stackLimit ?? .max {
      segments = SummaryTree([Segment(length: text.count, stack: StateStacks.initial, isDirty: true)])
      (stacks, stackLimit) = (StateStacks(stacks.machine), nil)
      return
    }
    // One byte more on each side, because an edit can join or part a CRLF.
    let lines = text.lines(around: edit.new.widened(by: 1).clamped(to: text.all))
    let start = max(lines.lowerBound, edit.new.lowerBound - LineWindow.reachAhead - 1)
    let end = min(lines.upperBound, edit.new.upperBound + LineWindow.reachBehind + 4) - edit.growth
    let (first, last) = (segment(at: start), segment(at: end))
    let length = last.start + segments[last.index].length - first.start + edit.growth
    let dirty = Segment(length: length, stack: segments[first.index].stack, isDirty: true)
    segments.replace(first.index..<last.index + 1, with: [dirty])
  }

  /// Lexes from the frontier until the state agrees with a stored one, or until `limit`.
  /// Returns the bytes whose tokens changed.
  package mutating func advance(in text: Rope, upTo limit: Int) -> [Range<Int>] {
    guard segments.summary.dirty > 0 else { return [] }
    let (first, before) = segments.firstIndex { $0.dirty > 0 }
    var scanner = Scanner(text, from: before.bytes, stack: segments[first].stack, stacks: stacks)
    var fresh: [Segment] = []
    // The old segment after those that are being replaced, and where it starts.
    var (next, nextStart) = (first + 1, before.bytes + segments[first].length)
    var start = before.bytes
    while true {
      let stack = scanner.stack
      scanner.advance(to: nextStart > start && nextStart < start + 2 * spacing ? nextStart : start + spacing)
      fresh.append(Segment(length: scanner.offset - start, stack: stack, isDirty: false))
      start = scanner.offset
      while next < segments.count, nextStart < start || start == text.count {
        nextStart += segments[next].length
        next += 1
      }
      if start == text.count || (nextStart == start && segments[next].stack == scanner.stack) { break }
      if nextStart == start {
        nextStart += segments[next].length
        next += 1
      }
      if start >= limit {
        fresh.append(Segment(length: nextStart - start, stack: scanner.stack, isDirty: true))
        break
      }
    }
    segments.replace(first..<next, with: fresh)
    if stackLimit == nil, segments.summary.dirty == 0 { stackLimit = 2 * stacks.count + 64 + text.count / 256 }
    (bytesLexed, reach) = (bytesLexed + start - before.bytes, max(reach, start))
    return store.paint(before.bytes..<start, with: scanner.tokens)
  }

  /// Colours a range far past the frontier at once, from the last known state near it. The true pass corrects it.
  package mutating func guess(_ range: Range<Int>, in text: Rope) -> [Range<Int>] {
    guard segments.summary.dirty > 0 else { return [] }
    var changes: [Range<Int>] = []
    var offset = range.lowerBound
    // Only dirty segments are painted: a clean one must keep the tokens that follow from its stack.
    while offset < min(range.upperBound, text.count) {
      let (index, segmentStart) = segment(at: offset)
      let segment = segments[index]
      let end = min(segmentStart + segment.length, text.boundary(atOrBefore: range.upperBound + 4))
      if segment.isDirty {
        let isNear = offset - segmentStart < LineWindow.reachAhead
        let start = isNear ? segmentStart : text.boundary(atOrBefore: offset)
        var scanner = Scanner(text, from: start, stack: isNear ? segment.stack : StateStacks.initial, stacks: stacks)
        scanner.advance(to: end)
        bytesLexed += scanner.offset - start
        changes += store.paint(start..<end, with: scanner.tokens.clipped(to: start..<end))
      }
      offset = segmentStart + segment.length
    }
    return changes
  }

  private func segment(at offset: Int) -> (index: Int, start: Int) {
    let (index, before) = segments.firstIndex { $0.bytes > offset }
    return index < segments.count ? (index, before.bytes) : (index - 1, before.bytes - segments[index - 1].length)
  }
}
