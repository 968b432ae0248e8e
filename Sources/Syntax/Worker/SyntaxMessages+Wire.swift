import Text
import Tokens

/// The bytes of a message between the front process and a worker are not what they should be.
/// A grammar can corrupt its process, so nothing that a worker sends is trusted.
package struct GarbledMessage: Error {}

/// A frame is a length in four bytes, and then numbers in LEB128.
private struct Writer {
  private var bytes = ByteBuffer()

  init() { bytes += [0, 0, 0, 0] }

  var frame: [UInt8] {
    consuming get {
      var frame = bytes.finish()
      for index in 0..<4 { frame[index] = UInt8(truncatingIfNeeded: (frame.count - 4) >> (8 * index)) }
      return frame
    }
  }

  mutating func number(_ number: Int) {
    var rest = UInt(max(0, number))
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  mutating func range(_ range: Range<Int>) {
    number(range.lowerBound)
    number(range.count)
  }

  mutating func blob(_ blob: [UInt8]) {
    number(blob.count)
    bytes += blob
  }

  mutating func string(_ string: String) { blob(Array(string.utf8)) }

  mutating func list<Element>(_ list: [Element], _ write: (inout Writer, Element) -> Void) {
    number(list.count)
    for element in list { write(&self, element) }
  }

  mutating func strings(_ strings: [String]) { list(strings) { $0.string($1) } }
}

private struct Reader {
  let bytes: [UInt8]
  var index = 0

  /// Below 2^42, so that sums of a few cannot overflow.
  mutating func number() throws -> Int {
    var (number, shift) = (0, 0)
    while index < bytes.count, shift < 42 {
      let byte = bytes[index]
      index += 1
      number |= Int(byte & 0x7F) << shift
      if byte < 0x80 { return number }
      shift += 7
    }
    throw GarbledMessage()
  }

  mutating func range(after origin: Int = 0) throws -> Range<Int> {
    let start = try origin + number()
    return try start..<start + number()
  }

  /// A count of things that each take at least a byte.
  mutating func count() throws -> Int {
    let count = try number()
    guard count <= bytes.count - index else { throw GarbledMessage() }
    return count
  }

  mutating func blob() throws -> ArraySlice<UInt8> {
    let count = try count()
    index += count
    return bytes[index - count..<index]
  }

  mutating func string() throws -> String { String(decoding: try blob(), as: UTF8.self) }

  mutating func list<Element>(_ read: (inout Reader) throws -> Element) throws -> [Element] {
    try (0..<count()).map { _ in try read(&self) }
  }

  mutating func strings() throws -> [String] { try list { try $0.string() } }
}

extension [UInt8] {
  /// Takes the first frame's content off the front, if all of it is there.
  package mutating func takeFrame() -> [UInt8]? {
    guard count >= 4 else { return nil }
    let end = 4 + (0..<4).reduce(0) { $0 | Int(self[$1]) << (8 * $1) }
    guard count >= end else { return nil }
    defer { self = Array(self[end...]) }
    return Array(self[4..<end])
  }
}

extension SyntaxJob {
  package var frame: [UInt8] {
    var writer = Writer()
    writer.number(document)
    writer.list(opening.map { [$0] } ?? []) {
      $0.string($1.language)
      $0.strings($1.withoutGrammar)
      $0.number($1.limits.injectionDepth)
      $0.number($1.limits.regexSteps)
    }
    writer.list(replacements) {
      $0.range($1.range)
      $0.blob($1.bytes)
    }
    writer.list(wanted) { $0.range($1) }
    writer.number(budget)
    writer.list(questions) {
      $0.number($1.topic.rawValue)
      $0.range($1.range)
    }
    writer.list(closed) { $0.number($1) }
    writer.number(streams ? 1 : 0)
    return writer.frame
  }

  package init(content: [UInt8]) throws {
    var reader = Reader(bytes: content)
    self.init(document: try reader.number())
    opening = try reader.list {
      try Opening(
        language: $0.string(), withoutGrammar: $0.strings(),
        limits: Limits(injectionDepth: $0.number(), regexSteps: $0.number()))
    }.first
    replacements = try reader.list { try Replacement(range: $0.range(), bytes: Array($0.blob())) }
    wanted = try reader.list { try $0.range() }
    budget = try reader.number()
    questions = try reader.list {
      guard let topic = SyntaxQuestion.Topic(rawValue: try $0.number()) else { throw GarbledMessage() }
      return SyntaxQuestion(topic, try $0.range())
    }
    closed = try reader.list { try $0.number() }
    streams = try reader.number() != 0
  }
}

extension WorkerMessage {
  package var frame: [UInt8] {
    var writer = Writer()
    switch self {
    case .parsing(let language):
      writer.number(0)
      writer.string(language)
    case .needsLexer: writer.number(3)
    case .painted(let painting):
      writer.number(4)
      writer.paintings([painting])
    case .report(let report):
      writer.number(report.hasTree ? 1 : 2)
      report.write(to: &writer)
    }
    return writer.frame
  }

  package init(content: [UInt8]) throws {
    var reader = Reader(bytes: content)
    switch try reader.number() {
    case 0: self = .parsing(language: try reader.string())
    case 3: self = .needsLexer
    case 4:
      guard let painting = try reader.paintings().first else { throw GarbledMessage() }
      self = .painted(painting)
    case let tag: self = .report(try SyntaxReport(&reader, hasTree: tag == 1))
    }
  }
}

extension SyntaxReport {
  fileprivate func write(to writer: inout Writer) {
    writer.paintings(paintings)
    writer.list(dirty) { $0.range($1) }
    writer.list(answers) { writer, facts in
      writer.list(facts) {
        $0.range($1.range)
        $0.strings($1.labels)
      }
    }
    writer.strings(notices)
    for count in [work.parses, work.treeEdits, work.nodesVisited, work.bytesPainted, work.nodesCompared] {
      writer.number(count)
    }
  }

  fileprivate init(_ reader: inout Reader, hasTree: Bool) throws {
    self.init(hasTree: hasTree)
    paintings = try reader.paintings()
    dirty = try reader.list { try $0.range() }
    answers = try reader.list { try $0.list { try SyntaxFact(range: $0.range(), labels: $0.strings()) } }
    notices = try reader.strings()
    (work.parses, work.treeEdits) = (try reader.number(), try reader.number())
    (work.nodesVisited, work.bytesPainted) = (try reader.number(), try reader.number())
    work.nodesCompared = try reader.number()
  }
}

extension Writer {
  mutating func paintings(_ paintings: [SyntaxReport.Painting]) {
    // A kind's number means nothing in another process, so the names go first.
    var names: [String] = []
    var numbers = TokenKindTable { kind in
      names.append(kind.name)
      return names.count - 1
    }
    for painting in paintings {
      for token in painting.tokens { _ = numbers[token.kind] }
    }
    strings(names)
    list(paintings) { writer, painting in
      writer.range(painting.range)
      var end = painting.range.lowerBound
      writer.list(painting.tokens) {
        $0.range($1.range.shifted(by: -end))
        $0.number(numbers[$1.kind])
        end = $1.range.upperBound
      }
    }
  }
}

extension Reader {
  mutating func paintings() throws -> [SyntaxReport.Painting] {
    let kinds = try strings().map(TokenKind.init)
    return try list { reader in
      var painting = SyntaxReport.Painting(range: try reader.range(), tokens: [])
      var end = painting.range.lowerBound
      let count = try reader.count()
      painting.tokens.reserveCapacity(count)
      for _ in 0..<count {
        let (range, kind) = (try reader.range(after: end), try reader.number())
        guard kind < kinds.count, range.upperBound <= painting.range.upperBound else { throw GarbledMessage() }
        painting.tokens.add(range, kinds[kind])
        end = range.upperBound
      }
      return painting
    }
  }
}
