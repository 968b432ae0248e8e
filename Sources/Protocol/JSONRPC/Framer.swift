import Platform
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
    /// A header was bad, so bytes are dropped until the next length field.
    case lost
  }

  /// The longest header. Without a limit, a stream that has no blank line would be kept for ever.
  private static let headerLimit = 8192
  /// How much of a length field's value is read, and quoted if it is wrong. Any number that fits an `Int` is shorter.
  private static let lengthValueLimit = 32
  /// While messages are still coming, read bytes stay in the buffer up to this many, since dropping them copies the rest.
  private static let readBytesKept = 64 << 10

  /// The first line of the last header that was bad. Often it is a line that a program printed by mistake.
  package private(set) var badLine = ""
  /// How many bytes have been dropped in search of a header since the last message.
  package private(set) var strayByteCount = 0
  /// The size of the largest message that is passed on. Larger ones are skipped.
  private var sizeLimit: Int
  private var buffer: [UInt8] = []
  /// Where the bytes start in `buffer` that have not been read.
  private var start = 0
  private var state = State.header
  /// How much of the body, from `start`, is known to hold no header.
  private var searched = 0
  /// What is kept of the message that is being skipped.
  private var outline = Outline()

  package init(sizeLimit: Int) { self.sizeLimit = sizeLimit }

  /// A message's body with its header before it.
  package static func frame(_ body: [UInt8]) -> [UInt8] { Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body }

  /// Changes the size limit for the messages whose headers have yet to be read.
  package mutating func setSizeLimit(_ limit: Int) { sizeLimit = limit }

  /// Takes the next bytes of the stream.
  package mutating func append(_ bytes: some Sequence<UInt8>) { buffer += bytes }

  /// Takes what one read of a descriptor gives. Returns its size: 0 at the end, and nil if nothing is ready.
  package mutating func read(from input: Descriptor) throws(SystemError) -> Int? { try input.read(into: &buffer) }

  /// How many bytes have come that are in no frame yet.
  package var backlog: Int { buffer.count - start }

  /// Whether the stream has stopped in the middle of a message.
  package var isInsideMessage: Bool {
    switch state {
    case .body, .skipping: true
    case .header, .lost: buffer[start...].contains { $0 > .space }
    }
  }

  /// The next frame, or nil until more bytes have come.
  package mutating func next() -> Frame? {
    if start > max(backlog, Self.readBytesKept) { dropWhatWasRead() }
    while true {
      switch state {
      case .body(let length):
        guard let end = endOfBody(claiming: length) else { return pause() }
        let body = Array(buffer[start..<end])
        start = end
        state = .header
        strayByteCount = 0
        return .message(body)
      case .skipping(let remaining, let reason):
        return skipBody(remaining: remaining, reason: reason)
      case .lost:
        guard let found = (start..<buffer.count).first(where: { isLengthField(at: $0) }) else {
          // The last bytes are kept, since they may be the start of a length field.
          dropStrayBytes(upTo: max(start, buffer.count - HeaderSyntax.lengthName.count))
          return pause()
        }
        dropStrayBytes(upTo: found)
        state = .header
      case .header:
        searched = 0
        switch readHeader() {
        case .incomplete: return pause()
        case .complete(let length) where length <= sizeLimit: state = .body(length: length)
        case .complete(let length):
          let reason = "a message of \(length) bytes is larger than the limit messageBytes (\(sizeLimit))"
          state = .skipping(remaining: length, reason: reason)
          outline = Outline()
          return .broken(reason: reason)
        case .bad(let reason, let resumeOffset):
          badLine = String(decoding: buffer[start...].prefix(Self.headerLimit).prefix { !$0.isLineEnd }, as: UTF8.self)
          dropStrayBytes(upTo: resumeOffset)
          state = .lost
          return .broken(reason: reason)
        }
      }
    }
  }

  private mutating func dropStrayBytes(upTo offset: Int) {
    strayByteCount += offset - start
    start = offset
  }

  /// Drops what has come of a body that is too large. Returns the `skipped` frame once all of it has gone by.
  private mutating func skipBody(remaining: Int, reason: String) -> Frame? {
    let end = endOfBody(claiming: remaining)
    // Until the end is known, the last bytes are kept, since they may be the start of the next header.
    let count = end.map { $0 - start } ?? max(0, backlog - HeaderSyntax.lengthLineLimit)
    outline.add(buffer[start..<start + count])
    start += count
    searched -= count
    guard end != nil else {
      state = .skipping(remaining: remaining - count, reason: reason)
      return pause()
    }
    state = .header
    return .skipped(outline, reason: reason)
  }

  /// Where the body ends in the buffer, or nil until all of it is there.
  ///
  /// No JSON has a line that ends in a length field, or a part of one after its end. A body that does is shorter than
  /// its header said, and would swallow the messages after it, so it ends where that field starts.
  private mutating func endOfBody(claiming length: Int) -> Int? {
    let end = start + min(length, backlog)
    while case let feed = buffer.index(of: .lineFeed, in: start + searched..<end), feed < end {
      searched = feed + 1 - start
      if let header = lengthField(endingAt: feed, mayBeCut: false) { return header }
    }
    searched = end - start
    guard backlog >= length else { return nil }
    return lengthField(endingAt: end, mayBeCut: true) ?? end
  }

  private func lengthField(endingAt end: Int, mayBeCut: Bool) -> Int? {
    let line = buffer[max(start, end - HeaderSyntax.lengthLineLimit)..<end]
    return HeaderSyntax.startOfLengthField(ending: line, mayBeCut: mayBeCut)
  }

  private enum Header {
    case incomplete
    case complete(bodyLength: Int)
    /// The search for the next header resumes at the offset, which is at least one byte into the bad one.
    case bad(reason: String, resumingAt: Int)
  }

  /// Reads the header at `start`, and moves past it if it is complete.
  private mutating func readHeader() -> Header {
    while start < buffer.count, buffer[start] <= .space { start += 1 }
    let searchEnd = min(buffer.count, start + Self.headerLimit)
    var lineStart = start
    var length: Int?
    while let end = buffer[lineStart..<searchEnd].firstIndex(of: .lineFeed) {
      let line = buffer[lineStart..<end].filter { $0 > .space }
      if line.isEmpty {
        // Stray text with no line end can hide the length field inside what looks like another field.
        guard let length else { return .bad(reason: "a header has no Content-Length", resumingAt: start + 1) }
        start = end + 1
        return .complete(bodyLength: length)
      } else if isLengthField(at: lineStart) {
        let value = line.dropFirst(HeaderSyntax.lengthName.count).prefix(Self.lengthValueLimit)
        let digits = String(decoding: value, as: UTF8.self)
        guard let number = Int(digits), number >= 0 else {
          return .bad(reason: "Content-Length must be a whole number, not \(digits.debugDescription)", resumingAt: end)
        }
        length = number
      } else if !HeaderSyntax.isField(line) {
        let reason = "expected a Content-Length header; the last one may have been too small"
        return .bad(reason: reason, resumingAt: lineStart + 1)
      }
      lineStart = end + 1
    }
    guard backlog >= Self.headerLimit else { return .incomplete }
    return .bad(reason: "a header is longer than \(Self.headerLimit) bytes", resumingAt: start + 1)
  }

  private func isLengthField(at offset: Int) -> Bool { HeaderSyntax.startsWithLengthName(buffer[offset...]) }

  /// Frees what has been read while more bytes are awaited. The result is always nil, for `next` to return.
  private mutating func pause() -> Frame? {
    if start > 0 { dropWhatWasRead() }
    return nil
  }

  private mutating func dropWhatWasRead() {
    buffer = Array(buffer[start...])
    start = 0
  }
}
