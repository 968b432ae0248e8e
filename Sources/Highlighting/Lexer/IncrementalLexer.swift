import Scopes
import Text
import Tokens

/// One document's lexer layer: its tokens, and the checkpoints from which they can be redone.
///
/// The text is cut into segments, each with the state at its start. In a clean segment, scanning from that state gives
/// the stored tokens and the next segment's state. An edit makes the segments that could see it one dirty segment.
package struct IncrementalLexer {
  private struct Segment: TreeElement {
    struct Summary: TreeSummary {
      var bytes = 0
      var dirtyCount = 0

      static var zero: Self { Self() }
      static func + (left: Self, right: Self) -> Self {
        Self(bytes: left.bytes + right.bytes, dirtyCount: left.dirtyCount + right.dirtyCount)
      }
    }

    let length: Int
    let state: ScanState
    let isDirty: Bool

    static var leafCapacity: Int { 32 }
    static func summarize(_ segments: ArraySlice<Self>) -> Summary {
      segments.reduce(.zero) { $0 + Summary(bytes: $1.length, dirtyCount: $1.isDirty ? 1 : 0) }
    }
  }

  /// A segment's index, and the offset at which it starts.
  private struct Cursor {
    private(set) var index: Int
    private(set) var start: Int

    mutating func moveToNext(in segments: SummaryTree<Segment>) {
      start += segments[index].length
      index += 1
    }
  }

  /// The usual length of a segment. A keystroke rescans about this much, and each segment costs memory.
  package static let usualCheckpointSpacing = 256
  /// A guess starts from a dirty segment's own state if that is less than this many bytes away, as it then costs
  /// little.
  private static let nearCheckpointBytes = 4096
  /// A guess goes on for this long past its range, so that it covers a scalar in which the range ends.
  private static let longestScalarBytes = 4
  /// Every text may leave this many unused states behind, so that a short one is not lexed afresh every few edits.
  private static let spareStates = 64
  /// A text may leave one more unused state behind for each so many bytes, since lexing a long one afresh costs more.
  private static let bytesPerSpareState = 256

  package private(set) var store: TokenStore
  /// How many bytes have been scanned in all, as a measure of work.
  package private(set) var bytesLexed = 0
  /// How far the text has ever been lexed. A change before this is the effect of an edit.
  package private(set) var reach = 0
  private let tokenizer: any Tokenizer
  private let spacing: Int
  private var segments: SummaryTree<Segment>
  private var states: any StateTable
  /// Edits leave states behind that nothing uses. Once the table holds more than this many, lexing starts again with a
  /// new table. The limit is nil until the whole text has been lexed.
  private var stateLimit: Int?

  package init(_ tokenizer: any Tokenizer, length: Int, checkpointSpacing: Int = usualCheckpointSpacing) {
    self.tokenizer = tokenizer
    spacing = checkpointSpacing
    store = TokenStore(length: length)
    segments = Self.unlexedSegments(length: length)
    states = tokenizer.makeStateTable()
  }

  /// How many states are held, whether or not a segment uses them.
  package var stateCount: Int { states.count }

  package var costPerByte: Int { tokenizer.costPerByte }

  /// The offset before which the tokens are right. It is nil when all of them are.
  package var frontier: Int? { firstDirtySegment?.start }

  /// Shifts the tokens, and marks what must be scanned again. `text` is the text after the edit.
  package mutating func apply(_ edit: TextEdit, in text: Rope) {
    store.apply(edit)
    reach = edit.stretch(0..<reach).upperBound
    if let stateLimit, states.count > stateLimit {
      segments = Self.unlexedSegments(length: text.count)
      states = tokenizer.makeStateTable()
      self.stateLimit = nil
      return
    }

    // The segments still have the lengths from before the edit, so an offset after the edit is moved back.
    let affected = tokenizer.stepStarts(affectedBy: edit.new, in: text)
    let first = segment(at: affected.lowerBound)
    let last = segment(at: affected.upperBound - edit.growth)
    let oldLength = last.start + segments[last.index].length - first.start
    let dirty = Segment(length: oldLength + edit.growth, state: segments[first.index].state, isDirty: true)
    segments.replace(first.index..<last.index + 1, with: [dirty])
  }

  /// Lexes from the frontier until the state agrees with a stored one, or until `limit`, or until it is overdue.
  /// Returns the bytes whose tokens changed.
  package mutating func advance(in text: Rope, upTo limit: Int, isOverdue: () -> Bool = { false }) -> [Range<Int>] {
    guard let first = firstDirtySegment else { return [] }
    var reached = Checkpoint(offset: first.start, state: segments[first.index].state)
    var scanner = states.makeScanner(for: text, from: reached)
    // The segments in `fresh` will replace the old ones from `first` up to `kept`.
    var fresh: [Segment] = []
    var kept = first
    kept.moveToNext(in: segments)

    while true {
      let start = reached
      reached = scanner.scan(to: segmentEnd(from: start.offset, nextOldStart: kept.start))
      fresh.append(Segment(length: reached.offset - start.offset, state: start.state, isDirty: false))

      let isAtEnd = reached.offset == text.count
      while kept.index < segments.count, isAtEnd || kept.start < reached.offset { kept.moveToNext(in: segments) }
      if isAtEnd { break }
      if kept.start == reached.offset {
        if segments[kept.index].state == reached.state { break }
        kept.moveToNext(in: segments)
      }
      if reached.offset >= limit || isOverdue() {
        fresh.append(Segment(length: kept.start - reached.offset, state: reached.state, isDirty: true))
        break
      }
    }
    segments.replace(first.index..<kept.index, with: fresh)

    if stateLimit == nil, segments.summary.dirtyCount == 0 {
      stateLimit = 2 * states.count + Self.spareStates + text.count / Self.bytesPerSpareState
    }
    let scanned = first.start..<reached.offset
    bytesLexed += scanned.count
    reach = max(reach, scanned.upperBound)
    return store.paint(scanned, with: scanner.tokens)
  }

  /// Colours a range far past the frontier at once, from the last known state near it. `advance` corrects it later.
  /// Returns the bytes whose tokens changed.
  package mutating func guess(_ range: Range<Int>, in text: Rope) -> [Range<Int>] {
    guard segments.summary.dirtyCount > 0 else { return [] }
    var changes: [Range<Int>] = []
    var offset = range.lowerBound
    while offset < min(range.upperBound, text.count) {
      let cursor = segment(at: offset)
      let segment = segments[cursor.index]
      let segmentEnd = cursor.start + segment.length
      // Only dirty segments are painted: a clean one must keep the tokens that follow from its state.
      if segment.isDirty {
        let start = guessStart(for: offset, after: Checkpoint(offset: cursor.start, state: segment.state), in: text)
        let end = min(segmentEnd, text.boundary(atOrBefore: range.upperBound + Self.longestScalarBytes))
        var scanner = states.makeScanner(for: text, from: start)
        bytesLexed += scanner.scan(to: end).offset - start.offset
        changes += store.paint(start.offset..<end, with: scanner.tokens.clipped(to: start.offset..<end))
      }
      offset = segmentEnd
    }
    return changes
  }

  /// Returns the scopes of the lines around a range, or nil if the language has no TextMate grammar. Scopes are not
  /// stored, so this scans again. Past the frontier it is a guess.
  package func scopedTokens(in range: Range<Int>, of text: Rope) -> [ScopedToken]? {
    let cursor = segment(at: range.lowerBound)
    let known = Checkpoint(offset: cursor.start, state: segments[cursor.index].state)
    let start = segments[cursor.index].isDirty ? guessStart(for: range.lowerBound, after: known, in: text) : known
    return states.scopedTokens(of: text, from: start, to: range.upperBound)?.tokens
  }

  /// Returns where to scan from to colour `offset`: the known checkpoint if it is near, or else a made-up one.
  private func guessStart(for offset: Int, after known: Checkpoint, in text: Rope) -> Checkpoint {
    guard offset - known.offset >= Self.nearCheckpointBytes else { return known }
    let start = tokenizer.possibleStepStart(atOrBefore: offset, in: text)
    return start > known.offset ? Checkpoint(offset: start, state: .initial) : known
  }

  /// Returns where a new segment should end. An old segment's start is best, as only there can the states be compared.
  private func segmentEnd(from start: Int, nextOldStart: Int) -> Int {
    let isOldStartNear = nextOldStart > start && nextOldStart < start + 2 * spacing
    return isOldStartNear ? nextOldStart : start + spacing
  }

  private var firstDirtySegment: Cursor? {
    guard segments.summary.dirtyCount > 0 else { return nil }
    let (index, before) = segments.firstIndex { $0.dirtyCount > 0 }
    return Cursor(index: index, start: before.bytes)
  }

  /// Returns the segment that holds `offset`. The end of the text counts as part of the last one.
  private func segment(at offset: Int) -> Cursor {
    let (index, before) = segments.firstIndex { $0.bytes > offset }
    if index < segments.count { return Cursor(index: index, start: before.bytes) }
    return Cursor(index: index - 1, start: before.bytes - segments[index - 1].length)
  }

  private static func unlexedSegments(length: Int) -> SummaryTree<Segment> {
    SummaryTree([Segment(length: length, state: .initial, isDirty: true)])
  }
}
