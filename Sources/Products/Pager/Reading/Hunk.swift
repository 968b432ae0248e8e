import Text

/// The text before a change, or after it.
enum Side {
  case old, new

  var other: Side { self == .old ? .new : .old }
}

/// One value for each side of a change.
struct Sides<Value> {
  var old: Value
  var new: Value

  subscript(side: Side) -> Value {
    get { side == .old ? old : new }
    set { if side == .old { old = newValue } else { new = newValue } }
  }
}

extension Sides: Sendable where Value: Sendable {}

/// What a diff's headers say about one file.
struct ChangedFile {
  /// The number tells one file's hunks from the next one's.
  let number: Int
  /// A path is nil on the side where the file does not exist.
  var paths = Sides<String?>(old: nil, new: nil)
  /// The ids of git's objects, in hexadecimal. A merge has several old objects, so none of them is given.
  var objects = Sides<String?>(old: nil, new: nil)
}

/// A run of changed lines with those around them, or a part of a long one.
struct Hunk {
  enum Role {
    case context, removed, added
    /// A remark such as `\ No newline at end of file`, which belongs to neither side.
    case note

    func isOn(_ side: Side) -> Bool { self == .context || self == (side == .old ? .removed : .added) }
  }

  struct Line {
    let role: Role
    let input: ColouredLine
    /// Where the marks such as `+` lie in the text. Before them can stand the graph of `git log --graph`.
    let marks: Range<Int>

    var code: ArraySlice<UInt8> { input.text[marks.upperBound...] }
  }

  let file: ChangedFile
  /// The index of the hunk's first line in each side's text.
  let firstLines: Sides<Int>
  /// Whether this is a later part of a long hunk.
  let isContinuation: Bool
  var lines: [Line] = []

  /// Returns the lines of one side, each with an LF.
  func text(of side: Side) -> [UInt8] {
    var text: [UInt8] = []
    for line in lines where line.role.isOn(side) {
      text += line.code
      text.append(.lineFeed)
    }
    return text
  }

  func lineCount(of side: Side) -> Int { lines.count { $0.role.isOn(side) } }
}
