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
    writer.list(questions) { $0.question($1) }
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
    questions = try reader.list { try $0.question() }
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
    writer.list(answers) { $0.answer($1) }
    writer.strings(notices)
    for count in [work.parses, work.treeEdits, work.nodesVisited, work.bytesPainted, work.nodesCompared] {
      writer.number(count)
    }
  }

  fileprivate init(_ reader: inout Reader, hasTree: Bool) throws {
    self.init(hasTree: hasTree)
    paintings = try reader.paintings()
    dirty = try reader.list { try $0.range() }
    answers = try reader.list { try $0.answer() }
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

/// The tag that a question and its answer share on the wire.
private enum Topic: Int {
  case explanation, enclosingNodes, uses, folds, nestedDocuments, errors
}

extension Writer {
  mutating func question(_ question: SyntaxQuestion) {
    let (topic, place): (Topic, Range<Int>) =
      switch question {
      case .explanation(let offset): (.explanation, offset..<offset)
      case .enclosingNodes(let range): (.enclosingNodes, range)
      case .uses(let offset): (.uses, offset..<offset)
      case .folds: (.folds, 0..<0)
      case .nestedDocuments: (.nestedDocuments, 0..<0)
      case .errors: (.errors, 0..<0)
      }
    number(topic.rawValue)
    range(place)
  }

  mutating func answer(_ answer: SyntaxAnswer) {
    switch answer {
    case .explanation(let trees):
      number(Topic.explanation.rawValue)
      list(trees) {
        $0.range($1.range)
        $0.string($1.language)
        switch $1.source {
        case .nothing: $0.string("")
        case .locals: $0.string("locals")
        case .pattern(let origin): $0.string(origin)
        }
        $0.strings($1.nodes)
      }
    case .enclosingNodes(let ranges):
      number(Topic.enclosingNodes.rawValue)
      list(ranges) { $0.range($1) }
    case .uses(let uses):
      number(Topic.uses.rawValue)
      list(uses) {
        $0.range($1.range)
        $0.number($1.isDefinition ? 1 : 0)
      }
    case .folds(let nodes):
      number(Topic.folds.rawValue)
      list(nodes) {
        $0.range($1.range)
        $0.string($1.type)
      }
    case .nestedDocuments(let documents):
      number(Topic.nestedDocuments.rawValue)
      list(documents) {
        $0.string($1.language)
        $0.list($1.ranges) { $0.range($1) }
      }
    case .errors(let errors):
      number(Topic.errors.rawValue)
      list(errors) {
        $0.range($1.range)
        $0.strings($1.missing.map { [$0] } ?? [])
      }
    }
  }
}

extension Reader {
  private mutating func topic() throws -> Topic {
    guard let topic = Topic(rawValue: try number()) else { throw GarbledMessage() }
    return topic
  }

  mutating func question() throws -> SyntaxQuestion {
    let topic = try topic()
    let place = try range()
    return switch topic {
    case .explanation: .explanation(at: place.lowerBound)
    case .enclosingNodes: .enclosingNodes(place)
    case .uses: .uses(at: place.lowerBound)
    case .folds: .folds
    case .nestedDocuments: .nestedDocuments
    case .errors: .errors
    }
  }

  private mutating func source() throws -> TreeExplanation.Source {
    let text = try string()
    return text.isEmpty ? .nothing : text == "locals" ? .locals : .pattern(text)
  }

  mutating func answer() throws -> SyntaxAnswer {
    switch try topic() {
    case .explanation:
      .explanation(
        try list {
          try TreeExplanation(range: $0.range(), language: $0.string(), source: $0.source(), nodes: $0.strings())
        })
    case .enclosingNodes: .enclosingNodes(try list { try $0.range() })
    case .uses: .uses(try list { try NameUse(range: $0.range(), isDefinition: $0.number() != 0) })
    case .folds: .folds(try list { try FoldableNode(range: $0.range(), type: $0.string()) })
    case .nestedDocuments:
      .nestedDocuments(try list { try NestedDocument(language: $0.string(), ranges: $0.list { try $0.range() }) })
    case .errors: .errors(try list { try SyntaxError(range: $0.range(), missing: $0.strings().first) })
    }
  }
}
