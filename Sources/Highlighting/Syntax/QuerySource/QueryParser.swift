import Resources
import Text

/// Reads tree-sitter's query syntax.
struct QueryParser {
  private typealias Step = QueryPattern.Step
  /// Parsing and compiling recurse, so a limit on nesting keeps a query from overflowing the stack.
  private static let depthLimit = 64

  private let file: SourceFile
  private var index = 0
  private var line = 1
  /// The predicates and directives of the pattern that is being read.
  private var calls: [QueryPattern.Call] = []
  private var lastComment: ArraySlice<UInt8> = []

  static func patterns(in file: SourceFile) throws(Problem) -> [QueryPattern] {
    var parser = QueryParser(file: file)
    var patterns: [QueryPattern] = []
    while parser.peek() != nil {
      let start = parser.index
      let isOptional = parser.lastComment.split(separator: .space).first == Array("optional".utf8)[...]
      parser.calls = []
      parser.lastComment = []
      let (root, end) = try parser.step(depth: 0)
      // A predicate that strayed outside its pattern's parentheses belongs to nothing, as in tree-sitter.
      guard let root else { continue }
      patterns.append(
        QueryPattern(root: root, calls: parser.calls, file: file, span: start..<end, isOptional: isOptional))
    }
    return patterns
  }

  private init(file: SourceFile) { self.file = file }

  /// Reads a step with its suffixes, and says where they end. The step is nil for a predicate, which goes to `calls`.
  private mutating func step(depth: Int) throws(Problem) -> (step: Step?, end: Int) {
    guard depth < Self.depthLimit else { throw problem("the pattern nests too deeply") }
    var step = Step(kind: .any, line: line)
    if take("[") {
      step.kind = .choice
      try children(of: &step, until: "]", depth: depth)
    } else if take("(") {
      if peek() == "#" || peek() == "." {
        try call()
        return (nil, index)
      }
      step.kind = try nodeKind()
      try children(of: &step, until: ")", depth: depth)
    } else if peek() == "\"" {
      step.kind = .anonymous(try string())
    } else if case let name = try word("a pattern"), name != "_" {
      guard take(":"), case (var inner?, let end) = try self.step(depth: depth + 1) else {
        throw problem("'\(name)' needs parentheses around it, or a colon and a pattern after it")
      }
      inner.field = name
      return (inner, end)
    }
    while true {
      let end = index
      lastComment = []
      if take("@") {
        step.captures.append(try word("a capture's name"))
      } else if take("?") || take("*") || take("+") {
        step.isRepeated = true
      } else {
        return (step, end)
      }
    }
  }

  private mutating func nodeKind() throws(Problem) -> Step.Kind {
    if ["(", "[", "\""].contains(peek()) { return .sequence }
    let name = try word("a node's type")
    guard name == "MISSING" || take("/") else { return name == "_" ? .anyNamed : .named(name) }
    if peek() != ")" { _ = peek() == "\"" ? try string() : try word("a node's type") }
    return .special
  }

  private mutating func children(of parent: inout Step, until close: Unicode.Scalar, depth: Int) throws(Problem) {
    var isAnchored = false
    while !take(close) {
      guard peek() != nil else {
        throw Problem("a '\(close)' is missing from here on", in: file.path, line: parent.line)
      }
      if take(".") {
        isAnchored = true
      } else if take("!") {
        parent.absentFields.append(try word("a field's name"))
      } else if var child = try step(depth: depth + 1).step {
        child.isAnchored = isAnchored
        isAnchored = false
        parent.children.append(child)
      }
    }
    if isAnchored, !parent.children.isEmpty { parent.children[parent.children.count - 1].isLast = true }
    if parent.children.isEmpty, parent.kind == .choice || parent.kind == .sequence {
      throw problem("this group is empty")
    }
  }

  private mutating func call() throws(Problem) {
    index += 1
    let name = try word("a predicate's name")
    let line = line
    var arguments: [QueryPattern.Argument] = []
    while !take(")") {
      if take("@") {
        arguments.append(.capture(try word("a capture's name")))
      } else {
        arguments.append(.text(peek() == "\"" ? try string() : try word("an argument or ')'")))
      }
    }
    calls.append(.init(name: name, arguments: arguments, line: line))
  }

  private mutating func string() throws(Problem) -> String {
    var bytes: [UInt8] = []
    var isEscaped = false
    for offset in index + 1..<file.bytes.count {
      let byte = file.bytes[offset]
      if isEscaped {
        let escapes: KeyValuePairs<Unicode.Scalar, UInt8> = ["n": 0x0A, "r": 0x0D, "t": 0x09, "0": 0]
        bytes.append(escapes.first { $0.key == Unicode.Scalar(byte) }?.value ?? byte)
        isEscaped = false
      } else if byte == UInt8(ascii: "\"") {
        index = offset + 1
        return String(decoding: bytes, as: UTF8.self)
      } else if byte == .lineFeed {
        break
      } else if byte == UInt8(ascii: "\\") {
        isEscaped = true
      } else {
        bytes.append(byte)
      }
    }
    throw problem("this string has no closing quote")
  }

  private mutating func word(_ expected: String) throws(Problem) -> String {
    let next = peek()
    let bytes = file.bytes[index...].prefix(while: Self.isWordByte)
    guard !bytes.isEmpty else { throw problem("expected \(expected), found \(next.map { "'\($0)'" } ?? "the end")") }
    // `_?` is a wildcard with a quantifier.
    let word = bytes.starts(with: "_?".utf8) ? bytes.prefix(1) : bytes
    index = word.endIndex
    return String(decoding: word, as: UTF8.self)
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "a"..."z", "A"..."Z", "0"..."9", "_", "-", ".", "?", "!": true
    case let other: !other.isASCII
    }
  }

  /// The next character that is neither space nor comment.
  private mutating func peek() -> Unicode.Scalar? {
    while index < file.bytes.count {
      let byte = file.bytes[index]
      if byte == UInt8(ascii: ";") {
        lastComment = file.bytes[(index + 1)...].prefix { $0 != .lineFeed }
        index = lastComment.endIndex
      } else if byte <= .space {
        if byte == .lineFeed { line += 1 }
        index += 1
      } else {
        return Unicode.Scalar(byte)
      }
    }
    return nil
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard peek() == scalar else { return false }
    index += 1
    return true
  }

  private func problem(_ message: String) -> Problem { Problem(message, in: file.path, line: line) }
}
