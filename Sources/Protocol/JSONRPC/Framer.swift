import Text

/// Cuts a stream into messages by their `Content-Length` headers. After a bad frame it looks for the next header.
package struct Framer {
  package enum Frame: Equatable {
    case message([UInt8])
    case broken(reason: String)
    /// A message that was too large has gone by. A `broken` frame came when it began.
    case skipped(Outline, reason: String)
  }

  private enum State {
    case header
    case body(length: Int)
    /// The body of a message that is too large is dropped as it comes.
    case skipping(remaining: Int, reason: String)
    case lost
  }

  private static let headerLimit = 8192
  /// Room for the line that holds a length.
  private static let lengthLineLimit = 64
  private static let lengthField = Array("content-length:".utf8)

  package var sizeLimit: Int
  /// Append the stream's bytes here.
  package var buffer: [UInt8] = []
  private var start = 0
  private var state = State.header
  /// How much of the body, from `start`, is known to hold no header.
  private var searched = 0
  private var outline = Outline()

  package init(sizeLimit: Int) { self.sizeLimit = sizeLimit }

  package static func frame(_ body: [UInt8]) -> [UInt8] { Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body }

  /// How many bytes have come that are in no frame yet.
  package var backlog: Int { buffer.count - start }

  /// Whether the stream has stopped in the middle of a message.
  package var isInsideMessage: Bool {
    switch state {
    case .body, .skipping: true
    case .header, .lost: buffer[start...].contains { $0 > .space }
    }
  }

  /// Nil until more bytes have come.
  package mutating func next() -> Frame? {
    if start > max(backlog, 1 << 16) { dropWhatWasRead() }
    while true {
      switch state {
      case .body(let length):
        guard let end = endOfBody(claiming: length) else { return pause() }
        defer { (state, start) = (.header, end) }
        return .message(Array(buffer[start..<end]))
      case .skipping(let remaining, let reason):
        let end = endOfBody(claiming: remaining)
        let count = end.map { $0 - start } ?? max(0, backlog - Self.lengthLineLimit)
        outline.add(buffer[start..<start + count])
        (start, searched) = (start + count, searched - count)
        state = end == nil ? .skipping(remaining: remaining - count, reason: reason) : .header
        return end == nil ? pause() : .skipped(outline, reason: reason)
      case .lost:
        guard let found = (start..<buffer.count).first(where: { isLengthField(at: $0) }) else {
          start = max(start, buffer.count - Self.lengthField.count)
          return pause()
        }
        (state, start) = (.header, found)
      case .header:
        searched = 0
        switch readHeader() {
        case .none: return pause()
        case .success(let length) where length <= sizeLimit: state = .body(length: length)
        case .success(let length):
          let reason = "a message of \(length) bytes is larger than the limit messageBytes (\(sizeLimit))"
          (state, outline) = (.skipping(remaining: length, reason: reason), Outline())
          return .broken(reason: reason)
        case .failure(let error):
          state = .lost
          return .broken(reason: error.reason)
        }
      }
    }
  }

  /// Nil until all of the body is there. No JSON has a line that ends in a length field, or a part of one after its end. A
  /// body that does is shorter than its header said, and would swallow the messages after it.
  private mutating func endOfBody(claiming length: Int) -> Int? {
    let end = start + min(length, backlog)
    while case let feed = buffer.index(of: .lineFeed, in: start + searched..<end), feed < end {
      searched = feed + 1 - start
      if let header = lengthField(endingAt: feed, mayBeCut: false) { return header }
    }
    searched = end - start
    return backlog < length ? nil : lengthField(endingAt: end, mayBeCut: true) ?? end
  }

  private func lengthField(endingAt end: Int, mayBeCut: Bool) -> Int? {
    let line = buffer[max(start, end - Self.lengthLineLimit)..<end]
    guard let first = line.lastIndex(where: { $0 | 0x20 == Self.lengthField[0] }) else { return nil }
    let (name, value) = (
      line[first...].prefix(Self.lengthField.count), line[first...].dropFirst(Self.lengthField.count)
    )
    let isField =
      Self.lengthField.starts(with: name) { $0 == $1 | 0x20 } && value.allSatisfy { $0 <= .space || $0 &- 0x30 < 10 }
    let followsObject = line[..<first].last { $0 > .space } == UInt8(ascii: "}")
    return isField && (name.count == Self.lengthField.count || (mayBeCut && followsObject)) ? first : nil
  }

  private struct BadHeader: Error {
    let reason: String
  }

  /// On a failure, `start` has moved on by at least one byte.
  private mutating func readHeader() -> Result<Int, BadHeader>? {
    while start < buffer.count, buffer[start] <= .space { start += 1 }
    var (lineStart, length): (Int, Int?) = (start, nil)
    func fail(_ reason: String, resumingAt offset: Int) -> Result<Int, BadHeader> {
      start = offset
      return .failure(BadHeader(reason: reason))
    }
    while let end = buffer[lineStart..<min(buffer.count, start + Self.headerLimit)].firstIndex(of: .lineFeed) {
      let line = buffer[lineStart..<end].filter { $0 > .space }
      if line.isEmpty {
        guard let length else { return fail("a header has no Content-Length", resumingAt: end) }
        start = end + 1
        return .success(length)
      } else if isLengthField(at: lineStart) {
        let digits = String(decoding: line.dropFirst(Self.lengthField.count).prefix(32), as: UTF8.self)
        guard let number = Int(digits), number >= 0 else {
          return fail("Content-Length must be a whole number, not \(digits.debugDescription)", resumingAt: end)
        }
        length = number
      } else if !Self.isField(line) {
        return fail("expected a Content-Length header; the last one may have been too small", resumingAt: lineStart + 1)
      }
      lineStart = end + 1
    }
    guard buffer.count - start >= Self.headerLimit else { return nil }
    return fail("a header is longer than \(Self.headerLimit) bytes", resumingAt: start + 1)
  }

  /// Whether a line starts with a field's name. Leftovers of a body, run together with the next header, do not.
  private static func isField(_ line: [UInt8]) -> Bool {
    let name = line.prefix { ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 10 || $0 == UInt8(ascii: "-") }
    return line.dropFirst(name.count).first == UInt8(ascii: ":")
      && !(name + [UInt8(ascii: ":")]).map { $0 | 0x20 }.reversed().starts(with: lengthField.reversed())
  }

  private func isLengthField(at offset: Int) -> Bool {
    buffer[offset...].starts(with: Self.lengthField) { $0 | 0x20 == $1 }
  }

  private mutating func pause() -> Frame? {
    if start > 0 { dropWhatWasRead() }
    return nil
  }

  private mutating func dropWhatWasRead() { (buffer, start) = (Array(buffer[start...]), 0) }
}
