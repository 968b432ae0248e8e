import Text

/// Finds the files and hunks of unified diffs among any other lines, such as those of a log or a manual page.
struct DiffReader {
  /// What a line outside the hunks is.
  enum Role {
    case commit, fileHeader, hunkHeader, other
  }

  enum Piece {
    case line(ColouredLine, Role)
    case hunk(Hunk)
  }

  private struct OpenHunk {
    var header: HunkHeader
    var part: Hunk
    var partBytes = 0
  }

  /// `git log --graph` draws with these before each line.
  private static let graphBytes = Array("|/\\*_.- ".utf8)
  /// The starts of the lines that git writes between `diff` and the first hunk, other than those with paths and objects.
  private static let otherHeaders = [
    "old mode ", "new mode ", "mode ", "new file ", "deleted file ", "copy ", "rename ", "similarity ",
    "dissimilarity ", "Binary files ",
  ]

  private let partLimit: Int
  private var pieces: [Piece] = []
  private var file = ChangedFile(number: 0)
  /// Whether the last line was one of a file's headers.
  private var isInHeaders = false
  /// How many bytes of a graph stand before each line of the file's diff.
  private var margin = 0
  private var open: OpenHunk?

  /// A hunk is given out in parts of about `partBytes`.
  init(partBytes: Int) { partLimit = partBytes }

  var isInHunk: Bool { open != nil }

  /// Returns what is complete, in the order of the input.
  mutating func takePieces() -> [Piece] {
    defer { pieces = [] }
    return pieces
  }

  mutating func read(_ line: ColouredLine) {
    if addToHunk(line) { return }
    endHunk()
    let role = readHeader(line.text[..<line.visibleEnd])
    isInHeaders = role == .fileHeader
    pieces.append(.line(line, role))
  }

  /// Ends the open hunk, even if its header promised more lines.
  mutating func endHunk() {
    if let part = open?.part, !part.lines.isEmpty { pieces.append(.hunk(part)) }
    open = nil
  }

  /// Returns whether the line belongs to the open hunk.
  private mutating func addToHunk(_ line: ColouredLine) -> Bool {
    let visible = line.text[..<line.visibleEnd]
    guard let markCount = open?.header.markCount, let afterGraph = afterGraph(visible) else { return false }
    let marks = afterGraph.prefix(markCount)
    guard let role = open?.header.count(marks: marks), var hunk = open.take() else { return false }
    hunk.part.lines.append(Hunk.Line(role: role, input: line, marks: role == .note ? 0..<0 : marks.indices))
    hunk.partBytes += line.text.count + 1
    if hunk.partBytes >= partLimit {
      pieces.append(.hunk(hunk.part))
      var firstLines = hunk.part.firstLines
      for side in [Side.old, .new] { firstLines[side] += hunk.part.lineCount(of: side) }
      hunk = OpenHunk(header: hunk.header, part: Hunk(file: file, firstLines: firstLines, isContinuation: true))
    }
    let isComplete = hunk.header.hasAllLines
    open = consume hunk
    if isComplete { endHunk() }
    return true
  }

  /// Returns a line without its margin, or nil if something other than a graph stands there.
  private func afterGraph(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    text.prefix(margin).allSatisfy(Self.graphBytes.contains) ? text.dropFirst(margin) : nil
  }

  /// Takes what a line outside the hunks says about those that follow.
  private mutating func readHeader(_ line: ArraySlice<UInt8>) -> Role {
    let bare = line.drop(while: Self.graphBytes.contains)
    if line.starts(with: "diff -".utf8) || bare.starts(with: "diff --git ".utf8) || bare.starts(with: "diff --cc ".utf8)
    {
      startFile(margin: bare.startIndex)
      return .fileHeader
    }
    if let text = afterGraph(line), let role = readHeader(afterMargin: text) { return role }
    if margin > 0 {
      startFile(margin: 0)
      if let role = readHeader(afterMargin: line) { return role }
    }
    return line.starts(with: "commit ".utf8) ? .commit : .other
  }

  private mutating func readHeader(afterMargin text: ArraySlice<UInt8>) -> Role? {
    if let header = HunkHeader(text) {
      let part = Hunk(file: file, firstLines: header.firstLines, isContinuation: false)
      open = header.hasAllLines ? nil : OpenHunk(header: header, part: part)
      return .hunkHeader
    }
    if text.starts(with: "\\ ".utf8) { return .other }
    if let path = text.after("--- ") {
      if !isInHeaders { startFile(margin: margin) }
      file.paths.old = Self.path(path)
      return .fileHeader
    }
    guard isInHeaders else { return nil }
    if let path = text.after("+++ ") {
      file.paths.new = Self.path(path)
    } else if let objects = text.after("index ") {
      let ids = objects.prefix { $0 != .space }.split(separator: UInt8(ascii: "."))
      if ids.count == 2 { file.objects = Sides(old: Self.objectID(ids[0]), new: Self.objectID(ids[1])) }
    } else if !Self.otherHeaders.contains(where: { text.starts(with: $0.utf8) }) {
      return nil
    }
    return .fileHeader
  }

  private mutating func startFile(margin: Int) {
    file = ChangedFile(number: file.number + 1)
    self.margin = margin
  }

  /// The path only chooses a language, so the escapes in a quoted one can stay. `diff` writes a date after a tab.
  private static func path(_ text: ArraySlice<UInt8>) -> String? {
    let name = text.prefix { $0 != UInt8(ascii: "\t") }
    let path = String(decoding: name.first == UInt8(ascii: "\"") ? name.dropFirst().dropLast() : name, as: UTF8.self)
    return path == "/dev/null" ? nil : path
  }

  /// Only an id is passed on to git, never a name that git would look up. An id of zeros stands for no object.
  private static func objectID(_ text: ArraySlice<UInt8>) -> String? {
    // git abbreviates to no fewer than four digits, and SHA-256 has 64.
    let idLengths = 4...64
    let isID = text.allSatisfy { $0.isDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains($0) }
    guard isID, idLengths.contains(text.count), text.contains(where: { $0 != UInt8(ascii: "0") }) else { return nil }
    return String(decoding: text, as: UTF8.self)
  }
}

extension ArraySlice<UInt8> {
  /// Returns what follows `prefix`, or nil if the bytes do not start with it.
  fileprivate func after(_ prefix: String) -> ArraySlice<UInt8>? {
    starts(with: prefix.utf8) ? dropFirst(prefix.utf8.count) : nil
  }
}
