import Platform
import Text

/// Reads standard input in whole lines.
package struct LineReader {
  private let output: Descriptor
  private var pending: [UInt8] = []
  private var isAtEnd = false

  /// The reader stops waiting for input when nobody reads `output` any more, as when the user has quit a pager.
  package init(whileOpen output: Descriptor) { self.output = output }

  /// Waits for at least one line end, and returns all up to the last one. At the end of the input it returns the rest,
  /// and after that nil.
  package mutating func nextLines() throws(SystemError) -> [UInt8]? {
    while !isAtEnd {
      let searched = pending.count
      let isReady = Watch.wait(for: [Watch(.standardInput, reading: true), Watch(output)], until: nil)
      guard isReady != [false, true] else { throw SystemError(code: EPIPE) }
      isAtEnd = try Descriptor.standardInput.read(into: &pending) == 0
      let afterLastLineEnd = pending[searched...].lastIndex(of: .lineFeed).map { $0 + 1 }
      guard let end = isAtEnd ? pending.count : afterLastLineEnd else { continue }
      defer { pending.removeFirst(end) }
      return Array(pending[..<end])
    }
    return nil
  }
}
