import Text
import Tokens

extension WorkerMessage {
  /// The first number of a message.
  private enum Tag: Int {
    case parsing, report, reportWithoutTree, needsLexer, painted
  }

  package var frame: [UInt8] {
    var writer = WireWriter()
    switch self {
    case .parsing(let language):
      writer.tag(Tag.parsing)
      writer.string(language)
    case .needsLexer: writer.tag(Tag.needsLexer)
    case .painted(let painting):
      writer.tag(Tag.painted)
      SyntaxReport.Painting.write([painting], to: &writer)
    case .report(let report):
      writer.tag(report.hasTree ? Tag.report : Tag.reportWithoutTree)
      report.write(to: &writer)
    }
    return writer.frame
  }

  /// Reads a message from the content of its frame.
  package init(content: [UInt8]) throws {
    var reader = WireReader(content)
    switch try reader.tag(Tag.self) {
    case .parsing: self = .parsing(language: try reader.string())
    case .needsLexer: self = .needsLexer
    case .painted:
      guard let painting = try SyntaxReport.Painting.read(from: &reader).first else { throw GarbledMessage() }
      self = .painted(painting)
    case .report: self = .report(try SyntaxReport(from: &reader, hasTree: true))
    case .reportWithoutTree: self = .report(try SyntaxReport(from: &reader, hasTree: false))
    }
  }
}

extension SyntaxReport {
  fileprivate func write(to writer: inout WireWriter) {
    Painting.write(paintings, to: &writer)
    writer.ranges(dirty)
    writer.flag(isHolding)
    writer.list(answers) { $1.write(to: &$0) }
    writer.strings(notices)
    writer.number(work.parses)
    writer.number(work.treeEdits)
    writer.number(work.nodesVisited)
    writer.number(work.bytesPainted)
    writer.number(work.nodesCompared)
  }

  fileprivate init(from reader: inout WireReader, hasTree: Bool) throws {
    self.init(hasTree: hasTree)
    paintings = try Painting.read(from: &reader)
    dirty = try reader.ranges()
    isHolding = try reader.flag()
    answers = try reader.list(SyntaxAnswer.init(from:))
    notices = try reader.strings()
    work.parses = try reader.number()
    work.treeEdits = try reader.number()
    work.nodesVisited = try reader.number()
    work.bytesPainted = try reader.number()
    work.nodesCompared = try reader.number()
  }
}

extension SyntaxReport.Painting {
  /// A kind's number means nothing in another process, so the names go first, and a token has the index of its name.
  /// A token's start counts from the end of the one before it, which keeps the numbers small.
  fileprivate static func write(_ paintings: [Self], to writer: inout WireWriter) {
    var names: [String] = []
    var numbers = TokenKindTable { kind in
      names.append(kind.name)
      return names.count - 1
    }
    for painting in paintings {
      for token in painting.tokens { _ = numbers[token.kind] }
    }
    writer.strings(names)
    writer.list(paintings) { writer, painting in
      writer.range(painting.range)
      var end = painting.range.lowerBound
      writer.list(painting.tokens) { writer, token in
        writer.range(token.range.shifted(by: -end))
        writer.number(numbers[token.kind])
        end = token.range.upperBound
      }
    }
  }

  fileprivate static func read(from reader: inout WireReader) throws -> [Self] {
    let kinds = try reader.strings().map(TokenKind.init)
    return try reader.list { reader in
      var painting = Self(range: try reader.range(), tokens: [])
      var end = painting.range.lowerBound
      let count = try reader.count()
      painting.tokens.reserveCapacity(count)
      for _ in 0..<count {
        let range = try reader.range(after: end)
        let kind = try reader.number()
        guard kind < kinds.count, range.upperBound <= painting.range.upperBound else { throw GarbledMessage() }
        painting.tokens.add(range, kinds[kind])
        end = range.upperBound
      }
      return painting
    }
  }
}
