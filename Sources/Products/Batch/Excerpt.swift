import Platform
import Text

/// The text of an input as valid UTF-8, or as much of its start as some lines need.
struct Excerpt: Sendable {
  /// The start is read in blocks of this size, and goes on for at least one more after the last line that is needed.
  private static let blockBytes = 128 << 10
  /// Detection looks at less than this of a text's end.
  private static let tailBytes = 4096

  let bytes: [UInt8]
  /// The last lines of a file that was not read whole.
  var tail: [UInt8] = []
  let fileSize: Int
  let isWhole: Bool
  var notices: [String] = []

  /// Reads a regular file until some way past a number of lines. The result is nil if that is about all of it, or if its
  /// line ends cannot be found without decoding it.
  static func rawEnds(ofFile path: String, lineLimit: Int) throws(SystemError) -> (
    head: [UInt8], tail: [UInt8], size: Int
  )? {
    guard let size = Files.size(of: path) else { return nil }
    var head: [UInt8] = []
    var lines = 0
    var isEnough = false
    while !isEnough {
      guard head.count + 2 * blockBytes < size, lineLimit < size else { return nil }
      let block = try Files.read(path, range: head.count..<head.count + blockBytes)
      guard !block.isEmpty else { return nil }
      isEnough = lines >= lineLimit && block.contains(.lineFeed)
      lines += block.count { $0 == .lineFeed }
      head += block
    }
    guard !DecodedText.isMarkedAsWide(head), let lastLineEnd = head.lastIndex(of: .lineFeed) else { return nil }
    return (Array(head[...lastLineEnd]), try Files.read(path, range: size - tailBytes..<size), size)
  }
}
