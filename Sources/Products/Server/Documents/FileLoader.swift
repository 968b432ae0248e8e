import Platform
import Resources
import Text

/// Reads a document's file piece by piece. Each piece is valid UTF-8, and splits no CRLF.
final class FileLoader {
  /// The longest scalar has four bytes, so a place to split valid text lies among any four.
  private static let splitSearchBytes = 4

  private let file: Descriptor
  private let encoding: PositionEncoding
  /// What the file looked like when it was opened, to notice a change.
  private let stamp: [Int]
  /// The bytes that have been read, but that belong to the next piece.
  private var pending: [UInt8] = []
  private var isAtStart = true
  private(set) var isDone = false

  init(path: String, encoding: PositionEncoding) throws(Problem) {
    guard !path.utf8.contains(0) else { throw Problem("a path cannot hold a NUL", in: path.withVisibleControls) }
    // A pipe or a device could block the daemon.
    guard Files.kind(of: path) == .file else { throw Problem("this is no readable file", in: path) }
    do { file = try Files.openForReading(path) } catch { throw Problem(error.description, in: path) }
    self.encoding = encoding
    stamp = file.stamp
  }

  deinit { file.close() }

  /// Returns the next piece. After an error, the loader `isDone`.
  func next() throws -> [UInt8] {
    isDone = true
    guard file.stamp == stamp else { throw Problem("the file changed while it was being read; open it again") }
    isDone = try file.read(into: &pending) == 0
    if isAtStart {
      isAtStart = false
      // A file with the byte order mark of a wider encoding is decoded in one piece.
      if DecodedText.isMarkedAsWide(pending) {
        isDone = true
        return DecodedText(try pending + file.readToEnd()).utf8
      }
      // Editors do not count a byte order mark as text.
      if pending.starts(with: byteOrderMark) { pending.removeFirst(byteOrderMark.count) }
    }
    let piece = Array(pending[..<(isDone ? pending.count : lastSplit)])
    pending.removeFirst(piece.count)
    return piece.replacingInvalidUTF8(keepingWidthIn: encoding)
  }

  /// The last offset in `pending` that is inside no scalar or CRLF, whatever is read next.
  private var lastSplit: Int {
    let candidates = pending.indices.suffix(Self.splitSearchBytes)
    return candidates.last { $0 == 0 || UInt8.canSplit(pending[$0 - 1], pending[$0]) } ?? pending.count
  }
}
