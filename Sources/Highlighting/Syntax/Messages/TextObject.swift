import Text

/// A stretch of text that an editor selects or jumps to, with a name such as `function.around`.
package struct TextObject: Hashable, Sendable {
  package let range: Range<Int>
  package let name: String

  package init(range: Range<Int>, name: String) {
    self.range = range
    self.name = name
  }

  /// Those of `objects` that a request for `range` gets, each once and the outer before the inner. An empty range gets
  /// the objects that it touches, and any other those that it overlaps.
  package static func chosen(from objects: [Self], for range: Range<Int>) -> [Self] {
    let wanted = objects.filter {
      range.isEmpty || $0.range.isEmpty ? $0.range.touches(range) : $0.range.overlaps(range)
    }
    return Set(wanted).sorted {
      ($0.range.lowerBound, $1.range.upperBound, $0.name) < ($1.range.lowerBound, $0.range.upperBound, $1.name)
    }
  }
}

extension TextObject: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.string(name)
  }

  init(from reader: inout WireReader) throws { try self.init(range: reader.range(), name: reader.string()) }
}

/// A search for the text object of some name that starts nearest to a position, after it or before it.
package struct TextObjectSearch: Equatable, Sendable {
  /// The text is searched in windows that double from the least size to the greatest, so a near object costs little.
  private static let windowBytes = (1 << 9)...(1 << 18)

  package let name: String
  package let isForward: Bool

  package init(name: String, isForward: Bool) {
    self.name = name
    self.isForward = isForward
  }

  /// Returns the object, if there is one. Of several that start together, it is the outermost. `objects` gives the
  /// objects in a range, as `TextObject.chosen` does.
  package func run(from offset: Int, in text: Rope, objects: (Range<Int>) -> [TextObject]) -> TextObject? {
    var rest = isForward ? text.all.dropFirst(offset + 1) : text.all.prefix(offset)
    var size = Self.windowBytes.lowerBound
    while !rest.isEmpty {
      let window = isForward ? rest.prefix(size) : rest.suffix(size)
      let found = objects(window).filter { $0.name == name && window.contains($0.range.lowerBound) }
      if let nearest = isForward ? found.first : found.last {
        return found.first { $0.range.lowerBound == nearest.range.lowerBound }
      }
      rest = isForward ? rest.dropFirst(size) : rest.dropLast(size)
      size = min(2 * size, Self.windowBytes.upperBound)
    }
    return nil
  }

  func write(to writer: inout WireWriter) {
    writer.string(name)
    writer.flag(isForward)
  }

  init(from reader: inout WireReader) throws { try self.init(name: reader.string(), isForward: reader.flag()) }
}
