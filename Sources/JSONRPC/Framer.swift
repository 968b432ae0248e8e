import Text

/// Cuts a stream into messages by their `Content-Length` headers. After a bad frame it looks for the next header.
package struct Framer {
  package enum Frame: Equatable {
    case message([UInt8])
    case broken(reason: String)
  }

  private enum State {
    case header
    case body(length: Int)
    /// The body of a message that is too large is dropped as it comes.
    case skipping(Int)
    case lost
  }

  private static let headerLimit = 8192
  private static let lengthField = Array("content-length:".utf8)

  package var sizeLimit: Int
  /// Append the stream's bytes here.
  package var buffer: [UInt8] = []
  private var start = 0
  private var state = State.header

  package init(sizeLimit: Int) { self.sizeLimit = sizeLimit }

  package static func frame(_ body: [UInt8]) -> [UInt8] { Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body }

  /// Whether the stream has stopped in the middle of a message.
  package var isInsideMessage: Bool {
    if case .body = state { true } else { buffer[start...].contains { $0 > .space } }
  }

  /// Nil until more bytes have come.
  package mutating func next() -> Frame? {
    while true {
      switch state {
      case .body(let length):
        guard buffer.count - start >= length else { return pause() }
        (state, start) = (.header, start + length)
        return .message(Array(buffer[start - length..<start]))
      case .skipping(let remaining):
        let count = min(remaining, buffer.count - start)
        (state, start) = (count == remaining ? .header : .skipping(remaining - count), start + count)
        if count < remaining { return pause() }
      case .lost:
        guard let found = (start..<buffer.count).first(where: { isLengthField(at: $0) }) else {
          start = max(start, buffer.count - Self.lengthField.count)
          return pause()
        }
        (state, start) = (.header, found)
      case .header:
        switch readHeader() {
        case .none: return pause()
        case .success(let length) where length <= sizeLimit: state = .body(length: length)
        case .success(let length):
          // So absurd a length is a mistake, and to skip that much would swallow every later message.
          state = length < 1 << 31 ? .skipping(length) : .lost
          return .broken(reason: "a message of \(length) bytes is larger than the limit messageBytes (\(sizeLimit))")
        case .failure(let error):
          state = .lost
          return .broken(reason: error.reason)
        }
      }
    }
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
    if start > 0 { (buffer, start) = (Array(buffer[start...]), 0) }
    return nil
  }
}
