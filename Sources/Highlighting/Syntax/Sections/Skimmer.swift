import Languages
import Text

/// A place at which one section ends and the next starts.
struct Cut: Equatable {
  var offset: Int
  /// The wrappers that are open there, the outermost first.
  let wrappers: [Int]
  /// Whether no node reaches across the cut, so that structure on either side can be read alone.
  let startsPart: Bool
}

/// Finds the cuts of a text. It knows only brackets, indentation and the passages to skip, which makes it many times
/// faster than a lexer.
///
/// A cut lies before an item that stands outside all plain brackets, with the comments that lead up to it. Of those
/// places, a hash of the item's first words picks some, so that an edit moves no distant cut.
struct Skimmer {
  /// All that is remembered from the end of one line of code to the next.
  struct State: Equatable {
    fileprivate var nest = Nest()
    /// How many bytes the present section has. It stops growing once no rule tells larger sizes apart.
    fileprivate var sectionBytes = 0
    /// Whether an item may have ended with the last line of code.
    fileprivate var isAfterItem = true
    /// Whether the present item starts with `@`, and so may be a decorator that belongs to the next.
    fileprivate var isDecorator = false
    /// Whether the last line of code started with a closing bracket, at the indentation of items.
    fileprivate var isAfterClosingLine = false
    /// How many bytes ago a word first stood at the indentation of items, inside the open brackets.
    fileprivate var flatBytes: Int?
    /// How far ahead the bracket of a wrapper lies whose head has been seen.
    fileprivate var distanceToWrapper: Int?
    fileprivate var awaitedWrapper = 0
  }

  /// What is known of a line at its first byte of code.
  private struct LineStart {
    let index: Int
    let indent: Int
    /// The offset of the line, or of the comment lines straight above it.
    let paragraph: Int
    let followsBlank: Bool
  }

  /// A section of this many times the least size ends at the next item after a blank line, whatever its hash.
  private static let anyHashFactor = 2
  /// At this many times the least size it needs no blank line either, as generated code has none.
  private static let anyLineFactor = 4
  /// One item in this many has a hash that allows a cut.
  private static let hashOdds: UInt64 = 3
  private static let hashedBytes = 24
  /// A lone bracket with this much unindented code after it is taken for a mistake. Two are the function around a bundle.
  private static let flatByteLimit = 32 << 10
  /// The window starts small for the sake of keystrokes, and doubles up to the second size.
  private static let windowBytes = (8 << 10)...(128 << 10)
  /// A line that ends in one of these goes on in the next.
  private static let continuationBytes = Array("\\,=+-/|&.:(<[{".utf8)

  /// The end of the last line that has been read.
  private(set) var offset: Int
  private(set) var state: State
  private(set) var cuts: [Cut] = []
  private let text: Rope
  private let patterns: SectionPatterns
  private let leastBytes: Int
  private var window: SkimWindow

  /// No section is shorter than `leastBytes`.
  init(_ text: Rope, from offset: Int, state: State, patterns: SectionPatterns, leastBytes: Int) {
    self.offset = max(offset, text.lengthOfByteOrderMark)
    self.state = state
    self.text = text
    self.patterns = patterns
    self.leastBytes = leastBytes
    window = SkimWindow(of: text, from: self.offset, length: Self.windowBytes.lowerBound, patterns: patterns)
  }

  /// Reads on to the end of the first line of code that ends at or after `target`, or to the end of the text.
  mutating func skim(to target: Int) {
    while offset < min(target, text.count) {
      let before = state
      let (end, cut) = readThroughCode(from: offset - window.origin)
      if window.holdsAll(before: end) {
        if let cut { cuts.append(cut) }
        offset = window.origin + end
      } else {
        state = before
        let usualLength = min(2 * window.bytes.count, Self.windowBytes.upperBound)
        let unread = window.origin + window.bytes.count - offset
        window = SkimWindow(of: text, from: offset, length: max(usualLength, 2 * unread), patterns: patterns)
      }
    }
  }

  /// Reads any blank lines and comments, and the line of code after them. Returns its end, and the cut before it.
  private mutating func readThroughCode(from start: Int) -> (end: Int, cut: Cut?) {
    guard let line = findCode(from: start) else { return (window.bytes.count, nil) }
    let isDirective = window.passage.lowerBound == line.index && window.meaning.isDirective
    let leadIn = line.paragraph - window.origin - start
    state.sectionBytes += leadIn
    if !isDirective { followIndentation(of: line) }
    let cut = cut(before: line, isDirective: isDirective)
    if cut != nil { state.sectionBytes = 0 }

    var wrapperIndex = state.distanceToWrapper.map { start + $0 }
    if !isDirective, state.nest.depth == 0, wrapperIndex == nil { wrapperIndex = readHead(of: line) }
    let (end, lastByte) = readBrackets(from: line.index, wrapperIndex: &wrapperIndex)

    state.distanceToWrapper = wrapperIndex.flatMap { $0 >= end ? $0 - end : nil }
    state.sectionBytes = min(state.sectionBytes + end - start - leadIn, Self.anyLineFactor * leastBytes)
    state.flatBytes = state.nest.depth == 0 ? nil : state.flatBytes.map { min($0 + end - start, Self.flatByteLimit) }
    if let lastByte { state.isAfterItem = mayEndItem(lastByte) }
    return (end, cut)
  }

  private mutating func findCode(from start: Int) -> LineStart? {
    var lineStart = start
    var paragraph = start
    var followsBlank = false
    var firstMark: Int?
    var index = start
    while index < window.bytes.count {
      let byte = window.bytes[index]
      if index == window.passage.lowerBound, case .comment = window.meaning {
        firstMark = firstMark ?? index
        index = window.skipPassage()
      } else if byte == .lineFeed {
        index += 1
        lineStart = index
        if firstMark == nil {
          paragraph = index
          followsBlank = true
        }
        firstMark = nil
      } else if byte.isWhiteSpace, index != window.passage.lowerBound {
        index += 1
      } else {
        return LineStart(
          index: index, indent: (firstMark ?? index) - lineStart, paragraph: window.origin + paragraph,
          followsBlank: followsBlank)
      }
    }
    return nil
  }

  /// Closes what a line's indentation shows to have ended, or to have been left open by mistake.
  private mutating func followIndentation(of line: LineStart) {
    let first = window.bytes[line.index]
    let isAtItemIndent = line.indent <= state.nest.itemIndent ?? -1
    if state.nest.depth > 0, isAtItemIndent {
      if line.followsBlank, bracketsLookMistaken, window.match(patterns.start, at: line.index) != nil {
        state.nest.forgetBrackets()
      } else if first.isWordByte {
        state.flatBytes = state.flatBytes ?? 0
      }
    }
    state.isAfterClosingLine = isAtItemIndent && first == UInt8(ascii: "}")
    guard state.nest.depth == 0 else { return }
    state.flatBytes = nil
    if patterns.style == .indentation, line.indent == 0 { state.nest.closeBlock() }
    if state.distanceToWrapper == nil { state.nest.noteItem(indent: line.indent) }
  }

  /// Whether the open brackets are a mistake, given that the start of an item follows.
  private var bracketsLookMistaken: Bool {
    // Where indentation counts, an item starts with a keyword that cannot stand in brackets.
    guard patterns.style != .indentation else { return true }
    guard state.isAfterItem else { return false }
    guard let flatBytes = state.flatBytes else { return state.isAfterClosingLine }
    return flatBytes == Self.flatByteLimit && state.nest.depth == 1
  }

  private func cut(before line: LineStart, isDirective: Bool) -> Cut? {
    guard state.sectionBytes >= leastBytes, state.nest.depth == 0, state.isAfterItem, state.distanceToWrapper == nil,
      isDirective || line.indent == state.nest.itemIndent
    else { return nil }
    let mayLackBlank = patterns.style != .prose && state.sectionBytes >= Self.anyLineFactor * leastBytes
    guard line.followsBlank || mayLackBlank else { return nil }
    let startsPart = patterns.partStart == nil || window.match(patterns.partStart, at: line.index) != nil
    let isRarePart = startsPart && patterns.partStart != nil
    let firstWords = window.bytes[line.index...].prefix(Self.hashedBytes).prefix { !$0.isLineEnd }
    let isPicked = isRarePart || firstWords.fingerprint.isMultiple(of: Self.hashOdds)
    guard isPicked || state.sectionBytes >= Self.anyHashFactor * leastBytes,
      window.match(patterns.start, at: line.index) != nil, let wrappers = state.nest.wrappers
    else { return nil }
    return Cut(offset: line.paragraph, wrappers: wrappers, startsPart: startsPart && wrappers.isEmpty)
  }

  /// Takes the start of a line outside all plain brackets. If a wrapper starts there, this returns where its bracket is.
  private mutating func readHead(of line: LineStart) -> Int? {
    state.isDecorator = window.bytes[line.index] == UInt8(ascii: "@")
    guard patterns.style == .indentation else { return bracket(ofHeadAt: line.index) }
    if line.indent == 0, let wrapper = window.match(patterns.head, at: line.index)?.mark {
      state.nest.openBlock(wrapper: wrapper)
    }
    return nil
  }

  private mutating func bracket(ofHeadAt index: Int) -> Int? {
    guard let match = window.match(patterns.head, at: index), let wrapper = match.mark else { return nil }
    state.awaitedWrapper = wrapper
    return match.range.upperBound - 1
  }

  /// Reads to the end of a line. Also returns its last byte of code, leaving out comments and directives.
  private mutating func readBrackets(from start: Int, wrapperIndex: inout Int?) -> (end: Int, lastByte: UInt8?) {
    let countsBrackets = patterns.style != .prose
    var lastByte: UInt8?
    var index = start
    while index < window.bytes.count {
      let stop = window.bytes.firstBracketOrLineFeed(in: index..<window.passage.lowerBound)
      lastByte = window.bytes[index..<stop].last { !$0.isWhiteSpace } ?? lastByte
      guard stop < window.passage.lowerBound else {
        guard stop < window.bytes.count else { break }
        if enterPassage() { lastByte = UInt8(ascii: "\"") }
        index = window.skipPassage()
        continue
      }
      let byte = window.bytes[stop]
      index = stop + 1
      if byte == .lineFeed { return (index, lastByte) }
      lastByte = byte
      if stop == wrapperIndex {
        state.nest.openBlock(wrapper: state.awaitedWrapper)
        // Several namespaces can open on one line.
        wrapperIndex = bracket(ofHeadAt: index)
      } else if countsBrackets, byte.opensBracket {
        state.nest.openBracket()
      } else if countsBrackets, !state.nest.closeBracket(), byte == UInt8(ascii: "}"), patterns.style != .indentation {
        state.nest.closeBlock()
      }
    }
    return (window.bytes.count, lastByte)
  }

  /// Carries out the next passage, and returns whether it is code.
  private mutating func enterPassage() -> Bool {
    switch window.meaning {
    case .text: return true
    case .comment, .directive: break
    case .branch(let wrapper): state.nest.openBranch(wrapper: wrapper)
    case .otherBranch: state.nest.switchBranch()
    case .endOfBranches: state.nest.closeBranch()
    }
    return false
  }

  private func mayEndItem(_ lastByte: UInt8) -> Bool {
    if lastByte == UInt8(ascii: ";") || lastByte == UInt8(ascii: "}") { return true }
    return switch patterns.style {
    case .prose: true
    case .semicolons: false
    case .lines, .indentation: !state.isDecorator && !Self.continuationBytes.contains(lastByte)
    }
  }
}

extension ParsingRules.Passage {
  fileprivate var isDirective: Bool {
    switch self {
    case .comment, .text: false
    case .directive, .branch, .otherBranch, .endOfBranches: true
    }
  }
}

extension UInt8 {
  fileprivate var opensBracket: Bool {
    self == UInt8(ascii: "(") || self == UInt8(ascii: "[") || self == UInt8(ascii: "{")
  }
}

extension [UInt8] {
  /// The first index in `range` that holds a bracket or an LF, or else the range's end.
  fileprivate func firstBracketOrLineFeed(in range: Range<Int>) -> Int {
    for index in range {
      switch Unicode.Scalar(self[index]) {
      case "(", ")", "[", "]", "{", "}", "\n": return index
      default: continue
      }
    }
    return range.upperBound
  }
}
