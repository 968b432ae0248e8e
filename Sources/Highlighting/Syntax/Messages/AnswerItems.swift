/// One entry in the list that a `SyntaxAnswer` holds.
protocol AnswerItem {
  /// The greatest offset that the entry names.
  var reach: Int { get }

  func write(to writer: inout WireWriter)
  init(from reader: inout WireReader) throws
}

extension Range<Int>: AnswerItem {
  var reach: Int { upperBound }

  func write(to writer: inout WireWriter) { writer.range(self) }

  init(from reader: inout WireReader) throws { self = try reader.range() }
}

/// What one tree has at a position.
package struct TreeExplanation: Equatable, Sendable {
  package enum Source: Equatable, Sendable {
    /// No pattern colours the position.
    case nothing
    /// The name has the colour of its definition.
    case locals
    /// The pattern that won, as `FILE:LINE`.
    case pattern(String)
  }

  /// The capture that won, or else the innermost node.
  package let range: Range<Int>
  package let language: String
  package let source: Source
  /// The node types from the root down.
  package let nodes: [String]

  package init(range: Range<Int>, language: String, source: Source, nodes: [String]) {
    self.range = range
    self.language = language
    self.source = source
    self.nodes = nodes
  }
}

extension TreeExplanation: AnswerItem {
  private enum SourceTag: Int {
    case nothing, locals, pattern
  }

  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.string(language)
    switch source {
    case .nothing: writer.tag(SourceTag.nothing)
    case .locals: writer.tag(SourceTag.locals)
    case .pattern(let origin):
      writer.tag(SourceTag.pattern)
      writer.string(origin)
    }
    writer.strings(nodes)
  }

  init(from reader: inout WireReader) throws {
    range = try reader.range()
    language = try reader.string()
    switch try reader.tag(SourceTag.self) {
    case .nothing: source = .nothing
    case .locals: source = .locals
    case .pattern: source = .pattern(try reader.string())
    }
    nodes = try reader.strings()
  }
}

/// A place where a local name is defined or referred to.
package struct NameUse: Equatable, Sendable {
  package let range: Range<Int>
  package let isDefinition: Bool

  package init(range: Range<Int>, isDefinition: Bool) {
    self.range = range
    self.isDefinition = isDefinition
  }
}

extension NameUse: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.flag(isDefinition)
  }

  init(from reader: inout WireReader) throws { try self.init(range: reader.range(), isDefinition: reader.flag()) }
}

/// A named node that spans several lines.
package struct FoldableNode: Equatable, Sendable {
  package let range: Range<Int>
  package let type: String

  package init(range: Range<Int>, type: String) {
    self.range = range
    self.type = type
  }
}

extension FoldableNode: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.string(type)
  }

  init(from reader: inout WireReader) throws { try self.init(range: reader.range(), type: reader.string()) }
}

/// Code in another language, such as a fence. Its ranges are parsed as one text.
package struct NestedDocument: Equatable, Sendable {
  package let language: String
  package let ranges: [Range<Int>]
  /// Whether limn has the language. If not, `language` is the name as the text has it.
  package let isKnown: Bool

  package init(language: String, ranges: [Range<Int>], isKnown: Bool = true) {
    self.language = language
    self.ranges = ranges
    self.isKnown = isKnown
  }
}

extension NestedDocument: AnswerItem {
  var reach: Int { ranges.map(\.upperBound).max() ?? 0 }

  func write(to writer: inout WireWriter) {
    writer.string(language)
    writer.ranges(ranges)
    writer.flag(isKnown)
  }

  init(from reader: inout WireReader) throws {
    try self.init(language: reader.string(), ranges: reader.ranges(), isKnown: reader.flag())
  }
}

/// A place that the document's own grammar cannot parse.
package struct SyntaxError: Equatable, Sendable {
  package let range: Range<Int>
  /// The token that the parser had to make up, if that is the error.
  package let missing: String?

  package init(range: Range<Int>, missing: String?) {
    self.range = range
    self.missing = missing
  }
}

extension SyntaxError: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.optional(missing) { $0.string($1) }
  }

  init(from reader: inout WireReader) throws {
    try self.init(range: reader.range(), missing: reader.optional { try $0.string() })
  }
}
