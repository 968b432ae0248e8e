// Resources reads the files that describe languages and themes.
//
// A `SourceFile` is one such file, from the disk or built into the binary by `EmbedPlugin`. `Locations` says in which
// folders the user's own files and the grammars are. A mistake in a file is reported as a `Problem`.

import JSON
import Platform
import Text

/// A mistake in a file that a person wrote, or a failure to read it.
package struct Problem: Error, Hashable, CustomStringConvertible {
  package let description: String

  package init(_ message: String, in path: String? = nil, line: Int? = nil) {
    let lineSuffix = line.map { ":\($0)" } ?? ""
    description = path.map { "\($0)\(lineSuffix): \(message)" } ?? message
  }
}

/// The text of a definition, query, theme or fixture, with LF line ends.
package struct SourceFile: Sendable {
  package let path: String
  package let bytes: [UInt8]
  package let isBuiltIn: Bool

  package init(path: String, bytes: [UInt8], isBuiltIn: Bool = false) {
    self.path = path
    self.isBuiltIn = isBuiltIn
    self.bytes = isBuiltIn ? bytes : Self.normalized(bytes)
  }

  /// Reads a regular file. A pipe or a device is refused, since it might never end.
  package init(reading path: String) throws(Problem) {
    guard !path.utf8.contains(0) else { throw Problem("a path cannot hold a NUL", in: path.withVisibleControls) }
    guard Files.kind(of: path) != .other || Files.resolve(path) == "/dev/null" else {
      throw Problem("this is a pipe or a device, and not a regular file", in: path)
    }
    try self.init(readingOperand: path)
  }

  /// Reads a file that the command line names, which may also be a pipe.
  package init(readingOperand path: String) throws(Problem) {
    do { self.init(path: path, bytes: try Files.read(path)) } catch { throw Problem("\(error)", in: path) }
  }

  /// A file that is built into the binary, by its path from `queries`, `grammars` or `themes` on.
  package init?(builtIn path: String) {
    // There are too few look-ups to pay for a dictionary.
    let name = Array(path.utf8)
    let file = embeddedFiles.first {
      $0.path.utf8CodeUnitCount == name.count && $0.path.withUTF8Buffer(name.elementsEqual)
    }
    guard let text = file?.text else { return nil }
    self.init(path: path, bytes: text.withUTF8Buffer(Array.init), isBuiltIn: true)
  }

  package static var builtInPaths: [String] { embeddedFiles.map(\.path.description) }

  /// The folders under `queries`, sorted.
  package static var builtInLanguages: [String] { embeddedLanguages }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// Reads the file as JSON that may have comments.
  package func decode<Value: Decodable>() throws(Problem) -> Value {
    do { return try JSON.decode(from: bytes, allowsComments: true) } catch {
      throw Problem(error.description, in: path)
    }
  }

  /// A file's text as UTF-8, with LF line ends and no byte order mark.
  private static func normalized(_ raw: [UInt8]) -> [UInt8] {
    let text = DecodedText(raw).utf8
    let markLength = text.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    var result: [UInt8] = []
    var previous: UInt8 = 0
    for byte in text.dropFirst(markLength) {
      let endsCRLF = previous == .carriageReturn && byte == .lineFeed
      if !endsCRLF { result.append(byte.isLineEnd ? .lineFeed : byte) }
      previous = byte
    }
    return result
  }
}
