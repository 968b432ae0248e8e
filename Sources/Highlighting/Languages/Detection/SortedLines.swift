import Text

/// A text whose lines are sorted by their bytes. It is searched in place, so that nothing is parsed before it is needed.
struct SortedLines: Sendable {
  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  /// Returns the rest of each line that starts with `prefix`.
  func lines(after prefix: String) -> [ArraySlice<UInt8>] {
    var found: [ArraySlice<UInt8>] = []
    var start = startOfFirstLine(notBefore: prefix)
    while start < bytes.count, case let line = line(around: start), line.starts(with: prefix.utf8) {
      found.append(line.dropFirst(prefix.utf8.count))
      start = line.endIndex + 1
    }
    return found
  }

  private func startOfFirstLine(notBefore text: String) -> Int {
    var low = 0
    var high = bytes.count
    while low < high {
      let middle = line(around: (low + high) / 2)
      if middle.lexicographicallyPrecedes(text.utf8) {
        low = middle.endIndex + 1
      } else {
        high = middle.startIndex
      }
    }
    return low
  }

  /// Returns the line that holds a byte, without its LF.
  private func line(around index: Int) -> ArraySlice<UInt8> {
    let start = bytes[..<index].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0
    return bytes[start..<bytes.index(of: .lineFeed, in: index..<bytes.count)]
  }
}
