import Platform
import Resources
import Text

/// Reads a document's file piece by piece. Each piece is valid UTF-8, and splits no CRLF.
final class FileLoader {
  private let file: Descriptor
  private let encoding: PositionEncoding
  private let stamp: [Int]
  private var pending: [UInt8] = []
  private var isAtStart = true
  private(set) var isDone = false

  init(path: String, encoding: PositionEncoding) throws(Problem) {
    // A pipe or a device could block the daemon.
    guard Files.kind(of: path) == .file else { throw Problem("this is no readable file", in: path) }
    do { file = try Files.openForReading(path) } catch { throw Problem(error.description, in: path) }
    (self.encoding, stamp) = (encoding, file.stamp)
  }

  deinit { file.close() }

  func next() throws -> [UInt8] {
    isDone = true
    guard file.stamp == stamp else { throw Problem("the file changed while it was being read; open it again") }
    isDone = try file.read(into: &pending) == 0
    if isAtStart {
      isAtStart = false
      if pending.starts(with: [0xFF, 0xFE]) || pending.starts(with: [0xFE, 0xFF]) {
        isDone = true
        return DecodedText(try pending + file.readToEnd()).utf8
      }
      // Editors do not count it.
      if pending.starts(with: byteOrderMark) { pending.removeFirst(byteOrderMark.count) }
    }
    let end = isDone ? nil : pending.indices.suffix(4).last { $0 == 0 || UInt8.canSplit(pending[$0 - 1], pending[$0]) }
    let piece = Array(pending[..<(end ?? pending.count)])
    pending.removeFirst(piece.count)
    return piece.replacingInvalidUTF8(keepingWidthIn: encoding)
  }
}
