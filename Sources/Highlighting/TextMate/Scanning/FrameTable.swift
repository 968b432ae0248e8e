/// An open rule, with a link to the one around it. So the number of a frame stands for a whole stack of rules.
struct Frame: Hashable {
  /// This stands for no frame, no closing pattern and no place.
  static var none: Int32 { -1 }

  var parent = Frame.none
  var rule: Int32 = 0
  /// The scopes of the rule's opening and closing text, and of the text between them.
  var nameScopes: Int32 = 0
  var contentScopes: Int32 = 0
  /// The number of the closing pattern, if it holds captured text.
  var closing = Frame.none
  var depth: Int32 = 0
  /// Whether the opening match took its line's end, so that `\G` matches at the start of later lines.
  var tookLineEnd = false
  /// Whether this rule or one around it has `while`.
  var hasWhile = false
  /// Where the search that opened the rule started, and where `\G` matched then. They hold for one line only.
  var entry = Frame.none
  var outerAnchor = Frame.none
}

/// The stacks of rules that one text has reached at the ends of its lines. Equal stacks have one number.
///
/// The frames of the line in hand lie after the numbered ones, until the line is finished or given up.
struct FrameTable {
  /// The root's number on the first line, where `\A` matches, and on all others.
  static var firstRoot: Int32 { 0 }
  static var root: Int32 { 1 }

  /// How many closing patterns stay compiled. Each heredoc's mark makes one.
  private static let compiledClosingLimit = 256

  private var frames = [Frame(), Frame()]
  private var numbers: [Frame: Int32] = [:]
  private var keptCount = 2
  private var closings: [[UInt8]] = []
  private var closingNumbers: [[UInt8]: Int32] = [:]
  private var compiledClosings: [Int32: RulePattern] = [:]

  var count: Int { keptCount + closings.count }

  @inline(__always)
  subscript(number: Int32) -> Frame { frames[Int(number)] }

  /// Adds a frame for the line in hand.
  @inline(__always)
  mutating func add(_ frame: Frame) -> Int32 {
    frames.append(frame)
    return Int32(truncatingIfNeeded: frames.count - 1)
  }

  /// Drops the frames of the line in hand, and returns the lasting number of the stack that ends at `top`.
  mutating func finishLine(at top: Int32) -> Int32 {
    var opened: [Frame] = []
    var number = top
    while number >= keptCount {
      opened.append(self[number])
      number = self[number].parent
    }
    frames.removeLast(frames.count - keptCount)
    while var frame = opened.popLast() {
      frame.parent = number
      frame.entry = Frame.none
      frame.outerAnchor = Frame.none
      number = numbers[frame] ?? keep(frame)
    }
    return number
  }

  mutating func number(ofClosing source: [UInt8]) -> Int32 {
    if let known = closingNumbers[source] { return known }
    closingNumbers[source] = Int32(closings.count)
    closings.append(source)
    return Int32(closings.count - 1)
  }

  /// Returns the pattern that closes a frame of a rule, or keeps it open if the rule has `while`.
  @inline(__always)
  mutating func closingPattern(of frame: Frame, _ rule: Rule) -> RulePattern? {
    frame.closing == Frame.none ? rule.closing?.pattern : compiledClosing(frame.closing, of: rule)
  }

  private mutating func compiledClosing(_ number: Int32, of rule: Rule) -> RulePattern {
    if let known = compiledClosings[number] { return known }
    if compiledClosings.count >= Self.compiledClosingLimit { compiledClosings.removeAll() }
    let pattern = RulePattern(Translation(closings[Int(number)]), origin: rule.origin)
    compiledClosings[number] = pattern
    return pattern
  }

  private mutating func keep(_ frame: Frame) -> Int32 {
    let number = add(frame)
    numbers[frame] = number
    keptCount += 1
    return number
  }
}
