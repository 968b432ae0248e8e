import Text

/// Messages about lines. A message sticks to its line as text moves, and goes when the line is edited.
package final class Messages {
  /// The categories, with the most important first.
  package enum Category: String, CaseIterable, Decodable, Sendable {
    case live, error, warning, informational
  }

  package struct Message: Equatable {
    package let id: String
    package var range: Range<Int>
    package let category: Category
    package let summary: String
    package let description: String?

    package init(id: String, range: Range<Int>, category: Category, summary: String, description: String? = nil) {
      self.id = id
      self.range = range
      self.category = category
      self.summary = summary
      self.description = description
    }
  }

  /// Each mark covers a line, and its message's range counts from the line's start.
  private let marks: Marks<Message>

  package init(blockSize: Int = usualMarkBlockSize) { marks = Marks(blockSize: blockSize) }

  /// Adds a message. Its range is cut to the line on which it starts.
  package func report(_ message: Message, in text: Rope) {
    let line = text.content(ofLine: text.line(at: message.range.lowerBound))
    var relative = message
    relative.range = message.range.clamped(to: line).shifted(by: -line.lowerBound)
    marks.set(.init(id: message.id, range: line, payload: relative))
  }

  /// Removes a message, and returns whether there was such a message.
  @discardableResult
  package func retract(_ id: String) -> Bool { marks.remove(id) != nil }

  package func has(_ id: String) -> Bool { marks[id] != nil }

  /// The messages on the lines that a range touches, sorted by line and then by category.
  package func all(in range: Range<Int>) -> [Message] {
    func rank(_ mark: Marks<Message>.Mark) -> Int { Category.allCases.firstIndex(of: mark.payload.category) ?? 0 }
    return marks.touching(range).sorted { ($0.range.lowerBound, rank($0)) < ($1.range.lowerBound, rank($1)) }.map {
      mark in
      var message = mark.payload
      message.range = message.range.shifted(by: mark.range.lowerBound)
      return message
    }
  }

  /// `text` is the text after the edit. Returns the ids of the messages that went.
  package func apply(_ edit: TextEdit, in text: Rope) -> [String] {
    let nearby = marks.touching(edit.old)
    for mark in nearby { marks.remove(mark.id) }
    _ = marks.apply(edit)
    // A line that the edit only borders on stays, if it is still a whole line.
    return nearby.compactMap { mark in
      var moved = mark
      let isAfter = edit.old.upperBound <= mark.range.lowerBound
      moved.range = mark.range.shifted(by: isAfter ? edit.growth : 0)
      guard isAfter || edit.old.lowerBound >= mark.range.upperBound,
        text.content(ofLine: text.line(at: moved.range.lowerBound)) == moved.range
      else { return mark.id }
      marks.set(moved)
      return nil
    }
  }
}
